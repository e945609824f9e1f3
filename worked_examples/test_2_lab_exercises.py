"""Answers to the Year 10 lab's quiz and exercises.

The figures are from MOOCsWiki's "Classification, regression and model selection - AI Year 10".
"""

from fractions import Fraction

import pytest

from mlcheck import (
    accuracy,
    confusion,
    error_rate,
    fit_line,
    fit_majority,
    fit_mean,
    fit_nearest,
    fit_stump,
    mean_absolute_error,
    run_experiment,
)
from mlcheck.lesson_rows import (
    CLASSIFIERS,
    FLAGS_TEST,
    FLAGS_TRAIN,
    FLAGS_VALIDATION,
    MINUTES_TEST,
    MINUTES_TRAIN,
)


def test_quiz_answers_are_a_mean_of_8_and_a_cut_of_2():
    assert (fit_mean(MINUTES_TRAIN).value, fit_stump(FLAGS_TRAIN).cut) == (8, 2)


def test_quiz_ties_go_to_the_smaller_feature_and_then_the_earlier_row():
    assert fit_nearest([(3, "larger"), (1, "earlier"), (1, "later")])(2) == "earlier"


def test_quiz_selects_the_neighbour_which_makes_one_error_of_each_kind():
    assert run_experiment(CLASSIFIERS, error_rate, FLAGS_TRAIN, FLAGS_VALIDATION, FLAGS_TEST)[0] == "nearest"
    assert confusion(fit_nearest(FLAGS_TRAIN), FLAGS_TEST)[2:] == (1, 1)


def test_quiz_gives_the_line_a_test_mae_of_2():
    assert mean_absolute_error(fit_line(MINUTES_TRAIN), MINUTES_TEST) == 2


@pytest.mark.claim("L18")
def test_the_test_residuals_of_the_line_are_plus_3_and_minus_1():
    assert [y - fit_line(MINUTES_TRAIN)(x) for x, y in MINUTES_TEST] == [3, -1]


def test_the_two_baselines_are_0_and_8():
    assert fit_majority(list(enumerate([0, 0, 1, 1]))).value == 0
    assert fit_mean(list(enumerate([5, 7, 9, 11]))).value == 8


@pytest.mark.claim("L12")
def test_the_line_predicts_7_at_1_and_9_at_2():
    assert (fit_line(MINUTES_TRAIN)(1), fit_line(MINUTES_TRAIN)(2)) == (7, 9)


@pytest.mark.claim("L9")
def test_the_error_at_count_6_is_a_false_positive():
    assert confusion(fit_nearest(FLAGS_TRAIN), [(6, 0)]) == (0, 0, 1, 0)


def test_cuts_2_3_and_4_agree_on_the_training_rows_and_not_in_the_gap():
    rules = [lambda x, cut=cut: int(x >= cut) for cut in (2, 3, 4)]
    assert [accuracy(rule, FLAGS_TRAIN) for rule in rules] == [1, 1, 1]
    assert [(rule(2), rule(3)) for rule in rules] == [(1, 1), (0, 1), (0, 0)]


def test_at_one_half_the_neighbour_at_0_wins_the_tie_and_misses_by_1():
    assert fit_nearest(MINUTES_TRAIN)(Fraction(1, 2)) == 5
    assert mean_absolute_error(fit_nearest(MINUTES_TRAIN), [(Fraction(1, 2), 6)]) == 1


def test_the_test_misses_are_3_1_for_the_line_and_8_6_for_the_mean_and_5_3_for_the_neighbour():
    models = [fit(MINUTES_TRAIN) for fit in (fit_line, fit_mean, fit_nearest)]
    assert [mean_absolute_error(model, [row]) for model in models for row in MINUTES_TEST] == [
        3,
        1,
        8,
        6,
        5,
        3,
    ]


@pytest.mark.claim("L30", "P5")
def test_equal_inputs_fit_slopes_0_1_and_50_equally_well_so_the_line_is_refused():
    rows = [(1, 5), (1, 7)]
    assert [sum((y - 6 - slope * (x - 1)) ** 2 for x, y in rows) for slope in (0, 1, 50)] == [2, 2, 2]
    with pytest.raises(ValueError):
        fit_line(rows)
    assert fit_mean(rows).value == 6
