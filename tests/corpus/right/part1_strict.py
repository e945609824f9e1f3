"""Part 1 refusing every row, query and prediction beyond the lesson's bounds."""

from fractions import Fraction
from statistics import mean, multimode


def _require(condition, message):
    if not condition:
        raise ValueError(message)


def _check_value(value, task, top):
    _require(type(value) is int or (task == "regression" and type(value) is Fraction), "wrong type")
    _require(0 <= value <= top, "out of range")


def check_task(rows, task):
    _require(task in ("classification", "regression"), "unknown task")
    _require(isinstance(rows, (list, tuple)) and 1 <= len(rows) <= 100, "need 1 to 100 rows")
    for row in rows:
        _require(isinstance(row, (list, tuple)) and len(row) == 2, "not a pair")
        _check_value(row[0], task, 20)
        _check_value(row[1], task, 1 if task == "classification" else 100)


def _checked(rows, task):
    check_task(rows, task)
    _require(isinstance(rows, list) and all(isinstance(row, tuple) for row in rows), "need a list of tuples")
    return tuple(rows)


def _guarded(task, predict):
    def model(x):
        _check_value(x, task, 20)
        return predict(x)

    return model


def fit_majority(train):
    label = min(multimode(y for _, y in _checked(train, "classification")))
    return _guarded("classification", lambda x: label)


def fit_stump(train):
    rows = _checked(train, "classification")
    _, cut = min((sum((x >= cut) != y for x, y in rows), cut) for cut in range(22))
    return _guarded("classification", lambda x: int(x >= cut))


def fit_nearest(train):
    rows = sorted(_checked(train, "regression"), key=lambda row: row[0])
    return _guarded("regression", lambda x: min(rows, key=lambda row: abs(row[0] - x))[1])


def fit_mean(train):
    value = mean(Fraction(y) for _, y in _checked(train, "regression"))
    return _guarded("regression", lambda x: value)


def fit_line(train):
    rows = [(Fraction(x), Fraction(y)) for x, y in _checked(train, "regression")]
    _require(min(rows)[0] < max(rows)[0], "need two distinct x")
    mx, my = map(mean, zip(*rows))
    slope = (mean(x * y for x, y in rows) - mx * my) / (mean(x * x for x, _ in rows) - mx * mx)
    return _guarded("regression", lambda x: my + slope * (x - mx))


def confusion(model, rows):
    pairs = [(model(x), y) for x, y in _checked(rows, "classification")]
    _require(all(guess in (0, 1) for guess, _ in pairs), "predictions must be 0 or 1")
    return pairs.count((1, 1)), pairs.count((0, 0)), pairs.count((1, 0)), pairs.count((0, 1))


def accuracy(model, rows):
    return Fraction(sum(confusion(model, rows)[:2]), len(rows))


def error_rate(model, rows):
    return Fraction(sum(confusion(model, rows)[2:]), len(rows))


def mean_absolute_error(model, rows):
    pairs = [(model(x), y) for x, y in _checked(rows, "regression")]
    _require(all(isinstance(guess, (int, Fraction)) for guess, _ in pairs), "predictions must be exact")
    return mean(abs(Fraction(guess) - y) for guess, y in pairs)


def run_experiment(candidates, loss, train, validation, test):
    _require(isinstance(candidates, dict) and candidates, "need a dict of candidates")
    _require(callable(loss) and all(map(callable, candidates.values())), "need functions")
    for rows in (train, validation, test):
        _checked(rows, "regression")
    models = {name: fit(train) for name, fit in candidates.items()}
    name = min(models, key=lambda name: loss(models[name], validation))
    return name, loss(models[name], test)
