"""Exact sums, done quickly.

Adding Fractions one by one cancels down after every step. Over a common denominator they are
plain whole numbers, and only the answer needs cancelling.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from operator import mul
from typing import NamedTuple

from mlcheck.core.kinds import Number


class Column(NamedTuple):
    """The numbers tops[0] / bottom, tops[1] / bottom, and so on."""

    tops: list[int]
    bottom: int


def column_of(values: Sequence[Number]) -> Column:
    bottom = lcm(*{value.denominator for value in values})
    return Column([value.numerator * (bottom // value.denominator) for value in values], bottom)


def mean(column: Column) -> Fraction:
    return Fraction(sum(column.tops), column.bottom * len(column.tops))


def mean_product(first: Column, second: Column) -> Fraction:
    """The mean of first[i] * second[i]."""
    total = sum(map(mul, first.tops, second.tops))
    return Fraction(total, first.bottom * second.bottom * len(first.tops))
