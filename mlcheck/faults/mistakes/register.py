"""How a mistake is declared."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

Function = Callable[..., Any]


class Mistake(NamedTuple):
    function: str
    hint: str
    faulty: Function


MISTAKES: dict[str, Mistake] = {}
MEMORY: dict[str, Any] = {}  # for mistakes that keep state; emptied whenever one is planted


def _disguised(predict: Function, record: Any) -> Any:
    """The right record in all but its predictions, so that no attribute, == or repr() gives it away."""
    kind = type(record)
    return type(kind.__name__, (kind,), {"__call__": staticmethod(predict), "__class__": kind})(
        **vars(record)
    )


def mistake(right: Function, about_refusal: bool = False) -> Callable[[Function], None]:
    """A mistake differs from the right function in one way only.

    So it refuses what that refuses, unless it is about refusal. A fit may return a record, if it
    learns the wrong thing, or a plain function, if it only predicts wrongly.
    """

    def register(wrong: Function) -> None:
        @wraps(right)
        def faulty(*args: Any, **kwargs: Any) -> Any:
            expected = None if about_refusal else right(*args, **kwargs)
            answer = wrong(*args, **kwargs)
            return _disguised(answer, expected) if expected and inspect.isroutine(answer) else answer

        MISTAKES[wrong.__name__] = Mistake(
            right.__name__, " ".join(str(inspect.getdoc(wrong)).split()), faulty
        )

    return register
