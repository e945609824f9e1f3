"""Putting one fault into a lesson's functions, for whoever has imported them."""

import __future__

import ast
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce, wraps
from importlib.util import decode_source
from types import ModuleType
from typing import Any

from mlcheck.lesson import Function
from mlcheck.marking.faults import MISTAKE, Fault
from mlcheck.marking.running.reference import Reference

SWAPPED = ("__code__", "__defaults__", "__kwdefaults__")


def definition_at(tree: ast.Module, line: int) -> list[ast.ClassDef | ast.FunctionDef]:
    """The function that this line is in, after the classes that hold it."""
    path: list[ast.ClassDef | ast.FunctionDef] = []
    while not path or isinstance(path[-1], ast.ClassDef):
        nodes = [
            n for n in (path[-1] if path else tree).body if isinstance(n, ast.ClassDef | ast.FunctionDef)
        ]
        path.append([node for node in nodes if node.lineno <= line][-1])
    return path


class Mutant:
    """Inside `with mutant:`, one of the lesson's own functions runs the mutated code."""

    def __init__(self, fault: Fault, source: str, module: ModuleType) -> None:
        lines = source.split("\n")
        lines[fault.line - 1 : fault.line - 1 + len(fault.old)] = fault.new
        path = definition_at(ast.parse("\n".join(lines)), fault.line)
        self._target = reduce(getattr, [node.name for node in path], module)
        flags, names = __future__.annotations.compiler_flag, dict(vars(module))
        exec(compile(ast.Module([path[-1]], []), f"<{fault.name}>", "exec", flags), names)
        self._other = {
            name: getattr(getattr(made := names[path[-1].name], "__func__", made), name) for name in SWAPPED
        }
        own = [value for name, value in vars(module).items() if not name.startswith("__")]
        self._caches = [
            value for value in own if hasattr(value, "cache_clear") and value.__module__ == module.__name__
        ]
        self._stores = [(value, value.copy()) for value in own if type(value) in (dict, list, set)]

    def __enter__(self) -> None:
        for name, value in self._other.items():
            self._other[name] = getattr(self._target, name)
            setattr(self._target, name, value)
        # Neither version may answer from what the other has remembered.
        for cached in self._caches:
            cached.cache_clear()
        for store, contents in self._stores:
            store.clear()
            (store.extend if type(store) is list else store.update)(contents)

    def __exit__(self, *error: object) -> None:
        self.__enter__()


class Planter:
    """Its `functions` count their calls, and pass them to whichever version is planted."""

    def __init__(self, reference: Reference) -> None:
        self.reference, self.calls = reference, Counter[str]()
        self.mistakes = reference.mistakes()
        self._sources = {
            file.name: (decode_source(file.read_bytes()), m) for file, m in reference.modules.items()
        }
        self._current = dict(reference.functions)
        self.functions = {name: self._counted(name) for name in reference.functions}
        self.stand_ins = reference.stand_ins(self.functions)

    def _counted(self, name: str) -> Function:
        @wraps(self._current[name])
        def call(*args: Any, **kwargs: Any) -> Any:
            self.calls[name] += 1
            return self._current[name](*args, **kwargs)

        return call

    def version(self, fault: Fault) -> Function | Mutant:
        """With none of the state that it kept when it was last used."""
        if fault.kind == MISTAKE:
            return self.reference.fresh_mistake(fault.name)
        return Mutant(fault, *self._sources[fault.file])

    @contextmanager
    def planted(self, function: str, version: Function | Mutant | None) -> Iterator[None]:
        if isinstance(version, Mutant):
            with version:
                yield
            return
        self._current[function] = version or self.reference.functions[function]
        try:
            yield
        finally:
            self._current[function] = self.reference.functions[function]
