"""Stands between the laws and a pupil's function.

It turns each answer into plain values, forgives rounding where the contract does, and keeps a note
of every call, so that a broken law can be explained by the call that went wrong.
"""

import re
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import zip_longest
from numbers import Rational, Real
from typing import Any

from hypothesis.errors import UnsatisfiedAssumption

import mlcheck
from mlcheck.usage import PARTS

IN_BITS = ("entropy", "information_gain")
BRIEF = reprlib.Repr()
BRIEF.maxother = 200


@dataclass(frozen=True, eq=False)
class Opaque:
    """An answer known only by its description. It equals nothing else, whatever its own == said."""

    description: str


A_MODEL, NO_ERROR, A_REFUSAL = Opaque("a model"), Opaque("no error"), Opaque("ValueError")


class Crash(Exception):
    """Any error but a refusal, so that none can pass for a signal to pytest or Hypothesis."""


class Runaway(BaseException):
    """Memory or recursion ran out. Hypothesis lets this through, instead of trying it again and again."""


def plain(value: Any, depth: int = 0) -> Any:
    if type(value) in (int, Fraction, str, float):
        return value
    if type(value).__module__ == "numpy" and depth < 5:
        return plain(value.tolist(), depth + 1)
    if isinstance(value, list | tuple) and depth < 5:
        return [plain(item, depth + 1) for item in value]
    if isinstance(value, Rational):
        exact = Fraction(int(value.numerator), int(value.denominator))
        return exact.numerator if exact.denominator == 1 else exact
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, str):
        return "".join(value)
    return Opaque("a function" if callable(value) else re.sub(r" at 0x\w+", "", BRIEF.repr(value)))


def shaped_like(right: Any, answer: Any, tolerance: float | None) -> Any:
    """The answer, with the right one's choice of list or tuple, and its exact value for a close float."""
    if isinstance(answer, list) and isinstance(right, list | tuple):
        pairs = list(zip_longest(right, answer))[: len(answer)]
        return type(right)(shaped_like(one, other, tolerance) for one, other in pairs)
    if tolerance and isinstance(answer, float) and type(right) in (int, Fraction):
        return right if abs(answer - right) <= tolerance * max(1, abs(right)) else answer
    return answer


def copied(arguments: Sequence[Any]) -> list[Any]:
    return [argument.copy() if isinstance(argument, list | dict) else argument for argument in arguments]


@dataclass
class Call:
    """One call of the function, or one query of the model that such a call returned."""

    function: str
    arguments: list[Any]
    fit: "Call | None" = None
    query: Any = None
    answer: Any = None
    error: BaseException | None = None

    @cached_property
    def right(self) -> Any:
        """What mlcheck's own function gives."""
        try:
            if self.fit:
                return self.fit.right(self.query)
            return getattr(mlcheck, self.function)(*self.arguments)
        except ValueError:
            return A_REFUSAL


class Spy:
    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.name, self.function = name, function
        self.kind = "mathematics"  # of the law being run
        self.calls: list[Call] = []
        self.running: Call | None = None
        self.has_answered = False

    def __call__(self, *arguments: Any) -> Any:
        call = Call(self.name, copied(arguments))
        # Only a purity law should suffer if the function edits its arguments.
        answer = self._run(call, self.function, arguments if self.kind == "purity" else copied(arguments))
        if self.name == "check_task":
            call.answer, self.has_answered = NO_ERROR, True
            return None
        if not self.name.startswith("fit_") or not callable(answer):
            return self._judged(call, answer)
        call.answer = A_MODEL

        def model(x: Any) -> Any:
            query = Call(self.name, call.arguments, call, x)
            return self._judged(query, self._run(query, answer, [x]))

        return model

    def _run(self, call: Call, function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
        self.calls.append(call)
        self.running = call
        try:
            return function(*arguments)
        except UnsatisfiedAssumption:
            raise
        except BaseException as error:
            call.error = error
            if isinstance(error, ValueError):
                raise
            raise (Runaway if isinstance(error, MemoryError | RecursionError) else Crash) from None
        finally:
            self.running = None

    def _judged(self, call: Call, returned: Any) -> Any:
        self.has_answered = True
        answer = plain(returned)
        if isinstance(answer, list | float):
            tolerance = 1e-9 if self.name in PARTS["part1"] else 1e-6
            answer = shaped_like(call.right, answer, None if self.kind == "exactness" else tolerance)
        call.answer = answer
        # A purity law has to see it if a later call edits the very list that this one returned.
        is_same_list = self.kind == "purity" and type(returned) is list and returned == list(answer)
        return returned if is_same_list else answer
