"""Part 1 through lookup tables, tallies and caches that are keyed soundly."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache, partial
from operator import eq, ne

_XS = range(21)
_STUMPS = [tuple(int(x >= cut) for x in _XS) for cut in range(22)]
_RULES = {"classification": ({int}, (20, 1)), "regression": ({int, Fraction}, (20, 100))}


def check_task(rows, task):
    try:
        types, tops = _RULES[task]
        good = len(rows) in range(1, 101) and all(
            isinstance(row, (tuple, list))
            and all(type(value) in types and 0 <= value <= top for value, top in zip(row, tops, strict=True))
            for row in rows
        )
    except (KeyError, TypeError):
        good = False
    if not good or not isinstance(rows, (tuple, list)):
        raise ValueError("outside the bounds")
    return rows


def _tally(rows):
    """How often each row occurs, in order of first appearance."""
    if not rows:
        raise ValueError("no rows")
    return Counter(map(tuple, rows))


def _total(tally, term):
    return sum(times * term(x, y) for (x, y), times in tally.items())


@lru_cache(maxsize=64)
def _best_table(tables, counts):
    table = min(tables, key=lambda table: _total(dict(counts), lambda x, y: table[x] != y))
    return dict(zip(_XS, table)).__getitem__


def fit_majority(train):
    return _best_table((_STUMPS[21], _STUMPS[0]), frozenset(_tally(train).items()))


def fit_stump(train):
    return _best_table(tuple(_STUMPS), frozenset(_tally(train).items()))


class _Table(dict):
    """Works out each entry the first time it is asked for."""

    def __init__(self, rule):
        self.rule = rule

    def __missing__(self, x):
        self[x] = self.rule(x)
        return self[x]

    def __call__(self, x):
        return self[x]


def fit_nearest(train):
    first = {}
    for x, y in _tally(train):
        first.setdefault(x, y)
    return _Table(lambda q: first[min((abs(x - q), x) for x in first)[1]])


def fit_mean(train):
    value = Fraction(_total(_tally(train), lambda x, y: y), len(train))
    return _Table(lambda q: value)


def fit_line(train):
    tally = _tally(train)
    n, sx, sxx, sy, sxy = (
        _total(tally, lambda x, y: x**i * y**j) for i, j in ((0, 0), (1, 0), (2, 0), (0, 1), (1, 1))
    )
    if n * sxx == sx * sx:
        raise ValueError("one distinct x")
    return _Table(lambda q: Fraction(sy * sxx - sx * sxy + q * (n * sxy - sx * sy), n * sxx - sx * sx))


def confusion(model, rows):
    tally = _tally(rows)
    guesses = [model(x) for x in _XS]
    counts = [0, 0, 0, 0]
    for (x, y), times in tally.items():
        counts[((1, 3), (2, 0))[int(guesses[x])][y]] += times
    return tuple(counts)


def _average(cost, model, rows):
    guess = _Table(model)
    return Fraction(_total(_tally(rows), lambda x, y: cost(guess[x], y)), len(rows))


accuracy = partial(_average, eq)
error_rate = partial(_average, ne)
mean_absolute_error = partial(_average, lambda guess, y: max(guess, y) - min(guess, y))


def run_experiment(candidates, loss, train, validation, test):
    by_loss = {}
    for name, fit in candidates.items():
        model = fit(list(train))
        by_loss.setdefault(loss(model, list(validation)), (name, model))
    name, model = by_loss[min(by_loss)]
    return name, loss(model, list(test))
