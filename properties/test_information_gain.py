"""information_gain(rows, column) is the drop in entropy from knowing x[column], in bits."""

import pytest
from hypothesis import example, given

from mlcheck import entropy, information_gain
from mlcheck.strategies import gain_queries

ROUNDING = 1e-9  # logarithms are not exact


@pytest.mark.mathematics
@pytest.mark.claim("N28")
@given(case=gain_queries())
@example(
    case=([((0,), 0)] * 24 + [((0,), 1)] * 25 + [((1,), 0)] * 25 + [((1,), 1)] * 26, 0)
)  # a gain of 1e-7
def test_gain_is_the_entropy_less_the_weighted_entropy_of_the_branches(case):
    """Each distinct value is one branch, numbers too, and counts by its share of the rows."""
    rows, column = case
    branches = {}
    for x, y in rows:
        branches.setdefault(x[column], []).append(y)
    before = entropy([y for _, y in rows])
    after = sum(len(labels) / len(rows) * entropy(labels) for labels in branches.values())
    assert abs(information_gain(rows, column) - (before - after)) <= ROUNDING


@pytest.mark.mathematics
@pytest.mark.corollary
@pytest.mark.claim("N28")
@given(case=gain_queries())
def test_gain_runs_from_zero_up_to_the_entropy(case):
    """A question cannot add doubt on average, or remove more than there was."""
    rows, column = case
    assert -ROUNDING <= information_gain(rows, column) <= entropy([y for _, y in rows]) + ROUNDING
