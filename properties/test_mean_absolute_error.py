"""mean_absolute_error(model, rows) is the mean size of the misses, in the target's units."""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import given

from mlcheck import mean_absolute_error
from mlcheck.stand_ins import Lookup
from mlcheck.strategies import predicted_amounts


def mean_miss(model, rows):
    return Fraction(sum(abs(y - model(x)) for x, y in rows), len(rows))


@pytest.mark.mathematics
@pytest.mark.claim("L32")
@given(case=predicted_amounts())
def test_it_averages_the_sizes_of_the_misses(case):
    """Too high and too low do not cancel, and a wild prediction counts in full."""
    assert mean_absolute_error(*case) == mean_miss(*case)


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """No rows are no evidence, and a score would hide that."""
    with pytest.raises(ValueError):
        mean_absolute_error(Lookup({}), [])


@pytest.mark.purity
@given(case=predicted_amounts(max_rows=10))
def test_scoring_leaves_the_rows_unchanged(case):
    """The list belongs to the caller. Sort or edit a copy of it."""
    model, rows = case
    given_rows = list(rows)
    mean_absolute_error(model, given_rows)
    assert given_rows == rows


@pytest.mark.purity
@given(case=predicted_amounts(max_rows=6), other=predicted_amounts(max_rows=6))
def test_one_score_never_affects_another(case, other):
    """Start afresh at each call: totals and remembered answers must not carry over."""
    questions = [(case.model, case.rows), (case.model, other.rows), (other.model, other.rows)]
    same_list, scores = [], []
    for model, rows in questions:
        same_list[:] = rows
        scores.append(mean_absolute_error(model, same_list))
    assert scores == [mean_miss(model, rows) for model, rows in questions]


@pytest.mark.exactness
@given(case=predicted_amounts(fine=True))
def test_the_loss_is_exact(case):
    """Keep to ints and Fractions, with no rounding. One int / another makes a float."""
    loss = mean_absolute_error(*case)
    assert isinstance(loss, Rational)
    assert loss == mean_miss(*case)
