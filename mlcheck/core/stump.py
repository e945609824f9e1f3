"""The decision stump: one cut on one count."""

from bisect import bisect_left as count_below  # in a sorted list
from dataclasses import dataclass

from mlcheck.core.kinds import Number, Rows
from mlcheck.core.rows import COUNT, FLAG, columns, number


@dataclass(frozen=True)
class Stump:
    """A model. Writing model(x) runs __call__."""

    cut: int

    def __call__(self, x: Number) -> int:
        return 1 if number(x) >= self.cut else 0


def fit_stump(train: Rows) -> Stump:
    """Return a model that predicts 1 when x >= cut, else 0.

    Choose the whole cut, from 0 up, with the fewest training mistakes. With x
    from 0 to 20, that is from 0 to 21. Tie: the smallest cut.
    Refuse an empty list.

    >>> fit_stump([(0, 0), (1, 0), (4, 1), (5, 1)])
    Stump(cut=2)
    """
    xs, ys = columns(train, x=COUNT, y=FLAG)  # checks them, and splits them up
    xs_of_zeros = sorted([x for x, y in zip(xs, ys) if y == 0])
    xs_of_ones = sorted([x for x, y in zip(xs, ys) if y == 1])

    def mistakes(cut: int) -> int:
        missed_ones = count_below(xs_of_ones, cut)
        false_alarms = len(xs_of_zeros) - count_below(xs_of_zeros, cut)
        return missed_ones + false_alarms

    # The mistakes change only when the cut passes a row, so try 0 and just above each x.
    cuts = [0] + [x + 1 for x in sorted(set(xs))]
    return Stump(min(cuts, key=mistakes))  # of equals, min keeps the first
