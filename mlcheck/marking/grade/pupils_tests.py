"""A pupil's test file, imported so that it tests the lesson's functions, wherever it takes them from."""

import inspect
import re
import sys
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any, NoReturn

import pytest

from mlcheck.lesson import STARTER_MODULE
from mlcheck.marking.grade import shared_state
from mlcheck.marking.handins.sources import Source, syntax_error
from mlcheck.marking.running.loader import Loader, add_fixtures
from mlcheck.marking.running.planting import Planter
from mlcheck.marking.running.repeatable import Surroundings, seed_generators, settle_hypothesis
from mlcheck.marking.running.suite import Suite
from mlcheck.marking.sandbox.worker import Worker

MODULE = "pupil_tests"


def _is_own(test: Any) -> bool:
    """A function made inside another, as by a decorator, belongs to whoever had it made."""
    body = test.hypothesis.inner_test if hasattr(test, "hypothesis") else test
    return "<locals>" in getattr(body, "__qualname__", "") or getattr(body, "__module__", None) == MODULE


def _takes_the_same(own: Any, right: Any) -> bool:
    return inspect.isfunction(own) and len(inspect.signature(own).parameters) == len(
        inspect.signature(right).parameters
    )


def _absent(name: str) -> Any:
    """For a name that a module which was not handed in may have had. Only the tests that use it suffer."""
    if name.startswith("__"):
        raise AttributeError(name)

    def unavailable(*args: Any, **kwargs: Any) -> NoReturn:
        raise NameError(f"{name} is not one of the lesson's functions, and its file was not handed in")

    return unavailable


class PupilsTests:
    def __init__(self, worker: Worker, suite: Suite, planter: Planter) -> None:
        self.worker, self.suite, self.planter = worker, suite, planter
        files = {worker.file, *worker.folder.rglob("*.py")}
        self._sources = {file: Source(file.read_text(encoding="utf-8", errors="replace")) for file in files}
        self.source = self._sources[worker.file]
        self.everything = Source("\n".join(source.text for source in self._sources.values()))
        self.uses_hypothesis = bool(
            re.search(r"hypothesis|strategies|mlcheck\.properties", self.everything.text)
        )
        self.items: list[pytest.Function] = []
        self._conftests = [  # the nearest comes first
            file
            for file in sorted(worker.folder.glob("conftest*.py"))
            if re.search("fixture|pytest_generate_tests", text := self._sources[file].text)
            and not syntax_error(text)
        ]

    def prepare(self) -> None:
        """Once the lesson's stand-ins are in place."""
        self.planter.reference.make_way_for(self.worker.folder)
        lesson = self.planter.reference.lesson.module
        for name in filter(self._is_missing_code, self.everything.imports()):
            module = sys.modules[name] = ModuleType(name)
            public = {
                key: value for key, value in vars(sys.modules[lesson]).items() if not key.startswith("_")
            }
            vars(module).update(public, __getattr__=_absent, __path__=[])
            inside = re.findall(rf"\bfrom +({name}(?:\.\w+)+) +import", self.everything.text)
            sys.modules.update(dict.fromkeys(inside, module))
        # A file that has the lesson's function as well as its own is using its own to work out the answer.
        words = self.source.imports().get(lesson, set())
        self._compared = {
            n for n in self.planter.functions if n in words or f"{lesson}.{n}" in self.source.text
        }
        code = [file for file, source in self._sources.items() if source.defines(self.planter.functions)]
        self._code_modules = {STARTER_MODULE, *(file.stem for file in code)} - {"conftest"}
        self.loader = Loader(self.worker.folder, watch_assertions=True)
        self.loader.after_each = self._swap_functions
        for folder in {file.parent for file in self._sources}:
            self.loader.take_over(folder)
        self.surroundings = Surroundings(self.worker.folder, list(self.planter.stand_ins.values()))

    def _is_missing_code(self, name: str) -> bool:
        """Does this name stand for the pupil's own code, which is not here or is not Python?"""
        if name in sys.modules or name in sys.stdlib_module_names or PathFinder.find_spec(name):
            return False
        if (own := self._sources.get(self.worker.folder / f"{name}.py")) and not syntax_error(own.text):
            return False
        words = self.everything.imports()[name]
        aliases = [name, *re.findall(rf"import +{name} +as +(\w+)", self.everything.text)]
        words |= set(re.findall(rf"\b(?:{'|'.join(aliases)})\.(\w+)", self.everything.text))
        is_wanted = name == STARTER_MODULE or not words.isdisjoint(["*", *self.planter.functions])
        return is_wanted and not (self.worker.folder / name).is_dir()

    def _swap_functions(self, module: ModuleType) -> None:
        """After each top-level statement, in the test file and in each of the pupil's modules."""
        names = vars(module)
        for name, planted in self.planter.functions.items():
            if name not in names:
                # One need not have written a function to test it.
                if module.__name__.rpartition(".")[2] in self._code_modules:
                    names[name] = planted
            elif names[name] is not planted and self._is_pupils_version(name, names[name], module):
                names[name] = planted

    def _is_pupils_version(self, name: str, value: Any, module: ModuleType) -> bool:
        if getattr(value, "__module__", None) not in self.loader.own_modules():
            return False
        is_alike = _takes_the_same(value, self.planter.functions[name])
        return module.__name__ != MODULE or (is_alike and name not in self._compared)

    def load(self) -> None:
        """Afresh, as if in a new process."""
        self.loader.forget()
        self.surroundings.restore()
        seed_generators(self.worker.job.seed)
        if self.uses_hypothesis:
            settle_hypothesis()
        shared = [self.loader.load(file, file.stem) for file in self._conftests]
        module = self.loader.load(self.worker.file, MODULE)
        for conftest in shared:
            add_fixtures(module, conftest)
        self.items = [item for item in self.suite.collect(module) if _is_own(item.function)]

    def picture(self) -> Any:
        """Compares equal later only if the tests have changed nothing that they share."""
        return shared_state.snapshot(self.loader.own_modules()), self.surroundings.picture()
