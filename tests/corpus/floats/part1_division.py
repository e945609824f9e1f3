"""Part 1 with plain float division and centred sums; labels and counts stay whole."""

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


def _mean(values):
    _need(values)
    total = 0.0
    for value in values:
        total += value
    return total / len(values)


def fit_majority(train):
    _need(train)
    label = 1 if 2 * sum(y for _, y in train) > len(train) else 0
    return lambda x: label


def fit_stump(train):
    _need(train)
    cut = min(range(22), key=lambda cut: sum((x >= cut) != y for x, y in train))
    return lambda x: 1 if x >= cut else 0


def fit_nearest(train):
    _need(train)
    rows = [(x, y) for x, y in train]
    return lambda x: min(rows, key=lambda row: (abs(row[0] - x), row[0]))[1]


def fit_mean(train):
    value = _mean([y for _, y in train])
    return lambda x: value


def fit_line(train):
    if len({x for x, _ in train}) < 2:
        raise ValueError("need two distinct x")
    mx = _mean([x for x, _ in train])
    my = _mean([y for _, y in train])
    slope = sum((x - mx) * (y - my) for x, y in train) / sum((x - mx) ** 2 for x, _ in train)
    intercept = my - slope * mx
    return lambda x: intercept + slope * x


def confusion(model, rows):
    _need(rows)
    pairs = [(model(x), y) for x, y in rows]
    return pairs.count((1, 1)), pairs.count((0, 0)), pairs.count((1, 0)), pairs.count((0, 1))


def accuracy(model, rows):
    return _mean([model(x) == y for x, y in rows])


def error_rate(model, rows):
    return 1 - accuracy(model, rows)


def mean_absolute_error(model, rows):
    return _mean([abs(model(x) - y) for x, y in rows])


def run_experiment(candidates, loss, train, validation, test):
    _need(candidates)
    models = {name: fit(train) for name, fit in candidates.items()}
    name = min(models, key=lambda name: loss(models[name], validation))
    return name, loss(models[name], test)
