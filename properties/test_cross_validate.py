"""cross_validate(fit, loss, rows, k) is the plain mean of the k held-out losses over folds(rows, k)."""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import example, given

from mlcheck import cross_validate, folds
from mlcheck.stand_ins import Always, FitRefusing, LossRefusing, fit_by_heart, fit_weighted_mean, mean_miss
from mlcheck.strategies import fold_plans, signed_tasks, validations


def held_out_losses(fit, loss, rows, k):
    return [loss(fit(train), held_out) for train, held_out in folds(rows, k)]


@pytest.mark.mathematics
@given(case=fold_plans())
def test_no_fit_sees_its_held_out_rows(case):
    """This fit can only repeat rows it was given, and each x here is new, so it must miss every time."""
    rows = [(x, 1) for x in range(len(case.rows))]
    assert cross_validate(fit_by_heart, mean_miss, rows, case.k) == 1


@pytest.mark.mathematics
@given(case=validations())
@example(case=(fit_weighted_mean, mean_miss, [(0, y % 7) for y in range(100)], 100))  # 100 folds
def test_it_is_the_plain_mean_of_the_held_out_losses(case):
    """Each fold counts the same, even a longer one. Each gets a new fit on all the other rows, in order."""
    losses = held_out_losses(*case)
    assert cross_validate(*case) == Fraction(sum(losses), len(losses))


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """No rows are no evidence, and a score would hide that."""
    with pytest.raises(ValueError):
        cross_validate(fit_by_heart, mean_miss, [], 2)


@pytest.mark.refusal
@given(rows=signed_tasks(max_rows=10))
def test_k_below_2_or_above_the_number_of_rows_is_refused(rows):
    """A fold would have nothing to train on, or nothing to hold out."""
    for k in (1, 0, -1, -2, len(rows) + 1, len(rows) + 9):
        with pytest.raises(ValueError):
            cross_validate(fit_by_heart, mean_miss, rows, k)


@pytest.mark.refusal
@given(case=fold_plans(max_rows=8))
def test_a_refusal_by_the_fit_or_the_loss_passes_up(case):
    """Quietly skipping a fold would flatter the score."""
    rows = [(x, x) for x in range(len(case.rows))]
    for y in (0, len(rows) - 1):
        with pytest.raises(ValueError):
            cross_validate(FitRefusing(y), mean_miss, rows, case.k)
        with pytest.raises(ValueError):
            cross_validate(Always(0), LossRefusing(y), rows, case.k)


@pytest.mark.purity
@given(case=validations(max_rows=10))
def test_validating_leaves_the_rows_unchanged(case):
    """The list belongs to the caller. Cut up a copy of it."""
    rows = list(case.rows)
    cross_validate(case.fit, case.loss, rows, case.k)
    assert rows == case.rows


@pytest.mark.purity
@given(case=validations(max_rows=5), other=validations(max_rows=5))
def test_one_call_never_affects_another(case, other):
    """Start afresh at each call: models and losses must not carry over."""
    same_list = []
    for change in [{}, {"fit": Always(7)}, {"loss": other.loss}, {"k": 2}, {"rows": other.rows, "k": 2}]:
        case = case._replace(**change)
        same_list[:] = case.rows
        assert cross_validate(case.fit, case.loss, same_list, case.k) * case.k == sum(held_out_losses(*case))


@pytest.mark.exactness
@given(case=validations(max_rows=8, fine=True))
def test_the_mean_loss_is_exact(case):
    """A loss may be an int, and one int / another makes a float. Fraction(total, k) does not."""
    mean_loss = cross_validate(*case)
    assert isinstance(mean_loss, Rational)
    assert mean_loss * case.k == sum(held_out_losses(*case))
