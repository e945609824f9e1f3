"""fit_linear(train) is least squares with a constant term, where x is a tuple of numbers.

A residual is the target minus the prediction. The constant term acts as a column of 1s.
"""

from numbers import Rational

import pytest
from hypothesis import given, settings

from mlcheck import fit_linear
from mlcheck.strategies import dependent_tables, linear_tables


def weighted_sum(weights, values):
    return sum(weight * value for weight, value in zip(weights, values))


def weighted_residuals(model, train):
    """For the column of 1s and then for each column of x, the sum of that column times the residual."""
    residuals = [y - model(x) for x, y in train]
    columns = zip(*[(1, *x) for x, _ in train])
    return [weighted_sum(column, residuals) for column in columns]


@pytest.mark.mathematics
@pytest.mark.claim("N5")
@settings(max_examples=1200)
@given(case=linear_tables())
def test_residuals_weighted_by_each_column_sum_to_zero(case):
    """Otherwise changing a coefficient would fit better. Remember the constant, to fit and to predict."""
    train, query = case
    assert weighted_residuals(fit_linear(train), train) == [0] * (1 + len(query))


@pytest.mark.mathematics
@settings(max_examples=200)
@given(case=linear_tables(max_rows=8))
def test_predictions_are_a_constant_plus_a_weighted_sum(case):
    """Each column has one weight, which holds at the rows and far from them."""
    train, query = case
    model, width = fit_linear(train), len(query)
    constant = model((0,) * width)
    weights = [model((0,) * i + (1,) + (0,) * (width - i - 1)) - constant for i in range(width)]
    for x in (query, train[0][0], train[-1][0]):
        assert model(x) == constant + weighted_sum(weights, x)


@pytest.mark.refusal
@settings(max_examples=600)
@given(train=dependent_tables())
def test_constant_or_dependent_columns_are_refused(train):
    """Weight could move between such a column and the others without changing the fit."""
    with pytest.raises(ValueError):
        fit_linear(train)


@pytest.mark.refusal
@given(case=linear_tables(max_rows=5))
def test_fewer_rows_than_coefficients_are_refused(case):
    """The constant is a coefficient too."""
    train, query = case
    with pytest.raises(ValueError):
        fit_linear(train[: len(query)])


@pytest.mark.exactness
@given(case=linear_tables(max_rows=5, fine=True))
def test_the_model_is_exact(case):
    """Keep to ints and Fractions, with no rounding and no tolerance. Nearly dependent is not dependent."""
    train, query = case
    model = fit_linear(train)
    assert isinstance(model(query), Rational)
    assert weighted_residuals(model, train) == [0] * (1 + len(query))
