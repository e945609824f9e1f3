"""Wrong versions of mean_absolute_error, each with one fault."""

from fractions import Fraction
from statistics import median

_BY_ROWS = {}


def _errors(model, rows):
    if not rows:
        raise ValueError("no rows")
    return [Fraction(model(x)) - y for x, y in rows]


def _mean(values):
    return Fraction(sum(values), len(values))


def _loss(model, rows):
    return _mean([abs(error) for error in _errors(model, rows)])


def mean_absolute_error__abs_after_mean(model, rows):
    """Lets errors of opposite sign cancel."""
    return abs(_mean(_errors(model, rows)))


def mean_absolute_error__squares_errors(model, rows):
    """Squares instead of taking the absolute value."""
    return _mean([error**2 for error in _errors(model, rows)])


def mean_absolute_error__median(model, rows):
    """Takes the median of the absolute errors."""
    return median(map(abs, _errors(model, rows)))


def mean_absolute_error__clips_predictions_at_zero(model, rows):
    """Raises negative predictions to 0."""
    return _loss(lambda x: max(0, model(x)), rows)


def mean_absolute_error__caps_each_error(model, rows):
    """Assumes that no error exceeds 100."""
    return _mean([min(abs(error), 100) for error in _errors(model, rows)])


def mean_absolute_error__refuses_high_predictions(model, rows):
    """Applies the target's upper bound to predictions."""
    if any(model(x) > 100 for x, _ in rows):
        raise ValueError("prediction above 100")
    return _loss(model, rows)


def mean_absolute_error__rounds_predictions(model, rows):
    """Rounds each prediction to a whole number."""
    return _loss(lambda x: round(model(x)), rows)


def mean_absolute_error__truncates_x(model, rows):
    """Asks the model about int(x)."""
    return _loss(lambda x: model(int(x)), rows)


def mean_absolute_error__float_total(model, rows):
    """Starts the total at 0.0."""
    return sum(map(abs, _errors(model, rows)), 0.0) / len(rows)


def mean_absolute_error__limits_denominator(model, rows):
    """Tidies the answer with limit_denominator()."""
    return _loss(model, rows).limit_denominator()


def mean_absolute_error__ignores_small_errors(model, rows):
    """Treats errors below 0.001 as none."""
    return _mean([abs(error) if abs(error) >= 0.001 else 0 for error in _errors(model, rows)])


def mean_absolute_error__skips_exact_predictions(model, rows):
    """Averages over the rows with an error only."""
    return _mean([abs(error) for error in _errors(model, rows) if error] or [0])


def mean_absolute_error__set_of_errors(model, rows):
    """Counts equal errors once."""
    return _mean({abs(error) for error in _errors(model, rows)})


def mean_absolute_error__zero_prediction_is_missing(model, rows):
    """Tests the prediction for truth, so predicting 0 costs nothing."""
    return _mean([abs(error) if model(x) else 0 for error, (x, _) in zip(_errors(model, rows), rows)])


def mean_absolute_error__sorts_both_columns(model, rows):
    """Sorts predictions and targets separately before pairing them."""
    pairs = zip(sorted(model(x) for x, _ in rows), sorted(y for _, y in rows))
    return _loss(lambda prediction: prediction, list(pairs))


def mean_absolute_error__empty_scores_zero(model, rows):
    """Returns 0 for no rows."""
    return _loss(model, rows) if rows else 0


def mean_absolute_error__overwrites_rows_with_errors(model, rows):
    """Replaces each y in the caller's list with its absolute error."""
    rows[:] = [(x, abs(error)) for (x, _), error in zip(rows, _errors(model, rows))]
    return _mean([error for _, error in rows])


def mean_absolute_error__cache_ignores_model(model, rows):
    """Caches the loss on the rows alone."""
    return _BY_ROWS.setdefault(tuple(map(tuple, rows)), _loss(model, rows))
