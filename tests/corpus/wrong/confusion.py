"""Wrong versions of confusion, each with one fault."""

from collections import Counter
from itertools import groupby

_CELLS = ((1, 1), (0, 0), (1, 0), (0, 1))
_TOTALS = Counter()
_RESULT = []
_BY_ROWS = {}


def _pairs(model, rows):
    if not rows:
        raise ValueError("no rows")
    return [(model(x), y) for x, y in rows]


def _count(pairs):
    return tuple(pairs.count(cell) for cell in _CELLS)


def confusion__swaps_fp_and_fn(model, rows):
    """Mixes up the prediction and the label."""
    return _count([(y, p) for p, y in _pairs(model, rows)])


def confusion__zero_is_positive(model, rows):
    """Treats 0 as the positive class."""
    return _count([(1 - p, 1 - y) for p, y in _pairs(model, rows)])


def confusion__reading_order(model, rows):
    """Returns (tp, fp, fn, tn)."""
    tp, tn, fp, fn = _count(_pairs(model, rows))
    return tp, fp, fn, tn


def confusion__positive_is_largest_label_seen(model, rows):
    """Takes the positive class from the data, so it is 0 when no 1 appears."""
    pairs = _pairs(model, rows)
    positive = max(map(max, pairs))
    return _count([(p == positive, y == positive) for p, y in pairs])


def confusion__omits_empty_cells(model, rows):
    """Leaves out counts of zero."""
    return tuple(n for n in _count(_pairs(model, rows)) if n)


def confusion__drops_duplicate_rows(model, rows):
    """Counts repeated rows once."""
    return _count(_pairs(model, set(map(tuple, rows))))


def confusion__one_row_for_each_x(model, rows):
    """Passes the rows through a dict, keeping the last label for each x."""
    return _count(_pairs(model, dict(rows).items()))


def confusion__groups_without_sorting(model, rows):
    """Keeps only the last run of each kind of outcome."""
    runs = {cell: len(list(run)) for cell, run in groupby(_pairs(model, rows))}
    return tuple(runs.get(cell, 0) for cell in _CELLS)


def confusion__sorts_predictions_only(model, rows):
    """Predicts in order of x but reads the labels in the rows' order."""
    return _count([(p, y) for (p, _), (_, y) in zip(_pairs(model, sorted(rows)), rows)])


def confusion__skips_x_zero(model, rows):
    """Tests x for truth, so rows at x = 0 are not counted."""
    return _count([pair for pair, (x, _) in zip(_pairs(model, rows), rows) if x])


def confusion__table_stops_at_19(model, rows):
    """Tabulates the model over range(20), so x = 20 is always predicted 0."""
    table = {x: model(x) for x, _ in rows if x in range(20)}
    return _count(_pairs(lambda x: table.get(x, 0), rows))


def confusion__drops_hundredth_row(model, rows):
    """Cuts the rows to the lesson's limit with a slice that is one short."""
    return _count(_pairs(model, rows[:99]))


def confusion__accepts_empty(model, rows):
    """Returns four zeros for no rows."""
    return _count([(model(x), y) for x, y in rows])


def confusion__refuses_one_class(model, rows):
    """Refuses rows whose labels all agree."""
    if len({y for _, y in rows}) < 2:
        raise ValueError("need both classes")
    return _count(_pairs(model, rows))


def confusion__sorts_callers_rows(model, rows):
    """Sorts the caller's list."""
    rows.sort()
    return _count(_pairs(model, rows))


def confusion__counts_carry_over(model, rows):
    """Never resets its counters between calls."""
    _TOTALS.update(_pairs(model, rows))
    return tuple(_TOTALS[cell] for cell in _CELLS)


def confusion__reuses_result_list(model, rows):
    """Returns one shared list, so a later call changes an earlier answer."""
    _RESULT[:] = _count(_pairs(model, rows))
    return _RESULT


def confusion__cache_ignores_model(model, rows):
    """Caches the counts on the rows alone."""
    return _BY_ROWS.setdefault(tuple(map(tuple, rows)), _count(_pairs(model, rows)))
