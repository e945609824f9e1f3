"""Writing values down: as a pupil reads them (5/2), or as Python does (Fraction(5, 2))."""

from collections.abc import Iterable
from dataclasses import dataclass, field, is_dataclass
from fractions import Fraction
from itertools import groupby
from math import isfinite
from types import FunctionType
from typing import Any

from mlcheck.marking.spy import Opaque

LONGEST_NUMBER_BITS = 10_000  # Python refuses to write out a much longer one


@dataclass
class Notation:
    as_python: bool
    imports: set[str] = field(default_factory=set)

    def name_of(self, thing: Any) -> str:
        self.imports.add(f"from {thing.__module__} import {thing.__name__}")
        return str(thing.__name__)

    def import_lines(self) -> list[str]:
        return sorted(self.imports, key=lambda line: ("mlcheck" in line, "pytest" in line, line))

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
        match value:
            case Opaque():
                return value.description
            case int() | Fraction() if (
                max(map(int.bit_length, value.as_integer_ratio())) > LONGEST_NUMBER_BITS
            ):
                return "a number with thousands of digits"
            case Fraction() if value.denominator == 1:
                return f"{self.name_of(Fraction)}({value})"
            case Fraction():
                return f"{self.name_of(Fraction)}{value.as_integer_ratio()}" if self.as_python else str(value)
            case float() if not isfinite(value):
                return f"float('{value}')"
            case list():
                return self._list(value)
            case tuple() if self.as_python and type(value) is not tuple:
                return f"{self.name_of(type(value))}({self.all_of(value)})"
            case tuple():
                return f"({self.all_of(value)}{',' * (len(value) == 1)})"
            case dict():
                return "{" + ", ".join(f"{self.of(key)}: {self.of(value[key])}" for key in value) + "}"
            case FunctionType():
                return self.name_of(value)
            case _ if is_dataclass(value):
                return f"{self.name_of(type(value))}({self.all_of(vars(value).values())})"
            case _ if type(value).__module__ != "builtins":
                self.name_of(type(value))
        return repr(value)

    def _list(self, values: list[Any]) -> str:
        """A long run of one row is written once: [(0, 0)] * 100 + [(1, 1)]."""
        parts: list[str] = []
        runs = [list(run) for _, run in groupby(map(self.of, values))]
        for is_long, neighbours in groupby(runs, key=lambda run: len(run) > 4):
            if is_long:
                parts += [f"[{run[0]}] * {len(run)}" for run in neighbours]
            else:
                parts.append(f"[{', '.join(item for run in neighbours for item in run)}]")
        return " + ".join(parts) or "[]"
