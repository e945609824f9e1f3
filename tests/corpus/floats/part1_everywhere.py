"""Part 1 with floats everywhere, labels and counts too, and the textbook formula for the line."""

from fractions import Fraction


def check_task(rows, task):
    if task not in ("classification", "regression"):
        raise ValueError("unknown task")
    if not isinstance(rows, (list, tuple)) or not 1 <= len(rows) <= 100:
        raise ValueError("need 1 to 100 rows")
    types, top = ((int,), 1) if task == "classification" else ((int, Fraction), 100)
    for row in rows:
        if not isinstance(row, (list, tuple)) or len(row) != 2:
            raise ValueError("not a pair")
        x, y = row
        if type(x) not in types or type(y) not in types or not (0 <= x <= 20 and 0 <= y <= top):
            raise ValueError("outside the bounds")


def _need(rows):
    if not rows:
        raise ValueError("nothing to work on")


def fit_majority(train):
    _need(train)
    labels = [y for _, y in train]
    label = 1.0 if labels.count(1) > labels.count(0) else 0.0
    return lambda x: label


def fit_stump(train):
    _need(train)
    mistakes = [sum((x >= cut) != y for x, y in train) for cut in range(22)]
    cut = mistakes.index(min(mistakes))
    return lambda x: float(x >= cut)


def fit_nearest(train):
    _need(train)
    rows = [(x, float(y)) for x, y in train]
    return lambda x: min(rows, key=lambda row: (abs(row[0] - x), row[0]))[1]


def fit_mean(train):
    _need(train)
    value = sum(float(y) / len(train) for _, y in train)
    return lambda x: value


def fit_line(train):
    if len({x for x, _ in train}) < 2:
        raise ValueError("need two distinct x")
    n = len(train)
    sx = sum(float(x) for x, _ in train)
    sy = sum(float(y) for _, y in train)
    sxx = sum(float(x) ** 2 for x, _ in train)
    sxy = sum(float(x) * float(y) for x, y in train)
    slope = (n * sxy - sx * sy) / (n * sxx - sx * sx)
    intercept = (sy - slope * sx) / n
    return lambda x: intercept + slope * float(x)


def confusion(model, rows):
    _need(rows)
    tp = tn = fp = fn = 0.0
    for x, y in rows:
        guess = float(model(x))
        tp += guess * y
        tn += (1 - guess) * (1 - y)
        fp += guess * (1 - y)
        fn += (1 - guess) * y
    return tp, tn, fp, fn


def accuracy(model, rows):
    _need(rows)
    return sum((1 / len(rows) for x, y in rows if model(x) == y), 0.0)


def error_rate(model, rows):
    return 1.0 - accuracy(model, rows)


def mean_absolute_error(model, rows):
    _need(rows)
    return sum(abs(float(model(x)) - float(y)) for x, y in rows) / len(rows)


def run_experiment(candidates, loss, train, validation, test):
    _need(candidates)
    models = {name: fit(train) for name, fit in candidates.items()}
    name = min(models, key=lambda name: loss(models[name], validation))
    return name, float(loss(models[name], test))
