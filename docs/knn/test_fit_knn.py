import pytest
from hypothesis import assume, given
from knn import fit_knn

from mlcheck.strategies import classification_tasks


@pytest.mark.parametrize("k", [1, 3])
@given(train=classification_tasks())
def test_the_k_closest_rows_vote(train, k):
    """Each of them has one vote, however far away it is."""
    assume(len(train) > k)
    radius = sorted(abs(x - 2) for x, _ in train)[k]
    votes = [y for x, y in train if abs(x - 2) < radius]
    assume(len(votes) == k)  # so no tie decides who votes
    assert fit_knn(train, k)(2) == max(votes, key=votes.count)


@pytest.mark.tie_rule
def test_ties_choose_the_earlier_row_and_then_0():
    """Sort by distance alone, which keeps the rows' order."""
    assert fit_knn([(3, 1), (1, 0)], k=1)(2) == 1
    assert fit_knn([(1, 1), (3, 0)], k=1)(2) == 1
    assert fit_knn([(1, 1), (3, 0)], k=2)(2) == 0


@pytest.mark.refusal
@pytest.mark.parametrize("k", [0, 3])
def test_k_must_be_from_1_to_the_number_of_rows(k):
    with pytest.raises(ValueError):
        fit_knn([(0, 0), (1, 1)], k)


def test_k_is_3_unless_it_is_given():
    assert fit_knn([(0, 1), (1, 1), (2, 0), (3, 0)])(0) == 1
