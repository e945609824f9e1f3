"""Part 1 in a beginner's slow, plain loops."""

from fractions import Fraction


def check_task(rows, task):
    if task != "classification" and task != "regression":
        raise ValueError("unknown task")
    if type(rows) is not list and type(rows) is not tuple:
        raise ValueError("rows must be a list")
    if len(rows) < 1 or len(rows) > 100:
        raise ValueError("wrong number of rows")
    for i in range(len(rows)):
        if type(rows[i]) is not tuple and type(rows[i]) is not list:
            raise ValueError("not a pair")
        if len(rows[i]) != 2:
            raise ValueError("not a pair")
        for value in rows[i]:
            if type(value) is not int:
                if task == "classification" or type(value) is not Fraction:
                    raise ValueError("wrong type")
        if rows[i][0] < 0 or rows[i][0] > 20:
            raise ValueError("bad x")
        if rows[i][1] < 0 or rows[i][1] > 100:
            raise ValueError("bad y")
        if task == "classification" and rows[i][1] > 1:
            raise ValueError("bad label")
    return True


def stop_if_empty(rows):
    if len(rows) == 0:
        raise ValueError("empty")


def fit_majority(train):
    stop_if_empty(train)
    zeros = 0
    ones = 0
    for row in train:
        if row[1] == 0:
            zeros = zeros + 1
        else:
            ones = ones + 1

    def model(x):
        if ones > zeros:
            return 1
        return 0

    return model


def fit_stump(train):
    stop_if_empty(train)
    best_cut = 0
    best_mistakes = 1000
    for cut in range(0, 22):
        mistakes = 0
        for row in train:
            if row[0] >= cut and row[1] == 0:
                mistakes = mistakes + 1
            if row[0] < cut and row[1] == 1:
                mistakes = mistakes + 1
        if mistakes < best_mistakes:
            best_mistakes = mistakes
            best_cut = cut

    def model(x):
        if x >= best_cut:
            return 1
        return 0

    return model


def fit_nearest(train):
    stop_if_empty(train)
    xs = []
    ys = []
    for row in train:
        xs.append(row[0])
        ys.append(row[1])

    def model(x):
        best = 0
        for i in range(len(xs)):
            if abs(xs[i] - x) < abs(xs[best] - x):
                best = i
            elif abs(xs[i] - x) == abs(xs[best] - x) and xs[i] < xs[best]:
                best = i
        return ys[best]

    return model


def average(rows, column):
    stop_if_empty(rows)
    total = Fraction(0)
    for row in rows:
        total = total + row[column]
    return total / len(rows)


def fit_mean(train):
    answer = average(train, 1)

    def model(x):
        return answer

    return model


def fit_line(train):
    mean_x = average(train, 0)
    mean_y = average(train, 1)
    top = 0
    bottom = 0
    for row in train:
        top = top + (row[0] - mean_x) * (row[1] - mean_y)
        bottom = bottom + (row[0] - mean_x) * (row[0] - mean_x)
    if bottom == 0:
        raise ValueError("all the x are the same")

    def model(x):
        return mean_y + top / bottom * (x - mean_x)

    return model


def confusion(model, rows):
    stop_if_empty(rows)
    tp = tn = fp = fn = 0
    for x, y in rows:
        if model(x) == 1 and y == 1:
            tp = tp + 1
        if model(x) == 0 and y == 0:
            tn = tn + 1
        if model(x) == 1 and y == 0:
            fp = fp + 1
        if model(x) == 0 and y == 1:
            fn = fn + 1
    return (tp, tn, fp, fn)


def accuracy(model, rows):
    tp, tn, fp, fn = confusion(model, rows)
    return Fraction(tp + tn, tp + tn + fp + fn)


def error_rate(model, rows):
    return 1 - accuracy(model, rows)


def mean_absolute_error(model, rows):
    stop_if_empty(rows)
    total = Fraction(0)
    for x, y in rows:
        if model(x) > y:
            total = total + model(x) - y
        else:
            total = total + y - model(x)
    return total / len(rows)


def run_experiment(candidates, loss, train, validation, test):
    stop_if_empty(candidates)
    names = []
    models = []
    for name in candidates:
        names.append(name)
        models.append(candidates[name](train))
    best = 0
    for i in range(len(names)):
        if loss(models[i], validation) < loss(models[best], validation):
            best = i
    return (names[best], loss(models[best], test))
