"""cross_validate(fit, loss, rows, k) is the plain mean of the k held-out losses over folds(rows, k).

The laws hand it simple stand-ins. fit_by_heart repeats the y that it saw at x, or else says 0. Always(5)
is a fit whose model always says 5, and mean_miss is a loss: the mean size of the misses.
FitRefusing(5) refuses rows with a y of 5, and LossRefusing(5) refuses a miss of 5.
"""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import given

from mlcheck import cross_validate, folds
from mlcheck.stand_ins import Always, FitRefusing, LossRefusing, fit_by_heart, mean_miss
from mlcheck.strategies import fold_plans, signed_tasks, validations


def mean_held_out_loss(fit, loss, rows, k):
    return Fraction(sum(loss(fit(train), held_out) for train, held_out in folds(rows, k)), k)


@pytest.mark.mathematics
@given(case=validations())
def test_it_is_the_plain_mean_of_the_held_out_losses(case):
    """Each fold gets a new fit on all the other rows, is scored on its own, and counts the same."""
    fit, loss, rows, k = case
    assert cross_validate(fit, loss, rows, k) == mean_held_out_loss(fit, loss, rows, k)


@pytest.mark.mathematics
@pytest.mark.corollary
@given(case=fold_plans())
def test_no_fit_sees_its_held_out_rows(case):
    """This fit can only repeat rows it was given, and each x here is new, so it must miss every time."""
    rows = [(x, 1) for x in range(len(case.rows))]
    assert cross_validate(fit_by_heart, mean_miss, rows, case.k) == 1


@pytest.mark.refusal
@given(rows=signed_tasks())
def test_k_below_2_or_above_the_number_of_rows_is_refused(rows):
    """A fold would have nothing to train on, or nothing to hold out."""
    for k in (1, 0, -1, -2, len(rows) + 1, len(rows) + 9):
        with pytest.raises(ValueError):
            cross_validate(fit_by_heart, mean_miss, rows, k)


@pytest.mark.refusal
@pytest.mark.corollary
@given(case=fold_plans())
def test_a_refusal_by_the_fit_or_the_loss_passes_up(case):
    """Quietly skipping a fold would flatter the score."""
    rows = [(x, x) for x in range(len(case.rows))]
    for y in (0, len(rows) - 1):
        with pytest.raises(ValueError):
            cross_validate(FitRefusing(y), mean_miss, rows, case.k)
        with pytest.raises(ValueError):
            cross_validate(Always(0), LossRefusing(y), rows, case.k)


@pytest.mark.exactness
@given(case=validations(max_rows=8, fine=True))
def test_the_mean_loss_is_exact(case):
    """A loss may be an int, and one int / another makes a float. Fraction(total, k) does not."""
    fit, loss, rows, k = case
    mean_loss = cross_validate(fit, loss, rows, k)
    assert isinstance(mean_loss, Rational)
    assert mean_loss == mean_held_out_loss(fit, loss, rows, k)
