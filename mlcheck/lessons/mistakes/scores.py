"""Mistakes in the confusion counts and the losses."""

from fractions import Fraction
from statistics import median
from typing import Any

from mlcheck import accuracy, confusion, error_rate, mean_absolute_error, mean_squared_error
from mlcheck.core.kinds import Model, Rows
from mlcheck.lessons.mistakes.fits import without_repeats
from mlcheck.lessons.mistakes.register import mistake


def _residuals(model: Model, rows: Rows) -> list[Fraction]:
    return [Fraction(y - model(x)) for x, y in rows]


@mistake(confusion)
def confusion_swaps_the_two_errors(model: Model, rows: Rows) -> Any:
    """If two counts are equal in your test, it cannot see them change places."""
    tp, tn, fp, fn = confusion(model, rows)
    return tp, tn, fn, fp


@mistake(confusion)
def confusion_takes_0_as_positive(model: Model, rows: Rows) -> Any:
    """Which label is the positive class?"""
    tp, tn, fp, fn = confusion(model, rows)
    return tn, tp, fn, fp


@mistake(confusion)
def confusion_is_in_another_order(model: Model, rows: Rows) -> Any:
    """A right total does not show that each count is in its place."""
    tp, tn, fp, fn = confusion(model, rows)
    return tp, fp, fn, tn


@mistake(confusion)
def confusion_counts_repeated_rows_once(model: Model, rows: Rows) -> Any:
    """Two rows can be exactly alike. Do the counts still cover them all?"""
    return confusion(model, without_repeats(rows))


@mistake(confusion, about_refusal=True)
def confusion_of_nothing_is_zeros(model: Model, rows: Rows) -> Any:
    """Nothing here divides by the number of rows. Is that reason enough to answer?"""
    return confusion(model, rows) if rows else (0, 0, 0, 0)


@mistake(accuracy)
def accuracy_is_a_percentage(model: Model, rows: Rows) -> Any:
    """What is the most that accuracy can be?"""
    return 100 * accuracy(model, rows)


@mistake(accuracy)
def accuracy_counts_the_wrong_rows(model: Model, rows: Rows) -> Any:
    """One score looks the same whether it counts hits or misses."""
    return error_rate(model, rows)


@mistake(accuracy)
def accuracy_weighs_each_label_equally(model: Model, rows: Rows) -> Any:
    """Try rows where one label is much rarer than the other."""
    scores = {repr(label): accuracy(model, [(x, y) for x, y in rows if y == label]) for _, label in rows}
    return sum(scores.values()) / Fraction(len(scores))


@mistake(accuracy)
def accuracy_is_a_float(model: Model, rows: Rows) -> Any:
    """0.5 == Fraction(1, 2) in Python. Which shares can a float not hold?"""
    return float(accuracy(model, rows))


@mistake(accuracy, about_refusal=True)
def accuracy_of_nothing_is_0(model: Model, rows: Rows) -> Any:
    """What share of no rows is right?"""
    return accuracy(model, rows) if rows else Fraction(0)


@mistake(error_rate)
def error_rate_is_a_count(model: Model, rows: Rows) -> Any:
    """A rate should not grow just because there are more rows."""
    return error_rate(model, rows) * len(rows)


@mistake(error_rate)
def error_rate_misses_false_negatives(model: Model, rows: Rows) -> Any:
    """There are two ways to be wrong."""
    return Fraction(sum(model(x) not in (y, 0) for x, y in rows), len(rows))


@mistake(error_rate)
def error_rate_is_rounded(model: Model, rows: Rows) -> Any:
    """Is every share a whole percentage?"""
    return round(error_rate(model, rows), 2)


@mistake(error_rate, about_refusal=True)
def error_rate_of_nothing_is_0(model: Model, rows: Rows) -> Any:
    """A model that was never tried made no mistakes. Is it perfect?"""
    return error_rate(model, rows) if rows else Fraction(0)


@mistake(mean_absolute_error)
def absolute_errors_cancel(model: Model, rows: Rows) -> Any:
    """Do all your misses go the same way?"""
    return abs(sum(_residuals(model, rows), Fraction(0))) / len(rows)


@mistake(mean_absolute_error)
def absolute_errors_are_not_averaged(model: Model, rows: Rows) -> Any:
    """A single row cannot tell a total from a mean."""
    return mean_absolute_error(model, rows) * len(rows)


@mistake(mean_absolute_error)
def absolute_errors_give_their_median(model: Model, rows: Rows) -> Any:
    """With only two rows, several averages agree."""
    return median(map(abs, _residuals(model, rows)))


@mistake(mean_absolute_error)
def absolute_errors_skip_perfect_rows(model: Model, rows: Rows) -> Any:
    """Does a row with no error still count?"""
    return mean_absolute_error(model, [(x, y) for x, y in rows if model(x) != y] or rows)


@mistake(mean_absolute_error)
def absolute_errors_excuse_negative_predictions(model: Model, rows: Rows) -> Any:
    """A model can predict something impossible."""
    return mean_absolute_error(lambda x: max(0, model(x)), rows)


@mistake(mean_absolute_error, about_refusal=True)
def absolute_error_of_nothing_is_0(model: Model, rows: Rows) -> Any:
    """No rows give no misses. Is that a score?"""
    return mean_absolute_error(model, rows) if rows else Fraction(0)


@mistake(mean_squared_error)
def squared_error_squares_the_mean(model: Model, rows: Rows) -> Any:
    """Misses that are all one size hide the order of the two steps."""
    return mean_absolute_error(model, rows) ** 2


@mistake(mean_squared_error)
def squared_error_does_not_square(model: Model, rows: Rows) -> Any:
    """Two numbers are their own squares."""
    return mean_absolute_error(model, rows)


@mistake(mean_squared_error)
def squared_error_divides_by_n_minus_1(model: Model, rows: Rows) -> Any:
    """Work one out by hand, with more than one row and a miss."""
    return mean_squared_error(model, rows) * len(rows) / max(1, len(rows) - 1)


@mistake(mean_squared_error, about_refusal=True)
def squared_error_of_nothing_is_0(model: Model, rows: Rows) -> Any:
    """No rows give no misses. Is that a score?"""
    return mean_squared_error(model, rows) if rows else Fraction(0)
