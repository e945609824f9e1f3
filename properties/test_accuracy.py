"""accuracy(model, rows) is the share of rows predicted correctly, from 0 to 1.

In a counterexample, Lookup({3: 1}) is a model that says 1 at x = 3, and 0 everywhere else.
"""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import given

from mlcheck import accuracy
from mlcheck.strategies import predicted_flags


@pytest.mark.mathematics
@given(case=predicted_flags())
def test_it_is_the_share_of_rows_predicted_correctly(case):
    """A share of all the rows, whatever their label, repeats included. It is not a percentage."""
    model, rows = case
    right = [x for x, y in rows if model(x) == y]
    assert accuracy(model, rows) == Fraction(len(right), len(rows))


@pytest.mark.exactness
@given(case=predicted_flags())
def test_the_share_is_exact(case):
    """Dividing one int by another with / makes a float. Fraction(count, total) does not."""
    model, rows = case
    assert isinstance(accuracy(model, rows), Rational)
