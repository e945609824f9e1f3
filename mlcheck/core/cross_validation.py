"""Cross-validation: every row takes one turn at being unseen."""

from collections.abc import Iterator
from fractions import Fraction

from mlcheck.core.kinds import Fit, Loss, Row, Rows
from mlcheck.core.rows import columns, plain

Fold = tuple[list[Row], list[Row]]


def each_fold(rows: Rows, k: int) -> Iterator[Fold]:
    """One fold at a time, since all k together hold k copies of the rows."""
    columns(rows)  # only to check them
    k = plain(k)  # a NumPy integer becomes Python's own
    if type(k) is not int or not 2 <= k <= len(rows):
        raise ValueError(f"k must be an int from 2 to the number of rows ({len(rows)}), not {k!r}")
    size, spare = len(rows) // k, len(rows) % k
    start = 0
    for fold in range(k):
        stop = start + size + (1 if fold < spare else 0)
        yield list(rows[:start]) + list(rows[stop:]), list(rows[start:stop])
        start = stop


def folds(rows: Rows, k: int) -> list[Fold]:
    """Return a list of k pairs (train, held_out), as lists in the rows' order.

    The held-out parts are consecutive blocks, and the first len(rows) % k are
    one row longer. Refuse an empty list, and k below 2 or above len(rows).

    >>> folds([(0, 5), (1, 7), (2, 9)], 2)
    [([(2, 9)], [(0, 5), (1, 7)]), ([(0, 5), (1, 7)], [(2, 9)])]
    """
    return list(each_fold(rows, k))


def cross_validate(fit: Fit, loss: Loss, rows: Rows, k: int) -> Fraction:
    """Return the mean of loss(fit(train), held_out) over folds(rows, k).

    Each fold counts the same. Refuse an empty list, and k below 2 or above
    len(rows). Let a refusal by fit or loss pass up.

    >>> from mlcheck import fit_mean, mean_squared_error
    >>> cross_validate(fit_mean, mean_squared_error, [(0, 0), (1, 1), (2, 1)], 2)
    Fraction(3, 8)
    """
    losses: list[Fraction] = [plain(loss(fit(train), held_out)) for train, held_out in each_fold(rows, k)]
    return sum(losses) / Fraction(len(losses))
