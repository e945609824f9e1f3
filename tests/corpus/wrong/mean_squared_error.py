"""Wrong versions of mean_squared_error, each with one fault."""

from fractions import Fraction

_PREDICTIONS = {}
_SQUARES = []


def _errors(model, rows):
    if not rows:
        raise ValueError("no rows")
    return [model(x) - y for x, y in rows]


def _mean_square(errors):
    return Fraction(sum(e * e for e in errors), len(errors))


def _right(model, rows):
    return _mean_square(_errors(model, rows))


def mean_squared_error__squares_the_mean_absolute_error(model, rows):
    """Squares after averaging instead of before."""
    return Fraction(sum(map(abs, _errors(model, rows))), len(rows)) ** 2


def mean_squared_error__divides_by_one_fewer(model, rows):
    """Divides by n - 1, like a sample variance."""
    return _right(model, rows) * len(rows) / max(1, len(rows) - 1)


def mean_squared_error__variance_of_the_errors(model, rows):
    """Centres the errors first, so a constant bias costs nothing."""
    errors = _errors(model, rows)
    bias = Fraction(sum(errors), len(errors))
    return _mean_square([e - bias for e in errors])


def mean_squared_error__averages_batch_means(model, rows):
    """Averages batches of 32 rows equally, though the last may be short."""
    errors = _errors(model, rows)
    means = [_mean_square(errors[i : i + 32]) for i in range(0, len(errors), 32)]
    return sum(means) / len(means)


def mean_squared_error__leaves_out_perfect_rows(model, rows):
    """Rows with no error are left out of the count."""
    return _mean_square([e for e in _errors(model, rows) if e] or [0])


def mean_squared_error__zero_prediction_is_missing(model, rows):
    """Takes a prediction of 0 for no prediction and charges nothing for it."""
    return _mean_square([e if model(x) else 0 for e, (x, _) in zip(_errors(model, rows), rows)])


def mean_squared_error__one_row_per_x(model, rows):
    """Puts the rows in a dict, which keeps only the last y for each x."""
    return _right(model, list(dict(rows).items()))


def mean_squared_error__drops_repeated_rows(model, rows):
    """Counts identical rows once."""
    return _right(model, list(dict.fromkeys(map(tuple, rows))))


def mean_squared_error__clips_predictions(model, rows):
    """Clips predictions to the Part 1 range of 0 to 100."""
    return _right(lambda x: min(100, max(0, model(x))), rows)


def mean_squared_error__plain_division(model, rows):
    """Divides with /, which gives a float when every error is an int."""
    return sum(e * e for e in _errors(model, rows)) / len(rows)


def mean_squared_error__tidies_the_fraction(model, rows):
    """Limits the denominator to a million."""
    return _right(model, rows).limit_denominator()


def mean_squared_error__empty_scores_zero(model, rows):
    """Returns 0 for no rows instead of refusing."""
    return _right(model, rows) if rows else 0


def mean_squared_error__empty_divides_by_zero(model, rows):
    """Raises ZeroDivisionError for no rows."""
    return _mean_square([model(x) - y for x, y in rows])


def mean_squared_error__sorts_the_rows(model, rows):
    """Sorts the caller's list."""
    rows.sort()
    return _right(model, rows)


def mean_squared_error__caches_predictions_by_x(model, rows):
    """Remembers predictions by x alone, so one model is scored with another's."""
    return _right(lambda x: _PREDICTIONS.setdefault(x, model(x)), rows)


def mean_squared_error__keeps_earlier_errors(model, rows):
    """Collects squared errors in a list that is never cleared."""
    _SQUARES.extend(e * e for e in _errors(model, rows))
    return Fraction(sum(_SQUARES), len(_SQUARES))
