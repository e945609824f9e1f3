"""Least squares with any columns. A polynomial is a linear model whose columns are powers of x."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from mlcheck.core.exact import column_of, total
from mlcheck.core.kinds import Number, Rows
from mlcheck.core.rows import COUNT, NUMBER, VECTOR, checked, columns, number


@dataclass(frozen=True)
class Polynomial:
    coefficients: tuple[Fraction, ...]  # of 1, x, x**2, ...

    def __call__(self, x: Number) -> Number:
        return sum(weight * number(x) ** power for power, weight in enumerate(self.coefficients))


@dataclass(frozen=True)
class Linear:
    coefficients: tuple[Fraction, ...]  # of 1, x[0], x[1], ...

    def __call__(self, x: Sequence[Number]) -> Number:
        constant, *weights = self.coefficients
        x = checked(x, VECTOR, "x", like=[weights])
        return constant + sum(weight * value for weight, value in zip(weights, x))


def best_weights(features: Sequence[Sequence[Number]], ys: Sequence[Number]) -> tuple[Fraction, ...]:
    """Solve the normal equations, one for each column: the residuals, weighted by it, sum to zero."""
    inputs, target = [column_of(feature) for feature in features], column_of(ys)
    equations = [[total(column * other) for other in (*inputs, target)] for column in inputs]
    for i, chosen in enumerate(equations):
        # This is the part of column i that earlier columns cannot explain, squared.
        pivot = chosen[i]
        if pivot == 0:
            raise ValueError(
                f"the rows do not determine the coefficients: x[{i - 1}] is constant, "
                "or follows from the columns before it"
            )
        for equation in equations:
            if equation is not chosen:
                factor = equation[i] / pivot
                equation[i:] = [own - factor * taken for own, taken in zip(equation[i:], chosen[i:])]
    return tuple(equation[-1] / equation[i] for i, equation in enumerate(equations))


def fit_polynomial(train: Rows, degree: int) -> Polynomial:
    """Return, as a model, the polynomial with the least sum of squared misses.

    Its highest power of x is at most degree. Refuse a negative degree, and rows
    with fewer than degree + 1 distinct x, such as an empty list.

    >>> print(*fit_polynomial([(0, 0), (1, 1), (2, 0)], 2).coefficients)
    0 2 -1
    """
    xs, ys = columns(train, x=NUMBER, y=NUMBER)
    degree = checked(degree, COUNT, "the degree")
    if len(set(xs)) <= degree:
        raise ValueError(f"degree {degree} needs {degree + 1} distinct x, but the rows have {len(set(xs))}")
    return Polynomial(best_weights([[x**power for x in xs] for power in range(degree + 1)], ys))


def fit_linear(train: Rows) -> Linear:
    """Return the least-squares model c + w0 * x[0] + w1 * x[1] + ...

    x is a tuple of numbers. Refuse an empty list, and rows that do not
    determine the coefficients, as when a column is constant or follows from
    the others.

    >>> print(*fit_linear([((0, 0), 1), ((1, 0), 3), ((0, 1), 4)]).coefficients)
    1 2 3
    """
    xs, ys = columns(train, x=VECTOR, y=NUMBER)
    return Linear(best_weights([[1] * len(xs), *zip(*xs)], ys))
