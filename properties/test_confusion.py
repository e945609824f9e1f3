"""confusion(model, rows) is the tuple (tp, tn, fp, fn), where 1 is the positive class."""

from numbers import Rational

import pytest
from hypothesis import example, given

from mlcheck import confusion
from mlcheck.stand_ins import Lookup
from mlcheck.strategies import predicted_flags


def counts(model, rows):
    said_1 = [y for x, y in rows if model(x) == 1]
    said_0 = [y for x, y in rows if model(x) == 0]
    return said_1.count(1), said_0.count(0), said_1.count(0), said_0.count(1)


@pytest.mark.mathematics
@pytest.mark.claim("L33")
@given(case=predicted_flags())
@example(case=(Lookup({0: 1}), [(0, 0)] * 100))
def test_the_four_counts_cover_every_row(case):
    """Each row, repeated or not, falls in exactly one of the four."""
    model, rows = case
    assert sum(confusion(model, rows)) == len(rows)


@pytest.mark.mathematics
@given(case=predicted_flags())
def test_the_counts_are_tp_tn_fp_fn_in_that_order(case):
    """Positive or negative is what the model said. True or false is whether it was right."""
    assert confusion(*case) == counts(*case)


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """No rows are no evidence, and a score would hide that."""
    with pytest.raises(ValueError):
        confusion(Lookup({}), [])


@pytest.mark.purity
@given(case=predicted_flags(max_rows=10))
def test_scoring_leaves_the_rows_unchanged(case):
    """The list belongs to the caller. Sort or edit a copy of it."""
    model, rows = case
    given_rows = list(rows)
    confusion(model, given_rows)
    assert given_rows == rows


@pytest.mark.purity
@given(case=predicted_flags(max_rows=6), other=predicted_flags(max_rows=6))
def test_one_score_never_affects_another(case, other):
    """Start afresh at each call: totals and remembered answers must not carry over."""
    questions = [(case.model, case.rows), (case.model, other.rows), (other.model, other.rows)]
    same_list, scores = [], []
    for model, rows in questions:
        same_list[:] = rows
        scores.append(confusion(model, same_list))
    assert list(map(tuple, scores)) == [counts(model, rows) for model, rows in questions]


@pytest.mark.exactness
@given(case=predicted_flags(max_rows=6))
def test_the_counts_are_exact(case):
    """A count is an int: 2, not 2.0."""
    assert all(isinstance(count, Rational) for count in confusion(*case))
