"""The least-squares line."""

from dataclasses import dataclass
from fractions import Fraction

from mlcheck.core.exact import column_of, mean, mean_product
from mlcheck.core.kinds import Number, Rows
from mlcheck.core.rows import NUMBER, columns, number


@dataclass(frozen=True)
class Line:
    intercept: Fraction
    slope: Fraction

    def __call__(self, x: Number) -> Fraction:
        return self.intercept + self.slope * number(x)


def fit_line(train: Rows) -> Line:
    """The line with the smallest sum of squared residuals. Refuses rows with only one distinct x.

    >>> line = fit_line([(0, 5), (1, 7), (2, 9), (3, 11)])
    >>> print(line.intercept, line.slope, line(4))
    5 2 13
    """
    xs, ys = map(column_of, columns(train, x=NUMBER, y=NUMBER))
    mean_x, mean_y = mean(xs), mean(ys)
    variance = mean_product(xs, xs) - mean_x * mean_x
    covariance = mean_product(xs, ys) - mean_x * mean_y
    if variance == 0:
        raise ValueError(f"a line needs two distinct x, but every x is {mean_x}")
    slope = covariance / variance
    return Line(intercept=mean_y - slope * mean_x, slope=slope)
