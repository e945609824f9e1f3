"""fit_mean(train) predicts the mean y."""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import given

from mlcheck import fit_mean
from mlcheck.strategies import regression_tasks


@pytest.mark.mathematics
@given(train=regression_tasks())
def test_the_mean_is_predicted_everywhere(train):
    """The total of y, shared equally among the rows. Repeats and zeros count, and x plays no part."""
    model, mean = fit_mean(train), Fraction(sum(y for _, y in train), len(train))
    for x in (0, Fraction(7, 3), 20, train[-1][0]):
        assert model(x) == mean


@pytest.mark.exactness
@given(train=regression_tasks(max_rows=12, fine=True))
def test_the_mean_is_exact(train):
    """Dividing one int by another with / makes a float. Fraction(total, count) does not."""
    prediction = fit_mean(train)(0)
    assert isinstance(prediction, Rational)
    assert prediction * len(train) == sum(y for _, y in train)
