"""Wrong versions of fit_nearest, each with one fault."""

from bisect import bisect_left
from fractions import Fraction

_LAST = []
_ANSWERS = {}


def _copy(train):
    if not train:
        raise ValueError("no rows")
    return [(x, y) for x, y in train]


def _model(rows, key=lambda x, y, q: (abs(x - q), x)):
    return lambda q: min(rows, key=lambda row: key(*row, q))[1]


def fit_nearest__tie_to_higher_x(train):
    """Gives equal distances to the higher x."""
    return _model(_copy(train), lambda x, y, q: (abs(x - q), -x))


def fit_nearest__tie_to_earlier_row_only(train):
    """Gives equal distances to the earlier row even when its x is higher."""
    return _model(_copy(train), lambda x, y, q: abs(x - q))


def fit_nearest__same_x_takes_later_row(train):
    """Passes the rows through a dict, keeping the last y for each x."""
    return _model(list(dict(_copy(train)).items()))


def fit_nearest__same_x_takes_smaller_y(train):
    """Sorts whole pairs, so y settles a tie between rows at one x."""
    return _model(sorted(_copy(train)))


def fit_nearest__bisect_takes_last_on_left(train):
    """Looks only at the two sorted neighbours, so repeats of x below the query give the later row."""
    rows = sorted(_copy(train), key=lambda row: row[0])
    xs = [x for x, _ in rows]

    def predict(q):
        i = bisect_left(xs, q)
        return _model(rows[max(i - 1, 0) : i + 1])(q)

    return predict


def fit_nearest__zero_y_counts_as_unset(train):
    """Lets a later row at the same x replace a y of 0."""
    table = {}
    for x, y in _copy(train):
        table[x] = table.get(x) or y
    return _model(list(table.items()))


def fit_nearest__best_distance_starts_at_20(train):
    """Finds no neighbour when every row is exactly 20 away, and predicts 0."""
    rows = _copy(train)
    return lambda q: _model(rows)(q) if any(abs(x - q) < 20 for x, _ in rows) else 0


def fit_nearest__skips_exact_match(train):
    """Treats a distance of zero as missing and prefers any other row."""
    return _model(_copy(train), lambda x, y, q: (abs(x - q) or 99, x))


def fit_nearest__truncates_query(train):
    """Rounds the query down to a whole number."""
    model = _model(_copy(train))
    return lambda q: model(int(q))


def fit_nearest__float_distances(train):
    """Subtracts floats, so rounding settles ties between fractional x."""
    return _model(_copy(train), lambda x, y, q: (abs(float(x) - float(q)), x))


def fit_nearest__rounds_distances(train):
    """Rounds distances to two places, so near ties become ties."""
    return _model(_copy(train), lambda x, y, q: (round(Fraction(abs(x - q)), 2), x))


def fit_nearest__returns_float(train):
    """Stores each y as a float."""
    return _model([(x, float(y)) for x, y in _copy(train)])


def fit_nearest__refuses_late(train):
    """Leaves the refusal of no rows to min() inside the model."""
    return _model(list(train))


def fit_nearest__keeps_callers_list(train):
    """Searches the caller's list instead of a copy."""
    _copy(train)
    return _model(train)


def fit_nearest__sorts_callers_rows(train):
    """Sorts the caller's list by x."""
    train.sort(key=lambda row: row[0])
    return _model(_copy(train))


def fit_nearest__models_share_rows(train):
    """Keeps the rows in a global, so a later fit changes earlier models."""
    _LAST[:] = _copy(train)
    return _model(_LAST)


def fit_nearest__learns_from_queries(train):
    """Remembers each answer as a new row, so earlier queries change later ones."""
    rows = _copy(train)

    def predict(q):
        y = _model(rows)(q)
        rows.append((q, y))
        return y

    return predict


def fit_nearest__models_share_answer_cache(train):
    """Clears one shared cache at each fit, so two live models read each other's answers."""
    model = _model(_copy(train))
    _ANSWERS.clear()
    return lambda q: _ANSWERS.setdefault(q, model(q))
