"""mean_squared_error(model, rows) is the mean of the squared misses.

In a counterexample, Lookup({3: 7}) is a model that says 7 at x = 3, and 0 everywhere else.
"""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import given

from mlcheck import mean_squared_error
from mlcheck.strategies import predicted_numbers


def mean_squared_miss(model, rows):
    return Fraction(sum((y - model(x)) ** 2 for x, y in rows), len(rows))


@pytest.mark.mathematics
@given(case=predicted_numbers())
def test_it_averages_the_squared_misses(case):
    """Square each miss first, then share the total among all the rows. No root is taken."""
    model, rows = case
    assert mean_squared_error(model, rows) == mean_squared_miss(model, rows)


@pytest.mark.exactness
@given(case=predicted_numbers(max_rows=12, fine=True))
def test_the_loss_is_exact(case):
    """Keep to ints and Fractions, with no rounding. One int / another makes a float."""
    model, rows = case
    loss = mean_squared_error(model, rows)
    assert isinstance(loss, Rational)
    assert loss == mean_squared_miss(model, rows)
