"""Worked numbers of the Year 10 lab.

To check a worksheet of your own: copy this file, put in your own rows and numbers, and run
`mlcheck claims your_copy.py`. Each test's name is printed as its claim.

The figures are from MOOCsWiki's "Classification, regression and model selection - AI Year 10".
"""

from fractions import Fraction

import pytest

from mlcheck import (
    accuracy,
    check_task,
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
    MINUTES_VALIDATION,
    REGRESSORS,
)


def classifiers():
    return [fit(FLAGS_TRAIN) for fit in CLASSIFIERS.values()]


def regressors():
    return [fit(MINUTES_TRAIN) for fit in REGRESSORS.values()]


def predictions(model, rows):
    return [model(x) for x, _ in rows]


def misses(model, rows):
    return [abs(y - model(x)) for x, y in rows]


def test_both_tasks_are_inside_the_bounds():
    assert check_task(FLAGS_TRAIN + FLAGS_VALIDATION + FLAGS_TEST, "classification") is None
    assert check_task(MINUTES_TRAIN + MINUTES_VALIDATION + MINUTES_TEST, "regression") is None


@pytest.mark.claim("L1")
def test_the_flags_tie_2_to_2_so_the_majority_says_0():
    assert [y for _, y in FLAGS_TRAIN] == [0, 0, 1, 1]
    assert fit_majority(FLAGS_TRAIN).value == 0


@pytest.mark.claim("L11")
def test_the_mean_baseline_is_8_minutes():
    assert fit_mean(MINUTES_TRAIN).value == 8


@pytest.mark.claim("L2")
def test_only_cuts_2_3_and_4_make_no_training_mistake():
    mistakes = [4 * error_rate(lambda x, cut=cut: int(x >= cut), FLAGS_TRAIN) for cut in range(22)]
    assert mistakes == [2, 1, 0, 0, 0, 1] + [2] * 16


@pytest.mark.claim("L3")
def test_the_stump_cuts_at_2():
    assert fit_stump(FLAGS_TRAIN).cut == 2


@pytest.mark.claim("L4")
def test_the_neighbour_says_0_at_count_2_and_1_at_count_3():
    nearest, which_x = fit_nearest(FLAGS_TRAIN), fit_nearest([(x, x) for x, _ in FLAGS_TRAIN])
    assert (which_x(2), nearest(2)) == (1, 0)
    assert (which_x(3), nearest(3)) == (4, 1)


@pytest.mark.claim("L5")
def test_at_two_and_a_half_the_neighbour_at_1_wins_the_tie_and_says_0():
    nearest, which_x = fit_nearest(FLAGS_TRAIN), fit_nearest([(x, x) for x, _ in FLAGS_TRAIN])
    assert (which_x(Fraction(5, 2)), nearest(Fraction(5, 2))) == (1, 0)


@pytest.mark.claim("L12")
def test_the_line_has_intercept_5_and_slope_2():
    line = fit_line(MINUTES_TRAIN)
    assert (line.intercept, line.slope) == (5, 2)


@pytest.mark.claim("L6")
def test_the_three_classifiers_get_1_1_and_2_validation_flags_right():
    assert [2 * accuracy(model, FLAGS_VALIDATION) for model in classifiers()] == [1, 1, 2]


@pytest.mark.claim("L7")
def test_the_majority_misses_a_1_and_the_stump_a_0():
    assert confusion(fit_majority(FLAGS_TRAIN), FLAGS_VALIDATION) == (0, 1, 0, 1)
    assert confusion(fit_stump(FLAGS_TRAIN), FLAGS_VALIDATION) == (1, 0, 1, 0)


@pytest.mark.claim("L8")
def test_the_neighbour_is_selected_for_the_flags():
    assert run_experiment(CLASSIFIERS, error_rate, FLAGS_TRAIN, FLAGS_VALIDATION, FLAGS_TEST) == (
        "nearest",
        1,
    )


@pytest.mark.claim("L13")
def test_the_validation_predictions_are_8_8_then_6_10_then_5_9():
    assert [predictions(model, MINUTES_VALIDATION) for model in regressors()] == [[8, 8], [6, 10], [5, 9]]


@pytest.mark.claim("L14")
def test_the_three_regressors_have_validation_mae_2_0_and_1():
    assert [misses(model, MINUTES_VALIDATION) for model in regressors()] == [[2, 2], [0, 0], [1, 1]]
    assert [mean_absolute_error(model, MINUTES_VALIDATION) for model in regressors()] == [2, 0, 1]


@pytest.mark.claim("L15")
def test_the_line_is_selected_for_the_minutes():
    rows = MINUTES_TRAIN, MINUTES_VALIDATION, MINUTES_TEST
    assert run_experiment(REGRESSORS, mean_absolute_error, *rows) == ("line", 2)


@pytest.mark.claim("L9")
def test_the_neighbour_gets_neither_test_flag_right():
    nearest = fit_nearest(FLAGS_TRAIN)
    assert predictions(nearest, FLAGS_TEST) == [0, 1]
    assert confusion(nearest, FLAGS_TEST) == (0, 0, 1, 1)


@pytest.mark.claim("L10")
def test_majority_and_stump_each_get_1_test_flag_right():
    assert [2 * accuracy(model, FLAGS_TEST) for model in classifiers()] == [1, 1, 0]


@pytest.mark.claim("L20")
def test_count_2_has_label_0_in_validation_and_1_in_test():
    assert (dict(FLAGS_VALIDATION)[2], dict(FLAGS_TEST)[2]) == (0, 1)


@pytest.mark.claim("L16")
def test_the_test_predictions_are_8_8_then_13_15_then_11_11():
    assert [predictions(model, MINUTES_TEST) for model in regressors()] == [[8, 8], [13, 15], [11, 11]]


@pytest.mark.claim("L17")
def test_the_three_regressors_have_test_mae_7_2_and_4():
    assert [misses(model, MINUTES_TEST) for model in regressors()] == [[8, 6], [3, 1], [5, 3]]
    assert [mean_absolute_error(model, MINUTES_TEST) for model in regressors()] == [7, 2, 4]


@pytest.mark.claim("L19")
def test_both_test_distances_lie_beyond_the_training_range_of_0_to_3():
    assert (min(MINUTES_TRAIN)[0], max(MINUTES_TRAIN)[0]) == (0, 3)
    assert [x for x, _ in MINUTES_TEST] == [4, 5]
