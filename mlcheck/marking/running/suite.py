"""The one way in which mlcheck runs tests: as items of a real pytest session, as often as it likes."""

import os
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import pytest

from mlcheck.marking.running.assertions import LEDGER

T = TypeVar("T")
Around = Callable[[pytest.Function], AbstractContextManager[None]]
SETTINGS = Path(__file__).with_name("pytest.ini")


@dataclass
class Ran:
    error: BaseException | None = None
    is_skipped: bool = False  # or marked xfail


def name_of(item: pytest.Item | pytest.Collector) -> str:
    """Such as TestStump::test_cut[3]."""
    return "::".join(node.name for node in item.listchain()[2:])


def claim_of(item: pytest.Item) -> str:
    """The name without its parameters."""
    return name_of(item).partition("[")[0]


def markers_of(item: pytest.Item) -> list[str]:
    return [mark.name for mark in item.iter_markers()]


def collector_of(module: ModuleType, parent: pytest.Collector, name: str) -> pytest.Module:
    """For a module that is already imported."""
    path, nodeid = Path(str(module.__file__)), f"{parent.nodeid}::{name}"
    collector: pytest.Module = pytest.Module.from_parent(parent, path=path, name=name, nodeid=nodeid)
    collector.obj = module
    return collector


class Suite:
    """A pytest plugin."""

    def __init__(self, session: pytest.Session) -> None:
        self.session = session
        self.malformed: dict[str, BaseException] = {}  # what the latest collection could not make tests of
        self.lasting_fixtures: set[str] = set()  # those that outlive one test
        self._numbers, self._ran = count(), Ran()
        self._around: Around | None = None
        session.config.pluginmanager.register(self)

    def collect(self, module: ModuleType) -> list[pytest.Function]:
        self.malformed = {}
        collector = collector_of(module, self.session, str(next(self._numbers)))
        return [item for item in self.session.genitems(collector) if isinstance(item, pytest.Function)]

    def run(
        self, item: pytest.Function, following: pytest.Function | None = None, around: Around | None = None
    ) -> Ran:
        """Fixtures that the following test shares are kept for it."""
        self._ran, self._around = Ran(), around
        LEDGER.clear()
        try:
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        except BaseException as error:  # pytest.exit(), or KeyboardInterrupt raised by hand
            self._ran.error = error
            self.tear_down(item, following)
        return self._ran

    def tear_down(self, item: pytest.Function, following: pytest.Function | None = None) -> None:
        """For a run that stops before the test that it said would follow."""
        plugins = self.session.config.pluginmanager
        # The logging plugin has already finished with this test, and would fail if asked again.
        hook = plugins.subset_hook_caller("pytest_runtest_teardown", [plugins.get_plugin("logging-plugin")])
        with suppress(BaseException):
            hook(item=item, nextitem=following)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            reason = report.longreprtext.strip().splitlines()[-1].removeprefix("E").strip()
            self.malformed["::".join(report.nodeid.split("::")[2:]) or "the file"] = AssertionError(reason)

    @pytest.hookimpl(wrapper=True)
    def pytest_pycollect_makeitem(self, collector: pytest.Collector, name: str) -> Generator[None, Any, Any]:
        """pytest would give up the whole file for one bad `parametrize`."""
        try:
            return (yield)
        except (Exception, pytest.fail.Exception) as error:
            self.malformed[f"{name_of(collector)}::{name}".removeprefix("::")] = error
            return []

    def pytest_fixture_setup(self, fixturedef: pytest.FixtureDef[Any]) -> None:
        if fixturedef.scope != "function":
            self.lasting_fixtures.add(fixturedef.argname)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Function) -> Generator[None, Any, Any]:
        with self._around(item) if self._around else nullcontext():
            return (yield)

    @pytest.hookimpl(specname="pytest_runtest_makereport")
    def pytest_brief_report(self, item: pytest.Item, call: pytest.CallInfo[None]) -> pytest.TestReport | None:
        """Writing out a traceback would take pytest longer than running a whole file of tests."""
        if not call.excinfo or call.when == "collect" or call.excinfo.errisinstance(pytest.skip.Exception):
            return None
        return pytest.TestReport(item.nodeid, item.location, {}, "failed", "", call.when)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield
        self._ran.is_skipped |= report.skipped or hasattr(report, "wasxfail")
        if report.failed and not self._ran.error:
            self._ran.error = call.excinfo.value if call.excinfo else AssertionError(str(report.longrepr))
        return report


def in_session(work: Callable[[Suite], T], *options: str) -> T:
    results: list[T] = []
    errors: list[BaseException] = []

    class Takeover:
        def pytest_collection(self, session: pytest.Session) -> bool:
            try:
                results.append(work(Suite(session)))
            except BaseException as error:
                errors.append(error)
            return True

    extra = os.environ.pop("PYTEST_ADDOPTS", None)
    here = str(SETTINGS.parent)
    status = pytest.main([here, "-c", str(SETTINGS), "--rootdir", here, *options], plugins=[Takeover()])
    os.environ.update({"PYTEST_ADDOPTS": extra} if extra else {})
    if not results:
        raise errors[0] if errors else RuntimeError(f"pytest stopped with status {status}")
    return results[0]
