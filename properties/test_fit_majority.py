"""fit_majority(train) predicts the most common label. Tie: the smallest label."""

from numbers import Rational

import pytest
from hypothesis import given

from mlcheck import fit_majority
from mlcheck.strategies import classification_tasks, tied_labels


def predictions(model, train):
    """The different things that the model says: at the bounds, in between, and at two of its rows."""
    return {model(x) for x in (0, 7, 20, train[0][0], train[-1][0])}


@pytest.mark.mathematics
@pytest.mark.claim("L21")
@given(train=classification_tasks())
def test_the_most_common_label_is_predicted_everywhere(train):
    """Every row has one vote, repeats included, and x plays no part."""
    labels = [y for _, y in train]
    most_common = [{label} for label in (0, 1) if 2 * labels.count(label) >= len(labels)]
    assert predictions(fit_majority(train), train) in most_common


@pytest.mark.tie_rule
@pytest.mark.claim("L21")
@given(train=tied_labels())
def test_ties_choose_the_smallest_label(train):
    """When there are as many 0s as 1s, predict 0, so that the order of the rows cannot matter."""
    assert predictions(fit_majority(train), train) == {0}


@pytest.mark.exactness
@given(train=classification_tasks(max_rows=6))
def test_the_label_is_exact(train):
    """A label is exact: 1, not 1.0."""
    assert isinstance(fit_majority(train)(0), Rational)
