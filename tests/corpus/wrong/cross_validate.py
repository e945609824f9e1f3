"""Wrong versions of cross_validate, each with one fault."""

from fractions import Fraction
from statistics import median

_CACHE = {}


def _folds(rows, k):
    if not 2 <= k <= len(rows):
        raise ValueError("k must be from 2 to the number of rows")
    size, extra = divmod(len(rows), k)
    edges = [i * size + min(i, extra) for i in range(k + 1)]
    return [(rows[:a] + rows[b:], rows[a:b]) for a, b in zip(edges, edges[1:])]


def _losses(fit, loss, pairs):
    return [loss(fit(train), held) for train, held in pairs]


def _mean(values):
    return sum(values, Fraction(0)) / len(values)


def _right(fit, loss, rows, k):
    return _mean(_losses(fit, loss, _folds(rows, k)))


def cross_validate__weights_by_fold_size(fit, loss, rows, k):
    """Weights each loss by its number of rows, which shows only with uneven folds."""
    return _mean([score for train, held in _folds(rows, k) for score in [loss(fit(train), held)] * len(held)])


def cross_validate__takes_the_median(fit, loss, rows, k):
    """Takes the median loss, which is the mean when k is 2."""
    return median(map(Fraction, _losses(fit, loss, _folds(rows, k))))


def cross_validate__skips_zero_losses(fit, loss, rows, k):
    """Takes a loss of 0 for a missing one."""
    return _mean([score for score in _losses(fit, loss, _folds(rows, k)) if score] or [0])


def cross_validate__equal_losses_count_once(fit, loss, rows, k):
    """Collects the losses in a set."""
    return _mean(set(_losses(fit, loss, _folds(rows, k))))


def cross_validate__fits_on_every_row(fit, loss, rows, k):
    """Fits on all the rows, the held-out ones included."""
    return _mean([loss(fit(list(rows)), held) for _, held in _folds(rows, k)])


def cross_validate__scores_row_by_row(fit, loss, rows, k):
    """Averages the loss over single rows, which is wrong for a loss that is not itself a mean."""
    return _right(fit, lambda model, held: _mean([loss(model, [row]) for row in held]), rows, k)


def cross_validate__last_folds_are_longer(fit, loss, rows, k):
    """Gives the spare rows to the last folds."""
    pairs = [(train[::-1], held[::-1]) for train, held in _folds(rows[::-1], k)]
    return _mean(_losses(fit, loss, pairs[::-1]))


def cross_validate__train_excludes_equal_rows(fit, loss, rows, k):
    """Builds train with `not in`, which also drops copies of held-out rows."""
    pairs = [([row for row in rows if row not in held], held) for _, held in _folds(rows, k)]
    return _mean(_losses(fit, loss, pairs))


def cross_validate__train_wraps_round(fit, loss, rows, k):
    """Starts train after the held-out block, which matters to a fit that minds the order."""
    pairs, start = [], 0
    for train, held in _folds(rows, k):
        pairs.append((train[start:] + train[:start], held))
        start += len(held)
    return _mean(_losses(fit, loss, pairs))


def cross_validate__plain_division(fit, loss, rows, k):
    """Divides with /, which gives a float when every loss is an int."""
    return sum(_losses(fit, loss, _folds(rows, k))) / k


def cross_validate__skips_refused_folds(fit, loss, rows, k):
    """Leaves out a fold that is refused, and refuses only when all are."""
    scores = []
    for train, held in _folds(rows, k):
        try:
            scores.append(loss(fit(train), held))
        except ValueError:
            continue
    if not scores:
        raise ValueError("every fold was refused")
    return _mean(scores)


def cross_validate__wraps_a_refusal_by_the_loss(fit, loss, rows, k):
    """Turns a refusal by the loss into RuntimeError."""

    def score(model, held):
        try:
            return loss(model, held)
        except ValueError as error:
            raise RuntimeError("could not score a fold") from error

    return _right(fit, score, rows, k)


def cross_validate__lowers_a_large_k(fit, loss, rows, k):
    """Lowers k to the number of rows instead of refusing."""
    return _right(fit, loss, rows, min(k, len(rows)))


def cross_validate__refuses_leave_one_out(fit, loss, rows, k):
    """Refuses k equal to the number of rows."""
    if k >= len(rows):
        raise ValueError("too many folds")
    return _right(fit, loss, rows, k)


def cross_validate__uses_up_the_rows(fit, loss, rows, k):
    """Takes each block off the front of the caller's list."""
    scores, done = [], []
    for size in [len(held) for _, held in _folds(rows, k)]:
        held = [rows.pop(0) for _ in range(size)]
        scores.append(loss(fit(done + rows), held))
        done += held
    return _mean(scores)


def cross_validate__cache_ignores_the_fit(fit, loss, rows, k):
    """Caches by loss, rows and k, so a second fit gets the first one's score."""
    return _CACHE.setdefault((loss, repr(rows), k), _right(fit, loss, rows, k))


def cross_validate__no_rows_score_zero(fit, loss, rows, k):
    """Returns early for an empty list."""
    return _right(fit, loss, rows, k) if rows else 0
