"""Runs some of a pupil's tests. A Hypothesis test's examples are made once, and replayed after that."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pytest

from mlcheck.marking.running.planting import Planter
from mlcheck.marking.running.repeatable import seed_generators
from mlcheck.marking.running.suite import Suite, name_of
from mlcheck.search.plan import Plan

if TYPE_CHECKING:
    from mlcheck.search.inputs import Example
    from mlcheck.search.search import Failure

INPUTS = 300  # from mlcheck's strategies; every fault that a test misses costs this many


@dataclass
class Outcome:
    name: str
    error: BaseException | None
    is_skipped: bool
    called: set[str]  # which of the lesson's functions
    failure: "Failure | None" = None  # a Hypothesis test's


class Runner:
    def __init__(self, suite: Suite, planter: Planter, seed: int) -> None:
        self.suite, self.planter, self.seed = suite, planter, seed
        self.tapes: dict[str, list[Example]] = {}  # a test with none is run live: always right, only slower

    def run(
        self,
        item: pytest.Function,
        following: pytest.Function | None,
        replay: Sequence["Example"] | None = None,
        record: bool = False,
    ) -> Outcome:
        calls, search, made_by_test = self.planter.calls, None, list[int]()
        calls.clear()
        seed_generators(self.seed)
        if hasattr(item.function, "hypothesis"):
            from mlcheck.search.search import Search  # only now, as Hypothesis is slow to import

            search = Search(Plan(self.seed, wide=INPUTS, shrink=record), calls.total, replay)
            search.after_each = lambda before: made_by_test.append(calls.total() - before)
        ran = self.suite.run(item, following, search.in_place_of if search else None)
        # There is no tape if the examples are not plain data, or if the lesson had a hand in making them.
        if search and record and search.tried and all(search.tried) and sum(made_by_test) == calls.total():
            self.tapes[name_of(item)] = list(filter(None, search.tried))
        return Outcome(
            name_of(item), ran.error, ran.is_skipped, set(calls), search.failure if search else None
        )
