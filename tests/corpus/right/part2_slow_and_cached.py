"""Right, by methods that are easy to reject: determinants in factorial time, and models as cache keys."""

from fractions import Fraction
from functools import cache
from operator import mul


def _determinant(grid):
    if not grid:
        return 1
    minors = ([row[:i] + row[i + 1 :] for row in grid[1:]] for i in range(len(grid)))
    return sum((-1) ** i * grid[0][i] * _determinant(minor) for i, minor in enumerate(minors))


def fit_linear(train):
    if not train:
        raise ValueError("no rows")
    columns, ys = list(zip(*[(1, *x) for x, _ in train])), [y for _, y in train]
    grid = [[sum(map(mul, a, b)) for b in columns] for a in columns]
    totals = [sum(map(mul, column, ys)) for column in columns]
    if (bottom := _determinant(grid)) == 0:
        raise ValueError("no single answer")
    weights = [Fraction(_determinant([*grid[:i], totals, *grid[i + 1 :]]), bottom) for i in range(len(grid))]
    return lambda x: sum(map(mul, weights, (1, *x)))


def fit_polynomial(train, degree):
    if not 0 <= degree < len({x for x, _ in train}):
        raise ValueError("no single answer")

    def powers(x):
        return [x**power for power in range(1, degree + 1)]

    model = fit_linear([(powers(x), y) for x, y in train])
    return lambda x: model(powers(x))


@cache
def _ask(model, x):
    return model(x)


def mean_squared_error(model, rows):
    if not rows:
        raise ValueError("no rows")
    return Fraction(sum((_ask(model, x) - y) ** 2 for x, y in rows), len(rows))
