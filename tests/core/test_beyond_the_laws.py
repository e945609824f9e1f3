"""What mlcheck's own functions do that is not asked of a pupil's."""

import copy
import pickle
import sys
from collections import namedtuple
from dataclasses import FrozenInstanceError
from fractions import Fraction

import pytest

from mlcheck import (
    accuracy,
    confusion,
    entropy,
    error_rate,
    fit_line,
    fit_linear,
    fit_majority,
    fit_mean,
    fit_nearest,
    fit_polynomial,
    fit_stump,
    fit_tree,
    folds,
    information_gain,
    mean_absolute_error,
    run_experiment,
)
from mlcheck.core.logarithms import log

ROWS = [(0, 0), (1, 1), (3, 1)]
TABLE = [((x,), y) for x, y in ROWS]


def test_any_labels():
    rows = [(0, "saw"), (1, None), (2, "saw"), (3, (1, 2))]
    assert fit_majority(rows).value == "saw"
    assert fit_nearest(rows)(9) == (1, 2)
    assert (accuracy(lambda x: "saw", rows[:3]), error_rate(lambda x: None, rows)) == (
        Fraction(2, 3),
        Fraction(3, 4),
    )


def test_any_range_and_any_number_of_rows():
    assert fit_stump([(10**30, 0), (10**30 + 5, 1)] * 200).cut == 10**30 + 1
    assert fit_nearest([(-7, "low"), (-3, "high")])(-5) == "low"
    assert fit_nearest([(-7, "low"), (-3, "high")])(Fraction(-49, 10)) == "high"


def test_rows_may_be_any_sequence_of_lists_or_tuples():
    Row = namedtuple("Row", "x y")
    assert fit_line(([0, 1], Row(1, 3))) == fit_line([(0, 1), (1, 3)])
    assert fit_mean([([1, "a"], 2), (("b",), 4)]).value == 3


def test_a_model_may_answer_true_or_false():
    assert confusion(lambda x: x >= 1, ROWS) == (2, 1, 0, 0)


def test_timestamps_lose_nothing():
    line = fit_line(list(zip(range(1700000000, 1700000004), [1, 3, 5, 7])))
    assert (line.slope, line.intercept) == (2, -3399999999)


def test_seven_rows_in_three_folds():
    assert [len(held_out) for _, held_out in folds([(x, x) for x in range(7)], 3)] == [3, 2, 2]


def test_a_gain_of_zero_is_exactly_zero():
    counts = {"a": (1, 3), "b": (2, 6), "c": (2, 6)}
    rows = [((value,), label) for value in counts for label in (0, 1) for _ in range(counts[value][label])]
    assert repr(information_gain(rows, 0)) == "0.0"
    assert repr(entropy("aaa")) == "0.0"


def test_logarithms_add_exactly():
    assert log(1) == 0
    assert all(log(a * b) == log(a) + log(b) for a in range(1, 40) for b in range(1, 40))


def test_tied_gains_ask_the_first_column():
    xs = ["pu", "pu", "qv", "qv", "qv", "qw", "qw", "qw"]
    rows = list(zip(map(tuple, xs), ["yes", "no", "yes", "yes", "no", "yes", "yes", "no"]))
    assert information_gain(rows, 0) == information_gain(rows, 1)
    assert fit_tree(rows).nodes[0].question.column == 0


def test_a_fit_or_a_loss_that_edits_its_rows_affects_nobody_else():
    def emptying_fit(rows):
        model = fit_mean(rows)
        rows.clear()
        return model

    def emptying_loss(model, rows):
        loss = mean_absolute_error(model, rows)
        rows.clear()
        return loss

    rows = list(ROWS)
    assert run_experiment({"a": emptying_fit, "b": fit_nearest}, emptying_loss, rows, rows, rows) == ("b", 0)
    assert rows == ROWS


def test_models_are_frozen_records():
    models = [fit(ROWS) for fit in (fit_majority, fit_mean, fit_stump, fit_nearest, fit_line)]
    for model in [*models, fit_polynomial(ROWS, 2), fit_linear(TABLE), fit_tree(TABLE)]:
        assert pickle.loads(pickle.dumps(model)) == model
        with pytest.raises(FrozenInstanceError):
            model.value = 3


def test_coefficients_have_the_constant_first():
    assert fit_polynomial([(x, 1 + 2 * x + 3 * x * x) for x in range(4)], 2).coefficients == (1, 2, 3)
    assert fit_linear([((), 1), ((), 2)]).coefficients == (Fraction(3, 2),)


def test_a_tree_reads_as_rules():
    tree = fit_tree([((0, "a"), 0), ((1, "a"), 1), ((2, "a"), 0), ((3, "a"), 1)])
    assert str(tree).splitlines() == [
        "if x[0] <= 1/2: predict 0",
        "if x[0] > 1/2:",
        "  if x[0] <= 3/2: predict 1",
        "  if x[0] > 3/2:",
        "    if x[0] <= 5/2: predict 0",
        "    if x[0] > 5/2: predict 1",
    ]
    assert (tree.questions, tree.leaves, tree.blank_x) == (3, 4, (0, ""))
    assert str(fit_tree([((0,), "yes")])) == "always: predict 'yes'"
    assert fit_tree(TABLE).rules(["age"], float).splitlines()[0] == "if age <= 0.5: predict 0.0"


def test_a_tree_deeper_than_the_recursion_limit():
    rows = [((x,), x % 2) for x in range(300)]
    limit, depth = sys.getrecursionlimit(), 0
    frame = sys._getframe()
    while frame := frame.f_back:
        depth += 1
    sys.setrecursionlimit(depth + 100)
    try:
        tree = fit_tree(rows)
        seen = tree((299,)), len(str(tree).splitlines()), copy.deepcopy(tree) == tree, repr(tree)[:5]
    finally:
        sys.setrecursionlimit(limit)
    assert seen == (1, 598, True, "Tree(")
