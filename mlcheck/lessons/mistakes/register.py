"""Keeps each of the built-in mistakes to one difference from the right function."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from mlcheck import lesson
from mlcheck.lesson import Function


def _disguised(predict: Function, record: Any) -> Any:
    """The right record in all but its predictions, so that no attribute, == or repr() gives it away."""
    kind = type(record)
    disguise = type(kind.__name__, (kind,), {"__call__": staticmethod(predict), "__class__": kind})
    return disguise(**vars(record))


def mistake(right: Function, about_refusal: bool = False) -> Callable[[Function], None]:
    """The mistake refuses what the right function refuses, unless it is about refusal.

    A fit may return a record, if it learns the wrong thing, or a plain function, if it only predicts wrongly.
    """

    def declare(wrong: Function) -> None:
        @wraps(wrong)
        def faulty(*args: Any, **kwargs: Any) -> Any:
            expected = None if about_refusal else right(*args, **kwargs)
            answer = wrong(*args, **kwargs)
            return _disguised(answer, expected) if expected and inspect.isroutine(answer) else answer

        lesson.mistake(right)(faulty)

    return declare
