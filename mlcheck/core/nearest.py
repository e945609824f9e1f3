"""One nearest neighbour, on one feature."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from mlcheck.core.exact import column_of
from mlcheck.core.kinds import Number, Rows
from mlcheck.core.rows import NUMBER, columns, number


@dataclass(frozen=True)
class Nearest:
    """Each training x rules a stretch of the number line, up to the border halfway to the next x."""

    places: tuple[int, ...]  # the training xs from left to right, as tops over a common denominator
    y_at: Mapping[int, Any] = field(hash=False)
    borders: tuple[int, ...]  # each multiplied by `scale`, which makes it whole and quick to compare
    scale: int

    def __call__(self, x: Number) -> Any:
        top, bottom = number(x).as_integer_ratio()
        rounded_up = -(-top * self.scale // bottom)
        # A query right on a border has not passed it, so a tie goes to the lower x.
        borders_passed = bisect_left(self.borders, rounded_up)
        return self.y_at[self.places[borders_passed]]


def fit_nearest(train: Rows) -> Nearest:
    """Predict the y of the row whose x is closest. Tie: the lower x, then the earlier row.

    >>> nearest = fit_nearest([(4, "far"), (2, "near"), (2, "later")])
    >>> nearest(3)
    'near'
    """
    xs, ys = columns(train, x=NUMBER)
    tops, bottom = column_of(xs)
    earliest_y = dict(zip(reversed(tops), reversed(ys)))  # backwards, so earlier rows overwrite later ones
    places = sorted(earliest_y)
    borders = [left + right for left, right in pairwise(places)]
    return Nearest(tuple(places), earliest_y, tuple(borders), scale=2 * bottom)
