"""The one rule for how a returned value is read, and for when two answers are the same."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import chain, repeat
from math import isclose, isfinite
from numbers import Rational, Real
from operator import is_
from typing import Any

EXACT = frozenset({int, bool, str, type(None)})
DEEPEST = 6


@dataclass(frozen=True, eq=False)
class Opaque:
    """An answer that claims to equal anything. This equals nothing."""

    answer: Any

    def __repr__(self) -> str:
        return f"<{type(self.answer).__name__} that equals everything>"


def is_rounded(value: Any) -> bool:
    """A float, or a Fraction that was made from one, and so has a long denominator full of 2s."""
    if type(value) is Fraction:
        return value.denominator > 10**12 and value.denominator % 4096 == 0
    return isinstance(value, float)


def is_plain(value: Any) -> bool:
    """Is it beyond doubt, so that there is no need to ask the right function about it?"""
    kind = type(value)
    if kind is tuple:
        return all(type(part) is not tuple and is_plain(part) for part in value)
    return kind in EXACT or (kind is Fraction and not is_rounded(value))


def _equals_anything(value: Any) -> bool:
    try:
        return type(value).__module__ != "builtins" and (value == object()) is True
    except Exception:
        return False


def _basic(value: Any) -> Any:
    """NumPy's numbers and arrays, Decimals and subclasses, as Python's own kinds."""
    if type(value).__module__ == "numpy":
        return value.tolist()
    if isinstance(value, Rational) and type(value) not in (int, bool, Fraction):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Real | Decimal) and not isinstance(value, Rational):
        return float(value)
    return "".join(value) if isinstance(value, str) else value


@dataclass
class Reader:
    is_forgiving: bool
    tolerance: float
    has_rounded: bool = False  # has it taken a rounded number for the exact one?

    def read(self, answer: Any, right: Any, depth: int = 0) -> Any:
        """With a close float made exact and, if forgiving, with the right answer's lists and tuples."""
        if answer is right or type(answer) in EXACT or depth > DEEPEST:
            return answer
        answer = _basic(answer) if self.is_forgiving else answer
        if type(answer) in (list, tuple) or (self.is_forgiving and isinstance(answer, list | tuple)):
            is_alike = type(right) in (list, tuple)
            rights = chain(right if is_alike else (), repeat(None))
            parts = [self.read(part, other, depth + 1) for part, other in zip(answer, rights)]
            kind: Any = type(right) if self.is_forgiving and is_alike else type(answer)
            is_unchanged = kind is type(answer) in (list, tuple) and all(map(is_, parts, answer))
            return answer if is_unchanged else (tuple if issubclass(kind, tuple) else list)(parts)
        if self.tolerance and type(right) in (int, Fraction) and is_rounded(answer):
            return self._exact(answer, right)
        return Opaque(answer) if _equals_anything(answer) else answer

    def _exact(self, answer: Any, right: int | Fraction) -> Any:
        if isinstance(answer, float) and not isfinite(answer):
            return answer
        if type(answer) is Fraction and answer == right:
            return answer
        if abs(Fraction(answer) - right) / max(Fraction(1), abs(Fraction(right))) <= self.tolerance:
            self.has_rounded = True
            return right
        # It may be another answer that the law allows, such as the other side of a tie.
        simple = Fraction(answer).limit_denominator(10**6)
        return simple if isinstance(answer, float) and float(simple) == answer else answer

    def is_same(self, answer: Any, right: Any, exactly: bool) -> bool:
        """`exactly` tells 2.0 from 2, and if not forgiving, True from 1."""
        try:
            reader = Reader(self.is_forgiving, 0 if exactly else self.tolerance)
            return reader._matches(reader.read(answer, right), right, exactly)
        except Exception:
            return False

    def _matches(self, answer: Any, right: Any, exactly: bool) -> bool:
        if type(right) in (list, tuple) and type(answer) is type(right) and len(answer) == len(right):
            return all(self._matches(a, b, exactly) for a, b in zip(answer, right))
        if isinstance(right, float) and isinstance(answer, Real) and (self.is_forgiving or not exactly):
            return isclose(answer, right, rel_tol=1e-9, abs_tol=1e-9)
        if self.is_forgiving:
            return right is None or (bool(answer == right) and not (exactly and isinstance(answer, float)))
        return bool(answer == right) and not (exactly and type(answer) is not type(right))
