"""Wrong versions of fit_line, each with one fault."""

from fractions import Fraction

_LAST = {}


def _need(train):
    if len({x for x, _ in train}) < 2:
        raise ValueError("need two distinct x")


def _means(train):
    return [Fraction(sum(column), len(train)) for column in zip(*train)]


def _solve(train, tidy=lambda slope: slope):
    _need(train)
    mx, my = _means(train)
    slope = tidy(sum((x - mx) * (y - my) for x, y in train) / sum((x - mx) ** 2 for x, _ in train))
    return my - slope * mx, slope


def _line(intercept, slope):
    return lambda x: intercept + slope * x


def fit_line__clips_at_zero(train):
    """Never predicts below 0."""
    model = _line(*_solve(train))
    return lambda x: max(0, model(x))


def fit_line__clips_at_100(train):
    """Never predicts above 100."""
    model = _line(*_solve(train))
    return lambda x: min(100, model(x))


def fit_line__does_not_extrapolate(train):
    """Holds the query inside the range of the training x."""
    model = _line(*_solve(train))
    low, high = min(train)[0], max(train)[0]
    return lambda x: model(min(max(x, low), high))


def fit_line__slope_from_end_points(train):
    """Takes the slope from the lowest and highest rows alone."""
    _need(train)
    (x0, y0), (x1, y1) = min(train), max(train)
    return _line(*_solve(train, lambda _: Fraction(y1 - y0, x1 - x0)))


def fit_line__slope_never_negative(train):
    """Drops the sign of the slope."""
    return _line(*_solve(train, abs))


def fit_line__limits_denominator(train):
    """Tidies the slope with limit_denominator()."""
    return _line(*_solve(train, Fraction.limit_denominator))


def fit_line__float_coefficients(train):
    """Stores the intercept and slope as floats."""
    return _line(*map(float, _solve(train)))


def fit_line__truncates_query(train):
    """Rounds the query down to a whole number."""
    model = _line(*_solve(train))
    return lambda x: model(int(x))


def fit_line__drops_duplicate_rows(train):
    """Counts repeated rows once."""
    return _line(*_solve(set(map(tuple, train))))


def fit_line__one_x_gives_flat_line(train):
    """Falls back to the mean instead of refusing rows with one distinct x."""
    if len({x for x, _ in train}) == 1:
        return _line(_means(train)[1], 0)
    return _line(*_solve(train))


def fit_line__repeated_x_divides_by_zero(train):
    """Counts rows instead of distinct x, and so raises ZeroDivisionError."""
    if len(train) < 2:
        raise ValueError("need two rows")
    mx, my = _means(train)
    slope = sum((x - mx) * (y - my) for x, y in train) / sum((x - mx) ** 2 for x, _ in train)
    return _line(my - slope * mx, slope)


def fit_line__refuses_flat_line(train):
    """Takes a slope of zero for a failure."""
    intercept, slope = _solve(train)
    if not slope:
        raise ValueError("no line")
    return _line(intercept, slope)


def fit_line__refuses_equal_first_and_last_x(train):
    """Compares only the first and last x, as if the rows were sorted."""
    if train and train[0][0] == train[-1][0]:
        raise ValueError("need two distinct x")
    return _line(*_solve(train))


def fit_line__refuses_close_x(train):
    """Treats a spread of x below 0.001 as none."""
    _need(train)
    mx, _ = _means(train)
    if sum((x - mx) ** 2 for x, _ in train) < 0.001:
        raise ValueError("need two distinct x")
    return _line(*_solve(train))


def fit_line__refuses_one_x_late(train):
    """Refuses one distinct x only when the model is called."""
    if not train:
        raise ValueError("no rows")
    rows = list(train)
    return lambda x: _line(*_solve(rows))(x)


def fit_line__keeps_callers_list(train):
    """Solves the caller's list afresh at every prediction."""
    _need(train)
    return lambda x: _line(*_solve(train))(x)


def fit_line__sorts_callers_rows(train):
    """Sorts the caller's list."""
    train.sort()
    return _line(*_solve(train))


def fit_line__models_share_coefficients(train):
    """Keeps the line in a global, so a later fit changes earlier models."""
    _LAST["line"] = _solve(train)
    return lambda x: _line(*_LAST["line"])(x)


def fit_line__no_rows_divide_by_zero(train):
    """Takes the means before it checks the rows."""
    Fraction(sum(x for x, _ in train), len(train))
    return _line(*_solve(train))
