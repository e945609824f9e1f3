"""error_rate(model, rows) is the share of rows predicted wrongly, from 0 to 1."""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import given

from mlcheck import error_rate
from mlcheck.stand_ins import Lookup
from mlcheck.strategies import predicted_flags


@pytest.mark.mathematics
@given(case=predicted_flags())
def test_it_is_the_share_of_rows_predicted_wrongly(case):
    """A share of all the rows, whatever their label, repeats included. It is not a percentage."""
    model, rows = case
    assert error_rate(model, rows) == Fraction(len([x for x, y in rows if model(x) != y]), len(rows))


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """No rows are no evidence, and a score would hide that."""
    with pytest.raises(ValueError):
        error_rate(Lookup({}), [])


@pytest.mark.purity
@given(case=predicted_flags(max_rows=10))
def test_scoring_leaves_the_rows_unchanged(case):
    """The list belongs to the caller. Sort or edit a copy of it."""
    model, rows = case
    given_rows = list(rows)
    error_rate(model, given_rows)
    assert given_rows == rows


@pytest.mark.purity
@given(case=predicted_flags(max_rows=6), other=predicted_flags(max_rows=6))
def test_one_score_never_affects_another(case, other):
    """Start afresh at each call: totals and remembered answers must not carry over."""
    rows = list(case.rows)
    first = error_rate(case.model, rows)
    rows[:] = other.rows
    assert error_rate(case.model, rows) == error_rate(case.model, other.rows)
    assert error_rate(other.model, rows) == error_rate(other.model, other.rows)
    assert error_rate(case.model, case.rows) == first


@pytest.mark.exactness
@given(case=predicted_flags())
def test_the_share_is_exact(case):
    """Dividing one int by another with / makes a float. Fraction(count, total) does not."""
    assert isinstance(error_rate(*case), Rational)
