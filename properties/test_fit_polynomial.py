"""fit_polynomial(train, degree) is the least-squares polynomial. Its columns are 1, x, x**2, ...

A residual is the target minus the prediction.
"""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import given, settings

from mlcheck import fit_line, fit_polynomial
from mlcheck.strategies import curves, scatter_plots, signed_tasks


def weighted_residuals(curve, train, degree):
    """For each power of x, the sum of that power times the residual."""
    prediction_at = {x: curve(x) for x in {x for x, _ in train}}
    residuals = [(x, y - prediction_at[x]) for x, y in train]
    return [sum(x**power * residual for x, residual in residuals) for power in range(degree + 1)]


def through(points, query):
    """The height at the query of the simplest polynomial through these points (Lagrange's formula)."""
    total = 0
    for x, y in points:
        for other in [other for other, _ in points if other != x]:
            y *= Fraction(query - other, x - other)
        total += y
    return total


@pytest.mark.mathematics
@pytest.mark.corollary
@given(train=signed_tasks())
def test_degree_0_is_the_mean(train):
    """The only column is the constant."""
    assert fit_polynomial(train, 0)(7) == Fraction(sum(y for _, y in train), len(train))


@pytest.mark.mathematics
@pytest.mark.corollary
@given(train=scatter_plots(max_rows=8))
def test_degree_1_is_the_line(train):
    """The columns are the constant and x."""
    curve, line = fit_polynomial(train, 1), fit_line(train)
    assert [curve(0), curve(1), curve(-2)] == [line(0), line(1), line(-2)]


@pytest.mark.mathematics
@pytest.mark.claim("N5")
@given(case=curves())
def test_residuals_weighted_by_each_power_of_x_sum_to_zero(case):
    """From x**0 up to x**degree. Otherwise changing that power's coefficient would fit better."""
    train, degree, _ = case
    assert weighted_residuals(fit_polynomial(train, degree), train, degree) == [0] * (degree + 1)


@pytest.mark.mathematics
@settings(max_examples=200)
@given(case=curves(max_rows=10))
def test_predictions_lie_on_one_polynomial_of_that_degree(case):
    """Any degree + 1 points of the curve fix the rest of it, between the rows and beyond them."""
    train, degree, query = case
    curve = fit_polynomial(train, degree)
    points = [(x, curve(x)) for x in sorted({x for x, _ in train})[: degree + 1]]
    assert curve(query) == through(points, query)


@pytest.mark.mathematics
@pytest.mark.corollary
@pytest.mark.claim("N6")
@given(case=curves(max_rows=5))
def test_a_higher_degree_never_raises_training_error(case):
    """It could always set its extra coefficient to zero."""
    train, degree, _ = case
    fits = [fit_polynomial(train, lower) for lower in range(degree + 1)]
    errors = [sum((y - curve(x)) ** 2 for x, y in train) for curve in fits]
    assert errors == sorted(errors, reverse=True)


@pytest.mark.mathematics
@pytest.mark.corollary
@pytest.mark.claim("N7")
@given(train=signed_tasks(max_rows=5))
def test_degree_n_minus_1_passes_through_n_points(train):
    """With distinct x, there are as many coefficients as points."""
    points = list(dict(train).items())  # one row for each x
    curve = fit_polynomial(points, len(points) - 1)
    assert [(x, curve(x)) for x, _ in points] == points


@pytest.mark.refusal
@given(train=signed_tasks(max_rows=10))
def test_a_negative_degree_and_too_few_distinct_x_are_refused(train):
    """Many curves would fit equally well. A repeated x is not a new one."""
    distinct = len({x for x, _ in train})
    for degree in [degree for degree in (-1, -2, distinct, distinct + 1) if degree <= 6]:
        with pytest.raises(ValueError):
            fit_polynomial(train, degree)


@pytest.mark.exactness
@given(case=curves(max_rows=5, fine=True))
def test_the_curve_is_exact(case):
    """Keep to ints and Fractions, with no rounding and no tolerance. High powers magnify any error."""
    train, degree, query = case
    curve = fit_polynomial(train, degree)
    assert isinstance(curve(query), Rational)
    assert weighted_residuals(curve, train, degree) == [0] * (degree + 1)
