"""A lesson's laws, collected by pytest and ready to run on any version of a function."""

from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import getdoc
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import pytest

from mlcheck.lesson import Lesson
from mlcheck.marking.check.spy import Call, Spy
from mlcheck.marking.running import blame
from mlcheck.marking.running.assertions import LEDGER
from mlcheck.marking.running.hidden import hidden_tests
from mlcheck.marking.running.loader import add_fixtures, compiled_tests, new_module, remembered_source
from mlcheck.marking.running.reference import Reference, blaming
from mlcheck.marking.running.suite import Suite, claim_of, markers_of
from mlcheck.search.plan import KINDS, kind_of, plan_for
from mlcheck.search.search import Failure, Search
from mlcheck.usage import UsageError

INPUTS_A_STEP = 50  # the time limit starts again after this many


@dataclass(eq=False)
class Law:
    name: str
    function: str
    kind: str
    why: str
    items: list[pytest.Function] = field(default_factory=list)  # one for each set of parameters


@dataclass
class Trial:
    small: int = 0
    others: int = 0
    failure: Failure | None = None
    item: pytest.Function | None = None  # the one that failed


class Spies:
    """A spy on each of a lesson's functions, and the law files, imported so that they call the spies."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.reference = lesson, Reference(lesson)
        self.of = {name: Spy(name, right, lesson) for name, right in self.reference.functions.items()}
        self.stand_ins = self.reference.stand_ins(self.of)
        self._code: dict[Path, CodeType] = {}
        self._conftests: list[ModuleType] = []
        with self.reference.installed(self.stand_ins):
            self._helpers = self.reference.import_helpers()
        for file in [file for file in lesson.helpers if file == lesson.folder / "conftest.py"]:
            with blaming(file):
                self._conftests.append(self.import_laws(file, "test_lessons_conftest"))

    def import_laws(self, file: Path, name: str | None = None) -> ModuleType:
        if file not in self._code:
            self._code[file] = compiled_tests(file)
            for _, why in hidden_tests(remembered_source(file)):
                raise UsageError(f"{file}: {why}")
        module = new_module(name or file.stem, file)
        with self.reference.installed(self._helpers | self.stand_ins):
            exec(self._code[file], vars(module))
        for conftest in self._conftests:
            add_fixtures(module, conftest)
        return module


def subject_of(item: pytest.Item) -> str:
    """The function that a shared law is being run for."""
    return str(item.callspec.params["function"].__name__)  # type: ignore[attr-defined]


class Laws:
    def __init__(self, lesson: Lesson, suite: Suite, functions: list[str]) -> None:
        self.lesson, self.suite, self.spies = lesson, suite, Spies(lesson)
        self._shared: list[pytest.Function] = []
        self.of: dict[str, list[Law]] = {}
        self.called_at_import: set[str] = set()
        for file in lesson.shared_laws:
            self._shared += self._items(file)
        for function in functions:
            spy = self.spies.of[function]
            spy.was_called = False
            with blaming(lesson.law_file(function)):
                self.collect(function)
            self.called_at_import |= {function} if spy.was_called else set()
            if not self.of[function]:
                raise UsageError(
                    f"{lesson.law_file(function)} has no laws: a law is a function called test_..."
                )
            if all(law.kind != "exactness" for law in self.of[function]):
                spy.tolerance = 0  # with no law to blame for a float, the others must see it as it is

    def _items(self, file: Path) -> list[pytest.Function]:
        items = self.suite.collect(self.spies.import_laws(file))
        for name, error in self.suite.malformed.items():
            raise UsageError(f"{file}: pytest cannot collect {name}: {blame.summary(error)}")
        return items

    def collect(self, function: str) -> None:
        """The most basic kind comes first."""
        shared = [item for item in self._shared if subject_of(item) == function]
        laws: dict[tuple[str, str], Law] = {}
        for item in [*self._items(self.lesson.law_file(function)), *shared]:
            name, kind = claim_of(item), kind_of(markers_of(item))
            why = " ".join((getdoc(item.function) or "").split())
            laws.setdefault((name, kind), Law(name, function, kind, why)).items.append(item)
        self.of[function] = sorted(laws.values(), key=lambda law: KINDS.index(law.kind))

    def run(
        self, law: Law, seed: int, tick: Callable[[], Any], before_each: Callable[[], Any] | None = None
    ) -> Trial:
        """On whichever version the function's spy has been given."""
        spy, trial, inputs = self.spies.of[law.function], Trial(), 0
        spy.set_kind(law.kind)

        def new_example() -> list[Call]:
            nonlocal inputs
            if (inputs := inputs + 1) % INPUTS_A_STEP == 0:
                tick()
            if before_each:
                before_each()
            return spy.new_example()

        for item in law.items:
            search = Search(plan_for(markers_of(item), seed), new_example)
            tick()
            spy.new_example()
            with self.spies.reference.installed(self.spies.stand_ins):
                ran = self.suite.run(item, around=search.in_place_of)
            if LEDGER.empty_check and not ran.error:  # it would hold for any code
                ran.error = AssertionError(LEDGER.empty_check)
            if ran.error or not ran.is_skipped:
                trial.small, trial.others = trial.small + search.small, trial.others + max(1, search.others)
            if ran.error:
                trial.failure, trial.item = search.failure or Failure(ran.error, {}, None, spy.calls), item
                break
        return trial
