"""run_experiment(candidates, loss, train, validation, test) returns (name, test loss).

It fits each candidate on train and selects the lowest loss on validation. Tie: the earlier candidate.
"""

from numbers import Rational

import pytest
from hypothesis import given

from mlcheck import run_experiment
from mlcheck.stand_ins import Always, FitRefusing, LossRefusing, mean_miss
from mlcheck.strategies import experiments, regression_tasks, splits, tied_experiments


def best_names(case):
    """The candidates with the lowest validation loss, in declared order."""
    losses = {name: case.loss(fit(case.train), case.validation) for name, fit in case.candidates.items()}
    return [name for name in losses if losses[name] == min(losses.values())]


@pytest.mark.mathematics
@pytest.mark.claim("L34")
@given(case=experiments())
def test_the_lowest_validation_loss_wins(case):
    """Fit on the training rows and compare on the validation rows. A loss can be any number."""
    name, _ = run_experiment(*case)
    assert name in best_names(case)


@pytest.mark.mathematics
@pytest.mark.claim("L34")
@given(case=experiments())
def test_the_test_loss_is_that_of_the_model_fitted_on_training_rows_alone(case):
    """Report the very model that won, on all the test rows. Fitting on more rows makes another model."""
    name, test_loss = run_experiment(*case)
    assert test_loss == case.loss(case.candidates[name](case.train), case.test)


@pytest.mark.mathematics
@pytest.mark.claim("L34")
@given(case=experiments(max_rows=5) | tied_experiments(), other_test=regression_tasks(max_rows=5))
def test_selection_is_independent_of_test_data(case, other_test):
    """Test rows only report. If they so much as break a tie, they are no longer unseen."""
    name, _ = run_experiment(*case)
    other_name, _ = run_experiment(case.candidates, case.loss, case.train, case.validation, other_test)
    assert other_name == name


@pytest.mark.tie_rule
@pytest.mark.claim("L34")
@given(case=tied_experiments())
def test_ties_choose_the_earlier_candidate(case):
    """A declared choice: the order of the dict decides, and not the names or any other score."""
    name, _ = run_experiment(*case)
    assert name == best_names(case)[0]


@pytest.mark.tie_rule
def test_the_earlier_candidate_wins_among_many():
    """The third comes before the eleventh, although as text "10" comes before "2"."""
    candidates = {f"fit {place}": Always(int(place not in (2, 10))) for place in range(12)}
    assert run_experiment(candidates, mean_miss, [(0, 0)], [(0, 0)], [(0, 0)]) == ("fit 2", 0)


@pytest.mark.refusal
@given(rows=splits(max_rows=3))
def test_no_candidates_are_refused(rows):
    """With nothing to choose from there is no winner."""
    with pytest.raises(ValueError):
        run_experiment({}, mean_miss, *rows)


@pytest.mark.refusal
@given(case=experiments(max_rows=3))
def test_each_set_of_rows_is_refused_when_empty(case):
    """Each of the three has a job that the others cannot do, even with a single candidate."""
    for name in ("train", "validation", "test"):
        with pytest.raises(ValueError):
            run_experiment(*case._replace(**{name: []}))


@pytest.mark.refusal
@given(case=experiments(max_rows=3))
def test_a_refusal_by_a_fit_passes_up(case):
    """Quietly dropping a candidate would change the experiment, even after a perfect score."""
    refusing = {"refusing": FitRefusing(case.train[0][1])}
    for candidates in (refusing | case.candidates, case.candidates | refusing):
        with pytest.raises(ValueError):
            run_experiment(candidates, case.loss, case.train, case.validation, case.test)


@pytest.mark.refusal
def test_a_refusal_by_the_loss_passes_up():
    """On validation rows or on test rows: a score that could not be made is not a bad score."""
    candidates = {"a": Always(1), "b": Always(0), "c": Always(2)}
    for miss in (1, 2, 5):
        with pytest.raises(ValueError):
            run_experiment(candidates, LossRefusing(miss), [(0, 0)], [(0, 0)], [(0, 5)])


@pytest.mark.purity
@given(case=experiments(max_rows=6))
def test_the_experiment_leaves_its_arguments_unchanged(case):
    """The dict and the three lists belong to the caller."""
    candidates, rows = dict(case.candidates), [list(case.train), list(case.validation), list(case.test)]
    run_experiment(candidates, case.loss, *rows)
    assert list(candidates.items()) == list(case.candidates.items())
    assert rows == [case.train, case.validation, case.test]


@pytest.mark.purity
@given(case=experiments(max_rows=2), other=experiments(max_rows=2))
def test_one_experiment_never_affects_another(case, other):
    """Start afresh at each call: models and scores must not carry over, even under the same names."""
    run_experiment(*case)
    for argument in case._fields:
        case = case._replace(**{argument: getattr(other, argument)})
        name, test_loss = run_experiment(*case)
        assert name in best_names(case)
        assert test_loss == case.loss(case.candidates[name](case.train), case.test)


@pytest.mark.exactness
@given(case=experiments(max_rows=4, fine=True))
def test_losses_are_compared_and_reported_exactly(case):
    """The smallest difference is still not a tie, so do not round or turn a loss into a float."""
    name, test_loss = run_experiment(*case)
    assert isinstance(test_loss, Rational)
    assert name == best_names(case)[0]
    assert test_loss == case.loss(case.candidates[name](case.train), case.test)
