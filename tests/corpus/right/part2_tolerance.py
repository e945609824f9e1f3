"""Part 2 in a terse functional style: Cramer's rule, and a tree of closures that ties gains within 1e-7."""

from collections import Counter
from fractions import Fraction
from functools import partial, reduce
from math import log
from operator import mul
from statistics import mean, multimode

TOLERANCE = 1e-7


def _some(items):
    if not items:
        raise ValueError("nothing to work on")
    return items


def _dot(a, b):
    return sum(map(mul, a, b), Fraction(0))


def _determinant(matrix):
    if not matrix:
        return 1
    i = next((i for i, row in enumerate(matrix) if row[0]), None)
    if i is None:
        return 0
    (pivot, *top), others = matrix[i], matrix[:i] + matrix[i + 1 :]
    minor = [[a - first / pivot * b for a, b in zip(row, top)] for first, *row in others]
    return (-1) ** i * pivot * _determinant(minor)


def _cramer(design, ys):
    columns = list(zip(*_some(design)))
    gram = [[_dot(a, b) for b in columns] for a in columns]
    moments, whole = [_dot(column, ys) for column in columns], _determinant(gram)
    if whole == 0:
        raise ValueError("the rows do not determine the coefficients")
    return tuple(_determinant([*gram[:i], moments, *gram[i + 1 :]]) / whole for i in range(len(gram)))


def _horner(coefficients, x):
    return reduce(lambda total, c: total * x + c, coefficients)


def _ys(rows):
    return [y for _, y in rows]


def mean_squared_error(model, rows):
    return mean(Fraction(y - model(x)) ** 2 for x, y in rows)  # StatisticsError is a ValueError.


def fit_polynomial(train, degree):
    if degree not in range(len(dict(train))):
        raise ValueError("the degree does not suit the rows")
    return partial(_horner, _cramer([[x**p for p in range(degree, -1, -1)] for x, _ in train], _ys(train)))


def fit_linear(train):
    constant, *weights = _cramer([(1, *x) for x, _ in train], _ys(train))
    return lambda x: constant + _dot(weights, x)


def folds(rows, k):
    if k not in range(2, len(rows) + 1):
        raise ValueError("k does not suit the rows")
    edges = [i * (len(rows) // k) + min(i, len(rows) % k) for i in range(k + 1)]
    return [([*rows[:a], *rows[b:]], [*rows[a:b]]) for a, b in zip(edges, edges[1:])]


def cross_validate(fit, loss, rows, k):
    return mean(Fraction(loss(fit(train), held_out)) for train, held_out in folds(rows, k))


def entropy(labels):
    return sum(n * log(len(labels) / n) for n in Counter(_some(labels)).values()) / len(labels) / log(2)


def _gain(rows, ask):
    """The mutual information of the answers and the labels; rounding may take it just below zero."""
    answers = [ask(x) for x, _ in rows]
    return entropy(answers) + entropy(_ys(rows)) - entropy(list(zip(answers, _ys(rows))))


def information_gain(rows, column):
    return _gain(rows, lambda x: x[column])


def _questions(rows):
    for i, column in enumerate(zip(*(x for x, _ in rows))):
        values = sorted(set(column))
        if isinstance(values[0], str):
            yield from [lambda x, i=i: x[i]] * (len(values) > 1)
        else:
            yield from (lambda x, i=i, s=a + b: 2 * x[i] <= s for a, b in zip(values, values[1:]))


def fit_tree(train, max_depth=None):
    label = min(multimode(_ys(_some(train))))
    questions = list(_questions(train)) if max_depth != 0 and len(set(_ys(train))) > 1 else []
    if not questions:
        return lambda x: label
    gains = [_gain(train, ask) for ask in questions]
    ask = next(ask for ask, gain in zip(questions, gains) if max(gains) - gain < TOLERANCE)
    children = {
        answer: fit_tree([row for row in train if ask(row[0]) == answer], max_depth and max_depth - 1)
        for answer in {ask(x) for x, _ in train}
    }
    return lambda x: children.get(ask(x), lambda x: label)(x)
