"""How well a model does on some rows."""

from fractions import Fraction
from typing import Any

from mlcheck.core.exact import mean
from mlcheck.core.kinds import Model, Rows
from mlcheck.core.rows import ANYTHING, FLAG, NUMBER, YES_OR_NO, Rule, checked_column, columns


def outcomes(model: Model, rows: Rows, target: Rule, prediction: Rule) -> list[tuple[Any, Any]]:
    """The pair (y, prediction) for each row. The rules say what each may be."""
    xs, ys = columns(rows, y=target)  # checks them, and splits them up
    predictions = checked_column([model(x) for x in xs], prediction, "the prediction")
    return list(zip(ys, predictions))


def confusion(model: Model, rows: Rows) -> tuple[int, int, int, int]:
    """Return (tp, tn, fp, fn): the true and false positives and negatives.

    Labels and predictions are 0 or 1, and 1 is positive. Refuse an empty list.

    >>> confusion(lambda x: 1, [(0, 1), (1, 0), (2, 0)])
    (1, 0, 2, 0)
    """
    pairs = outcomes(model, rows, target=FLAG, prediction=YES_OR_NO)
    tp, tn = pairs.count((1, 1)), pairs.count((0, 0))
    fp, fn = pairs.count((0, 1)), pairs.count((1, 0))
    return tp, tn, fp, fn


def accuracy(model: Model, rows: Rows) -> Fraction:
    """Return the share of rows predicted correctly. Refuse an empty list.

    >>> accuracy(lambda x: 1, [(0, 1), (1, 0), (2, 0)])
    Fraction(1, 3)
    """
    pairs = outcomes(model, rows, target=ANYTHING, prediction=ANYTHING)
    return mean([1 if prediction == y else 0 for y, prediction in pairs])


def error_rate(model: Model, rows: Rows) -> Fraction:
    """Return the share of rows predicted wrongly. Refuse an empty list.

    >>> error_rate(lambda x: 1, [(0, 1), (1, 0), (2, 0)])
    Fraction(2, 3)
    """
    pairs = outcomes(model, rows, target=ANYTHING, prediction=ANYTHING)
    return mean([1 if prediction != y else 0 for y, prediction in pairs])


def mean_absolute_error(model: Model, rows: Rows) -> Fraction:
    """Return the mean of abs(y - prediction). Refuse an empty list.

    >>> mean_absolute_error(lambda x: 13, [(4, 16), (5, 11)])
    Fraction(5, 2)
    """
    pairs = outcomes(model, rows, target=NUMBER, prediction=NUMBER)
    return mean([abs(y - prediction) for y, prediction in pairs])


def mean_squared_error(model: Model, rows: Rows) -> Fraction:
    """Return the mean of (y - prediction) ** 2. Refuse an empty list.

    >>> mean_squared_error(lambda x: 13, [(4, 16), (5, 11)])
    Fraction(13, 2)
    """
    pairs = outcomes(model, rows, target=NUMBER, prediction=NUMBER)
    return mean([(y - prediction) ** 2 for y, prediction in pairs])
