"""fit_line(train) is the least-squares line. A residual is the target minus the prediction."""

from fractions import Fraction
from numbers import Rational

import pytest
from hypothesis import example, given

from mlcheck import fit_line
from mlcheck.strategies import one_x_tasks, queries, scatter_plots


def answers(model):
    return [model(x) for x in (0, Fraction(1, 3), 1, 2, 9, 20)]


@pytest.mark.mathematics
@pytest.mark.claim("L27")
@given(train=scatter_plots())
def test_residuals_sum_to_zero(train):
    """Otherwise the line is too high or too low, and moving it would fit better."""
    line = fit_line(train)
    assert sum(y - line(x) for x, y in train) == 0


@pytest.mark.mathematics
@pytest.mark.claim("L27")
@given(train=scatter_plots())
@example(train=[(0, 0), (Fraction(1, 1000), 100)])  # very steep is still a line
def test_residuals_weighted_by_x_sum_to_zero(train):
    """Otherwise the slope is wrong, and tilting the line would fit better."""
    line = fit_line(train)
    assert sum(x * (y - line(x)) for x, y in train) == 0


@pytest.mark.mathematics
@given(train=scatter_plots(max_rows=8), query=queries())
@example(train=[(9, 0), (10, 100)], query=1)
def test_predictions_lie_on_one_straight_line(train, query):
    """It carries on past the rows, and is not clipped, even below 0 or above 100."""
    line = fit_line(train)
    left, right = min(x for x, _ in train), max(x for x, _ in train)
    slope = Fraction(line(right) - line(left), right - left)
    for x in (query, 0, 20):
        assert line(x) == line(left) + slope * (x - left)


@pytest.mark.mathematics
@pytest.mark.claim("L27", "N5")
@given(train=scatter_plots(max_rows=8), rival=scatter_plots(max_rows=2))
def test_no_other_line_does_better(train, rival):
    """Least squares means that no line has a smaller sum of squared residuals, not even one very near."""
    line = fit_line(train)
    (x1, y1), (x2, y2) = rival
    residuals = [y - line(x) for x, y in train]
    rivals = [y - y1 - Fraction(y2 - y1, x2 - x1) * (x - x1) for x, y in train]
    nearby = [own + Fraction(other - own, 1000) for own, other in zip(residuals, rivals)]
    assert sum(r * r for r in residuals) <= min(sum(r * r for r in others) for others in (rivals, nearby))


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """With no rows there is nothing to learn from, so any model would be made up."""
    with pytest.raises(ValueError):
        fit_line([])


@pytest.mark.refusal
@pytest.mark.claim("L30", "P5")
@given(train=one_x_tasks())
@example(train=[(Fraction(1, 10), y) for y in (1, 1, 2)])
def test_one_distinct_x_is_refused(train):
    """Every slope fits such rows equally well. Raise ValueError when fitting, not when predicting."""
    with pytest.raises(ValueError):
        fit_line(train)


@pytest.mark.purity
@given(train=scatter_plots(max_rows=10))
def test_fitting_leaves_the_rows_unchanged(train):
    """The list belongs to the caller. Sort or edit a copy of it."""
    rows = list(train)
    answers(fit_line(rows))
    assert rows == train


@pytest.mark.purity
@given(train=scatter_plots(max_rows=6), other=scatter_plots(max_rows=6))
def test_one_fit_never_affects_another(train, other):
    """What was learnt belongs in the model, not in a global, a class or a default argument."""
    model = fit_line(train)
    before = answers(model)
    answers(fit_line(other))
    assert answers(model) == before
    assert answers(fit_line(train)) == before


@pytest.mark.purity
@given(train=scatter_plots(max_rows=6), other=scatter_plots(max_rows=6))
def test_editing_the_list_changes_only_later_fits(train, other):
    """A model that keeps the caller's list, and not what it learnt, changes when that list does."""
    rows = list(train)
    model = fit_line(rows)
    rows[:] = other
    answers_of_the_earlier_model = answers(model)
    answers_of_a_later_model = answers(fit_line(rows))
    assert answers_of_the_earlier_model == answers(fit_line(train))
    assert answers_of_a_later_model == answers(fit_line(other))


@pytest.mark.exactness
@pytest.mark.claim("P4")
@given(train=scatter_plots(max_rows=10, fine=True))
def test_the_line_is_exact(train):
    """Keep to ints and Fractions, with no rounding and no tolerance. One int / another makes a float."""
    line = fit_line(train)
    assert all(isinstance(line(x), Rational) for x, _ in train)
    assert sum(y - line(x) for x, y in train) == 0
    assert sum(x * (y - line(x)) for x, y in train) == 0
