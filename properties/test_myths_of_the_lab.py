"""Myths that the Year 10 lab warns against.

Each name is the false belief. The test finds or shows a small counterexample, and prints it.
"""

from fractions import Fraction
from random import Random
from statistics import median

import pytest
from hypothesis import Phase, find, settings

from mlcheck import (
    accuracy,
    confusion,
    error_rate,
    fit_line,
    fit_majority,
    fit_mean,
    fit_nearest,
    fit_stump,
    fit_tree,
    mean_absolute_error,
    mean_squared_error,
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
from mlcheck.strategies import classification_tasks


def smallest_task(where):
    search = settings(max_examples=1000, database=None, phases=[Phase.generate, Phase.shrink])
    return find(classification_tasks(max_rows=6), where, settings=search, random=Random(0))


def cut_at(cut):
    return lambda x: int(x >= cut)


def always(value):
    return lambda x: value


@pytest.mark.claim("L35")
def test_myth_a_perfect_stump_settles_the_labels_in_a_gap():
    assert [accuracy(cut_at(cut), FLAGS_TRAIN) for cut in (2, 3, 4)] == [1, 1, 1]
    assert cut_at(2)(3) != cut_at(4)(3)
    print(f"Cuts 2, 3 and 4 are all perfect on {FLAGS_TRAIN}, yet cuts 2 and 4 disagree at x = 3.")


@pytest.mark.claim("L36")
def test_myth_the_tie_rule_finds_the_true_cut():
    stump = fit_stump(FLAGS_TRAIN)
    assert accuracy(stump, FLAGS_VALIDATION) < accuracy(cut_at(3), FLAGS_VALIDATION) == 1
    print(f"It picks cut {stump.cut}, but only cut 3 gets both of the new rows {FLAGS_VALIDATION}.")


@pytest.mark.claim("L37")
def test_myth_the_validation_winner_also_wins_the_test():
    winner, loss = run_experiment(CLASSIFIERS, error_rate, FLAGS_TRAIN, FLAGS_VALIDATION, FLAGS_TEST)
    rivals = [
        error_rate(CLASSIFIERS[name](FLAGS_TRAIN), FLAGS_TEST) for name in CLASSIFIERS if name != winner
    ]
    assert loss > max(rivals)
    print(f"On the lesson's flags, {winner} wins, then has test error {loss}; its rivals have {max(rivals)}.")


@pytest.mark.claim("L38")
def test_myth_no_training_or_validation_error_means_no_test_error():
    line, validation = fit_line(MINUTES_TRAIN), MINUTES_VALIDATION
    losses = [mean_absolute_error(line, rows) for rows in (MINUTES_TRAIN, validation, MINUTES_TEST)]
    assert losses == [0, 0, 2]
    print("On the lesson's minutes, the line's MAE goes {}, {}, then {}.".format(*losses))


@pytest.mark.claim("L39")
def test_myth_one_family_is_always_best():
    train = [(0, 0), (1, 1)]
    for name, row in {"mean": (0, 1), "nearest": (2, 1), "line": (2, 2)}.items():
        losses = {other: mean_absolute_error(fit(train), [row]) for other, fit in REGRESSORS.items()}
        assert losses.pop(name) < min(losses.values())
        print(f"Trained on {train}, {name} alone is best on {row}.")


@pytest.mark.claim("L40")
def test_myth_equal_scores_mean_the_same_mistakes():
    majority, stump = fit_majority(FLAGS_TRAIN), fit_stump(FLAGS_TRAIN)
    assert accuracy(majority, FLAGS_VALIDATION) == accuracy(stump, FLAGS_VALIDATION)
    counts = [confusion(model, FLAGS_VALIDATION) for model in (majority, stump)]
    assert counts[0] != counts[1]
    print("On the validation flags, majority and stump tie, with (tp, tn, fp, fn) {} and {}.".format(*counts))


@pytest.mark.claim("L41")
def test_myth_a_small_mae_rules_out_a_big_miss():
    steady, lopsided = [(0, 2), (1, 2)], [(0, 0), (1, 4)]
    assert mean_absolute_error(always(0), steady) == mean_absolute_error(always(0), lopsided) == 2
    assert mean_absolute_error(always(0), [(0, 0)] * 99 + [(1, 100)]) == 1
    print("Misses of 2 and 2 average 2, and so do 0 and 4. One miss of 100 in 100 rows averages 1.")


@pytest.mark.claim("L42")
def test_myth_the_count_determines_the_label():
    rows = [FLAGS_VALIDATION[0], FLAGS_TEST[0]]
    assert [accuracy(always(answer), rows) for answer in (0, 1)] == [Fraction(1, 2)] * 2
    print(f"The lesson has both of {rows}. Whatever a rule says at 2, it gets one of them wrong.")


@pytest.mark.claim("L43", "P9")
def test_myth_a_line_that_fits_can_be_extended_safely():
    falling, steep = fit_line([(0, 1), (1, 0)]), fit_line([(0, 0), (1, 100)])
    assert (falling(2), steep(20)) == (-1, 2000)
    print(f"The perfect line through (0, 1) and (1, 0) predicts {falling(2)} minutes at x = 2.")


@pytest.mark.claim("L44")
def test_myth_a_line_can_follow_any_pattern():
    rows = [(0, 1), (1, 0), (2, 1)]
    line = fit_line(rows)
    assert (line.intercept, line.slope, mean_absolute_error(line, rows)) == (
        Fraction(2, 3),
        0,
        Fraction(4, 9),
    )
    print(f"The best line for {rows} is flat, at {line.intercept}, and misses every row.")


@pytest.mark.claim("L45")
def test_myth_the_least_squares_line_has_the_best_training_mae():
    rows = [(0, 0), (1, 2), (3, 1)]
    line, mean = (mean_absolute_error(fit(rows), rows) for fit in (fit_line, fit_mean))
    assert (line, mean) == (Fraction(5, 7), Fraction(2, 3))
    print(f"On {rows} the line's MAE is {line}, and the mean's only {mean}.")


@pytest.mark.claim("L46")
def test_myth_the_mean_is_the_best_constant_for_mae():
    rows = [(0, 0), (1, 0), (2, 3)]
    mean, middle = (mean_absolute_error(model, rows) for model in (fit_mean(rows), always(median([0, 0, 3]))))
    assert (mean, middle) == (Fraction(4, 3), 1)
    print(f"For targets 0, 0 and 3, the mean's MAE is {mean} and the median's is {middle}.")


@pytest.mark.claim("L47")
def test_myth_the_choice_of_metric_cannot_change_the_winner():
    rows, constants = [(0, 0), (1, 0), (2, 3)], {"0": lambda train: always(0), "1": lambda train: always(1)}
    assert run_experiment(constants, mean_absolute_error, rows, rows, rows) == ("0", 1)
    assert run_experiment(constants, mean_squared_error, rows, rows, rows) == ("1", 2)
    print("For targets 0, 0 and 3, always saying 0 wins on MAE, and always saying 1 wins on squared error.")


@pytest.mark.claim("L48")
def test_myth_high_accuracy_shows_that_something_was_learnt():
    rows = [(x, int(x == 9)) for x in range(10)]
    baseline = fit_majority(rows)
    assert (accuracy(baseline, rows), confusion(baseline, rows)) == (Fraction(9, 10), (0, 9, 0, 1))
    print(f"With nine 0s and one 1, the baseline scores {accuracy(baseline, rows)} and misses the only 1.")


@pytest.mark.claim("L49")
def test_myth_minutes_have_an_accuracy_without_a_stated_tolerance():
    misses = [abs(y - fit_line(MINUTES_TRAIN)(x)) for x, y in MINUTES_TEST]
    shares = [Fraction(sum(miss <= tolerance for miss in misses), 2) for tolerance in (0, 1, 3)]
    assert shares == [0, Fraction(1, 2), 1]
    print("The line's test accuracy is {}, {} or {}, if we allow 0, 1 or 3 minutes.".format(*shares))


@pytest.mark.claim("L50")
def test_myth_category_codes_can_be_averaged_like_amounts():
    tools = ["hammer", "saw", "drill"]
    average = tools[int(fit_mean([(0, tools.index("hammer")), (1, tools.index("drill"))]).value)]
    assert average == "saw"
    print(f"With {tools} coded 0, 1 and 2, a hammer and a drill average to a {average}.")


@pytest.mark.claim("L51")
def test_myth_a_winner_picked_on_the_test_rows_keeps_an_honest_score():
    guesses, tosses = {"0": lambda train: always(0), "1": lambda train: always(1)}, [(0, 0), (0, 1)]
    assert [run_experiment(guesses, error_rate, FLAGS_TRAIN, [toss], [toss])[1] for toss in tosses] == [0, 0]
    assert [error_rate(always(guess), tosses) for guess in (0, 1)] == [Fraction(1, 2)] * 2
    print("Call a coin after seeing it and you are never wrong, though each call is wrong half the time.")


@pytest.mark.claim("L52", "N35")
def test_myth_fitting_on_test_rows_is_harmless():
    for fit, honest, leaked in [(fit_nearest, 4, 0), (fit_mean, 7, Fraction(14, 3))]:
        assert mean_absolute_error(fit(MINUTES_TRAIN), MINUTES_TEST) == honest
        assert mean_absolute_error(fit(MINUTES_TRAIN + MINUTES_TEST), MINUTES_TEST) == leaked
        print(f"On the lesson's minutes, it takes the test MAE of {fit.__name__} from {honest} to {leaked}.")


@pytest.mark.claim("L53")
def test_myth_rescaling_a_feature_cannot_change_the_neighbour():
    def nearest_to_origin(stretch):
        return fit_nearest([((stretch * a) ** 2 + b**2, (a, b)) for a, b in [(1, 0), (0, 2)]])(0)

    assert (nearest_to_origin(1), nearest_to_origin(3)) == ((1, 0), (0, 2))
    print("With two features, (1, 0) is nearer to (0, 0) than (0, 2) is, until the first is tripled.")


@pytest.mark.claim("L54")
def test_myth_row_order_makes_no_difference_to_the_neighbour():
    rows = smallest_task(lambda rows: fit_nearest(rows)(0) != fit_nearest(rows[::-1])(0))
    assert len(rows) == 2
    print(f"At x = 0, {rows} predicts {fit_nearest(rows)(0)}, and reversed {fit_nearest(rows[::-1])(0)}.")


def test_myth_a_mirror_image_task_has_the_mirror_image_neighbour():
    rows, mirrored = [(0, 0), (2, 1)], [(2, 0), (0, 1)]
    assert fit_nearest(rows)(1) != fit_nearest(mirrored)(1)
    print(f"{rows} and {mirrored} disagree at x = 1, because a tie goes to the lower x.")


def test_myth_swapping_the_labels_swaps_the_majority():
    rows = smallest_task(lambda rows: fit_majority(rows) == fit_majority([(x, 1 - y) for x, y in rows]))
    assert len(rows) == 2
    print(f"{rows} is a tie, so it predicts {fit_majority(rows).value} either way round.")


def test_myth_doubling_every_count_doubles_the_cut():
    rows = smallest_task(lambda rows: fit_stump([(2 * x, y) for x, y in rows]).cut != 2 * fit_stump(rows).cut)
    assert len(rows) == 1
    print(f"{rows} has cut {fit_stump(rows).cut}: the first count past the last 0, doubled or not.")


@pytest.mark.claim("L55")
def test_myth_a_bigger_tree_does_better_on_new_rows():
    noisy, truth = [((0,), 0), ((1,), 1), ((2,), 0)], [((x,), 0) for x in range(3)]
    assert (accuracy(fit_tree(noisy, 1), truth), accuracy(fit_tree(noisy), truth)) == (1, Fraction(2, 3))
    print("If the labels 0, 1, 0 should all be 0, depth 1 is right and the full tree repeats the slip.")


@pytest.mark.claim("L56")
def test_myth_the_stump_is_what_a_general_tree_learner_would_build():
    rows = list(enumerate([0, 0, 0, 0, 1, 0, 0, 1]))
    table = [((x,), y) for x, y in rows]
    stump, tree = fit_stump(rows), fit_tree(table, 1)
    assert (stump.cut, error_rate(stump, rows)) == (7, Fraction(1, 8))
    assert (tree.nodes[0].question.threshold, error_rate(tree, table)) == (Fraction(7, 2), Fraction(2, 8))
    print(
        f"For labels {[y for _, y in rows]} the stump cuts at 7, with 1 mistake. Gain splits at 7/2, with 2."
    )


@pytest.mark.claim("L22")
def test_myth_the_stump_is_the_best_rule_with_one_split():
    rows = [(0, 1), (1, 0)]
    assert accuracy(fit_stump(rows), rows) < accuracy(lambda x: int(x < 1), rows) == 1
    print(f"It cannot point downwards, so on {rows} it scores {accuracy(fit_stump(rows), rows)}.")


@pytest.mark.claim("L57")
def test_myth_trees_only_do_classification():
    low, high = fit_mean(MINUTES_TRAIN[:2]), fit_mean(MINUTES_TRAIN[2:])
    assert (low.value, high.value) == (6, 10)
    assert mean_absolute_error(lambda x: (low if x < 2 else high)(x), MINUTES_TRAIN) == 1
    print(
        f"One split of the lesson's minutes, with a mean in each leaf, predicts {low.value} or {high.value}."
    )


@pytest.mark.claim("P8")
def test_myth_confusion_counts_make_sense_for_any_model():
    line = fit_line(MINUTES_TRAIN)
    assert not [x for x, _ in FLAGS_TRAIN if line(x) in (0, 1)]
    with pytest.raises(ValueError):
        confusion(line, FLAGS_TRAIN)
    print(f"The minutes line predicts {line(0)} for a flag, which fits none of the four counts.")


@pytest.mark.claim("P10")
def test_myth_a_stump_that_has_only_seen_0s_always_says_0():
    rows = smallest_task(lambda rows: not any(y for _, y in rows) and fit_stump(rows)(20) == 1)
    assert fit_stump([*rows, (20, 0)])(20) == 0
    print(f"{rows} gives cut {fit_stump(rows).cut}. It takes a row at x = 20 to push the cut to 21.")


@pytest.mark.claim("P11")
def test_myth_floats_would_also_spot_equal_inputs():
    square, x = 0.3 * 0.3, 0.3
    denominator = 3 * (square + square + square) - (x + x + x) * (x + x + x)
    assert denominator != 0
    with pytest.raises(ValueError):
        fit_line([(Fraction(3, 10), y) for y in range(3)])
    print(f"Three rows at x = 0.3 give the slope a denominator of {denominator:.1e}, which should be 0.")
