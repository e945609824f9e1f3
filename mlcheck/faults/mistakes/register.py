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


def mistake(right: Function, about_refusal: bool = False) -> Callable[[Function], None]:
    """A mistake differs from the right function in one way only.

    So it refuses what that refuses, unless it is about refusal. Like the right function, it should
    return a record with the same attributes, or a test with no assertion could catch it by crashing.
    """

    def register(wrong: Function) -> None:
        @wraps(right)
        def faulty(*args: Any, **kwargs: Any) -> Any:
            if not about_refusal:
                right(*args, **kwargs)
            return wrong(*args, **kwargs)

        MISTAKES[wrong.__name__] = Mistake(
            right.__name__, " ".join(str(inspect.getdoc(wrong)).split()), faulty
        )

    return register
