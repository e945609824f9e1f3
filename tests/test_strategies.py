"""What the strategies reach, and how they shrink."""

from fractions import Fraction
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, find, given, settings

from mlcheck import check_task, fit_linear, fit_nearest, fit_stump, fit_tree, information_gain, strategies
from tests.test_search import searched

QUICK = settings(database=None, deadline=None, suppress_health_check=list(HealthCheck))


def drawn(strategy):
    """What a law is given after the small tasks."""
    found = []
    searched(given(strategy)(lambda example: found.append(example)), kind="exactness", at_least=600)
    return found


def rare(examples, conditions):
    """The conditions that hold of fewer than one example in 40."""
    return [name for name, holds in conditions.items() if 40 * sum(map(holds, examples)) < len(examples)]


def has_tied_cuts(rows):
    mistakes = [sum((x >= cut) != y for x, y in rows) for cut in range(22)]
    return mistakes.count(min(mistakes)) > 1


ROW_CONDITIONS = {
    "100 rows": lambda rows: len(rows) == 100,
    "one row": lambda rows: len(rows) == 1,
    "x of 0": lambda rows: any(x == 0 for x, _ in rows),
    "x of 20": lambda rows: any(x == 20 for x, _ in rows),
    "repeated rows": lambda rows: len(set(rows)) < len(rows),
    "one x with two y": lambda rows: len({x for x, _ in rows}) < len(set(rows)),
}


def test_classification_tasks_are_valid_and_reach_the_awkward_cases():
    tasks = drawn(strategies.classification_tasks())
    assert [check_task(rows, "classification") for rows in tasks] == [None] * 600
    level = {"level vote": lambda rows: 2 * sum(y for _, y in rows) == len(rows), "tied cuts": has_tied_cuts}
    assert rare(tasks, ROW_CONDITIONS | level) == []
    assert len(set(map(repr, tasks))) > 450


def test_regression_tasks_are_valid_and_reach_the_awkward_cases():
    tasks = drawn(strategies.regression_tasks())
    assert [check_task(rows, "regression") for rows in tasks] == [None] * 600
    awkward = {
        "y of 100": lambda rows: any(y == 100 for _, y in rows),
        "thirds": lambda rows: any(x.denominator == 3 for x, _ in rows),
        "tenths": lambda rows: any(x.denominator == 10 for x, _ in rows),
    }
    assert rare(tasks, ROW_CONDITIONS | awkward) == []


def test_every_tie_strategy_always_ties():
    for rows in drawn(strategies.tied_labels()):
        assert 2 * sum(y for _, y in rows) == len(rows)
    for train, query in drawn(strategies.neighbour_ties()):
        first, second, *_ = sorted(abs(x - query) for x in {x for x, _ in train})
        assert first == second
    for candidates, loss, train, validation, _ in drawn(strategies.tied_experiments()):
        first, second, *_ = sorted(loss(fit(train), validation) for fit in candidates.values())
        assert first == second


def test_degenerate_tasks_have_every_kind_of_flaw():
    messages = []
    for rows, task in drawn(strategies.degenerate_tasks()):
        with pytest.raises(ValueError) as refusal:
            check_task(rows, task)
        messages.append(str(refusal.value))
    flaws = [
        "no rows",
        "at most 100",
        "the task must",
        "a pair",
        "0 to 20",
        "0 to 100",
        "0 or 1",
        "of False",
        ".0",
    ]
    assert [flaw for flaw in flaws if not any(flaw in message for message in messages)] == []


def test_splits_often_share_an_x_between_sets():
    shares_x = {"shared x": lambda split: bool(dict(split.train).keys() & dict(split.test).keys())}
    assert rare(drawn(strategies.splits()), shares_x) == []


def test_linear_tables_determine_their_coefficients():
    for train, query in drawn(strategies.linear_tables()):
        assert len(fit_linear(train).coefficients) == 1 + len(query)


def questions(case):
    return [node.question for node in fit_tree(case.train, case.max_depth).nodes if node.question]


def gains(case):
    is_mixed = len({y for _, y in case.train}) > 1
    columns = [i for i, values in enumerate(zip(*[x for x, _ in case.train])) if len(set(values)) > 1]
    return [information_gain(case.train, column) for column in columns if is_mixed]


def test_trees_reach_the_awkward_cases():
    def thresholds(case):
        return [question for question in questions(case) if question.threshold is not None]

    conditions = {
        "zero gain": lambda case: max(gains(case), default=1) == 0,
        "tied gains": lambda case: gains(case).count(max(gains(case), default=0)) > 1,
        "new category": lambda case: any(
            x[column] == "new" for x in case.queries for column, _ in questions(case)
        ),
        "on a threshold": lambda case: any(
            x[column] == at for x in case.queries for column, at in thresholds(case)
        ),
        "column reused": lambda case: (
            len({column for column, _ in thresholds(case)}) < len(set(thresholds(case)))
        ),
    }
    assert rare(drawn(strategies.trees()), conditions) == []
    assert sum(map(conditions["tied gains"], drawn(strategies.tied_trees()))) > 200


def higher_x_differs(case):
    return fit_nearest(case.train)(case.query) != fit_nearest(case.train)(case.query + Fraction(1, 10**6))


@pytest.mark.parametrize("start", range(5))
def test_failures_shrink_to_a_few_small_rows(start):
    def smallest(strategy, condition):
        shrinking = settings(QUICK, phases=[Phase.generate, Phase.shrink])
        return find(strategy, condition, settings=shrinking, random=Random(start))

    found = [
        smallest(
            strategies.classification_tasks(),
            lambda rows: fit_stump(rows).cut and {y for _, y in rows} == {0, 1},
        ),
        smallest(strategies.neighbour_ties(), higher_x_differs).train,
        smallest(strategies.regression_tasks(), lambda rows: len({y for _, y in rows}) > 1),
    ]
    assert all(len(rows) <= 3 and max(map(max, rows)) <= 3 for rows in found), found
