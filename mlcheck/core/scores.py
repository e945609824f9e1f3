"""How well a model does on some rows."""

from fractions import Fraction

from mlcheck.core.exact import Column, column_of, mean, mean_product
from mlcheck.core.kinds import Model, Rows
from mlcheck.core.rows import FLAG, NUMBER, YES_OR_NO, check_column, columns


def confusion(model: Model, rows: Rows) -> tuple[int, int, int, int]:
    """The counts (tp, tn, fp, fn): true and false positives and negatives, where 1 is positive.

    >>> confusion(lambda x: 1, [(0, 1), (1, 0), (2, 0)])
    (1, 0, 2, 0)
    """
    xs, labels = columns(rows, y=FLAG)
    predictions = [model(x) for x in xs]
    check_column(predictions, YES_OR_NO, "the prediction")
    pairs = list(zip(predictions, labels))
    return pairs.count((1, 1)), pairs.count((0, 0)), pairs.count((1, 0)), pairs.count((0, 1))


def accuracy(model: Model, rows: Rows) -> Fraction:
    """The share of rows predicted correctly, from 0 to 1.

    >>> accuracy(lambda x: 1, [(0, 1), (1, 0), (2, 0)])
    Fraction(1, 3)
    """
    return Fraction(sum(model(x) == y for x, y in zip(*columns(rows))), len(rows))


def error_rate(model: Model, rows: Rows) -> Fraction:
    """The share of rows predicted wrongly, from 0 to 1.

    >>> error_rate(lambda x: 1, [(0, 1), (1, 0), (2, 0)])
    Fraction(2, 3)
    """
    return Fraction(sum(model(x) != y for x, y in zip(*columns(rows))), len(rows))


def misses(model: Model, rows: Rows) -> Column:
    """How far each prediction is from its target."""
    xs, ys = columns(rows, y=NUMBER)
    predictions = [model(x) for x in xs]
    check_column(predictions, NUMBER, "the prediction")
    tops, bottom = column_of(ys + predictions)
    return Column([abs(y - prediction) for y, prediction in zip(tops, tops[len(ys) :])], bottom)


def mean_absolute_error(model: Model, rows: Rows) -> Fraction:
    """The mean size of the misses, in the target's units.

    >>> mean_absolute_error(lambda x: 13, [(4, 16), (5, 11)])
    Fraction(5, 2)
    """
    return mean(misses(model, rows))


def mean_squared_error(model: Model, rows: Rows) -> Fraction:
    """The mean of the squared misses.

    >>> mean_squared_error(lambda x: 13, [(4, 16), (5, 11)])
    Fraction(13, 2)
    """
    sizes = misses(model, rows)
    return mean_product(sizes, sizes)
