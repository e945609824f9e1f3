"""fit_polynomial(train, degree) is the least-squares polynomial. Its columns are 1, x, x**2, ..."""

from fractions import Fraction
from math import prod
from numbers import Rational

import pytest
from hypothesis import example, given

from mlcheck import fit_line, fit_polynomial
from mlcheck.strategies import curves, scatter_plots, signed_tasks


def answers(model):
    return [model(x) for x in (0, 1, -2, Fraction(7, 2))]


def weighted_residuals(curve, train, degree):
    residuals = [(x, y - curve(x)) for x, y in train]
    return [sum(x**power * residual for x, residual in residuals) for power in range(degree + 1)]


def through(points, query):
    """The value at the query of the one polynomial of degree len(points) - 1 through these points."""
    return sum(
        y * prod(Fraction(query - other, x - other) for other, _ in points if other != x) for x, y in points
    )


@pytest.mark.mathematics
@given(train=signed_tasks())
def test_degree_0_is_the_mean(train):
    """The only column is the constant."""
    assert fit_polynomial(train, 0)(7) == Fraction(sum(y for _, y in train), len(train))


@pytest.mark.mathematics
@given(train=scatter_plots(max_rows=8))
def test_degree_1_is_the_line(train):
    """The columns are the constant and x."""
    assert answers(fit_polynomial(train, 1)) == answers(fit_line(train))


@pytest.mark.mathematics
@pytest.mark.claim("N5")
@given(case=curves())
@example(case=([(2000, 3), (2005, 1), (2010, 4), (2015, 9)], 2, 0))
@example(case=([(x, x % 3) for x in range(-4, 5)], 6, 0))  # degree 6
def test_residuals_are_orthogonal_to_every_column(case):
    """Weighted by any power of x they sum to zero. Otherwise changing that coefficient would fit better."""
    train, degree, _ = case
    assert weighted_residuals(fit_polynomial(train, degree), train, degree) == [0] * (degree + 1)


@pytest.mark.mathematics
@given(case=curves(max_rows=10))
def test_predictions_lie_on_one_polynomial_of_that_degree(case):
    """Any degree + 1 points of the curve fix the rest of it, between the rows and beyond them."""
    train, degree, query = case
    curve = fit_polynomial(train, degree)
    points = [(x, curve(x)) for x in sorted({x for x, _ in train})[: degree + 1]]
    assert curve(query) == through(points, query)


@pytest.mark.mathematics
@pytest.mark.claim("N6")
@given(case=curves(max_rows=8))
def test_a_higher_degree_never_raises_training_error(case):
    """It could always set its extra coefficient to zero."""
    train, degree, _ = case
    fits = [fit_polynomial(train, lower) for lower in range(degree + 1)]
    errors = [sum((y - curve(x)) ** 2 for x, y in train) for curve in fits]
    assert errors == sorted(errors, reverse=True)


@pytest.mark.mathematics
@pytest.mark.claim("N7")
@given(train=signed_tasks(max_rows=5))
@example(train=[(x, x % 3) for x in range(-2, 4)])
def test_degree_n_minus_1_passes_through_n_points(train):
    """With distinct x, there are as many coefficients as points."""
    points = list(dict(train).items())
    curve = fit_polynomial(points, len(points) - 1)
    assert [(x, curve(x)) for x, _ in points] == points


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """With no rows there is nothing to learn from, so any model would be made up."""
    with pytest.raises(ValueError):
        fit_polynomial([], 0)


@pytest.mark.refusal
@given(train=signed_tasks(max_rows=10))
@example(train=[(1, 1), (1, 1)])
def test_a_negative_degree_and_too_few_distinct_x_are_refused(train):
    """Many curves would fit equally well. A repeated x is not a new one."""
    distinct = len({x for x, _ in train})
    for degree in (-1, -2, distinct, distinct + 1):
        with pytest.raises(ValueError):
            fit_polynomial(train, degree)


@pytest.mark.purity
@given(case=curves(max_rows=6))
def test_fitting_leaves_the_rows_unchanged(case):
    """The list belongs to the caller. Sort or edit a copy of it."""
    rows = list(case.train)
    answers(fit_polynomial(rows, case.degree))
    assert rows == case.train


@pytest.mark.purity
@given(case=curves(max_rows=4), other=curves(max_rows=4))
def test_one_fit_never_affects_another(case, other):
    """What was learnt belongs in the model, not in a global, a class or a default argument."""
    model = fit_polynomial(case.train, case.degree)
    before = answers(model)
    answers(fit_polynomial(other.train, other.degree))
    assert len(set(answers(fit_polynomial(case.train, 0)))) == 1
    assert answers(model) == before
    assert answers(fit_polynomial(case.train, case.degree)) == before


@pytest.mark.purity
@given(case=curves(max_rows=4))
def test_editing_the_list_changes_only_later_fits(case):
    """A model that keeps the caller's list, and not what it learnt, changes when that list does."""
    rows = list(case.train)
    model = fit_polynomial(rows, case.degree)
    rows[:] = [(x, y + 1) for x, y in rows]
    answers_of_the_earlier_model = answers(model)
    answers_of_a_later_model = answers(fit_polynomial(rows, case.degree))
    assert answers_of_the_earlier_model == answers(fit_polynomial(case.train, case.degree))
    assert answers_of_a_later_model == [answer + 1 for answer in answers_of_the_earlier_model]


@pytest.mark.exactness
@given(case=curves(max_rows=6, fine=True))
def test_the_curve_is_exact(case):
    """Keep to ints and Fractions, with no rounding and no tolerance. High powers magnify any error."""
    train, degree, query = case
    curve = fit_polynomial(train, degree)
    assert isinstance(curve(query), Rational)
    assert weighted_residuals(curve, train, degree) == [0] * (degree + 1)
