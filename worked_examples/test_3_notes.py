"""Worked numbers for curves, cross-validation and trees.

They illustrate the CS7641 supervised-learning notes, which give the ideas and few figures.
"""

from fractions import Fraction
from functools import partial

import pytest

from mlcheck import (
    accuracy,
    cross_validate,
    entropy,
    fit_line,
    fit_polynomial,
    fit_tree,
    information_gain,
    mean_squared_error,
)
from mlcheck.lesson_rows import XOR

INPUTS = [(0, 0), (0, 1), (1, 0), (1, 1)]
AND = list(zip(INPUTS, [0, 0, 0, 1]))
OR = list(zip(INPUTS, [0, 1, 1, 1]))


def training_errors(rows):
    return [mean_squared_error(fit_polynomial(rows, degree), rows) for degree in (0, 1, 2)]


@pytest.mark.claim("N2")
def test_heights_regress_to_the_mean_in_both_directions():
    heights = [(160, 170), (170, 160), (180, 180)]
    assert fit_line(heights).slope == Fraction(1, 2)
    assert fit_line([(child, parent) for parent, child in heights]).slope == Fraction(1, 2)


@pytest.mark.claim("N6")
def test_training_error_need_not_fall_at_every_degree():
    assert training_errors([(0, 0), (1, 1), (2, 0)]) == [Fraction(2, 9), Fraction(2, 9), 0]


@pytest.mark.claim("N10")
def test_cross_validation_exposes_overfitting_that_training_error_hides():
    rows = [(0, 0), (1, 1), (2, 0), (3, 1)]
    held_out = [
        cross_validate(partial(fit_polynomial, degree=d), mean_squared_error, rows, 4) for d in (0, 1, 2)
    ]
    assert training_errors(rows) == [Fraction(1, 4), Fraction(1, 5), Fraction(1, 5)]
    assert held_out == [Fraction(4, 9), Fraction(260, 441), Fraction(80, 9)]


@pytest.mark.claim("N25")
def test_twenty_questions_tell_apart_at_most_1048576_things():
    assert 2 ** (20 * entropy(["yes", "no"])) == 1_048_576


@pytest.mark.claim("N15")
def test_trees_for_AND_and_OR_ask_2_questions_and_for_XOR_3():
    trees = [fit_tree(rows) for rows in (AND, OR, XOR)]
    assert [accuracy(tree, rows) for tree, rows in zip(trees, (AND, OR, XOR))] == [1, 1, 1]
    assert [(tree.questions, tree.leaves) for tree in trees] == [(2, 3), (2, 3), (3, 4)]


@pytest.mark.claim("N17")
def test_OR_without_its_row_of_zeros_takes_no_question():
    assert fit_tree(OR[1:]).questions == 0


@pytest.mark.claim("N26")
def test_even_splits_of_2_3_and_4_labels_have_the_most_bits():
    assert [round(entropy(list(labels)), 3) for labels in ("ab", "abc", "abcd", "aaab")] == [
        1,
        1.585,
        2,
        0.811,
    ]


@pytest.mark.claim("N28")
def test_either_input_of_OR_gains_about_a_third_of_a_bit():
    assert [round(information_gain(OR, column), 3) for column in (0, 1)] == [0.311, 0.311]
