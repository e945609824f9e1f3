"""information_gain(rows, column) is the drop in entropy from knowing x[column], in bits."""

import pytest
from hypothesis import example, given, settings

from mlcheck import entropy, information_gain
from mlcheck.strategies import gain_queries


def near(bits):
    """Logarithms are not exact, so allow for rounding."""
    return pytest.approx(bits, rel=0, abs=1e-9)


def drop_in_entropy(rows, column):
    branches = [[y for x, y in rows if x[column] == value] for value in {x[column] for x, _ in rows}]
    return entropy([y for _, y in rows]) - sum(len(part) / len(rows) * entropy(part) for part in branches)


@pytest.mark.mathematics
@pytest.mark.claim("N28")
@given(case=gain_queries())
def test_gain_runs_from_zero_up_to_the_entropy(case):
    """A question cannot add doubt on average, or remove more than there was."""
    rows, column = case
    assert -1e-9 <= information_gain(rows, column) <= entropy([y for _, y in rows]) + 1e-9


@pytest.mark.mathematics
@pytest.mark.claim("N28")
@settings(max_examples=300)
@given(case=gain_queries())
@example(case=([((0,), 0)] * 24 + [((0,), 1)] * 25 + [((1,), 0)] * 25 + [((1,), 1)] * 26, 0))
@example(case=([((y // 2,), y) for y in range(100)], 0))  # 50 branches, and over 5 bits
def test_gain_is_the_entropy_less_the_weighted_entropy_of_the_branches(case):
    """Each distinct value is one branch, numbers too, and counts by its share of the rows."""
    assert information_gain(*case) == near(drop_in_entropy(*case))


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """With no rows there are no shares."""
    with pytest.raises(ValueError):
        information_gain([], 0)


@pytest.mark.purity
@given(case=gain_queries(max_rows=10))
def test_measuring_leaves_the_rows_unchanged(case):
    """The list belongs to the caller. Sort or edit a copy of it."""
    rows = list(case.rows)
    information_gain(rows, case.column)
    assert rows == case.rows


@pytest.mark.purity
@given(case=gain_queries(max_rows=6), other=gain_queries(max_rows=6))
def test_one_call_never_affects_another(case, other):
    """Start afresh at each call: branches and remembered answers must not carry over."""
    same_list = []
    for rows, column in [case, (case.rows, 0), (other.rows, 0), other]:
        same_list[:] = rows
        assert information_gain(same_list, column) == near(drop_in_entropy(rows, column))
