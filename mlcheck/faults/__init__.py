"""The faults that `mlcheck grade` plants: named mistakes, and mutants of the core.

faults.json lists them, each with a test that catches it. `python -m tests.make_faults` writes it.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, reduce
from importlib import import_module
from pathlib import Path
from types import CodeType
from typing import Any

import mlcheck

LIST = Path(__file__).with_name("faults.json")
MISTAKE, MUTANT = "mistake", "mutant"


@dataclass
class Fault:
    name: str
    kind: str
    function: str  # the public function that owns it
    reached_by: list[str]  # every public function whose call, or whose model, can run the faulty code
    hint: str = ""
    input: str = ""
    test: str = ""
    mutmut_name: str = ""
    target: str = ""  # a mutant's function, as module:Class.method
    source: str = ""  # and what stands in for it

    @cached_property
    def swap(self) -> tuple[Any, str, Any]:
        """(holder, attribute, faulty value)."""
        if self.kind == MISTAKE:
            from mlcheck.faults.mistakes import MISTAKES

            return mlcheck, self.function, MISTAKES[self.name].faulty
        module, path = self.target.split(":")
        (code,) = [c for c in compile(self.source, "<mutant>", "exec").co_consts if isinstance(c, CodeType)]
        return reduce(getattr, path.split("."), import_module(module)), "__code__", code


@contextmanager
def swapped(holder: Any, attribute: str, value: Any) -> Iterator[None]:
    right = getattr(holder, attribute)
    setattr(holder, attribute, value)
    try:
        yield
    finally:
        setattr(holder, attribute, right)


@contextmanager
def planted(fault: Fault) -> Iterator[None]:
    """Code that imports from mlcheck inside this block gets the fault."""
    if fault.kind == MISTAKE:
        from mlcheck.faults.mistakes import MEMORY

        MEMORY.clear()
    with swapped(*fault.swap):
        yield


def faults_in(functions: Sequence[str]) -> list[Fault]:
    faults = [Fault(**fields) for fields in json.loads(LIST.read_bytes())["faults"]]
    return [fault for fault in faults if fault.function in functions]


def list_id() -> str:
    """Marks can be compared when this is the same."""
    return f"{zlib.crc32(LIST.read_text(encoding='utf-8').encode()):08x}"
