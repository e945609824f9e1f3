"""Importing, collecting and running one pupil's test file, over and over, inside one pytest session."""

import ast
import os
import random
import shutil
import sys
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import pytest
from _pytest.assertion.rewrite import rewrite_asserts

import mlcheck
from mlcheck.marking.pupil_file import Importer


class CollectionError(Exception):
    """pytest could not make tests out of the file."""


def _compile_with_asserts_explained(source: bytes, name: str) -> CodeType:
    tree = ast.parse(source, name)
    rewrite_asserts(tree, source, name)
    return compile(tree, name, "exec", dont_inherit=True)


def name_of(item: pytest.Item) -> str:
    return item.nodeid.partition("::")[2]


def _is_defined_in(module: ModuleType, test: Any) -> bool:
    """A function made inside another, as by a decorator, belongs to whoever had it made."""
    body = test.hypothesis.inner_test if hasattr(test, "hypothesis") else test
    is_made = "<locals>" in getattr(body, "__qualname__", "")
    return is_made or getattr(body, "__module__", None) == module.__name__


def _no_traceback(*args: Any, **kwargs: Any) -> Any:
    """Writing out a traceback takes pytest longer than running a whole file of tests."""
    return ""


class Suite:
    """A pytest plugin."""

    def __init__(self, session: pytest.Session, file: Path) -> None:
        self.session, self.file = session, file
        self.importer = Importer(file, _compile_with_asserts_explained)
        self.lasting_fixtures: set[str] = set()  # those that outlive one test
        self.malformed: dict[str, BaseException] = {}  # tests that the last import could not collect
        self.excused: set[str] = set()  # skipped, or marked xfail
        self._error: BaseException | None = None
        self._problem: str | None = None
        session.config.pluginmanager.register(self)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._problem = report.longreprtext.strip().splitlines()[0].removeprefix(f"{self.file.name}::")

    @pytest.hookimpl(wrapper=True)
    def pytest_pycollect_makeitem(self, collector: pytest.Collector, name: str) -> Generator[None, Any, Any]:
        """pytest would give up the whole file for one bad `parametrize`."""
        try:
            return (yield)
        except (Exception, pytest.fail.Exception) as error:
            self.malformed[f"{collector.nodeid}::{name}".partition("::")[2]] = error
            return []

    def pytest_fixture_setup(self, fixturedef: pytest.FixtureDef[Any]) -> None:
        if fixturedef.scope != "function":
            self.lasting_fixtures.add(fixturedef.argname)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, Any, Any]:
        report = yield
        if report.skipped or hasattr(report, "wasxfail"):
            self.excused.add(name_of(item))
        if report.failed and not self._error:
            self._error = call.excinfo.value if call.excinfo else AssertionError(str(report.longrepr))
        return report

    @contextmanager
    def round(self, seed: int) -> Iterator[None]:
        """Whatever the file changes inside this block is put back, as if each round had its own process."""
        folder = self.file.parent
        files, variables, names, path = (
            set(os.listdir(folder)),
            dict(os.environ),
            dict(vars(mlcheck)),
            list(sys.path),
        )
        random.seed(seed)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(seed % 2**32)
        try:
            yield
        finally:
            with suppress(BaseException):
                self.session._setupstate.teardown_exact(None)
            os.chdir(folder)
            for stray in set(os.listdir(folder)) - files - {"__pycache__"}:
                with suppress(OSError):
                    (shutil.rmtree if os.path.isdir(stray) else os.remove)(stray)
            if variables != dict(os.environ):
                os.environ.clear()
                os.environ.update(variables)
            for name in vars(mlcheck).keys() - names.keys():
                if f"mlcheck.{name}" not in sys.modules:
                    delattr(mlcheck, name)
            vars(mlcheck).update(names)
            sys.path[:] = path

    def collect(self) -> list[pytest.Function]:
        """Import the file afresh. Raises whatever that raises."""
        collector = pytest.Module.from_parent(self.session, path=self.file)
        collector.obj = module = self.importer.fresh()
        self._problem, self.malformed = None, {}
        items = [item for item in self.session.genitems(collector) if isinstance(item, pytest.Function)]
        if self._problem:
            raise CollectionError(self._problem)
        return [item for item in items if _is_defined_in(module, item.function)]

    def run(self, item: pytest.Function, following: pytest.Function | None) -> BaseException | None:
        """The error that made the test fail, if it did."""
        self._error = None
        item.repr_failure = item._repr_failure_py = _no_traceback  # type: ignore[method-assign]
        try:
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        except BaseException as error:  # pytest.exit(), or KeyboardInterrupt raised by hand
            with suppress(BaseException):
                self.session._setupstate.teardown_exact(following)
            return error
        return self._error
