"""fit_line(train) is the least-squares line. A residual is the target minus the prediction."""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import given, settings

from mlcheck import fit_line
from mlcheck.strategies import one_x_tasks, scatter_plots


def best_line(train):
    """(intercept, slope), from solving the first two laws below as simultaneous equations."""
    n, sum_x, sum_y = len(train), sum(x for x, _ in train), sum(y for _, y in train)
    sum_xx, sum_xy = sum(x * x for x, _ in train), sum(x * y for x, y in train)
    bottom = n * sum_xx - sum_x * sum_x
    intercept = Fraction(sum_y * sum_xx - sum_x * sum_xy, bottom)
    slope = Fraction(n * sum_xy - sum_x * sum_y, bottom)
    return intercept, slope


@pytest.mark.mathematics
@pytest.mark.claim("L27")
@settings(max_examples=200)
@given(train=scatter_plots(max_rows=8))
def test_residuals_sum_to_zero(train):
    """Otherwise the line is too high or too low. It must pass through the point (mean x, mean y)."""
    line = fit_line(train)
    assert sum(y - line(x) for x, y in train) == 0


@pytest.mark.mathematics
@pytest.mark.claim("L27")
@settings(max_examples=200)
@given(train=scatter_plots(max_rows=8))
def test_residuals_weighted_by_x_sum_to_zero(train):
    """Otherwise the slope is wrong, and tilting the line would fit better."""
    line = fit_line(train)
    assert sum(x * (y - line(x)) for x, y in train) == 0


@pytest.mark.mathematics
@settings(max_examples=1500)
@given(train=scatter_plots())
def test_predictions_lie_on_the_least_squares_line(train):
    """It is straight, it carries on past the rows, and it is not clipped, even below 0 or above 100."""
    line, (intercept, slope) = fit_line(train), best_line(train)
    for x in (0, Fraction(7, 3), 20, train[-1][0]):
        assert line(x) == intercept + slope * x


@pytest.mark.mathematics
@pytest.mark.claim("L27", "N5")
@settings(max_examples=200)
@given(train=scatter_plots(max_rows=5))
def test_no_other_line_does_better(train):
    """Least squares means that lifting or tilting the line, either way, adds to the squared residuals."""
    line, nudge = fit_line(train), Fraction(1, 1000)
    residuals = [(x, y - line(x)) for x, y in train]
    least = sum(residual**2 for _, residual in residuals)
    for lift, tilt in [(nudge, 0), (0, nudge), (-nudge, -nudge)]:
        assert sum((residual - lift - tilt * x) ** 2 for x, residual in residuals) > least


@pytest.mark.refusal
@pytest.mark.claim("L30", "P5")
@given(train=one_x_tasks())
def test_one_distinct_x_is_refused(train):
    """Every slope fits such rows equally well. Raise ValueError when fitting, not when predicting."""
    with pytest.raises(ValueError):
        fit_line(train)


@pytest.mark.exactness
@pytest.mark.claim("P4")
@given(train=scatter_plots(max_rows=6, fine=True))
def test_the_line_is_exact(train):
    """Keep to ints and Fractions, with no rounding and no tolerance. One int / another makes a float."""
    line, (intercept, slope) = fit_line(train), best_line(train)
    for x in (0, 1):
        assert isinstance(line(x), Rational)
        assert line(x) == intercept + slope * x
