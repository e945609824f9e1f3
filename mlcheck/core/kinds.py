"""Names for the things that the lessons talk about."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

Number = int | Fraction
Row = Sequence[Any]  # a pair (x, y)
Rows = Sequence[Row]
Model = Callable[[Any], Any]  # model(x) is its prediction
Fit = Callable[[Rows], Model]
Loss = Callable[[Model, Rows], Number]  # lower is better
