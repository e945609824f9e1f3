"""Writing values down: as a pupil reads them (5/2), or as Python does (Fraction(5, 2))."""

import re
import reprlib
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from fractions import Fraction
from itertools import groupby
from math import isfinite
from typing import Any

LONGEST_NUMBER_BITS = 10_000  # Python refuses to write out a much longer one
MOST_VALUES = 5000
_BRIEF = reprlib.Repr()
_BRIEF.maxother = _BRIEF.maxstring = 300


def without_addresses(text: str) -> str:
    """They change from run to run."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


@dataclass
class Notation:
    as_python: bool = False
    imports: set[str] = field(default_factory=set)
    is_complete: bool = True  # could Python make everything again from what has been written?
    _written: int = 0
    _meanings: dict[str, str] = field(default_factory=dict)

    def _name_of(self, thing: Any) -> str:
        module, name = getattr(thing, "__module__", None) or "", getattr(thing, "__name__", "")
        if getattr(sys.modules.get(module), name, None) is not thing or module.startswith(
            ("test_", "pupil_")
        ):
            self.is_complete = False
        elif module != "builtins":
            self.imports.add(f"from {module} import {name}")
            if module not in sys.stdlib_module_names and not (thing.__doc__ or name).startswith(name):
                self._meanings[name] = str(thing.__doc__).strip().partition("\n")[0]
        return name if name.isidentifier() else "a function"

    def key(self) -> str | None:
        """What each function and class that has been named is for, by its docstring."""
        return "\n".join(f"{name}: {meaning}" for name, meaning in self._meanings.items()) or None

    def all_of(self, values: Iterable[Any]) -> str:
        return ", ".join(map(self.of, values))

    def answer(self, value: Any) -> str:
        """In an answer, unlike an input, it makes no difference whether a whole number is a Fraction."""
        if isinstance(value, Fraction) and value.denominator == 1:
            return self.of(value.numerator)
        if type(value) is tuple and len(value) > 1:
            return f"({', '.join(map(self.answer, value))})"
        return self.of(value)

    def of(self, value: Any) -> str:
        self._written += 1
        try:
            if self._written <= MOST_VALUES:
                return self._of(value)
        except Exception:  # it holds itself, or its own methods fail
            pass
        self.is_complete = False
        return "..."

    def _of(self, value: Any) -> str:
        kind = type(value)
        if (
            kind in (int, Fraction)
            and max(map(int.bit_length, value.as_integer_ratio())) > LONGEST_NUMBER_BITS
        ):
            raise OverflowError
        if kind is Fraction:
            top, bottom = value.as_integer_ratio()
            plain = f"{self._name_of(kind)}({top}, {bottom})" if self.as_python else str(value)
            return f"{self._name_of(kind)}({top})" if bottom == 1 else plain
        if kind is float and not isfinite(value):
            return f"float('{value}')"
        if kind in (int, float, bool, complex, range, type(None)) or (
            kind in (str, bytes) and len(value) < 5000
        ):
            return repr(value)
        if kind is list:
            return self._list(value)
        if kind is tuple:
            return f"({self.all_of(value)}{',' * (len(value) == 1)})"
        if kind is dict:
            return "{" + ", ".join(f"{self.of(key)}: {self.of(value[key])}" for key in value) + "}"
        if kind in (set, frozenset):
            members = "{" + ", ".join(sorted(map(self.of, value))) + "}" if value else ""
            return members if members and kind is set else f"{kind.__name__}({members})"
        if is_dataclass(kind):
            return (
                f"{self._name_of(kind)}({self.all_of(getattr(value, each.name) for each in fields(value))})"
            )
        if isinstance(value, tuple) and hasattr(kind, "_make"):
            return f"{self._name_of(kind)}({self.all_of(value)})"
        if callable(value):
            return self._name_of(value)
        self._name_of(kind)
        text = without_addresses(_BRIEF.repr(value))
        self.is_complete &= text.startswith(f"{kind.__name__}(") and not re.search(r"<|\.\.\.", text)
        return text

    def _list(self, values: list[Any]) -> str:
        """A long run of one row is written once: [(0, 0)] * 100 + [(1, 1)]."""
        parts: list[str] = []
        runs = [list(run) for _, run in groupby(map(self.of, values[:MOST_VALUES]))]
        # Multiplying a list of lists would make its rows one and the same.
        for is_long, neighbours in groupby(runs, key=lambda run: len(run) > 4 and run[0][0] not in "[{"):
            if is_long:
                parts += [f"[{run[0]}] * {len(run)}" for run in neighbours]
            else:
                parts.append(f"[{', '.join(item for run in neighbours for item in run)}]")
        return " + ".join(parts) or "[]"


def parts_of(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """With each named tuple taken apart."""
    parts: dict[str, Any] = {}
    for name, value in arguments.items():
        own = value._asdict() if isinstance(value, tuple) and hasattr(value, "_asdict") else {}
        parts |= own if own and own.keys().isdisjoint([*parts, *arguments]) else {name: value}
    return parts


def listed(arguments: Mapping[str, Any]) -> str:
    """Such as `train = [(0, 0)], query = 1`."""
    return ", ".join(f"{name} = {Notation().of(value)}" for name, value in parts_of(arguments).items())
