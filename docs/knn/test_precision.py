import pytest
from hypothesis import assume, given
from knn import precision

from mlcheck import confusion
from mlcheck.strategies import predicted_flags


@given(case=predicted_flags())
def test_of_the_1s_predicted_it_is_the_share_that_are_right(case):
    """A false alarm lowers it. A missed 1 does not."""
    tp, _, fp, _ = confusion(case.model, case.rows)
    assume(tp + fp > 0)
    assert precision(case.model, case.rows) == pytest.approx(tp / (tp + fp))


@pytest.mark.refusal
def test_a_share_of_nothing_is_refused():
    with pytest.raises(ValueError):
        precision(lambda x: 0, [(0, 0)])
