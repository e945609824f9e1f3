"""Wrong versions of fit_polynomial, each with one fault."""

from fractions import Fraction

_LATEST = {}
_BY_XS = {}


def _solve(train, degree):
    """Solves the normal equations by Gauss-Jordan elimination."""
    size = degree + 1
    sums = [Fraction(sum(x**power for x, _ in train)) for power in range(2 * size)]
    table = [sums[i : i + size] + [sum(x**i * y for x, y in train)] for i in range(size)]
    for i in range(size):
        table[i] = [value / table[i][i] for value in table[i]]
        for j in range(size):
            if j != i:
                table[j] = [a - table[j][i] * b for a, b in zip(table[j], table[i])]
    return [row[-1] for row in table]


def _distinct(train):
    return len({x for x, _ in train})


def _coefficients(train, degree):
    if degree < 0 or _distinct(train) <= degree:
        raise ValueError("the degree must be from 0 to one less than the number of distinct x")
    return _solve(train, degree)


def _model(coefficients):
    return lambda x: sum(c * x**power for power, c in enumerate(coefficients))


def _right(train, degree):
    return _model(_coefficients(train, degree))


def fit_polynomial__counts_rows_not_distinct_x(train, degree):
    """Counts rows, so too few distinct x ends in ZeroDivisionError."""
    if degree < 0 or len(train) <= degree:
        raise ValueError("too few rows")
    return _model(_solve(train, degree))


def fit_polynomial__refuses_one_x_at_degree_zero(train, degree):
    """Keeps fit_line's demand for two distinct x, even at degree 0."""
    if _distinct(train) < 2:
        raise ValueError("needs two distinct x")
    return _right(train, degree)


def fit_polynomial__accepts_a_negative_degree(train, degree):
    """A negative degree gives a model that always predicts 0."""
    if not train or _distinct(train) <= degree:
        raise ValueError("too few distinct x")
    return _model(_solve(train, degree))


def fit_polynomial__lowers_the_degree(train, degree):
    """Lowers the degree to suit the rows instead of refusing."""
    return _right(train, min(degree, _distinct(train) - 1))


def fit_polynomial__refuses_late(train, degree):
    """Fits a copy of the rows when asked to predict, so refusals come from the model."""
    rows = list(train)
    return lambda x: _right(rows, degree)(x)


def fit_polynomial__degree_stops_at_five(train, degree):
    """Fits nothing higher than a quintic."""
    return _right(train, min(degree, 5) if degree < _distinct(train) else degree)


def fit_polynomial__averages_repeated_x(train, degree):
    """Replaces rows that share an x by their mean, losing their weight."""
    groups = {}
    for x, y in train:
        groups.setdefault(x, []).append(y)
    return _right([(x, Fraction(sum(ys), len(ys))) for x, ys in groups.items()], degree)


def fit_polynomial__drops_repeated_rows(train, degree):
    """Counts identical rows once."""
    return _right(set(map(tuple, train)), degree)


def fit_polynomial__drops_zero_coefficients(train, degree):
    """Strips every zero coefficient, not just trailing ones, which shifts the powers."""
    return _model([c for c in _coefficients(train, degree) if c])


def fit_polynomial__zeroes_tiny_coefficients(train, degree):
    """Treats a coefficient below 1e-6 as rounding noise."""
    return _model([c if abs(c) > 1e-6 else 0 for c in _coefficients(train, degree)])


def fit_polynomial__tidies_the_fractions(train, degree):
    """Limits each coefficient's denominator to a million."""
    return _model([c.limit_denominator() for c in _coefficients(train, degree)])


def fit_polynomial__will_not_extrapolate(train, degree):
    """Clamps the query to the range of the training x."""
    model = _right(train, degree)
    low, high = min(x for x, _ in train), max(x for x, _ in train)
    return lambda x: model(min(high, max(low, x)))


def fit_polynomial__sorts_the_rows(train, degree):
    """Sorts the caller's list."""
    train.sort()
    return _right(train, degree)


def fit_polynomial__keeps_the_callers_list(train, degree):
    """Refits on the caller's list for each prediction."""
    _coefficients(train, degree)
    return lambda x: _right(train, degree)(x)


def fit_polynomial__shares_coefficients_by_degree(train, degree):
    """Keeps one set of coefficients for each degree, so a later fit changes an earlier model."""
    _LATEST[degree] = _right(train, degree)
    return lambda x: _LATEST[degree](x)


def fit_polynomial__cache_ignores_y(train, degree):
    """Caches models by the x values and the degree, forgetting the y values."""
    return _BY_XS.setdefault((tuple(x for x, _ in train), degree), _right(train, degree))
