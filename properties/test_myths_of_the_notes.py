"""Myths about curves, cross-validation and trees.

Each name is the false belief. The test shows a small counterexample, and prints it.
"""

from fractions import Fraction
from functools import partial
from itertools import product
from math import log2
from statistics import pvariance

import pytest

from mlcheck import (
    accuracy,
    cross_validate,
    entropy,
    fit_line,
    fit_linear,
    fit_mean,
    fit_polynomial,
    fit_tree,
    folds,
    information_gain,
    mean_squared_error,
)
from mlcheck.lesson_rows import XOR


def errors_by_degree(train, rows):
    return [mean_squared_error(fit_polynomial(train, degree), rows) for degree in (0, 1, 2)]


@pytest.mark.claim("N3")
def test_myth_any_fitted_line_pulls_towards_the_mean():
    rows = [(160, 150), (180, 190)]
    assert fit_line(rows).slope == 2
    print(
        f"{rows} has slope {fit_line(rows).slope}, because the children are more spread out than the parents."
    )


@pytest.mark.claim("N4")
def test_myth_regressing_to_the_mean_makes_everyone_alike():
    rows = [(160, 170), (170, 160), (180, 180)]
    line, spread = fit_line(rows), pvariance([Fraction(x) for x, _ in rows])
    kept, noise = pvariance([line(x) for x, _ in rows]) / spread, mean_squared_error(line, rows) / spread
    assert (kept, noise) == (Fraction(1, 4), Fraction(3, 4))
    print(f"In {rows}, slope {line.slope} keeps {kept} of the variance, and noise puts back {noise}.")


@pytest.mark.claim("N8")
def test_myth_less_training_error_means_less_error_on_new_rows():
    train = [(0, 0), (1, 1), (2, 0)]
    flat, _, curved = errors_by_degree(train, [(3, 0)])
    assert (errors_by_degree(train, train)[2], flat, curved) == (0, Fraction(1, 9), 9)
    print(f"Degree 2 fits {train} perfectly, then scores {curved} on (3, 0). Degree 0 scores {flat}.")


@pytest.mark.claim("N9")
def test_myth_the_simpler_model_is_always_safer():
    train = [(0, 0), (1, 1), (2, 4)]
    errors = errors_by_degree(train, [(3, 9)])
    assert errors == [Fraction(484, 9), Fraction(100, 9), 0]
    print("Trained on {}, degrees 0, 1 and 2 score {}, {} and {} on (3, 9).".format(train, *errors))


@pytest.mark.claim("N11")
def test_myth_cross_validation_always_picks_the_best_model():
    rows = [(0, 0), (1, 0), (2, 1)]
    scores = [cross_validate(partial(fit_polynomial, degree=d), mean_squared_error, rows, 3) for d in (0, 1)]
    flat, sloped, _ = errors_by_degree(rows, [(3, 2)])
    assert (scores, flat, sloped) == ([Fraction(1, 2), Fraction(3, 4)], Fraction(25, 9), Fraction(4, 9))
    print(f"On {rows} it prefers degree 0, which scores {flat} on (3, 2). Degree 1 scores {sloped}.")


@pytest.mark.claim("N12")
def test_myth_row_order_does_not_affect_cross_validation():
    orders = [[0, 0, 1, 1], [0, 1, 0, 1]]
    first, second = (cross_validate(fit_mean, mean_squared_error, list(enumerate(ys)), 2) for ys in orders)
    assert (first, second) == (1, Fraction(1, 4))
    print(f"In 2 folds, the mean scores {first} on targets {orders[0]}, and {second} on {orders[1]}.")


@pytest.mark.claim("N13")
def test_myth_the_mean_of_the_fold_losses_is_the_mean_loss_per_row():
    rows = [(0, 0), (1, 1), (2, 1)]
    by_fold = cross_validate(fit_mean, mean_squared_error, rows, 2)
    by_row = sum((y - fit_mean(train)(x)) ** 2 for train, held_out in folds(rows, 2) for x, y in held_out) / 3
    assert (by_fold, by_row) == (Fraction(3, 8), Fraction(5, 12))
    print(f"{rows} in 2 unequal folds gives {by_fold} by fold, and {by_row} by row.")


@pytest.mark.claim("N14")
def test_myth_a_linear_function_can_represent_xor():
    model = fit_linear(XOR)
    assert [model(x) for x, _ in XOR] == [Fraction(1, 2)] * 4
    print(f"The best one predicts {model((0, 0))} for all four rows.")


@pytest.mark.claim("N21")
def test_myth_zero_gain_means_a_column_is_useless():
    assert [information_gain(XOR, column) for column in (0, 1)] == [0, 0]
    for column in (0, 1):
        alone = [((x[column],), y) for x, y in XOR]
        assert accuracy(fit_tree(alone), alone) < accuracy(fit_tree(XOR), XOR) == 1
    print("Both columns of XOR gain 0, and both are needed.")


@pytest.mark.claim("N22")
def test_myth_id3_builds_the_smallest_tree():
    rows = [((0, 0, 0), 0), ((0, 0, 1), 1), ((0, 1, 0), 1), ((1, 0, 0), 0)]
    without_first = [(x[1:], y) for x, y in rows]
    assert (fit_tree(rows).questions, fit_tree(without_first).questions) == (3, 2)
    padded = [((extra, *x), y) for extra in (0, 1) for x, y in XOR]
    assert (fit_tree(padded).questions, fit_tree(XOR).questions) == (7, 3)
    print("With one irrelevant column in front, XOR takes it 7 questions where 3 will do.")


@pytest.mark.claim("N24", "N35")
def test_myth_a_tree_that_fits_its_rows_predicts_unseen_ones():
    for n in (2, 3, 4):
        rows = [(bits, sum(bits) % 2) for bits in product((0, 1), repeat=n)]
        for train, held_out in folds(rows, len(rows)):
            assert (accuracy(fit_tree(train), train), accuracy(fit_tree(train), held_out)) == (1, 0)
    print("Hide any one row of a parity table. The tree is perfect on the rest, and wrong on that one.")


@pytest.mark.claim("N29")
def test_myth_gain_computed_in_floats_is_never_negative():
    bits = -(2 / 5 * log2(2 / 5) + 3 / 5 * log2(3 / 5))
    left_over = 0.0
    for _ in range(5):
        left_over += 1 / 5 * bits
    rows = [((branch,), y) for branch in range(5) for y in (0, 0, 1, 1, 1)]
    assert bits - left_over < 0 == information_gain(rows, 0)
    print(
        f"Five branches, each with two 0s and three 1s, gain 0 on paper and {bits - left_over:.1e} in floats."
    )


@pytest.mark.claim("N30")
def test_myth_every_branch_is_purer_than_its_parent():
    parent, branch = entropy([0, 1, 1]), entropy([0, 1])
    assert information_gain([((0,), 0), ((0,), 1), ((1,), 1)], 0) > 0
    assert branch > parent
    print(f"Labels 0, 1, 1 have {parent:.3f} bits. Split off one 1, and the other branch has {branch:g}.")


@pytest.mark.claim("N31")
def test_myth_the_highest_gain_marks_the_most_useful_column():
    rows = [(("1", "sun"), 1), (("2", "sun"), 1), (("3", "rain"), 0), (("4", "rain"), 0), (("5", "sun"), 0)]
    new_rows = [(("6", "sun"), 1), (("7", "rain"), 0)]
    assert information_gain(rows, 0) == entropy([y for _, y in rows]) > information_gain(rows, 1)
    by_weather = fit_tree([(x[1:], y) for x, y in rows])
    assert accuracy(fit_tree(rows), new_rows) < accuracy(lambda x: by_weather(x[1:]), new_rows)
    print("A column of row numbers gains all there is to gain, and says nothing about a new row.")


@pytest.mark.claim("N32")
def test_myth_one_threshold_for_each_numeric_column_is_enough():
    rows = [((0,), 0), ((1,), 1), ((2,), 0)]
    once, again = accuracy(fit_tree(rows, 1), rows), accuracy(fit_tree(rows), rows)
    assert (once, again) == (Fraction(2, 3), 1)
    print(f"For labels 0, 1, 0 in a row, one threshold scores {once}. Asking again scores {again}.")


@pytest.mark.claim("N33")
def test_myth_a_hypothesis_class_holds_every_function():
    tables = [list(zip(product((0, 1), repeat=2), outputs)) for outputs in product((0, 1), repeat=4)]
    expressed = sum(accuracy(fit_tree(rows, 1), rows) == 1 for rows in tables)
    assert (expressed, len(tables)) == (6, 16)
    print(
        f"Trees of depth 1 express {expressed} of the 16 functions of two inputs. That is restriction bias."
    )


@pytest.mark.claim("N34")
def test_myth_the_data_alone_decides_the_tree():
    tree = fit_tree([((0, 0), 0), ((1, 1), 1)])
    assert (tree((0, 1)), tree((1, 0))) == (0, 1)
    print("Given 00: 0 and 11: 1, either input would do, and the first is asked. That is preference bias.")
