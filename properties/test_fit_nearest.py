"""fit_nearest(train) predicts the y of the row whose x is closest. Tie: the lower x, then the earlier row.

A query is an x that the model is asked about.
"""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import given

from mlcheck import fit_nearest
from mlcheck.strategies import neighbour_queries, neighbour_ties, repeated_neighbours


def closest_xs(train, query):
    """One x, or two if the query is exactly halfway between them. The lower comes first."""
    distance_of = {x: abs(x - query) for x in {x for x, _ in train}}
    least = min(distance_of.values())
    return sorted(x for x, distance in distance_of.items() if distance == least)


def ys_at(xs, train):
    """In the order of the rows."""
    return [y for x, y in train if x in xs]


@pytest.mark.mathematics
@pytest.mark.claim("L24")
@given(case=neighbour_queries())
def test_the_prediction_comes_from_a_closest_row(case):
    """Distance is the size of the gap in x, on either side, however far away the closest row is."""
    train, query = case
    assert fit_nearest(train)(query) in ys_at(closest_xs(train, query), train)


@pytest.mark.tie_rule
@pytest.mark.claim("L24")
@given(case=neighbour_ties())
def test_ties_choose_the_lower_feature(case):
    """For a query exactly halfway, take the lower x, in any row order. Floats can hide such a tie."""
    train, query = case
    lower, _higher = closest_xs(train, query)
    assert fit_nearest(train)(query) in ys_at([lower], train)


@pytest.mark.tie_rule
@pytest.mark.claim("L24")
@given(case=repeated_neighbours())
def test_equal_features_choose_the_earlier_row(case):
    """Among rows with the same x, their order decides, and not their y."""
    train, query = case
    earliest_ys = [ys_at([x], train)[0] for x in closest_xs(train, query)]
    assert fit_nearest(train)(query) in earliest_ys


@pytest.mark.purity
@given(case=neighbour_ties(max_rows=6))
def test_asking_never_changes_the_model(case):
    """Each query must see all the training rows, and only those, whatever was asked before."""
    train, query = case
    just_above = query + Fraction(20 - query, 10**9)
    asked = [query, just_above, int(query), query]  # alike enough to fool a model that remembers answers
    model = fit_nearest(train)
    assert [model(x) for x in asked] == [fit_nearest(train)(x) for x in asked]


@pytest.mark.exactness
@given(case=neighbour_queries(max_rows=6, fine=True))
def test_distances_and_predictions_are_exact(case):
    """Keep to ints and Fractions. Floats and tolerances cannot tell very close numbers apart."""
    train, query = case
    prediction = fit_nearest(train)(query)
    assert isinstance(prediction, Rational)
    assert prediction in ys_at(closest_xs(train, query), train)
