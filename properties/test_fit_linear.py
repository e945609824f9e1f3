"""fit_linear(train) is least squares with a constant term, where x is a tuple of numbers."""

from numbers import Rational

import pytest
from hypothesis import example, given

from mlcheck import fit_linear
from mlcheck.strategies import dependent_tables, linear_tables


def answers(model, case):
    return [model(case.query), model(case.train[0][0])]


def weighted_residuals(model, train):
    residuals = [y - model(x) for x, y in train]
    columns = zip(*[(1, *x) for x, _ in train])
    return [sum(value * residual for value, residual in zip(column, residuals)) for column in columns]


@pytest.mark.mathematics
@pytest.mark.claim("N5")
@given(case=linear_tables())
# Six columns.
@example(case=([(tuple(int(i < row) for i in range(6)), row % 3) for row in range(8)], (0,) * 6))
def test_residuals_are_orthogonal_to_every_column(case):
    """Weighted by 1 or by any column they sum to zero. Otherwise another coefficient would fit better."""
    train, query = case
    assert weighted_residuals(fit_linear(train), train) == [0] * (1 + len(query))


@pytest.mark.mathematics
@given(case=linear_tables(max_rows=8))
def test_predictions_are_a_constant_plus_a_weighted_sum(case):
    """Each column has one weight, which holds at the rows and far from them."""
    train, query = case
    model, columns = fit_linear(train), range(len(query))
    constant = model(tuple(0 for _ in columns))
    weights = [model(tuple(int(i == column) for i in columns)) - constant for column in columns]
    for x in [query, *(x for x, _ in train)]:
        assert model(x) == constant + sum(weight * value for weight, value in zip(weights, x))


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """With no rows there is nothing to learn from, so any model would be made up."""
    with pytest.raises(ValueError):
        fit_linear([])


@pytest.mark.refusal
@given(train=dependent_tables())
@example(train=[((1, 2), 0), ((2, 4), 1), ((3, 6), 0), ((4, 8), 1)])
def test_constant_or_dependent_columns_are_refused(train):
    """Weight could move between such a column and the others without changing the fit."""
    with pytest.raises(ValueError):
        fit_linear(train)


@pytest.mark.refusal
@given(case=linear_tables(max_rows=4))
def test_fewer_rows_than_coefficients_are_refused(case):
    """The constant is a coefficient too."""
    with pytest.raises(ValueError):
        fit_linear(case.train[: len(case.query)])


@pytest.mark.purity
@given(case=linear_tables(max_rows=6))
def test_fitting_leaves_the_rows_unchanged(case):
    """The list belongs to the caller. Sort or edit a copy of it."""
    rows = list(case.train)
    answers(fit_linear(rows), case)
    assert rows == case.train


@pytest.mark.purity
@given(case=linear_tables(max_rows=4), other=linear_tables(max_rows=4))
def test_one_fit_never_affects_another(case, other):
    """What was learnt belongs in the model, not in a global, a class or a default argument."""
    model = fit_linear(case.train)
    before = answers(model, case)
    answers(fit_linear(other.train), other)
    assert answers(model, case) == before
    assert answers(fit_linear(case.train), case) == before


@pytest.mark.purity
@given(case=linear_tables(max_rows=4))
def test_editing_the_list_changes_only_later_fits(case):
    """A model that keeps the caller's list, and not what it learnt, changes when that list does."""
    rows = list(case.train)
    model = fit_linear(rows)
    rows[:] = [(x, y + 1) for x, y in rows]
    answers_of_the_earlier_model = answers(model, case)
    answers_of_a_later_model = answers(fit_linear(rows), case)
    assert answers_of_the_earlier_model == answers(fit_linear(case.train), case)
    assert answers_of_a_later_model == [answer + 1 for answer in answers_of_the_earlier_model]


@pytest.mark.exactness
@given(case=linear_tables(max_rows=6, fine=True))
def test_the_model_is_exact(case):
    """Keep to ints and Fractions, with no rounding and no tolerance. Nearly dependent is not dependent."""
    train, query = case
    model = fit_linear(train)
    assert isinstance(model(query), Rational)
    assert weighted_residuals(model, train) == [0] * (1 + len(query))
