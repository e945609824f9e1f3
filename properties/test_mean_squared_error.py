"""mean_squared_error(model, rows) is the mean of the squared misses."""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import given

from mlcheck import mean_squared_error
from mlcheck.stand_ins import Lookup
from mlcheck.strategies import predicted_numbers


def mean_squared_miss(model, rows):
    return Fraction(sum((y - model(x)) ** 2 for x, y in rows), len(rows))


@pytest.mark.mathematics
@given(case=predicted_numbers())
def test_it_averages_the_squared_misses(case):
    """Square each miss first, then share the total among all the rows. No root is taken."""
    assert mean_squared_error(*case) == mean_squared_miss(*case)


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """No rows are no evidence, and a score would hide that."""
    with pytest.raises(ValueError):
        mean_squared_error(Lookup({}), [])


@pytest.mark.purity
@given(case=predicted_numbers(max_rows=10))
def test_scoring_leaves_the_rows_unchanged(case):
    """The list belongs to the caller. Sort or edit a copy of it."""
    model, rows = case
    given_rows = list(rows)
    mean_squared_error(model, given_rows)
    assert given_rows == rows


@pytest.mark.purity
@given(case=predicted_numbers(max_rows=6), other=predicted_numbers(max_rows=6))
def test_one_score_never_affects_another(case, other):
    """Start afresh at each call: totals and remembered answers must not carry over."""
    questions = [(case.model, case.rows), (case.model, other.rows), (other.model, other.rows)]
    same_list, scores = [], []
    for model, rows in questions:
        same_list[:] = rows
        scores.append(mean_squared_error(model, same_list))
    assert scores == [mean_squared_miss(model, rows) for model, rows in questions]


@pytest.mark.exactness
@given(case=predicted_numbers(fine=True))
def test_the_loss_is_exact(case):
    """Keep to ints and Fractions, with no rounding. One int / another makes a float."""
    loss = mean_squared_error(*case)
    assert isinstance(loss, Rational)
    assert loss == mean_squared_miss(*case)
