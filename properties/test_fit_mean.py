"""fit_mean(train) predicts the mean y."""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import example, given

from mlcheck import fit_mean
from mlcheck.strategies import queries, regression_tasks


def answers(model):
    return [model(x) for x in (0, Fraction(1, 3), 1, 2, 9, 20)]


@pytest.mark.mathematics
@given(train=regression_tasks(), query=queries())
@example(train=[(1, 100)] * 100, query=0)
@example(train=[(1, 0)] * 99 + [(1, 100)], query=0)
def test_the_mean_is_predicted_everywhere(train, query):
    """The total of y, shared equally among the rows. Repeats and zeros count, and x plays no part."""
    assert fit_mean(train)(query) == Fraction(sum(y for _, y in train), len(train))


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """With no rows there is nothing to learn from, so any model would be made up."""
    with pytest.raises(ValueError):
        fit_mean([])


@pytest.mark.purity
@given(train=regression_tasks(max_rows=10))
def test_fitting_leaves_the_rows_unchanged(train):
    """The list belongs to the caller. Sort or edit a copy of it."""
    rows = list(train)
    answers(fit_mean(rows))
    assert rows == train


@pytest.mark.purity
@given(train=regression_tasks(max_rows=6), other=regression_tasks(max_rows=6))
def test_one_fit_never_affects_another(train, other):
    """What was learnt belongs in the model, not in a global, a class or a default argument."""
    model = fit_mean(train)
    before = answers(model)
    answers(fit_mean(other))
    assert answers(model) == before
    assert answers(fit_mean(train)) == before


@pytest.mark.purity
@given(train=regression_tasks(max_rows=6), other=regression_tasks(max_rows=6))
def test_editing_the_list_changes_only_later_fits(train, other):
    """A model that keeps the caller's list, and not what it learnt, changes when that list does."""
    rows = list(train)
    model = fit_mean(rows)
    rows[:] = other
    answers_of_the_earlier_model = answers(model)
    answers_of_a_later_model = answers(fit_mean(rows))
    assert answers_of_the_earlier_model == answers(fit_mean(train))
    assert answers_of_a_later_model == answers(fit_mean(other))


@pytest.mark.exactness
@given(train=regression_tasks(fine=True))
def test_the_mean_is_exact(train):
    """Dividing one int by another with / makes a float. Fraction(total, count) does not."""
    prediction = fit_mean(train)(0)
    assert isinstance(prediction, Rational)
    assert prediction * len(train) == sum(y for _, y in train)
