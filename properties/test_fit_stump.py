"""fit_stump(train) predicts 1 when x >= cut, for the cut with the fewest mistakes. Tie: the smallest."""

from numbers import Rational

import pytest
from hypothesis import given, settings

from mlcheck import fit_stump
from mlcheck.strategies import classification_tasks


def answers(model):
    return [model(x) for x in range(21)]


def rule(cut):
    """The answers of a stump with this cut."""
    return [0] * cut + [1] * (21 - cut)


def best_cuts(train):
    """Cut 0 always says 1 and cut 21 always says 0, so there are no others to try."""
    mistakes = [len([x for x, y in train if (x >= cut) != y]) for cut in range(22)]
    fewest = min(mistakes)
    return [cut for cut in range(22) if mistakes[cut] == fewest]


@pytest.mark.mathematics
@pytest.mark.claim("L22", "L23")
@given(train=classification_tasks())
def test_no_cut_makes_fewer_mistakes(train):
    """The model says 0 below its cut and 1 from the cut on. Try each cut from 0 to 21 on every row."""
    assert answers(fit_stump(train)) in [rule(cut) for cut in best_cuts(train)]


@pytest.mark.tie_rule
@pytest.mark.claim("L22")
@settings(max_examples=1000)
@given(train=classification_tasks())
def test_ties_choose_the_smallest_cut(train):
    """Of the cuts with the fewest mistakes, keep the first, even if no row is there."""
    assert answers(fit_stump(train)) == rule(min(best_cuts(train)))


@pytest.mark.exactness
@given(train=classification_tasks(max_rows=6))
def test_the_predictions_are_exact(train):
    """A label is exact: 1, not 1.0."""
    assert all(isinstance(answer, Rational) for answer in answers(fit_stump(train)))
