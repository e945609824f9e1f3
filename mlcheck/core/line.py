"""The least-squares line: the one with the smallest sum of squared misses."""

from dataclasses import dataclass
from fractions import Fraction

from mlcheck.core.exact import column_of, total
from mlcheck.core.kinds import Number, Rows
from mlcheck.core.rows import NUMBER, columns, number


@dataclass(frozen=True)
class Line:
    """A model. Writing model(x) runs __call__."""

    intercept: Fraction
    slope: Fraction

    def __call__(self, x: Number) -> Fraction:
        return self.intercept + self.slope * number(x)


def fit_line(train: Rows) -> Line:
    """Return the least-squares line as a model. Predictions are not clipped.

    The slope is sum((x - mean_x) * (y - mean_y)) divided by
    sum((x - mean_x) ** 2), and the line passes through (mean_x, mean_y).
    Refuse an empty list, and rows with only one distinct x.

    >>> fit_line([(0, 5), (1, 7), (2, 9), (3, 11)])
    Line(intercept=Fraction(5, 1), slope=Fraction(2, 1))
    """
    xs, ys = columns(train, x=NUMBER, y=NUMBER)  # checks them, and splits them up
    if all(x == xs[0] for x in xs):
        raise ValueError(f"a line needs two distinct x, but every x is {xs[0]}")
    # As in a spreadsheet, a formula on a column is worked out for every row.
    x_column, y_column = column_of(xs), column_of(ys)
    mean_x, mean_y = total(x_column) / len(train), total(y_column) / len(train)
    dx, dy = x_column - mean_x, y_column - mean_y
    slope = total(dx * dy) / total(dx**2)
    return Line(intercept=mean_y - slope * mean_x, slope=slope)
