"""check_task(rows, task) returns for rows inside the lesson's bounds, and refuses all others.

A task "with a gap" is two lists of good rows, `before` and `after`. A law puts one more row between them.
"""

from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings

from mlcheck import check_task
from mlcheck.strategies import degenerate_tasks, regression_tasks, tasks, tasks_with_a_gap

TINY = Fraction(1, 10**20)
OUT_OF_BOUNDS = {
    "classification": [(21, 0), (-1, 0), (0, 2), (0, -1), (21, 1), (-1, 1), (100, 1), (1, 20), (1, 100)],
    "regression": [
        (21, 0),
        (-1, 0),
        (0, 101),
        (0, -1),
        (20 + TINY, 1),
        (-TINY, 1),
        (1, 100 + TINY),
        (1, -TINY),
    ],
}
NOT_EXACT = [True, False, 1.0, 0.0, 0.5, float("nan"), "1", None, Decimal(1), 1j, [1]]
WRONG_TYPE = {"classification": [*NOT_EXACT, Fraction(1, 2), Fraction(1)], "regression": NOT_EXACT}
NOT_PAIRS = [(0, 0, 0), (0,), (), [0, 0, 0], 0, None, "01", {0, 1}, {0: 0, 1: 1}]


def accepts(rows, task):
    try:
        check_task(rows, task)
    except ValueError:
        return False
    return True


@pytest.mark.mathematics
@settings(max_examples=1000)
@given(case=tasks())
def test_tasks_inside_the_bounds_are_accepted(case):
    """Repeated rows, a single row and a single label are all allowed. Flags are numbers too."""
    rows, task = case
    assert accepts(rows, task)
    assert accepts(rows, "regression")


@pytest.mark.mathematics
def test_something_is_refused():
    """A check that lets everything through checks nothing. To refuse is to raise ValueError."""
    flawed = [[(21, 0)], [(0, 2)], [(-1, 0)], [(0, 0)] * 101, [(0.5, 0)], [(0, 0, 0)], []]
    assert any(not accepts(rows, "classification") for rows in flawed)  # later laws ask for each


@pytest.mark.mathematics
@pytest.mark.claim("P2")
@settings(max_examples=50)
@given(case=tasks_with_a_gap())
def test_each_bound_is_accepted_at_its_edge(case):
    """The bounds are inclusive: 1 and 100 rows, x of 0 and 20, y of 0 and its highest."""
    before, after, task = case
    highest = {"classification": 1, "regression": 100}[task]
    for row in [(0, 0), (20, 0), (0, highest), (20, highest)]:
        assert accepts([row], task)
        assert accepts([*before, row, *after], task)
    assert accepts(([*before, (20, highest), *after] * 100)[:100], task)


@pytest.mark.mathematics
@pytest.mark.corollary
@given(case=tasks(max_rows=6))
def test_a_pair_may_be_a_list(case):
    """A declared choice: [x, y] is as good as (x, y)."""
    rows, task = case
    assert accepts([[x, y] for x, y in rows], task)


@pytest.mark.mathematics
@settings(max_examples=200)
@given(rows=regression_tasks(max_rows=6, fine=True))
def test_regression_takes_any_fraction_in_range(rows):
    """However awkward it is, and even if it is whole."""
    assert accepts([(Fraction(x), Fraction(y)) for x, y in rows], "regression")


@pytest.mark.refusal
@pytest.mark.claim("P2")
@given(case=tasks_with_a_gap(max_rows=6))
def test_too_many_rows_are_refused(case):
    """The lab takes 1 to 100 rows, repeats included."""
    before, after, task = case
    for size in (101, 102, 256, 300):
        assert not accepts(([*before, (0, 0), *after] * size)[:size], task)


@pytest.mark.refusal
@given(case=tasks_with_a_gap(max_rows=6))
def test_an_unknown_task_is_refused(case):
    """There are two tasks, each with one spelling."""
    before, after, task = case
    for name in ["clustering", "", None, task.title(), task.upper(), task[:5], task + "s", task + " "]:
        assert not accepts([*before, (0, 0), *after], name)


@pytest.mark.refusal
@pytest.mark.claim("P2")
@settings(max_examples=50)
@given(case=tasks_with_a_gap())
def test_a_value_out_of_bounds_is_refused(case):
    """Every row counts, wherever it is. Each range has two ends, and a little too far is too far."""
    before, after, task = case
    for row in OUT_OF_BOUNDS[task]:
        assert not accepts([*before, row, *after], task)


@pytest.mark.refusal
@pytest.mark.claim("P1", "P4", "P6")
@settings(max_examples=50)
@given(case=tasks_with_a_gap())
def test_a_value_of_the_wrong_type_is_refused(case):
    """Look at the type itself: to Python, True is an int and 1.0 equals 1."""
    before, after, task = case
    for value in WRONG_TYPE[task]:
        assert not accepts([*before, (value, 0), *after], task)
        assert not accepts([*before, (0, value), *after], task)


@pytest.mark.refusal
@pytest.mark.claim("P1")
@settings(max_examples=50)
@given(case=tasks_with_a_gap())
def test_a_row_that_is_not_a_pair_is_refused(case):
    """A pair is a tuple or a list of two things. To refuse is to raise ValueError, and no other error."""
    before, after, task = case
    for row in NOT_PAIRS:
        assert not accepts([*before, row, *after], task)


@pytest.mark.refusal
@settings(max_examples=1000)
@given(case=degenerate_tasks())
def test_degenerate_inputs_are_rejected(case):
    """One flaw of any kind spoils the whole task."""
    rows, task = case
    assert not accepts(rows, task)


@pytest.mark.purity
@given(case=tasks(max_rows=6))
def test_a_list_is_checked_afresh_each_time(case):
    """A list that was good a moment ago may have been edited since."""
    rows, task = case
    accepts(rows, task)
    rows[-1] = (21, 0)
    assert accepts(rows, task) == accepts(list(rows), task)
