"""fit_stump(train) predicts 1 when x >= cut, for the cut with the fewest mistakes. Tie: the smallest."""

from numbers import Rational

import pytest
from hypothesis import example, given

from mlcheck import fit_stump
from mlcheck.strategies import classification_tasks, tied_labels


def answers(model):
    return [model(x) for x in range(21)]


def rule(cut):
    return [int(x >= cut) for x in range(21)]


def best_cuts(train):
    """Cut 0 always says 1 and cut 21 always says 0, so there are no others to try."""
    mistakes = [sum((x >= cut) != y for x, y in train) for cut in range(22)]
    return [cut for cut in range(22) if mistakes[cut] == min(mistakes)]


@pytest.mark.mathematics
@pytest.mark.claim("L22", "L23")
@given(train=classification_tasks())
@example(train=[(20, 0)])
@example(train=[(20, 1)])
@example(train=[(19, 0), (20, 1)])
@example(train=[(0, 0)] + [(5, 1)] * 99)  # 99 right out of 100 can still be beaten
@example(train=[(0, 1)] * 49 + [(5, 0)] * 51)  # it gets far worse before it gets better
@example(train=[(0, 0)] + [(5, 1)] * 71 + [(5, 0)] * 28)  # in floats, 29 / 100 * 100 is below 29
def test_no_cut_makes_fewer_mistakes(train):
    """The model says 0 below its cut and 1 from the cut on. Try each cut from 0 to 21 on every row."""
    assert answers(fit_stump(train)) in [rule(cut) for cut in best_cuts(train)]


@pytest.mark.tie_rule
@pytest.mark.claim("L22")
@given(train=classification_tasks() | tied_labels())
@example(train=[(2, 0), (7, 0), (7, 1)])  # every cut from 3 up ties
def test_ties_choose_the_smallest_cut(train):
    """A declared choice: of the cuts with the fewest mistakes, keep the first, even if no row is there."""
    assert answers(fit_stump(train)) == rule(min(best_cuts(train)))


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """With no rows there is nothing to learn from, so any model would be made up."""
    with pytest.raises(ValueError):
        fit_stump([])


@pytest.mark.purity
@given(train=classification_tasks(max_rows=10))
def test_fitting_leaves_the_rows_unchanged(train):
    """The list belongs to the caller. Sort or edit a copy of it."""
    rows = list(train)
    answers(fit_stump(rows))
    assert rows == train


@pytest.mark.purity
@given(train=classification_tasks(max_rows=6), other=classification_tasks(max_rows=6))
def test_one_fit_never_affects_another(train, other):
    """What was learnt belongs in the model, not in a global, a class or a default argument."""
    model = fit_stump(train)
    before = answers(model)
    answers(fit_stump(other))
    assert answers(model) == before
    assert answers(fit_stump(train)) == before


@pytest.mark.purity
@given(train=classification_tasks(max_rows=6), other=classification_tasks(max_rows=6))
def test_editing_the_list_changes_only_later_fits(train, other):
    """A model that keeps the caller's list, and not what it learnt, changes when that list does."""
    rows = list(train)
    model = fit_stump(rows)
    rows[:] = other
    answers_of_the_earlier_model = answers(model)
    answers_of_a_later_model = answers(fit_stump(rows))
    assert answers_of_the_earlier_model == answers(fit_stump(train))
    assert answers_of_a_later_model == answers(fit_stump(other))


@pytest.mark.exactness
@given(train=classification_tasks(max_rows=6))
def test_the_predictions_are_exact(train):
    """A label is an int: 1, not 1.0."""
    assert all(isinstance(answer, Rational) for answer in answers(fit_stump(train)))
