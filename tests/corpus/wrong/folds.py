"""Wrong versions of folds, each with one fault."""

from itertools import accumulate


def _check(rows, k):
    if not 2 <= k <= len(rows):
        raise ValueError("k must be from 2 to the number of rows")


def _even(rows, k):
    size, extra = divmod(len(rows), k)
    return [size + (i < extra) for i in range(k)]


def _spans(rows, k, sizes=_even):
    _check(rows, k)
    edges = [0, *accumulate(sizes(rows, k))]
    return list(zip(edges, edges[1:]))


def _cut(rows, spans):
    return [(rows[:a] + rows[b:], rows[a:b]) for a, b in spans]


def _right(rows, k):
    return _cut(rows, _spans(rows, k))


def folds__last_blocks_are_longer(rows, k):
    """Gives the spare rows to the last blocks."""
    return _cut(rows, _spans(rows, k, lambda rows, k: _even(rows, k)[::-1]))


def folds__first_block_takes_every_spare_row(rows, k):
    """Gives all the spare rows to the first block, which shows only with two or more."""
    return _cut(rows, _spans(rows, k, lambda r, k: [len(r) // k + len(r) % k] + [len(r) // k] * (k - 1)))


def folds__edges_rounded_up(rows, k):
    """Puts edges at i * n / k rounded up, which spreads the longer blocks about."""
    _check(rows, k)
    edges = [-(-i * len(rows) // k) for i in range(k + 1)]
    return _cut(rows, zip(edges, edges[1:]))


def folds__spare_rows_never_held_out(rows, k):
    """Makes every block n // k long."""
    return _cut(rows, _spans(rows, k, lambda rows, k: [len(rows) // k] * k))


def folds__deals_like_cards(rows, k):
    """Holds out every kth row instead of a block."""
    _check(rows, k)
    return [([row for j, row in enumerate(rows) if j % k != i], rows[i::k]) for i in range(k)]


def folds__train_excludes_equal_rows(rows, k):
    """Builds train with `not in`, which also drops copies of held-out rows."""
    return [([row for row in rows if row not in held], held) for _, held in _right(rows, k)]


def folds__removes_the_first_equal_row(rows, k):
    """Builds train with list.remove, which may take an earlier copy and so change the order."""
    result = []
    for _, held in _right(rows, k):
        train = list(rows)
        for row in held:
            train.remove(row)
        result.append((train, held))
    return result


def folds__train_wraps_round(rows, k):
    """Starts train after the held-out block, which shows only in middle folds."""
    return [(rows[b:] + rows[:a], rows[a:b]) for a, b in _spans(rows, k)]


def folds__sorts_a_copy(rows, k):
    """Folds the rows in sorted order."""
    return _right(sorted(rows), k)


def folds__accepts_one_fold(rows, k):
    """Answers for k = 1, with nothing to train on."""
    return [([], list(rows))] if rows and k == 1 else _right(rows, k)


def folds__refuses_leave_one_out(rows, k):
    """Refuses k equal to the number of rows."""
    if k >= len(rows):
        raise ValueError("too many folds")
    return _right(rows, k)


def folds__lowers_a_large_k(rows, k):
    """Lowers k to the number of rows instead of refusing."""
    return _right(rows, min(k, len(rows)))


def folds__divides_before_checking(rows, k):
    """Works out the sizes first, so k = 0 raises ZeroDivisionError."""
    sizes = _even(rows, k)
    return _cut(rows, _spans(rows, k, lambda rows, k: sizes))


def folds__returns_an_iterator(rows, k):
    """Returns a zip object instead of a list."""
    pairs = _right(rows, k)
    return zip([train for train, _ in pairs], [held for _, held in pairs])


def folds__uses_up_the_rows(rows, k):
    """Takes each block off the front of the caller's list."""
    result, done = [], []
    for a, b in _spans(rows, k):
        held = [rows.pop(0) for _ in range(b - a)]
        result.append((done + rows, held))
        done += held
    return result


def folds__no_rows_give_no_folds(rows, k):
    """Returns early for an empty list."""
    return _right(rows, k) if rows else []
