"""run_experiment(candidates, loss, train, validation, test) returns (name, test loss).

It fits each candidate on train and selects the lowest loss on validation. Tie: the earlier candidate.
The laws hand it simple stand-ins. Always(5) is a fit whose model always says 5, and mean_miss is a loss:
the mean size of the misses. FitRefusing(5) refuses rows with a y of 5, and LossRefusing(5) a miss of 5.
"""

from numbers import Rational

import pytest
from hypothesis import given, settings

from mlcheck import run_experiment
from mlcheck.stand_ins import Always, FitRefusing, LossRefusing, mean_miss
from mlcheck.strategies import experiments, splits, tied_experiments


def best_names(candidates, loss, train, validation):
    """The candidates with the lowest validation loss, in declared order."""
    losses = {name: loss(fit(train), validation) for name, fit in candidates.items()}
    lowest = min(losses.values())
    return [name for name in losses if losses[name] == lowest]


@pytest.mark.mathematics
@pytest.mark.claim("L34")
@settings(max_examples=700)
@given(case=experiments())
def test_the_lowest_validation_loss_wins(case):
    """Fit on the training rows and compare on the validation rows. A loss can be any number."""
    candidates, loss, train, validation, test = case
    name, _ = run_experiment(candidates, loss, train, validation, test)
    assert name in best_names(candidates, loss, train, validation)


@pytest.mark.mathematics
@pytest.mark.claim("L34")
@settings(max_examples=500)
@given(case=experiments())
def test_the_test_loss_is_that_of_the_model_fitted_on_training_rows_alone(case):
    """Report the very model that won, on all the test rows. Fitting on more rows makes another model."""
    candidates, loss, train, validation, test = case
    name, test_loss = run_experiment(candidates, loss, train, validation, test)
    winner = candidates[name](train)
    assert test_loss == loss(winner, test)


@pytest.mark.mathematics
@pytest.mark.claim("L34")
@settings(max_examples=300)
@given(case=experiments(max_rows=4))
def test_selection_is_independent_of_test_data(case):
    """Test rows only report. If they so much as break a tie, they are no longer unseen."""
    candidates, loss, train, validation, test = case
    name, _ = run_experiment(candidates, loss, train, validation, test)
    other_name, _ = run_experiment(candidates, loss, train, validation, [(x, 100 - y) for x, y in test])
    assert other_name == name


@pytest.mark.tie_rule
@pytest.mark.claim("L34")
@given(case=tied_experiments())
def test_ties_choose_the_earlier_candidate(case):
    """The order of the dict decides, and not the names or any other score."""
    candidates, loss, train, validation, test = case
    name, _ = run_experiment(candidates, loss, train, validation, test)
    assert name == best_names(candidates, loss, train, validation)[0]


@pytest.mark.refusal
@given(rows=splits(max_rows=3))
def test_no_candidates_are_refused(rows):
    """With nothing to choose from there is no winner."""
    with pytest.raises(ValueError):
        run_experiment({}, mean_miss, rows.train, rows.validation, rows.test)


@pytest.mark.refusal
@pytest.mark.corollary
@given(case=experiments(max_rows=3))
def test_a_refusal_by_a_fit_passes_up(case):
    """Quietly dropping a candidate would change the experiment, even after a perfect score."""
    candidates, loss, train, validation, test = case
    _, first_y = train[0]
    refusing = {"refusing": FitRefusing(y=first_y)}
    for all_candidates in (refusing | candidates, candidates | refusing):  # it goes first, then last
        with pytest.raises(ValueError):
            run_experiment(all_candidates, loss, train, validation, test)


@pytest.mark.refusal
def test_a_refusal_by_the_loss_passes_up():
    """On validation rows or on test rows: a score that could not be made is not a bad score."""
    candidates = {"a": Always(1), "b": Always(0), "c": Always(2)}
    for miss in (1, 2, 5):
        with pytest.raises(ValueError):
            run_experiment(candidates, LossRefusing(miss), [(0, 0)], [(0, 0)], [(0, 5)])


@pytest.mark.exactness
@given(case=experiments(max_rows=4, fine=True))
def test_losses_are_compared_and_reported_exactly(case):
    """The smallest difference is still not a tie, so do not round or turn a loss into a float."""
    candidates, loss, train, validation, test = case
    name, test_loss = run_experiment(candidates, loss, train, validation, test)
    assert isinstance(test_loss, Rational)
    assert name in best_names(candidates, loss, train, validation)
    assert test_loss == loss(candidates[name](train), test)
