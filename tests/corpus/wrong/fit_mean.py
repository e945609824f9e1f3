"""Wrong versions of fit_mean, each with one fault."""

from fractions import Fraction
from statistics import median

_LAST = {}
_BY_ID = {}


def _ys(train):
    if not train:
        raise ValueError("no rows")
    return [Fraction(y) for _, y in train]


def _mean(values):
    return Fraction(sum(values), len(values))


def _constant(value):
    return lambda x: value


def fit_mean__floor_division(train):
    """Divides with //."""
    return _constant(sum(_ys(train)) // len(train))


def fit_mean__returns_float(train):
    """Returns the nearest float."""
    return _constant(float(_mean(_ys(train))))


def fit_mean__fraction_of_float(train):
    """Divides as floats and only then makes a Fraction."""
    return _constant(Fraction(float(sum(_ys(train))) / len(train)))


def fit_mean__limits_denominator(train):
    """Tidies the mean to a denominator of at most 1000."""
    return _constant(_mean(_ys(train)).limit_denominator(1000))


def fit_mean__truncates_targets(train):
    """Turns each y into an int before adding."""
    return _constant(_mean([int(y) for y in _ys(train)]))


def fit_mean__median(train):
    """Predicts the median."""
    return _constant(median(_ys(train)))


def fit_mean__running_average_of_pairs(train):
    """Averages each new y with the mean so far, which is right only for two rows."""
    value, *rest = _ys(train)
    for y in rest:
        value = (value + y) / 2
    return _constant(value)


def fit_mean__drops_duplicate_rows(train):
    """Counts repeated rows once."""
    return _constant(_mean(_ys(set(map(tuple, train)))))


def fit_mean__mean_of_group_means(train):
    """Gives each distinct x the same weight."""
    _ys(train)
    return _constant(_mean([_mean([y for x, y in train if x == at]) for at in dict(train)]))


def fit_mean__skips_zero_targets(train):
    """Treats a y of 0 as missing."""
    return _constant(_mean([y for y in _ys(train) if y] or [0]))


def fit_mean__drops_hundredth_row(train):
    """Cuts the rows to the lesson's limit with a slice that is one short."""
    return _constant(_mean(_ys(train)[:99]))


def fit_mean__refuses_zero_total(train):
    """Detects no rows by a total of zero."""
    if not sum(y for _, y in train):
        raise ValueError("no rows")
    return _constant(_mean(_ys(train)))


def fit_mean__empty_divides_by_zero(train):
    """Raises ZeroDivisionError for no rows."""
    return _constant(_mean([y for _, y in train]))


def fit_mean__refuses_late(train):
    """Refuses no rows only when the model is called."""
    rows = list(train)
    return lambda x: _mean(_ys(rows))


def fit_mean__divides_by_live_length(train):
    """Stores the total but reads the length of the caller's list at each prediction."""
    total = sum(_ys(train))
    return lambda x: total / len(train)


def fit_mean__empties_callers_list(train):
    """Pops the rows off the caller's list while adding them."""
    return _constant(_mean(_ys([train.pop() for _ in range(len(train))])))


def fit_mean__models_share_value(train):
    """Keeps the mean in a global, so a later fit changes earlier models."""
    _LAST["value"] = _mean(_ys(train))
    return lambda x: _LAST["value"]


def fit_mean__cached_by_list_identity(train):
    """Returns the old model when the same list is edited and fitted again."""
    value = _mean(_ys(train))
    if _BY_ID.get("rows") is not train:
        _BY_ID.update(rows=train, value=value)
    return _constant(_BY_ID["value"])
