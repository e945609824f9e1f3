"""Cross-validation: every row takes one turn at being unseen."""

from collections.abc import Iterator
from fractions import Fraction

from mlcheck.core.kinds import Fit, Loss, Row, Rows
from mlcheck.core.rows import columns

Fold = tuple[list[Row], list[Row]]


def each_fold(rows: Rows, k: int) -> Iterator[Fold]:
    """One fold at a time, since all k together hold k copies of the rows."""
    columns(rows)
    if type(k) is not int or not 2 <= k <= len(rows):
        raise ValueError(f"k must be an int from 2 to the number of rows ({len(rows)}), not {k!r}")
    size, longer = divmod(len(rows), k)
    start = 0
    for fold in range(k):
        stop = start + size + (fold < longer)
        yield [*rows[:start], *rows[stop:]], list(rows[start:stop])
        start = stop


def folds(rows: Rows, k: int) -> list[Fold]:
    """A list of k pairs (train, held_out), each a list in the rows' order.

    The held-out parts are consecutive blocks, and the first len(rows) % k are one row longer.
    Refuses k below 2 or above len(rows).

    >>> folds([(0, 5), (1, 7), (2, 9)], 2)
    [([(2, 9)], [(0, 5), (1, 7)]), ([(0, 5), (1, 7)], [(2, 9)])]
    """
    return list(each_fold(rows, k))


def cross_validate(fit: Fit, loss: Loss, rows: Rows, k: int) -> Fraction:
    """The plain mean of the k held-out losses over those folds, with the same refusals.

    >>> from mlcheck import fit_mean, mean_squared_error
    >>> cross_validate(fit_mean, mean_squared_error, [(0, 0), (1, 1), (2, 1)], 2)
    Fraction(3, 8)
    """
    return sum(loss(fit(train), held_out) for train, held_out in each_fold(rows, k)) / Fraction(k)
