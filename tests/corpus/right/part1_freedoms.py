"""Part 1 with bools for 0 and 1, lists for tuples, deep copies, extra calls and its own parameter names."""

from copy import deepcopy
from fractions import Fraction


def _own(data):
    if len(data) == 0:
        raise ValueError
    return [list(pair) for pair in deepcopy(data)]


def _plain(number):
    """The simplest type that holds the number."""
    if number in (0, 1):
        return bool(number)
    return int(number) if number == int(number) else number


def _ask(f, x):
    f(x)
    return f(deepcopy(x))


def check_task(data, kind, /):
    if kind not in ["classification", "regression"] or not isinstance(data, (list, tuple)):
        raise ValueError
    types, top = ([int], 1) if kind == "classification" else ([int, Fraction], 100)
    good = [
        pair
        for pair in data
        if isinstance(pair, (list, tuple))
        and [type(value) in types for value in pair] == [True, True]
        and 0 <= pair[0] <= 20
        and 0 <= pair[1] <= top
    ]
    if len(good) != len(data) or len(data) not in range(1, 101):
        raise ValueError
    return False


def fit_majority(data, /):
    labels = sorted(y for _, y in _own(data))
    return lambda _, /: labels[(len(labels) - 1) // 2] == 1


def fit_stump(data, /):
    data = _own(data)
    hits = [sum((x >= cut) == y for x, y in data) for cut in range(40)]
    return lambda x, /: x >= hits.index(max(hits))


def fit_nearest(data, /):
    data = _own(data)
    return lambda q, /: _plain(min([abs(x - q), x, i, y] for i, (x, y) in enumerate(data))[-1])


def fit_mean(data, /):
    data = _own(data)
    return lambda _, /: _plain(Fraction(sum(y for _, y in data), len(data)))


def fit_line(data, /):
    data = _own(data)
    mx, my = [Fraction(sum(column), len(data)) for column in zip(*data)]
    if all(x == mx for x, _ in data):
        raise ValueError
    slope = sum((x - mx) * y for x, y in data) / sum((x - mx) * x for x, _ in data)
    return lambda q, /: _plain(my + slope * (q - mx))


def confusion(f, data, /):
    seen = [[_ask(f, x), y] for x, y in reversed(_own(data))]
    return [_plain(seen.count(cell)) for cell in ([1, 1], [0, 0], [1, 0], [0, 1])]


def accuracy(f, data, /):
    return _plain(Fraction(sum(_ask(f, x) == y for x, y in sorted(_own(data))), len(data)))


def error_rate(f, data, /):
    return _plain(Fraction(sum(_ask(f, x) != y for x, y in sorted(_own(data))), len(data)))


def mean_absolute_error(f, data, /):
    return _plain(sum(Fraction(abs(_ask(f, x) - y), len(data)) for x, y in reversed(_own(data))))


def run_experiment(fits, judge, a, b, c, /):
    if not fits:
        raise ValueError
    table = []
    for place, name in reversed(list(enumerate(fits))):
        fits[name](deepcopy(a))
        f = fits[name](deepcopy(a))
        judge(f, deepcopy(a))
        final = judge(f, deepcopy(c))
        judge(f, deepcopy(b))
        table.append([judge(f, deepcopy(b)), place, name, final])
    return min(table)[2:]
