"""One nearest neighbour, on one feature."""

from bisect import bisect_left as count_below  # in a sorted list
from dataclasses import dataclass
from typing import Any

from mlcheck.core.kinds import Number, Rows
from mlcheck.core.rows import NUMBER, columns, number


@dataclass(frozen=True)
class Nearest:
    """A model. Writing model(x) runs __call__."""

    xs: tuple[Number, ...]  # from lowest to highest, with no repeats
    ys: tuple[Any, ...]  # the y of each

    def __call__(self, x: Number) -> Any:
        x = number(x)  # checks it
        below = count_below(self.xs, x)
        if below == 0:
            return self.ys[0]
        if below == len(self.xs):
            return self.ys[-1]
        # The closest is one of the two on either side of x.
        left, right = below - 1, below
        left_gap, right_gap = x - self.xs[left], self.xs[right] - x
        return self.ys[left] if left_gap <= right_gap else self.ys[right]


def fit_nearest(train: Rows) -> Nearest:
    """Return a model that predicts the y of the row whose x is closest.

    Tie: the lower x, then the earlier row. Keep a copy of the rows, not the
    caller's list. Refuse an empty list.

    >>> fit_nearest([(4, "far"), (2, "near"), (2, "later")])(3)
    'near'
    """
    xs, ys = columns(train, x=NUMBER)  # checks them, and splits them up
    earliest_y = {}
    for x, y in zip(xs, ys):
        if x not in earliest_y:
            earliest_y[x] = y
    in_order = sorted(earliest_y)
    return Nearest(tuple(in_order), tuple(earliest_y[x] for x in in_order))
