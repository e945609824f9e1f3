"""confusion(model, rows) is the tuple (tp, tn, fp, fn), where 1 is the positive class.

In a counterexample, Lookup({3: 1}) is a model that says 1 at x = 3, and 0 everywhere else.
"""

from numbers import Rational

import pytest
from hypothesis import given

from mlcheck import confusion
from mlcheck.strategies import predicted_flags


@pytest.mark.mathematics
@pytest.mark.corollary
@pytest.mark.claim("L33")
@given(case=predicted_flags())
def test_the_four_counts_cover_every_row(case):
    """Each row, repeated or not, falls in exactly one of the four."""
    model, rows = case
    assert sum(confusion(model, rows)) == len(rows)


@pytest.mark.mathematics
@given(case=predicted_flags())
def test_the_counts_are_tp_tn_fp_fn_in_that_order(case):
    """Positive or negative is what the model said. True or false is whether it was right."""
    model, rows = case
    said_1 = [y for x, y in rows if model(x) == 1]
    said_0 = [y for x, y in rows if model(x) == 0]
    assert confusion(model, rows) == (said_1.count(1), said_0.count(0), said_1.count(0), said_0.count(1))


@pytest.mark.exactness
@given(case=predicted_flags(max_rows=6))
def test_the_counts_are_exact(case):
    """A count is an int: 2, not 2.0."""
    model, rows = case
    assert all(isinstance(count, Rational) for count in confusion(model, rows))
