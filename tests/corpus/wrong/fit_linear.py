"""Wrong versions of fit_linear, each with one fault."""

from fractions import Fraction

_WEIGHTS = []


def _solve(design, ys, tiny=0, ridge=0, free_is_zero=False):
    """Solves the normal equations by Gauss-Jordan elimination."""
    size = len(design[0])
    table = [
        [Fraction(sum(row[i] * row[j] for row in design)) + (ridge if i == j else 0) for j in range(size)]
        + [Fraction(sum(row[i] * y for row, y in zip(design, ys)))]
        for i in range(size)
    ]
    for i in range(size):
        pivot = table[i][i]
        if abs(pivot) <= tiny:
            if free_is_zero:
                continue
            raise ValueError("the rows do not determine the coefficients")
        table[i] = [value / pivot for value in table[i]]
        for j in range(size):
            if j != i:
                table[j] = [a - table[j][i] * b for a, b in zip(table[j], table[i])]
    return [row[-1] for row in table]


def _weights(train, **options):
    if not train:
        raise ValueError("no rows")
    return _solve([(1, *x) for x, _ in train], [y for _, y in train], **options)


def _model(weights):
    return lambda x: sum(w * value for w, value in zip(weights, (1, *x)))


def _right(train):
    return _model(_weights(train))


def fit_linear__one_feature_at_a_time(train):
    """Fits each slope alone, which is right only for uncorrelated features."""
    width = len(_weights(train)) - 1
    slopes = [_weights([((x[i],), y) for x, y in train])[1] for i in range(width)]
    without_constant = _model([0, *slopes])
    return _model([Fraction(sum(y - without_constant(x) for x, y in train), len(train)), *slopes])


def fit_linear__only_three_features(train):
    """Ignores every feature after the third."""
    _weights(train)
    return _right([(x[:3], y) for x, y in train])


def fit_linear__drops_repeated_rows(train):
    """Counts identical rows once."""
    return _right(list(dict.fromkeys(map(tuple, train))))


def fit_linear__prediction_skips_zero_features(train):
    """Leaves zeros out of the query, so later features meet the wrong weights."""
    model = _right(train)
    return lambda x: model([value for value in x if value])


def fit_linear__adds_a_tiny_ridge(train):
    """Adds 1e-12 to the diagonal to steady the equations."""
    _weights(train)
    return _model(_weights(train, ridge=Fraction(1, 10**12)))


def fit_linear__fractions_made_from_floats(train):
    """Passes the weights through float on the way to Fraction."""
    return _model([Fraction(float(w)) for w in _weights(train)])


def fit_linear__accepts_collinear_features(train):
    """Checks only for enough rows and no constant column, and gives a collinear feature weight 0."""
    columns = list(zip(*(x for x, _ in train)))
    if len(train) <= len(columns) or any(len(set(column)) == 1 for column in columns):
        raise ValueError("the rows do not determine the coefficients")
    return _model(_weights(train, free_is_zero=True))


def fit_linear__ignores_constant_columns(train):
    """Drops a column that never varies instead of refusing."""
    keep = [i for i, column in enumerate(zip(*(x for x, _ in train))) if len(set(column)) > 1]
    model = _right([([x[i] for i in keep], y) for x, y in train])
    return lambda x: model([x[i] for i in keep])


def fit_linear__small_pivot_is_singular(train):
    """Takes a pivot below 1e-6 for zero, and so refuses features on a small scale."""
    return _model(_weights(train, tiny=1e-6))


def fit_linear__refuses_just_enough_rows(train):
    """Demands more rows than coefficients."""
    if train and len(train) <= len(train[0][0]) + 1:
        raise ValueError("too few rows")
    return _right(train)


def fit_linear__empty_raises_index_error(train):
    """Looks at the first row before checking that there is one."""
    return _model(_solve([(1, *x) for x, _ in train], [y for _, y in train]))


def fit_linear__refuses_late(train):
    """Solves only when asked to predict, so undetermined rows are refused by the model."""
    if not train:
        raise ValueError("no rows")
    rows = list(train)
    return lambda x: _right(rows)(x)


def fit_linear__writes_the_constant_into_the_rows(train):
    """Puts the constant feature into the caller's rows."""
    model = _right(train)
    train[:] = [((1, *x), y) for x, y in train]
    return model


def fit_linear__keeps_the_callers_list(train):
    """Refits on the caller's list for each prediction."""
    _weights(train)
    return lambda x: _right(train)(x)


def fit_linear__shares_its_weights(train):
    """Every model reads one list of weights, which the next fit overwrites."""
    _WEIGHTS[:] = _weights(train)
    return _model(_WEIGHTS)


def fit_linear__weights_are_an_iterator(train):
    """Keeps the weights in a map object, which the first prediction uses up."""
    return _model(map(Fraction, _weights(train)))
