"""Wrong versions of information_gain, each with one fault."""

from collections import Counter
from itertools import groupby
from math import log2

_CACHE = {}


def _entropy(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(labels).values())


def _gini(labels):
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())


def _labels(rows):
    if not rows:
        raise ValueError("no rows")
    return [y for _, y in rows]


def _branches(rows, column, key=lambda value: value):
    branches = {}
    for x, y in rows:
        branches.setdefault(key(x[column]), []).append(y)
    return list(branches.values())


def _gain(rows, branches, impurity=_entropy):
    return impurity(_labels(rows)) - sum(len(b) / len(rows) * impurity(b) for b in branches)


def _right(rows, column):
    return _gain(rows, _branches(rows, column))


def information_gain__unweighted_branches(rows, column):
    """Averages the branches' entropies without regard to their sizes."""
    branches = _branches(rows, column)
    return _entropy(_labels(rows)) - sum(map(_entropy, branches)) / len(branches)


def information_gain__gain_ratio(rows, column):
    """Divides by the entropy of the column, as C4.5 does."""
    return _right(rows, column) / (_entropy([x[column] for x, _ in rows]) or 1)


def information_gain__gini(rows, column):
    """Measures impurity with twice the Gini index, which matches on pure and even two-class sets."""
    return 2 * _gain(rows, _branches(rows, column), _gini)


def information_gain__capped_at_one(rows, column):
    """Never answers more than one bit."""
    return min(1.0, _right(rows, column))


def information_gain__thresholds_numbers(rows, column):
    """Gives a column of numbers its best two-way split, as the tree does."""
    values = {x[column] for x, _ in rows}
    if not rows or isinstance(rows[0][0][column], str):
        return _right(rows, column)
    return max(_gain(rows, _branches(rows, column, lambda value: value <= cut)) for cut in values)


def information_gain__groups_runs(rows, column):
    """Uses groupby without sorting, so each run of a value is its own branch."""
    return _gain(rows, [[y for _, y in run] for _, run in groupby(rows, lambda row: row[0][column])])


def information_gain__skips_falsy_values(rows, column):
    """Makes no branch for 0 or the empty string."""
    return _gain(rows, _branches([(x, y) for x, y in rows if x[column]], column))


def information_gain__truncates_values(rows, column):
    """Groups numbers by their whole part."""
    return _gain(rows, _branches(rows, column, lambda value: value if isinstance(value, str) else int(value)))


def information_gain__ignores_case(rows, column):
    """Merges values that differ only in case."""
    return _gain(rows, _branches(rows, column, lambda value: str(value).lower()))


def information_gain__looks_in_every_column(rows, column):
    """Tests `value in x`, so a match in another column also puts a row in the branch."""
    values = dict.fromkeys(x[column] for x, _ in rows)
    return _gain(rows, [[y for x, y in rows if value in x] for value in values])


def information_gain__drops_repeated_rows(rows, column):
    """Counts identical rows once."""
    return _right(list(dict.fromkeys(map(tuple, rows))), column)


def information_gain__small_gain_is_zero(rows, column):
    """Takes a gain below 0.001 for rounding noise."""
    gain = _right(rows, column)
    return gain if gain >= 1e-3 else 0.0


def information_gain__rounds_to_eight_places(rows, column):
    """Rounds the answer to eight decimal places."""
    return round(_right(rows, column), 8)


def information_gain__empty_is_zero(rows, column):
    """Returns 0 for no rows instead of refusing."""
    return _right(rows, column) if rows else 0.0


def information_gain__sorts_the_rows(rows, column):
    """Sorts the caller's list by the column."""
    rows.sort(key=lambda row: row[0][column])
    return _right(rows, column)


def information_gain__cache_ignores_the_column(rows, column):
    """Caches by the rows alone, so every column gets the gain of the first one asked about."""
    return _CACHE.setdefault(repr(rows), _right(rows, column))
