"""Seven properties on Hypothesis's own strategies."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import mlcheck

distances, times = st.fractions(0, 20), st.fractions(0, 100)
amounts = st.lists(st.tuples(distances, times), min_size=2, max_size=100)
labelled = st.lists(st.tuples(st.integers(0, 20), st.sampled_from([0, 1])), min_size=1, max_size=100)


@given(labelled)
def test_majority(rows):
    assert mlcheck.fit_majority(rows)(0) == max((0, 1), key=[y for _, y in rows].count)


@given(labelled)
def test_stump(rows):
    best = min(range(22), key=lambda cut: sum((x >= cut) != y for x, y in rows))
    assert list(map(mlcheck.fit_stump(rows), range(21))) == [x >= best for x in range(21)]


@given(amounts, distances)
def test_nearest(rows, query):
    assert mlcheck.fit_nearest(rows)(query) == min(rows, key=lambda row: (abs(row[0] - query), row[0]))[1]


@given(amounts)
def test_line(rows):
    assume(len(dict(rows)) > 1)
    assert sum(map(mlcheck.fit_line(rows), (x for x, _ in rows))) == sum(y for _, y in rows)


@given(distances, st.lists(times, min_size=1))
def test_upright_line(x, ys):
    with pytest.raises(ValueError):
        mlcheck.fit_line(list(zip([x] * len(ys), ys)))


@given(labelled, labelled)
def test_confusion(first, second):
    assert sum(mlcheck.confusion(mlcheck.fit_stump(first), second)) == len(second)


@given(amounts, amounts)
def test_mean_absolute_error(first, second):
    model = mlcheck.fit_nearest(first)
    assert len(second) * mlcheck.mean_absolute_error(model, second) == sum(
        abs(y - model(x)) for x, y in second
    )
