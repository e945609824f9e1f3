"""Part 2, right except that coefficients, predictions and losses are floats.

Ties, refusals and the solving of equations are exact.
"""

from collections import Counter
from fractions import Fraction
from math import fsum, log2, prod


def _some(rows):
    if not rows:
        raise ValueError("no rows")
    return rows


def mean_squared_error(model, rows):
    return sum((float(model(x)) - float(y)) ** 2 for x, y in _some(rows)) / len(rows)


def _solve(table):
    """Float least-squares coefficients for lines of features that end with the target."""
    size = len(_some(table)[0]) - 1
    system = [[Fraction(sum(r[i] * r[j] for r in table)) for j in range(size + 1)] for i in range(size)]
    for i in range(size):
        if system[i][i] == 0:
            raise ValueError("the rows do not determine the coefficients")
        pivot = [value / system[i][i] for value in system[i]]
        system = [[a - line[i] * b for a, b in zip(line, pivot)] for line in system]
        system[i] = pivot
    return [float(line[-1]) for line in system]


def fit_polynomial(train, degree):
    if not 0 <= degree < len({x for x, _ in train}):
        raise ValueError("the degree does not suit the rows")
    coefficients = _solve([[x**power for power in range(degree + 1)] + [y] for x, y in train])
    return lambda x: fsum(c * float(x) ** power for power, c in enumerate(coefficients))


def fit_linear(train):
    coefficients = _solve([[1, *x, y] for x, y in train])
    return lambda x: fsum(c * float(value) for c, value in zip(coefficients, (1, *x)))


def folds(rows, k):
    if not 2 <= k <= len(rows):
        raise ValueError("k does not suit the rows")
    size, extra = divmod(len(rows), k)
    edges = [i * size + min(i, extra) for i in range(k + 1)]
    return [(rows[:a] + rows[b:], rows[a:b]) for a, b in zip(edges, edges[1:])]


def cross_validate(fit, loss, rows, k):
    return sum(float(loss(fit(train), held_out)) for train, held_out in folds(rows, k)) / k


def entropy(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(_some(labels)).values())


def _branch(x, column, threshold):
    return x[column] if threshold is None else x[column] <= threshold


def _divide(rows, column, threshold):
    parts = {}
    for x, y in rows:
        parts.setdefault(_branch(x, column, threshold), []).append((x, y))
    return parts


def _ys(rows):
    return [y for _, y in rows]


def information_gain(rows, column):
    parts = _divide(rows, column, None).values()
    return entropy(_ys(rows)) - sum(len(part) / len(rows) * entropy(_ys(part)) for part in parts)


def _purity(parts):
    """An exact number that rises with the gain."""
    return prod(Fraction(n, len(part)) ** n for part in parts.values() for n in Counter(_ys(part)).values())


def _splits(rows):
    for column in range(len(rows[0][0])):
        values = sorted({x[column] for x, _ in rows})
        if not isinstance(values[0], str):
            yield from ((column, Fraction(a + b, 2)) for a, b in zip(values, values[1:]))
        elif len(values) > 1:
            yield column, None


def fit_tree(train, max_depth=None):
    counts = Counter(_ys(_some(train)))
    label = max(sorted(counts), key=counts.get)
    splits = list(_splits(train)) if len(counts) > 1 and max_depth != 0 else []
    if not splits:
        return lambda x: label
    split = max(splits, key=lambda split: _purity(_divide(train, *split)))
    left = None if max_depth is None else max_depth - 1
    children = {key: fit_tree(part, left) for key, part in _divide(train, *split).items()}
    return lambda x: children.get(_branch(x, *split), lambda x: label)(x)
