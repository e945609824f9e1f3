"""fit_majority(train) predicts the most common label. Tie: the smallest label."""

from numbers import Rational

import pytest
from hypothesis import example, given

from mlcheck import fit_majority
from mlcheck.strategies import classification_tasks, tied_labels


def answers(model):
    return [model(x) for x in range(21)]


@pytest.mark.mathematics
@pytest.mark.claim("L21")
@given(train=classification_tasks())
@example(train=[(0, 0)] * 49 + [(0, 1)] * 50)
@example(train=[(0, 1)] * 49 + [(0, 0)] * 50)
@example(train=[(0, 0)] * 9 + [(0, 1)] * 10)  # as text, "9" comes after "10"
def test_the_most_common_label_is_predicted_everywhere(train):
    """Every row has one vote, repeats included, and x plays no part."""
    labels = [y for _, y in train]
    most_common = [label for label in (0, 1) if 2 * labels.count(label) >= len(labels)]
    assert answers(fit_majority(train)) in [[label] * 21 for label in most_common]


@pytest.mark.tie_rule
@pytest.mark.claim("L21")
@given(train=tied_labels())
def test_ties_choose_the_smallest_label(train):
    """A declared choice, so that the order of the rows cannot matter."""
    assert answers(fit_majority(train)) == [0] * 21


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """With no rows there is nothing to learn from, so any model would be made up."""
    with pytest.raises(ValueError):
        fit_majority([])


@pytest.mark.purity
@given(train=classification_tasks(max_rows=10))
def test_fitting_leaves_the_rows_unchanged(train):
    """The list belongs to the caller. Sort or edit a copy of it."""
    rows = list(train)
    answers(fit_majority(rows))
    assert rows == train


@pytest.mark.purity
@given(train=classification_tasks(max_rows=6), other=classification_tasks(max_rows=6))
def test_one_fit_never_affects_another(train, other):
    """What was learnt belongs in the model, not in a global, a class or a default argument."""
    model = fit_majority(train)
    before = answers(model)
    answers(fit_majority(other))
    assert answers(model) == before
    assert answers(fit_majority(train)) == before


@pytest.mark.purity
@given(train=classification_tasks(max_rows=6), other=classification_tasks(max_rows=6))
def test_editing_the_list_changes_only_later_fits(train, other):
    """A model that keeps the caller's list, and not what it learnt, changes when that list does."""
    rows = list(train)
    model = fit_majority(rows)
    rows[:] = other
    answers_of_the_earlier_model = answers(model)
    answers_of_a_later_model = answers(fit_majority(rows))
    assert answers_of_the_earlier_model == answers(fit_majority(train))
    assert answers_of_a_later_model == answers(fit_majority(other))


@pytest.mark.exactness
@given(train=classification_tasks(max_rows=6))
def test_the_label_is_exact(train):
    """A label is an int: 1, not 1.0."""
    assert isinstance(fit_majority(train)(0), Rational)
