"""What the search reaches, and how small its counterexamples are."""

import inspect

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mlcheck import check_task, fit_mean, fit_stump, strategies
from mlcheck.search.plan import plan_for
from mlcheck.search.search import Search


class Item:
    """As much of a pytest item as a search needs."""

    def __init__(self, test):
        self.obj = self.function = test
        self.name = "law"


def searched(test, seed=0, kind="mathematics", at_least=0):
    search, item = Search(plan_for([kind], seed, at_least)), Item(test)
    with search.in_place_of(item):
        try:
            item.obj()
        except AssertionError:
            assert search.failure
    return search


def smallest(strategy, is_wrong, seed):
    @given(train=strategy)
    def law(train):
        assert not is_wrong(train)

    return searched(law, seed).failure.arguments["train"]


@pytest.mark.parametrize(("name", "top"), [("classification", 1), ("regression", 100)])
def test_every_small_task_comes_first_and_then_every_size_and_value(name, top):
    seen = []
    search = searched(given(getattr(strategies, f"{name}_tasks")())(lambda train: seen.append(train)))
    small, wide = seen[: search.small], seen[search.small :]
    assert small[: 21 * (top + 1)] == [[(x, y)] for x in range(21) for y in range(top + 1)]
    assert list(map(len, small)) == sorted(map(len, small))
    assert (len(small[-1]), len(set(map(tuple, small))), len(wide)) == (4, len(small), 2000)
    assert set(map(len, wide)) == set(range(1, 101))
    assert {x for rows in wide for x, _ in rows} >= set(range(21))
    assert {y for rows in wide for _, y in rows} >= set(range(top + 1))
    assert [check_task(rows, name) for rows in seen] == [None] * len(seen)


@pytest.mark.parametrize("seed", range(5))
def test_where_four_rows_or_fewer_can_fail_no_more_are_shown(seed):
    flags, amounts = strategies.classification_tasks(), strategies.regression_tasks()
    assert smallest(flags, lambda rows: fit_stump(rows).cut == 13, seed) == [(12, 0)]
    assert len(smallest(flags, lambda rows: len({x for x, _ in rows if 5 < x < 15}) > 3, seed)) == 4
    assert (
        len(smallest(amounts, lambda rows: fit_mean(rows).value.denominator % 4 == 0 and len(rows) > 3, seed))
        == 4
    )
    assert len(smallest(amounts, lambda rows: sum(y for _, y in rows) > 250, seed)) <= 4
    assert smallest(amounts, lambda rows: len(rows) == 33, seed) == [(0, 0)] * 33


def test_the_input_is_reported_as_it_was_before_the_test_edited_it():
    @given(train=strategies.classification_tasks())
    def law(train):
        train.clear()
        assert train

    assert searched(law).failure.arguments == {"train": [(0, 0)]}


def test_explicit_examples_run_too():
    @given(train=strategies.classification_tasks())
    @example(train=[(99, 0)])
    def law(train):
        assert train[0][0] <= 20

    assert searched(law).failure.arguments == {"train": [(99, 0)]}


def test_data_that_draws_from_any_other_strategy_is_left_to_hypothesis():
    @given(st.data())
    def law(data):
        assert (
            len(data.draw(strategies.classification_tasks(max_rows=3))) + data.draw(st.integers(0, 9)) <= 12
        )

    search = searched(law)
    assert (search.failure, search.small, search.others > 99) == (None, 0, True)


def test_the_same_seed_gives_the_same_inputs():
    def inputs(seed):
        seen = []
        searched(given(strategies.trees())(lambda case: seen.append(case)), seed, "purity")
        return seen

    assert inputs(1) == inputs(1) != inputs(2)


@pytest.mark.parametrize("name", strategies.__all__)
def test_each_strategy_is_ordinary_hypothesis(name):
    """With its usual health checks, inside a pupil's own composite, and with a signature that help() shows."""

    @st.composite
    def mine(draw):
        return [draw(getattr(strategies, name)())]

    seen = []
    given(mine())(lambda case: seen.append(case))()
    assert len(set(map(repr, seen))) > 20
    assert set(inspect.signature(getattr(strategies, name)).parameters) <= {"max_rows", "fine"}
