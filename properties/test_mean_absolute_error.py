"""mean_absolute_error(model, rows) is the mean size of the misses, in the target's units.

In a counterexample, Lookup({3: 7}) is a model that says 7 at x = 3, and 0 everywhere else.
"""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import given

from mlcheck import mean_absolute_error
from mlcheck.strategies import predicted_amounts


def mean_size_of_miss(model, rows):
    return Fraction(sum(abs(y - model(x)) for x, y in rows), len(rows))


@pytest.mark.mathematics
@pytest.mark.claim("L32")
@given(case=predicted_amounts())
def test_it_averages_the_sizes_of_the_misses(case):
    """Too high and too low do not cancel, and a wild prediction counts in full."""
    model, rows = case
    assert mean_absolute_error(model, rows) == mean_size_of_miss(model, rows)


@pytest.mark.exactness
@given(case=predicted_amounts(max_rows=12, fine=True))
def test_the_loss_is_exact(case):
    """Keep to ints and Fractions, with no rounding. One int / another makes a float."""
    model, rows = case
    loss = mean_absolute_error(model, rows)
    assert isinstance(loss, Rational)
    assert loss == mean_size_of_miss(model, rows)
