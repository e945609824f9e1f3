"""accuracy(model, rows) is the share of rows predicted correctly, from 0 to 1."""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import example, given

from mlcheck import accuracy
from mlcheck.stand_ins import Lookup
from mlcheck.strategies import predicted_flags


def share_right(model, rows):
    return Fraction(len([x for x, y in rows if model(x) == y]), len(rows))


@pytest.mark.mathematics
@given(case=predicted_flags())
@example(case=(Lookup({}), [(0, 0)] * 99 + [(0, 1)]))
@example(case=(Lookup({}), [(0, 1)] * 99 + [(0, 0)]))
def test_it_is_the_share_of_rows_predicted_correctly(case):
    """A share of all the rows, whatever their label, repeats included. It is not a percentage."""
    assert accuracy(*case) == share_right(*case)


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """No rows are no evidence, and a score would hide that."""
    with pytest.raises(ValueError):
        accuracy(Lookup({}), [])


@pytest.mark.purity
@given(case=predicted_flags(max_rows=10))
def test_scoring_leaves_the_rows_unchanged(case):
    """The list belongs to the caller. Sort or edit a copy of it."""
    model, rows = case
    given_rows = list(rows)
    accuracy(model, given_rows)
    assert given_rows == rows


@pytest.mark.purity
@given(case=predicted_flags(max_rows=6), other=predicted_flags(max_rows=6))
def test_one_score_never_affects_another(case, other):
    """Start afresh at each call: totals and remembered answers must not carry over."""
    questions = [(case.model, case.rows), (case.model, other.rows), (other.model, other.rows)]
    same_list, scores = [], []
    for model, rows in questions:
        same_list[:] = rows
        scores.append(accuracy(model, same_list))
    assert scores == [share_right(model, rows) for model, rows in questions]


@pytest.mark.exactness
@given(case=predicted_flags())
def test_the_share_is_exact(case):
    """Dividing one int by another with / makes a float. Fraction(count, total) does not."""
    assert isinstance(accuracy(*case), Rational)
