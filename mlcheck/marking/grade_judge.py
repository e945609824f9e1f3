"""The worker's side of `mlcheck grade`: which faults one file's tests catch."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import wraps
from importlib import import_module
from itertools import zip_longest
from typing import Any

import pytest

import mlcheck
from mlcheck.faults import Fault, faults_in, planted, swapped
from mlcheck.marking import blame, shared_state
from mlcheck.marking.advice import advice, hidden_tests
from mlcheck.marking.suite import CollectionError, Suite, name_of
from mlcheck.marking.worker import Worker
from mlcheck.usage import FUNCTIONS

MODULE_LEVEL = "(module level)"
UNUSED_PLUGINS = (
    "cacheprovider doctest faulthandler junitxml pastebin stepwise threadexception unraisableexception"
)


def judge(worker: Worker) -> None:
    class Takeover:
        def pytest_collection(self, session: pytest.Session) -> bool:
            Grader(worker, Suite(session, worker.file)).run()
            worker.finish()

    settings = worker.file.parent.with_name("pytest.ini")
    settings.touch()
    options = [
        "-s",
        "--noconftest",
        "--assert=plain",
        "-c",
        str(settings),
        "--rootdir",
        str(worker.file.parent),
    ]
    status = pytest.main(
        [*options, *(f"-pno:{name}" for name in UNUSED_PLUGINS.split())], plugins=[Takeover()]
    )
    worker.finish(f"pytest stopped with status {status}")


@contextmanager
def counting(calls: Counter[str]) -> Iterator[None]:
    """Count the calls of each public function."""

    def counted(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            calls[name] += 1
            return function(*args, **kwargs)

        return call

    with ExitStack() as stack:
        for name in FUNCTIONS:
            stack.enter_context(swapped(mlcheck, name, counted(name, getattr(mlcheck, name))))
        yield


class Grader:
    def __init__(self, worker: Worker, suite: Suite) -> None:
        self.worker, self.suite, self.seed = worker, suite, worker.job["seed"]
        self.left_out = {stop["test"] for stop in worker.job["stopped"] if stop["step"] == "test"}
        self.invalid = set(self.left_out)
        self.reach: dict[str, set[str]] = {}  # the functions that each test calls
        self.reach_at_import: set[str] = set()
        self.shares_state = False
        self.replayer = None
        sources = b"".join(path.read_bytes() for path in worker.file.parent.rglob("*.py"))
        if re.search(rb"hypothesis|mlcheck\.properties", sources):  # it is slow to import
            self.replay = import_module("mlcheck.marking.replay")
            self.replayer = self.replay.Replayer()
        if re.search(rb"mlcheck\.core", sources):  # calls made that way are not counted
            self.reach_at_import.update(FUNCTIONS)

    def run(self) -> None:
        self.worker.contain()
        self._find_invalid_tests()
        while not self._passes_again():
            pass
        faults = {fault.name: fault for fault in faults_in(FUNCTIONS)}
        for name in self.worker.units():
            self.worker.send(result={"fault": name, "test": self._catcher(faults[name])})

    def _collect(self) -> list[pytest.Function]:
        if self.replayer:
            self.replay.examples.make_repeatable(self.seed)
        items = [item for item in self.suite.collect() if name_of(item) not in self.left_out]
        for item in filter(self._is_generated, items):
            self.replay.Replayer.settle(item)
        return items

    def _collect_on_right_code(self) -> list[pytest.Function]:
        self.worker.start("import")
        try:
            return self._collect()
        except CollectionError as error:
            self.worker.finish(f"pytest cannot collect its tests: {error}")
        except BaseException as error:
            self.worker.finish(self.suite.importer.explain(error))

    def _is_generated(self, item: pytest.Function) -> bool:
        return bool(self.replayer and self.replay.is_generated(item))

    def _reject(self, name: str, error: BaseException) -> None:
        self.invalid.add(name)
        line = blame.line_of(error, self.worker.file.parent)
        if isinstance(error, pytest.FixtureLookupError):
            why = f"it asks for {error.argname!r}, and there is no fixture of that name"
        else:
            why = blame.summary(error).removeprefix("AssertionError: ").replace(":\n", ": ").splitlines()[0]
        self.worker.send(result={"invalid": name, "why": blame.with_line(why, line)})

    def _find_invalid_tests(self) -> None:
        """An invalid test that spoils what others share is left out, so that it costs them nothing."""
        failed = self._survey()
        if not (self.reach or self.reach_at_import or self.suite.malformed or self.left_out):
            why = next(hidden_tests(self.worker.file), "a test is a function whose name starts with test_")
            self.worker.finish(f"it has no tests: {why}")
        calls_mlcheck = bool(self.reach_at_import.union(*self.reach.values()))
        self.worker.send(result={"notes": advice(self.worker.file, self.suite.excused, calls_mlcheck)})
        for name in list(failed) if self.shares_state or self.suite.lasting_fixtures else []:
            if name in failed and len(failed) > 1 and self._failing_without(name) < failed.keys() - {name}:
                self.left_out.add(name)
                self._reject(name, failed[name])
                failed = self._survey()
        for name, error in (self.suite.malformed | failed).items():
            self._reject(name, error)

    def _failing_without(self, name: str) -> set[str]:
        with self.suite.round(self.seed):
            items = [item for item in self._collect_on_right_code() if name_of(item) != name]
            return {name_of(item) for item, _ in self._failures(items, replay=False, step="test")}

    def _survey(self) -> dict[str, BaseException]:
        """The tests that fail on right code. It also notes what each calls, and records its examples."""
        calls: Counter[str] = Counter()
        failed = {}
        with counting(calls), self.suite.round(self.seed):
            items = self._collect_on_right_code()
            self.reach_at_import |= calls.keys()
            before = shared_state.snapshot(self.suite.importer.own_modules())
            for item, following in zip_longest(items, items[1:]):
                name = name_of(item)
                calls.clear()
                self.worker.start("test", test=name)
                is_recorded = self.replayer and self._is_generated(item)
                with (
                    self.replayer.recording(item, calls.total)
                    if self.replayer and is_recorded
                    else nullcontext()
                ):
                    error = self.suite.run(item, following)
                self.reach[name] = self.reach.get(name, set()) | calls.keys()
                if error:
                    failed[name] = error
                if not self.shares_state:
                    self.shares_state = shared_state.snapshot(self.suite.importer.own_modules()) != before
        return failed

    def _passes_again(self) -> bool:
        """A test that fails when replayed is run live from now on. If it fails again, it is invalid."""
        with self.suite.round(self.seed):
            items = [item for item in self._collect_on_right_code() if self._matters(item)]
            for item, error in self._failures(items, replay=True, step="test"):
                if not (self.replayer and self.replayer.tapes.pop(item.nodeid, None)):
                    self._reject(name_of(item), error)
                return False
        return True

    def _is_independent(self, item: pytest.Function) -> bool:
        return not self.shares_state and self.suite.lasting_fixtures.isdisjoint(item.fixturenames)

    def _is_invalid(self, item: pytest.Function) -> bool:
        name = name_of(item)
        if name in self.reach:
            return name in self.invalid
        # A parameter's id has changed with the fault, so this may be any case of that test.
        return any(other.partition("[")[0] == name.partition("[")[0] for other in self.invalid)

    def _matters(self, item: pytest.Function) -> bool:
        """An invalid test still runs, unheeded, if others may rely on what it does."""
        return not (self._is_invalid(item) and self._is_independent(item))

    def _failures(
        self, items: list[pytest.Function], replay: bool, **step: str
    ) -> Iterator[tuple[pytest.Function, BaseException]]:
        for item, following in zip_longest(items, items[1:]):
            self.worker.start(test=name_of(item), **step)
            if replay and self.replayer:
                self.replayer.replay_in_place_of(item)
            error = self.suite.run(item, following)
            if error and not self._is_invalid(item):
                yield item, error

    def _catcher(self, fault: Fault) -> str | None:
        """The first valid test that fails with this fault planted."""
        reaching = {name for name, called in self.reach.items() if not called.isdisjoint(fault.reached_by)}
        at_import = not self.reach_at_import.isdisjoint(fault.reached_by)
        if not reaching and not at_import:
            return None
        self.worker.start("fault", fault=fault.name, test=MODULE_LEVEL)
        with planted(fault), self.suite.round(self.seed):
            try:
                items = self._collect()
            except BaseException:
                return MODULE_LEVEL
            if malformed := self.suite.malformed.keys() - self.invalid:
                return min(malformed)
            items = [
                item
                for item in filter(self._matters, items)
                if at_import or name_of(item) in reaching or not self._is_independent(item)
            ]
            # What the file worked out at import, or shares between tests, may have gone into a strategy.
            replay = not at_import and not self.shares_state
            failures = self._failures(items, replay, step="fault", fault=fault.name)
            return next((name_of(item) for item, _ in failures), None)
