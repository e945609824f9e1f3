"""What follows from the laws: claims that link two functions, or that are about the methods themselves."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from mlcheck import (
    accuracy,
    confusion,
    entropy,
    error_rate,
    fit_line,
    fit_majority,
    fit_mean,
    fit_nearest,
    fit_stump,
    fit_tree,
    information_gain,
    mean_absolute_error,
    mean_squared_error,
)
from mlcheck.strategies import (
    classification_tasks,
    predicted_amounts,
    predicted_flags,
    queries,
    regression_tasks,
    scatter_plots,
    tables,
)

pytestmark = pytest.mark.corollary
SIZES = pytest.mark.parametrize("n", range(1, 7))


def truth_table(n, function):
    return [(bits, int(function(bits))) for bits in product((0, 1), repeat=n)]


def parity(bits):
    return sum(bits) % 2


@pytest.mark.claim("L21")
@given(train=classification_tasks())
def test_the_majority_gets_at_least_half_of_its_training_rows(train):
    assert accuracy(fit_majority(train), train) >= Fraction(1, 2)


@pytest.mark.claim("L23")
@given(train=classification_tasks())
def test_the_stump_never_trails_the_majority_on_training_rows(train):
    """Cuts 0 and 21 are the two constant rules."""
    assert fit_stump(train).cut in range(22)
    assert accuracy(fit_stump(train), train) >= accuracy(fit_majority(train), train)


@pytest.mark.claim("L25")
@given(train=regression_tasks())
def test_the_neighbour_is_perfect_on_training_rows_just_when_equal_x_have_equal_y(train):
    is_consistent = len(set(train)) == len({x for x, _ in train})
    assert (mean_absolute_error(fit_nearest(train), train) == 0) == is_consistent


@pytest.mark.claim("L26")
@given(train=regression_tasks(), further=queries())
def test_the_neighbour_stays_flat_past_the_last_training_x(train, further):
    nearest, last = fit_nearest(train), max(x for x, _ in train)
    assert nearest(last + further) == nearest(last)


@pytest.mark.claim("L53")
@given(train=regression_tasks(max_rows=10), query=queries())
def test_stretching_or_shifting_a_single_feature_changes_no_neighbour(train, query):
    assert fit_nearest([(3 * x + 1, y) for x, y in train])(3 * query + 1) == fit_nearest(train)(query)


@pytest.mark.claim("L28")
@given(rows=scatter_plots(), intercept=queries(), slope=queries())
def test_rows_on_a_straight_line_give_that_line_back(rows, intercept, slope):
    line = fit_line([(x, intercept - slope * x) for x, _ in rows])
    assert (line.intercept, line.slope) == (intercept, -slope)


@pytest.mark.claim("L29")
@given(train=scatter_plots())
def test_the_line_never_trails_the_mean_on_squared_training_error(train):
    """The mean is one of the lines that least squares could have chosen."""
    assert mean_squared_error(fit_line(train), train) <= mean_squared_error(fit_mean(train), train)


@pytest.mark.claim("L31")
@given(train=scatter_plots(max_rows=10))
def test_the_line_and_its_mae_change_with_the_units(train):
    """Count y in threes and x in twos."""
    rescaled = [(Fraction(x, 2), Fraction(y, 3)) for x, y in train]
    old, new = fit_line(train), fit_line(rescaled)
    assert (new.intercept, new.slope) == (old.intercept / 3, old.slope * 2 / 3)
    assert mean_absolute_error(new, rescaled) == mean_absolute_error(old, train) / 3


@pytest.mark.claim("L32")
@given(case=predicted_amounts())
def test_the_mae_lies_between_the_smallest_and_the_largest_miss(case):
    misses = [abs(y - case.model(x)) for x, y in case.rows]
    assert min(misses) <= mean_absolute_error(*case) <= max(misses)


@pytest.mark.claim("L33")
@given(case=predicted_flags())
def test_accuracy_and_error_rate_follow_from_the_confusion_counts(case):
    tp, tn, fp, fn = confusion(*case)
    assert accuracy(*case) == Fraction(tp + tn, len(case.rows))
    assert error_rate(*case) == Fraction(fp + fn, len(case.rows))


@pytest.mark.claim("N1")
@given(train=regression_tasks(), rival=queries())
def test_the_mean_is_the_constant_with_the_least_squared_error(train, rival):
    """Any other constant adds exactly the square of its distance from the mean."""
    mean = fit_mean(train)
    extra = mean_squared_error(lambda x: rival, train) - mean_squared_error(mean, train)
    assert extra == (rival - mean.value) ** 2


@pytest.mark.claim("N2")
@given(heights=st.lists(st.integers(150, 200), min_size=2, max_size=8, unique=True), data=st.data())
def test_with_equal_spreads_children_regress_towards_the_mean(heights, data):
    """The children have the parents' heights in another order, so the spreads are equal."""
    children = data.draw(st.permutations(heights))
    assume(children != heights)
    assert -1 <= fit_line(list(zip(heights, children))).slope < 1


@pytest.mark.claim("N16")
@pytest.mark.parametrize("n", [1, 2, 3])
def test_trees_can_express_every_boolean_function(n):
    for outputs in product((0, 1), repeat=2**n):
        rows = list(zip(product((0, 1), repeat=n), outputs))
        assert accuracy(fit_tree(rows), rows) == 1


@pytest.mark.claim("N17")
@SIZES
def test_OR_and_AND_of_n_inputs_take_n_questions(n):
    for function in (any, all):
        tree = fit_tree(truth_table(n, function))
        assert (tree.questions, tree.leaves) == (n, n + 1)


@pytest.mark.claim("N18", "N19")
@SIZES
def test_parity_takes_a_leaf_for_each_row_and_one_question_fewer(n):
    """That is 2**n - 1 questions. One level short, it is no better than a guess."""
    rows = truth_table(n, parity)
    tree = fit_tree(rows)
    assert (tree.questions, tree.leaves) == (2**n - 1, 2**n)
    assert accuracy(fit_tree(rows, n - 1), rows) == Fraction(1, 2)


@pytest.mark.claim("N20")
@pytest.mark.parametrize("n", range(2, 7))
def test_id3_learns_parity_though_every_first_gain_is_zero(n):
    rows = truth_table(n, parity)
    assert [information_gain(rows, column) for column in range(n)] == [0] * n
    assert accuracy(fit_tree(rows), rows) == 1


@pytest.mark.claim("N23")
@given(train=tables())
def test_a_full_tree_is_perfect_on_training_rows_just_when_equal_x_have_equal_y(train):
    is_consistent = len(set(train)) == len({x for x, _ in train})
    assert (accuracy(fit_tree(train), train) == 1) == is_consistent


@pytest.mark.claim("N25")
@SIZES
def test_n_yes_or_no_questions_tell_apart_at_most_2_to_the_n_things(n):
    """Each question must leave some things on both sides, and at best it halves them."""
    things = [((number,), number) for number in range(2**n + 1)]
    assert accuracy(fit_tree(things[:-1], n), things[:-1]) == 1
    assert accuracy(fit_tree(things, n), things) < 1
    assert entropy(range(2**n)) == n
