"""The pytest plugin that a started folder's conftest.py registers. It runs the laws on my_lab.py."""

import sys
from collections.abc import Generator, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import pytest

from mlcheck.lesson import STARTER_MODULE
from mlcheck.lessons import lesson_in
from mlcheck.marking.check.laws import Spies, subject_of
from mlcheck.marking.check.spy import NotWritten, Spy
from mlcheck.marking.running.suite import collector_of, markers_of
from mlcheck.search import hooks
from mlcheck.search.plan import MARKERS, kind_of
from mlcheck.usage import UsageError

__tracebackhide__ = True
SHARED = "every_function"


class LawsOnFile(pytest.File):
    """A group of laws for each function, and one of the laws that they share."""

    def __init__(self, *args: Any, lesson: Path | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lesson = lesson

    def collect(self) -> Iterator[pytest.Collector]:
        if self.lesson and not self.lesson.is_dir():
            pytest.skip(f"the lesson is not at {self.lesson}; conftest.py says where to look")
        search_path = list(sys.path)
        try:  # the pupil's helpers.py must not stand in for the lesson's
            sys.path[:] = [
                place for place in search_path if Path(place).resolve() != self.path.parent.resolve()
            ]
            self.spies = spies = Spies(lesson := lesson_in(self.lesson))
        except UsageError as error:
            raise self.CollectError(str(error)) from None
        finally:
            sys.path[:] = search_path
        spies.reference.make_way_for(self.path.parent)
        with spies.reference.installed(spies.stand_ins):
            names = vars(import_module(STARTER_MODULE))
        self.functions = {
            n: names[n] for n in lesson.functions if n in names and not isinstance(names[n], Spy)
        }
        for name, function in self.functions.items():
            spy = spies.of[name]
            spy.is_interactive, spy.function = True, function  # in case its laws call it as they are imported
            spy.tolerance *= "exactness" in lesson.law_file(name).read_text(
                encoding="utf-8", errors="replace"
            )
            try:
                yield collector_of(spies.import_laws(lesson.law_file(name)), self, name)
            except NotWritten:
                pass
            finally:
                spy.function = None
        for file in lesson.shared_laws:
            yield collector_of(spies.import_laws(file), self, SHARED)


class Laws:
    def __init__(self, beside: str, lesson: str | None = None) -> None:
        self.folder, self.lesson = Path(beside).parent, None
        if lesson:  # mutmut works in a copy of the folder, one level down
            places = [self.folder / lesson, self.folder.parent / lesson]
            self.lesson = next((place for place in places if place.is_dir()), places[0])

    def pytest_configure(self, config: pytest.Config) -> None:
        for name, meaning in MARKERS.items():
            config.addinivalue_line("markers", f"{name}: {meaning}")

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        if file_path != self.folder / f"{STARTER_MODULE}.py":
            return None
        return LawsOnFile.from_parent(parent, path=file_path, lesson=self.lesson)

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [
            item
            for item in items
            if not (file := item.getparent(LawsOnFile)) or _subject(item) in file.functions
        ]

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, Any]:
        if not (file := item.getparent(LawsOnFile)) or file.path.parent != self.folder:
            return (yield)
        spy = file.spies.of[_subject(item)]
        spy.begin()
        spy.set_kind(kind_of(markers_of(item)))
        spy.function = file.functions[spy.__name__]
        try:
            with file.spies.reference.installed(file.spies.stand_ins):
                return (yield)
        finally:
            spy.function = None

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_call(self, item: pytest.Function) -> Generator[None, Any, Any]:
        if not (item.getparent(LawsOnFile) or item).path.is_relative_to(self.folder):
            return (yield)
        try:
            return (yield from hooks.pytest_runtest_call(item))
        except (NotWritten, NotImplementedError):
            pytest.skip("not written yet")

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        hooks.pytest_terminal_summary(terminalreporter)


def _subject(item: pytest.Item) -> str:
    group = next(node for node in item.listchain() if isinstance(node.parent, LawsOnFile))
    return subject_of(item) if group.name == SHARED else group.name
