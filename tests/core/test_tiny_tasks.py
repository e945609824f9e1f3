"""The three tie rules, on every tiny task."""

from fractions import Fraction
from itertools import product

from mlcheck import fit_majority, fit_nearest, fit_stump


def tiny_tasks(xs, ys, most_rows):
    rows = list(product(xs, ys))
    return [list(task) for size in range(1, most_rows + 1) for task in product(rows, repeat=size)]


def test_the_majority_on_every_tiny_task():
    for train in tiny_tasks([0], range(3), 6):
        labels = [y for _, y in train]
        assert fit_majority(train).value == min(labels, key=lambda label: (-labels.count(label), label))


def test_the_stump_on_every_tiny_task():
    for train in tiny_tasks([0, 1, 3, 20], [0, 1], 4):
        mistakes = [sum((x >= cut) != y for x, y in train) for cut in range(22)]
        assert fit_stump(train).cut == mistakes.index(min(mistakes))


def test_the_neighbour_on_every_tiny_task():
    for train in tiny_tasks([0, Fraction(1, 3), 1, 2], [None], 4):
        numbered = [(x, row) for row, (x, _) in enumerate(train)]
        nearest = fit_nearest(numbered)
        for query in (Fraction(sixths, 6) for sixths in range(-1, 14)):
            assert nearest(query) == min((abs(x - query), x, row) for x, row in numbered)[2]
