"""fit_nearest(train) predicts the y of the row whose x is closest. Tie: the lower x, then the earlier row."""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import example, given

from mlcheck import fit_nearest
from mlcheck.strategies import neighbour_queries, neighbour_ties, regression_tasks, repeated_neighbours


def answers(model):
    return [model(x) for x in (0, Fraction(1, 3), 1, 2, 9, 20)]


def closest_rows(train, query):
    distances = [abs(x - query) for x, _ in train]
    least = min(distances)
    return [row for row, distance in zip(train, distances) if distance == least]


def ys_at_lowest_x(rows):
    lowest = min(x for x, _ in rows)
    return [y for x, y in rows if x == lowest]


@pytest.mark.mathematics
@pytest.mark.claim("L24")
@given(case=neighbour_queries())
@example(case=([(0, 1)], 20))
@example(case=([(20, 1)], 0))
@example(case=([(1, 0)] * 99 + [(9, 9)], 9))
def test_the_prediction_comes_from_a_closest_row(case):
    """Distance is the size of the gap in x, on either side, however far away the closest row is."""
    train, query = case
    assert fit_nearest(train)(query) in [y for _, y in closest_rows(train, query)]


@pytest.mark.tie_rule
@pytest.mark.claim("L24")
@given(case=neighbour_ties())
@example(case=([(Fraction(1, 10), 0), (Fraction(3, 10), 1)], Fraction(2, 10)))
def test_ties_choose_the_lower_feature(case):
    """A declared choice for a query exactly halfway, in any row order. Floats can hide such a tie."""
    train, query = case
    assert fit_nearest(train)(query) in ys_at_lowest_x(closest_rows(train, query))


@pytest.mark.tie_rule
@pytest.mark.claim("L24")
@given(case=repeated_neighbours())
def test_equal_features_choose_the_earlier_row(case):
    """A declared choice: among rows with the same x, their order decides, and not their y."""
    train, query = case
    assert fit_nearest(train)(query) == ys_at_lowest_x(closest_rows(train, query))[0]


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """With no rows there is nothing to learn from, so any model would be made up."""
    with pytest.raises(ValueError):
        fit_nearest([])


@pytest.mark.purity
@given(train=regression_tasks(max_rows=10))
def test_fitting_leaves_the_rows_unchanged(train):
    """The list belongs to the caller. Sort or edit a copy of it."""
    rows = list(train)
    answers(fit_nearest(rows))
    assert rows == train


@pytest.mark.purity
@given(train=regression_tasks(max_rows=6), other=regression_tasks(max_rows=6))
def test_one_fit_never_affects_another(train, other):
    """What was learnt belongs in the model, not in a global, a class or a default argument."""
    model = fit_nearest(train)
    before = answers(model)
    answers(fit_nearest(other))
    assert answers(model) == before
    assert answers(fit_nearest(train)) == before


@pytest.mark.purity
@given(train=regression_tasks(max_rows=6), other=regression_tasks(max_rows=6))
def test_editing_the_list_changes_only_later_fits(train, other):
    """A model that keeps the caller's list, and not what it learnt, changes when that list does."""
    rows = list(train)
    model = fit_nearest(rows)
    rows[:] = other
    answers_of_the_earlier_model = answers(model)
    answers_of_a_later_model = answers(fit_nearest(rows))
    assert answers_of_the_earlier_model == answers(fit_nearest(train))
    assert answers_of_a_later_model == answers(fit_nearest(other))


@pytest.mark.purity
@given(case=neighbour_ties())
@example(case=([(18, 0), (20, 1)], 19))
def test_asking_never_changes_the_model(case):
    """A query is not a training row, and a nearby query may have another answer."""
    train, query = case
    asked = [query, query + (20 - query) / Fraction(1000), int(query), query]
    model = fit_nearest(train)
    assert [model(x) for x in asked] == [fit_nearest(train)(x) for x in asked]


@pytest.mark.exactness
@given(case=neighbour_queries(fine=True) | neighbour_ties(fine=True))
def test_distances_and_predictions_are_exact(case):
    """Keep to ints and Fractions. Floats and tolerances cannot tell very close numbers apart."""
    train, query = case
    prediction = fit_nearest(train)(query)
    assert isinstance(prediction, Rational)
    assert prediction == ys_at_lowest_x(closest_rows(train, query))[0]
