"""Wrong versions of error_rate, each with one fault."""

from fractions import Fraction

_BY_ROWS = {}
_SEEN = []


def _errors(model, rows):
    if not rows:
        raise ValueError("no rows")
    return [model(x) - y for x, y in rows]


def _rate(errors):
    return Fraction(sum(map(abs, errors)), len(errors))


def error_rate__returns_count(model, rows):
    """Forgets to divide by the number of rows."""
    return sum(map(abs, _errors(model, rows)))


def error_rate__opposite_errors_cancel(model, rows):
    """Takes the absolute value after adding, so false positives cancel false negatives."""
    return Fraction(abs(sum(_errors(model, rows))), len(rows))


def error_rate__only_false_positives(model, rows):
    """Does not count missed positives."""
    return _rate([error > 0 for error in _errors(model, rows)])


def error_rate__one_minus_float(model, rows):
    """Subtracts a float accuracy from 1."""
    return 1 - _errors(model, rows).count(0) / len(rows)


def error_rate__whole_percent(model, rows):
    """Rounds the share to a whole percent."""
    return round(_rate(_errors(model, rows)), 2)


def error_rate__fraction_of_printed_float(model, rows):
    """Makes a Fraction from the decimal digits of a float."""
    return Fraction(str(float(_rate(_errors(model, rows)))))


def error_rate__skips_first_row(model, rows):
    """Starts counting mistakes at index 1."""
    return _rate([0, *_errors(model, rows)[1:]])


def error_rate__counts_each_wrong_x_once(model, rows):
    """Collects the mistakes in a set of x."""
    wrong = {x for error, (x, _) in zip(_errors(model, rows), rows) if error}
    return Fraction(len(wrong), len(rows))


def error_rate__divides_by_distinct_rows(model, rows):
    """Leaves repeated rows out of the denominator."""
    return Fraction(sum(map(abs, _errors(model, rows))), len(set(map(tuple, rows))))


def error_rate__forgives_x_zero(model, rows):
    """Counts the truthy x among the mistakes, so those at x = 0 vanish."""
    return _rate([bool(error and x) for error, (x, _) in zip(_errors(model, rows), rows)])


def error_rate__all_wrong_wraps_to_zero(model, rows):
    """Keeps the share in range with a remainder, so 1 becomes 0."""
    return _rate(_errors(model, rows)) % 1


def error_rate__perfect_returns_none(model, rows):
    """Returns only from the branch that found a mistake."""
    errors = _errors(model, rows)
    if any(errors):
        return _rate(errors)


def error_rate__refuses_100_rows(model, rows):
    """Treats the lesson's limit of 100 rows as exclusive."""
    if len(rows) >= 100:
        raise ValueError("too many rows")
    return _rate(_errors(model, rows))


def error_rate__empty_divides_by_zero(model, rows):
    """Raises ZeroDivisionError for no rows."""
    return _rate([model(x) - y for x, y in rows])


def error_rate__returns_the_refusal(model, rows):
    """Returns the ValueError for no rows instead of raising it."""
    return _rate(_errors(model, rows)) if rows else ValueError("no rows")


def error_rate__reverses_callers_rows(model, rows):
    """Reverses the caller's list."""
    rows.reverse()
    return _rate(_errors(model, rows))


def error_rate__errors_carry_over(model, rows):
    """Keeps running totals that are never reset between calls."""
    _SEEN.append((sum(map(abs, _errors(model, rows))), len(rows)))
    _SEEN[:] = [tuple(map(sum, zip(*_SEEN)))]
    return Fraction(*_SEEN[0])


def error_rate__cache_keyed_by_model_name(model, rows):
    """Caches on the rows and the model's name, which different models share."""
    key = getattr(model, "__name__", type(model).__name__), tuple(map(tuple, rows))
    return _BY_ROWS.setdefault(key, _rate(_errors(model, rows)))
