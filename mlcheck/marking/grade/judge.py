"""The worker's side of `mlcheck grade`: which faults one file's tests catch."""

import sys
from collections import Counter
from collections.abc import Collection, Iterator
from functools import partial
from importlib import import_module
from itertools import zip_longest

import pytest

from mlcheck.lesson import Function
from mlcheck.marking.faults import Fault
from mlcheck.marking.grade.findings import GradeJob, Invalid, Judged
from mlcheck.marking.grade.pupils_tests import PupilsTests
from mlcheck.marking.grade.runner import Outcome, Runner
from mlcheck.marking.running import blame
from mlcheck.marking.running.assertions import LEDGER
from mlcheck.marking.running.hidden import hidden_tests
from mlcheck.marking.running.planting import Mutant, Planter
from mlcheck.marking.running.reference import Reference
from mlcheck.marking.running.repeatable import settle_hypothesis, steady_the_clock
from mlcheck.marking.running.suite import Suite, in_session, name_of
from mlcheck.marking.sandbox.messages import Note
from mlcheck.marking.sandbox.worker import Worker
from mlcheck.notation import listed

MODULE_LEVEL = "(module level)"
UNRELIABLE = "it fails on right code too, on some runs"
MOST_NAMED = 5


def judge(worker: Worker) -> None:
    in_session(lambda suite: Grader(worker, suite).run())


def _named(names: Collection[str]) -> str:
    return ", ".join(sorted(names)[:MOST_NAMED]) + ", ..." * (len(names) > MOST_NAMED)


def _weakness(outcome: Outcome) -> str | None:
    """Why the test that has just passed may earn little or nothing."""
    if outcome.is_skipped:
        return "it is skipped, or marked xfail, and so earns nothing"
    return LEDGER.empty_check or (None if LEDGER.checks else "it has no assert, so it notices only a crash")


class Grader:
    def __init__(self, worker: Worker, suite: Suite) -> None:
        job: GradeJob = worker.job
        worker.start("lesson", str(job.lesson.folder))
        self.worker, self.suite, self.planter = worker, suite, Planter(Reference(job.lesson))
        self.faults = {fault.name: fault for fault in job.faults}
        self.file, self.runner = (
            PupilsTests(worker, suite, self.planter),
            Runner(suite, self.planter, job.seed),
        )
        sys.modules.update(self.planter.stand_ins)
        if self.file.everything.imports().keys() & {p.stem for p in job.lesson.places(of_code=True)}:
            self.planter.reference.import_helpers()
        if self.file.uses_hypothesis:
            settle_hypothesis()
            import_module("mlcheck.search.search")
        self.left_out = set(worker.stopped("test"))
        self.invalid = set(self.left_out)
        self.reach: dict[str, set[str]] = {}  # the functions that each test calls
        self.reach_at_import: set[str] = set()
        self.shares_state = False
        self._broken_lines: set[str] | None = None  # those that fail on right code
        self._clean: object = None  # a picture of the file as it was imported, with no fault

    def run(self) -> None:
        self.worker.contain()
        steady_the_clock()
        self.file.prepare()
        self.file.loader.skipped = self.worker.stopped("import")
        self._find_invalid_tests()
        while not self._passes_again():
            pass
        caught: dict[str, str | None] = {}
        for name in self.worker.units():
            waiting = [name]
            while waiting:
                fault = waiting.pop()
                caught[fault] = self._catcher(self.faults[fault])
                self.worker.send(Judged(fault, caught[fault]))
                # A test that has just proved unreliable gives back what it had caught.
                waiting = [fault for fault, test in caught.items() if test in self.invalid]
        self.worker.finish()

    def _import(self, fault: Fault | None = None) -> list[pytest.Function]:
        self.worker.start("fault", MODULE_LEVEL, fault.name) if fault else self.worker.start("import")
        is_first = self._broken_lines is None  # only then may a line that never ends be left out
        self.file.loader.before_each = partial(self.worker.start, "import") if is_first else lambda line: None
        self.planter.calls.clear()
        self.file.load()
        return self._items()

    def _items(self) -> list[pytest.Function]:
        return [item for item in self.file.items if name_of(item) not in self.left_out]

    def _reject(self, name: str, error: BaseException, outcome: Outcome | None = None) -> None:
        self.invalid.add(name)
        if isinstance(error, pytest.FixtureLookupError):
            why = f"it asks for {error.argname!r}, and there is no fixture of that name"
        else:
            why = blame.summary(error, self.worker.folder).replace(":\n", ": ").replace("\n", ". ")
        why = blame.with_line(why, blame.line_of(error, self.worker.folder))
        arguments = outcome.failure.arguments if outcome and outcome.failure else {}
        self.worker.send(Invalid(name, f"{why}, with {listed(arguments)}" if arguments else why))

    def _find_invalid_tests(self) -> None:
        """An invalid test that spoils what others share is left out, so that it costs them nothing."""
        failed = self._survey()
        self._broken_lines = set(self.file.loader.left_out)
        for note in self.file.loader.notes(self.worker.stopped("import")):
            self.worker.send(Note(note))
        hidden = [why for _, why in hidden_tests(self.file.source.text)]
        for why in hidden:
            self.worker.send(Note(f"{why}."))
        if not (self.reach or self._checks_at_import or self.suite.malformed or self.left_out):
            self.worker.finish("it has no tests that run: a test is a function whose name starts with test_")
        if not self.reach_at_import.union(*self.reach.values()):
            self.worker.send(
                Note("No test calls the lesson's functions, which is where the faults are planted.")
            )
        for name, error in self.suite.malformed.items():
            self._reject(name, error)
        for name in list(failed) if self.shares_state or self.suite.lasting_fixtures else []:
            if name in failed and len(failed) > 1 and self._failing_without(name) < failed.keys() - {name}:
                self.left_out.add(name)
                self._reject(name, failed[name].error or AssertionError(), failed[name])
                failed = self._survey()
        for name, outcome in failed.items():
            self._reject(name, outcome.error or AssertionError(), outcome)

    def _failing_without(self, name: str) -> set[str]:
        items = [item for item in self._import() if name_of(item) != name]
        return {outcome.name for outcome in self._run(items, None, replay=False) if outcome.error}

    def _survey(self) -> dict[str, Outcome]:
        """The tests that fail on right code. It also notes what each calls, and records its examples."""
        LEDGER.clear()
        items = self._import()
        self._checks_at_import = LEDGER.checks
        self.reach_at_import |= self.planter.calls.keys()
        before = self._clean = self.file.picture()
        failed: dict[str, Outcome] = {}
        weak: dict[str, set[str]] = {}
        for item, following in zip_longest(items, items[1:]):
            self.worker.start("test", name_of(item))
            outcome = self.runner.run(item, following, record=True)
            self.reach.setdefault(outcome.name, set()).update(outcome.called)
            self.shares_state = self.shares_state or self.file.picture() != before
            if outcome.error:
                failed[outcome.name] = outcome
            elif why := _weakness(outcome):
                weak.setdefault(why, set()).add(outcome.name)
        for why, names in weak.items():
            self.worker.send(Note(f"{_named(names)}: {why}."))
        return failed

    def _passes_again(self) -> bool:
        """A test that fails when replayed is run live from now on. If it fails again, it is invalid."""
        for outcome in self._run(list(filter(self._matters, self._clean_items())), None):
            if outcome.error and not self._is_invalid(outcome.name):
                if not self.runner.tapes.pop(outcome.name, None):
                    self._reject(outcome.name, outcome.error, outcome)
                return False
        return True

    def _clean_items(self) -> list[pytest.Function]:
        if self.shares_state or self.file.picture() != self._clean:
            self._import()
            self._clean = self.file.picture()
        return self._items()

    def _is_independent(self, item: pytest.Function) -> bool:
        return not self.shares_state and self.suite.lasting_fixtures.isdisjoint(item.fixturenames)

    def _is_invalid(self, name: str) -> bool:
        if name in self.reach:
            return name in self.invalid
        # A parameter's id has changed with the fault, so this may be any case of that test.
        return any(other.partition("[")[0] == name.partition("[")[0] for other in self.invalid)

    def _matters(self, item: pytest.Function) -> bool:
        """An invalid test still runs, unheeded, if others may rely on what it does."""
        return not (self._is_invalid(name_of(item)) and self._is_independent(item))

    def _run(
        self,
        items: list[pytest.Function],
        fault: Fault | None,
        replay: bool = True,
        only: Outcome | None = None,
    ) -> Iterator[Outcome]:
        for item, following in zip_longest(items, items[1:]):
            name = name_of(item)
            self.worker.start("fault" if fault else "test", name, fault.name if fault else "")
            tape = self.runner.tapes.get(name) if replay and not self.shares_state else None
            if tape and only and only.failure and only.failure.example:
                tape = [only.failure.example]
            try:
                yield self.runner.run(item, following, tape)
            except GeneratorExit:
                self.suite.tear_down(item)
                raise

    def _trial(
        self, fault: Fault, version: Function | Mutant | None, only: Outcome | None = None
    ) -> Outcome | None:
        """The first valid test to fail on this version. With `only`, just enough is run to repeat it."""
        at_import = not self.reach_at_import.isdisjoint(fault.reached_by)
        if not at_import:
            items = self._clean_items()
        with self.planter.planted(fault.function, version):
            if at_import:
                items, self._clean = self._import(fault if version else None), None
                broken = [
                    e
                    for line, e in self.file.loader.left_out.items()
                    if line not in (self._broken_lines or ())
                ]
                broken += [e for name, e in self.suite.malformed.items() if name not in self.invalid]
                if broken and MODULE_LEVEL not in self.invalid:
                    return Outcome(MODULE_LEVEL, broken[0], False, set(fault.reached_by))
            has_run = at_import
            chosen = [
                item for item in filter(self._matters, items) if at_import or self._reaches(item, fault, only)
            ]
            for outcome in self._run(chosen, fault if version else None, not at_import, only):
                has_run |= not outcome.called.isdisjoint(fault.reached_by)
                if outcome.error and not self._is_invalid(outcome.name) and (has_run or not version):
                    return outcome
        return None

    def _reaches(self, item: pytest.Function, fault: Fault, only: Outcome | None) -> bool:
        if not self._is_independent(item):
            return True
        return (
            name_of(item) == only.name if only else not self.reach[name_of(item)].isdisjoint(fault.reached_by)
        )

    def _catcher(self, fault: Fault) -> str | None:
        """A catch counts once the test has passed on right code, and then failed on the fault again."""
        if self.reach_at_import.union(*self.reach.values()).isdisjoint(fault.reached_by):
            return None
        stops = Counter(stop.step.name for stop in self.worker.stops if stop.step.unit == fault.name)
        for test, times in stops.items():  # a test that hangs or dies only on a fault has noticed it
            if times > 1:
                return test
            for _ in range(2):
                self._trial(fault, None)
        version = self.planter.version(fault)
        while first := self._trial(fault, version):
            # If the fault changed something that the tests share, the earlier tests are part of the catch.
            only = first if self.file.picture() == self._clean else None
            if control := self._trial(fault, None, only):
                self.invalid.add(control.name)
                self.worker.send(Invalid(control.name, UNRELIABLE))
                continue
            repeats = [self._trial(fault, version, only)]
            if not repeats[0] or repeats[0].name != first.name:  # a fault that keeps state must start afresh
                repeats = [self._trial(fault, self.planter.version(fault)) for _ in range(2)]
            return first.name if all(again and again.name == first.name for again in repeats) else None
        return None
