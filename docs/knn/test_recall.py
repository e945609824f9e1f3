import pytest
from hypothesis import assume, given
from knn import recall

from mlcheck import confusion
from mlcheck.strategies import predicted_flags


@given(case=predicted_flags())
def test_of_the_real_1s_it_is_the_share_that_are_found(case):
    """A missed 1 lowers it. A false alarm does not."""
    tp, _, _, fn = confusion(case.model, case.rows)
    assume(tp + fn > 0)
    assert recall(case.model, case.rows) == pytest.approx(tp / (tp + fn))


@pytest.mark.refusal
def test_a_share_of_nothing_is_refused():
    with pytest.raises(ValueError):
        recall(lambda x: 0, [(0, 0)])
