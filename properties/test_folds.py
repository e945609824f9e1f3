"""folds(rows, k) is a list of k pairs (train, held_out). The held-out parts are consecutive blocks."""

from numbers import Rational

import pytest
from hypothesis import given, settings

from mlcheck import folds
from mlcheck.strategies import fold_plans, signed_tasks


@pytest.mark.mathematics
@given(case=fold_plans())
def test_every_row_is_held_out_exactly_once_and_in_order(case):
    """Return a list of k folds. Laid end to end, their held-out parts are the rows, leftovers included."""
    rows, k = case
    pairs = folds(rows, k)
    assert [row for _, held_out in pairs for row in held_out] == rows
    assert len(pairs) == k


@pytest.mark.mathematics
@given(case=fold_plans())
def test_each_fold_trains_on_all_the_other_rows_in_order(case):
    """Rows are left out by their place and not their value, so a repeat of a held-out row stays in."""
    rows, k = case
    start = 0
    for train, held_out in folds(rows, k):
        assert train == rows[:start] + rows[start + len(held_out) :]
        start += len(held_out)


@pytest.mark.tie_rule
@settings(max_examples=1000)
@given(case=fold_plans())
def test_the_first_folds_take_the_leftover_rows(case):
    """One each, so the sizes are those you would get by dealing the rows out like cards."""
    rows, k = case
    assert [len(held_out) for _, held_out in folds(rows, k)] == [len(rows[i::k]) for i in range(k)]


@pytest.mark.refusal
@given(rows=signed_tasks())
def test_k_below_2_or_above_the_number_of_rows_is_refused(rows):
    """A fold would have nothing to train on, or nothing to hold out."""
    for k in (1, 0, -1, -2, len(rows) + 1, len(rows) + 9):
        with pytest.raises(ValueError):
            folds(rows, k)


@pytest.mark.exactness
@given(case=fold_plans(max_rows=6, fine=True))
def test_the_rows_stay_exact(case):
    """They are passed on as they came."""
    rows, k = case
    assert all(isinstance(y, Rational) for train, held_out in folds(rows, k) for _, y in train + held_out)
