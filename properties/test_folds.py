"""folds(rows, k) is a list of k pairs (train, held_out). The held-out parts are consecutive blocks."""

from copy import deepcopy
from numbers import Rational

import pytest
from hypothesis import example, given

from mlcheck import folds
from mlcheck.strategies import fold_plans, signed_tasks


@pytest.mark.mathematics
@given(case=fold_plans())
def test_every_row_is_held_out_exactly_once_and_in_order(case):
    """Return a list. Laid end to end, its held-out parts are the rows again, repeats and leftovers too."""
    rows, k = case
    assert [row for _, held_out in folds(rows, k) for row in held_out] == rows


@pytest.mark.mathematics
@given(case=fold_plans())
@example(case=([(x, 0) for x in range(9)], 2))
@example(case=([(1, 1)] * 4, 2))  # one tuple, four times over
def test_each_fold_trains_on_all_the_other_rows_in_order(case):
    """Rows are left out by their place and not their value, so a repeat of a held-out row stays in."""
    rows, k = case
    start = 0
    for train, held_out in folds(rows, k):
        assert train == rows[:start] + rows[start + len(held_out) :]
        start += len(held_out)


@pytest.mark.tie_rule
@given(case=fold_plans())
@example(case=([(x, 0) for x in range(7)], 3))
def test_there_are_k_folds_and_the_first_take_the_leftover_rows(case):
    """A declared choice: one each, as if the rows were dealt out like cards."""
    rows, k = case
    assert [len(held_out) for _, held_out in folds(rows, k)] == [len(rows[i::k]) for i in range(k)]


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """There is nothing to hold out."""
    with pytest.raises(ValueError):
        folds([], 2)


@pytest.mark.refusal
@given(rows=signed_tasks(max_rows=10))
def test_k_below_2_or_above_the_number_of_rows_is_refused(rows):
    """A fold would have nothing to train on, or nothing to hold out."""
    for k in (1, 0, -1, -2, len(rows) + 1, len(rows) + 9):
        with pytest.raises(ValueError):
            folds(rows, k)


@pytest.mark.purity
@given(case=fold_plans(max_rows=10))
def test_folding_leaves_the_rows_unchanged(case):
    """The list belongs to the caller. Cut up a copy of it."""
    rows = list(case.rows)
    folds(rows, case.k)
    assert rows == case.rows


@pytest.mark.purity
@given(case=fold_plans(max_rows=6))
def test_one_call_never_affects_another(case):
    """Start afresh at each call, and return lists that are yours to give away."""
    rows = list(case.rows)
    first = folds(rows, case.k)
    as_returned = deepcopy(first)
    rows.reverse()
    assert deepcopy(folds(rows, case.k)) == folds(case.rows[::-1], case.k)
    assert first == as_returned
    assert len(folds(case.rows, 2)) == 2
    assert folds(case.rows, case.k) == as_returned


@pytest.mark.exactness
@given(case=fold_plans(max_rows=6, fine=True))
def test_the_rows_stay_exact(case):
    """They are passed on as they came."""
    assert all(isinstance(y, Rational) for train, held_out in folds(*case) for _, y in train + held_out)
