"""Part 2 in plain, slow loops."""

import math
from fractions import Fraction


def mean_squared_error(model, rows):
    if len(rows) == 0:
        raise ValueError("no rows")
    total = Fraction(0)
    for i in range(len(rows)):
        total = total + (model(rows[i][0]) - rows[i][1]) * (model(rows[i][0]) - rows[i][1])
    return total / len(rows)


def different(things):
    found = []
    for thing in things:
        if thing not in found:
            found.append(thing)
    found.sort()
    return found


def best_numbers(inputs, targets):
    size = len(inputs[0])
    table = []
    for i in range(size):
        line = []
        for j in range(size):
            total = Fraction(0)
            for r in range(len(inputs)):
                total = total + inputs[r][i] * inputs[r][j]
            line.append(total)
        total = Fraction(0)
        for r in range(len(inputs)):
            total = total + inputs[r][i] * targets[r]
        line.append(total)
        table.append(line)
    for i in range(size):
        good = -1
        for j in range(i, size):
            if table[j][i] != 0:
                good = j
        if good == -1:
            raise ValueError("there is more than one answer")
        table[i], table[good] = table[good], table[i]
        for j in range(i + 1, size):
            times = table[j][i] / table[i][i]
            for c in range(size + 1):
                table[j][c] = table[j][c] - times * table[i][c]
    answer = [0] * size
    for i in range(size - 1, -1, -1):
        total = table[i][size]
        for j in range(i + 1, size):
            total = total - table[i][j] * answer[j]
        answer[i] = total / table[i][i]
    return answer


def fit_polynomial(train, degree):
    xs = []
    ys = []
    for x, y in train:
        xs.append(x)
        ys.append(y)
    if degree < 0:
        raise ValueError("negative degree")
    if len(different(xs)) < degree + 1:
        raise ValueError("not enough different x")
    inputs = []
    for x in xs:
        powers = []
        for p in range(degree + 1):
            powers.append(x**p)
        inputs.append(powers)
    numbers = best_numbers(inputs, ys)

    def model(x):
        total = 0
        for p in range(len(numbers)):
            total = total + numbers[p] * x**p
        return total

    return model


def fit_linear(train):
    if len(train) == 0:
        raise ValueError("no rows")
    inputs = []
    ys = []
    for x, y in train:
        inputs.append(list(x) + [1])
        ys.append(y)
    numbers = best_numbers(inputs, ys)

    def model(x):
        total = numbers[-1]
        for i in range(len(x)):
            total = total + numbers[i] * x[i]
        return total

    return model


def folds(rows, k):
    if k < 2 or k > len(rows):
        raise ValueError("bad k")
    owner = []
    for i in range(len(rows)):
        owner.append(i % k)
    owner.sort()
    answer = []
    for fold in range(k):
        train = []
        held_out = []
        for i in range(len(rows)):
            if owner[i] == fold:
                held_out.append(rows[i])
            else:
                train.append(rows[i])
        answer.append((train, held_out))
    return answer


def cross_validate(fit, loss, rows, k):
    total = Fraction(0)
    for train, held_out in folds(rows, k):
        total = total + loss(fit(train), held_out)
    return total / k


def entropy(labels):
    if len(labels) == 0:
        raise ValueError("no labels")
    total = 0
    for label in different(labels):
        p = labels.count(label) / len(labels)
        total = total - p * math.log(p, 2)
    return total


def labels_of(rows):
    labels = []
    for row in rows:
        labels.append(row[1])
    return labels


def values_of(rows, column):
    values = []
    for row in rows:
        values.append(row[0][column])
    return different(values)


def piles_by_value(rows, column):
    piles = []
    for value in values_of(rows, column):
        pile = []
        for row in rows:
            if row[0][column] == value:
                pile.append(row)
        piles.append(pile)
    return piles


def gain_of(rows, piles):
    gain = entropy(labels_of(rows))
    for pile in piles:
        gain = gain - len(pile) / len(rows) * entropy(labels_of(pile))
    return gain


def information_gain(rows, column):
    return gain_of(rows, piles_by_value(rows, column))


def grow(rows, depth, max_depth):
    labels = labels_of(rows)
    winner = min(labels)
    for label in different(labels):
        if labels.count(label) > labels.count(winner):
            winner = label
    node = {"label": winner, "children": []}
    if len(different(labels)) == 1 or depth == max_depth:
        return node
    choices = []
    for column in range(len(rows[0][0])):
        values = values_of(rows, column)
        if isinstance(values[0], str):
            if len(values) > 1:
                choices.append([column, None, piles_by_value(rows, column)])
        else:
            for i in range(len(values) - 1):
                middle = Fraction(values[i] + values[i + 1]) / 2
                low = []
                high = []
                for row in rows:
                    if row[0][column] <= middle:
                        low.append(row)
                    else:
                        high.append(row)
                choices.append([column, middle, [low, high]])
    best = None
    best_gain = -1
    for choice in choices:
        gain = gain_of(rows, choice[2])
        if gain > best_gain + 0.000000001:
            best = choice
            best_gain = gain
    if best is not None:
        node["column"] = best[0]
        node["middle"] = best[1]
        node["values"] = values_of(rows, best[0])
        for pile in best[2]:
            node["children"].append(grow(pile, depth + 1, max_depth))
    return node


def fit_tree(train, max_depth=None):
    if len(train) == 0:
        raise ValueError("no rows")
    root = grow(train, 0, max_depth)

    def model(x):
        node = root
        while len(node["children"]) > 0:
            value = x[node["column"]]
            if node["middle"] is None:
                if value not in node["values"]:
                    break
                node = node["children"][node["values"].index(value)]
            elif value <= node["middle"]:
                node = node["children"][0]
            else:
                node = node["children"][1]
        return node["label"]

    return model
