"""Part 2 using every freedom in the contract.

It takes arguments by position only, refuses whatever the laws never ask about, returns bools for 0 and 1,
swaps lists and tuples, copies deeply, makes extra calls, and is up to 4e-10 out on entropy and gain.
"""

from collections import Counter
from contextlib import suppress
from copy import deepcopy
from fractions import Fraction
from math import log2


def _need(condition, message):
    if not condition:
        raise ValueError(message)


def _numbers(values):
    return all(type(value) in (int, Fraction) for value in values)


def _all(kind, values):
    return all(type(value) is kind for value in values)


def _smallest_type(value):
    if isinstance(value, str):
        return value
    if value in (0, 1):
        return bool(value)
    return int(value) if value == int(value) else value


def _rows(rows):
    _need(type(rows) is list and 1 <= len(rows) <= 100, "give a list of 1 to 100 rows")
    _need(all(type(row) is tuple and len(row) == 2 for row in rows), "each row is a tuple (x, y)")
    return deepcopy(rows)


def _columns(rows):
    xs = [x for x, _ in rows]
    _need(_all(tuple, xs) and len(set(map(len, xs))) == 1, "every x is a tuple of the same length")
    columns = list(zip(*xs))
    _need(all(_all(str, c) or _numbers(c) for c in columns), "a column is all text or all numbers")
    return columns


def _labels(labels):
    _need(1 <= len(labels) <= 100, "give 1 to 100 labels")
    _need(_all(int, labels) or _all(str, labels), "labels are all int or all str")
    return labels


def mean_squared_error(model, rows, /):
    rows = _rows(rows)
    _need(_numbers(y for _, y in rows), "y is a number")
    for x, _ in rows:
        model(x)
    total = sum((model(x) - y) * (model(x) - y) for x, y in reversed(rows))
    return _smallest_type(Fraction(total) / len(rows))


def _least_squares(rows, features):
    _need(_numbers(y for _, y in rows), "y is a number")
    table = [(*features(x), y) for x, y in rows]
    size = len(table[0]) - 1
    system = [[Fraction(sum(r[i] * r[j] for r in table)) for j in range(size + 1)] for i in range(size)]
    for i in reversed(range(size)):
        _need(system[i][i], "the rows do not determine the coefficients")
        pivot = [value / system[i][i] for value in system[i]]
        system = [[a - line[i] * b for a, b in zip(line, pivot)] for line in system]
        system[i] = pivot
    return lambda x, /: _smallest_type(sum(line[-1] * value for line, value in zip(system, features(x))))


def fit_polynomial(train, degree, /):
    rows = _rows(train)
    _need(type(degree) is int and 0 <= degree < len(rows), "the degree does not suit the rows")

    def features(x):
        _need(_numbers([x]), "x is a number")
        return [x**power for power in range(degree + 1)]

    return _least_squares(rows, features)


def fit_linear(train, /):
    rows = _rows(train)
    width = len(_columns(rows))

    def features(x):
        _need(type(x) is tuple and len(x) == width and _numbers(x), f"x is a tuple of {width} numbers")
        return (*x, 1)

    return _least_squares(rows, features)


def _folds(rows, k):
    rows = _rows(rows)
    _need(type(k) is int and 2 <= k <= len(rows), "k does not suit the rows")
    stop = 0
    for i in range(k):
        start, stop = stop, stop + len(rows[i::k])
        yield rows[:start] + rows[stop:], rows[start:stop]


def folds(rows, k, /):
    return tuple([tuple(list(row) for row in part) for part in pair] for pair in _folds(rows, k))


def cross_validate(fit, loss, rows, k, /):
    pairs = list(_folds(rows, k))
    with suppress(ValueError):
        loss(fit(deepcopy(rows)), deepcopy(rows))
    total = Fraction(0)
    for train, held_out in reversed(pairs):
        with suppress(ValueError):
            loss(fit(list(train)), list(train))
        total += loss(fit(list(train)), list(held_out))
    with suppress(ValueError):
        fit([])
    return _smallest_type(total / k)


def _bits(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(labels).values())


def _roughly(bits):
    return bool(bits) if bits in (0, 1) else bits - 4e-10


def _divide(rows, column, threshold):
    parts = {}
    for x, y in rows:
        parts.setdefault(x[column] if threshold is None else x[column] <= threshold, []).append((x, y))
    return parts


def _left(parts):
    """The entropy that a split leaves, in bits for each row."""
    return sum(len(p) * _bits([y for _, y in p]) for p in parts.values()) / sum(map(len, parts.values()))


def entropy(labels, /):
    return _roughly(_bits(_labels(deepcopy(labels))))


def information_gain(rows, column, /):
    rows = _rows(rows)
    width = len(_columns(rows))
    _need(type(column) is int and -width <= column < width, "no such column")
    return _roughly(_bits(_labels([y for _, y in rows])) - _left(_divide(rows, column, None)))


def fit_tree(train, max_depth=None, /):
    rows = _rows(train)
    text = [_all(str, column) for column in _columns(rows)]
    _labels([y for _, y in rows])
    _need(max_depth is None or type(max_depth) is int and max_depth >= 0, "max_depth is None or a count")
    labels, splits, waiting = {}, {}, [((), rows)]
    for path, here in waiting:
        counts = Counter(y for _, y in here)
        labels[path] = max(sorted(counts), key=counts.get)
        if len(counts) == 1 or len(path) == max_depth:
            continue
        offers = []
        for column, is_text in enumerate(text):
            values = sorted({x[column] for x, _ in here})
            if not is_text:
                offers += [(column, Fraction(a + b, 2)) for a, b in zip(values, values[1:])]
            elif len(values) > 1:
                offers.append((column, None))
        if offers:
            left = [_left(_divide(here, *offer)) for offer in offers]
            limit = min(left) + 9e-7
            splits[path] = next(offer for offer, bits in zip(offers, left) if bits < limit)
            waiting += [((*path, key), part) for key, part in _divide(here, *splits[path]).items()]

    def model(x, /):
        _need(type(x) is tuple and [type(value) is str for value in x] == text, "x is unlike the training x")
        path = ()
        while path in splits:
            (key,) = _divide([(x, None)], *splits[path])
            if (*path, key) not in labels:
                break
            path = (*path, key)
        return _smallest_type(labels[path])

    return model
