"""Stands between the laws and one function: passes each call to the version under test, and notes it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar
from unittest import SkipTest

import pytest
from hypothesis.errors import HypothesisException, UnsatisfiedAssumption

from mlcheck.lesson import Function, Lesson
from mlcheck.marking.check.answers import EXACT, Reader, is_plain
from mlcheck.marking.running.blame import summary
from mlcheck.search.inputs import EDITABLE, copied

__tracebackhide__ = True
USUAL_TOLERANCE = 1e-9
MOST_CALLS_KEPT, MOST_WATCHED = 500, 12
NOTHING = object()


class NotWritten(BaseException):
    """The function turns out to be a stub, or the lesson's own. Laws and Hypothesis let this through."""


class Crash(Exception):
    """Stands for an error that pytest or Hypothesis would take as an order, such as to skip the test."""


@dataclass(slots=True, eq=False)
class Call:
    """One call of the function, or of a function that an earlier call returned."""

    parent: "Call | None"
    arguments: tuple[Any, ...]  # as they were at the time
    keywords: dict[str, Any]
    objects: tuple[Any, ...] = ()  # the very objects, where the law may go on to edit them
    edits: tuple[tuple[Any, Any], ...] = ()  # (object, new contents): the law's edits since the last call
    answer: Any = None  # as it was at the time
    returned: Any = None
    error: BaseException | None = None
    right: Any = NOTHING  # what the right function gives, once that has been needed

    @property
    def root(self) -> "Call":
        return self.parent.root if self.parent else self


class Returned:
    """A function that the one under test returned. Its calls are watched too."""

    def __init__(self, spy: "Spy", call: Call) -> None:
        vars(self).update(_spy=spy, _call=call, __wrapped__=call.answer)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self._spy.run(self._call, self.__wrapped__, arguments, keywords)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def __eq__(self, other: object) -> bool:
        return bool(self.__wrapped__ == (other.__wrapped__ if isinstance(other, Returned) else other))

    def __hash__(self) -> int:
        return id(self.__wrapped__)


def _differs(one: Any, other: Any) -> bool:
    try:
        return bool(one != other)
    except Exception:
        return False


class Spy:
    busy: ClassVar["Spy | None"] = None  # the one whose version under test is running now

    def __init__(self, name: str, right: Function, lesson: Lesson) -> None:
        self.__name__ = self.__qualname__ = name
        self.__signature__, self.__doc__ = inspect.signature(right), right.__doc__
        self.right, self._lesson = right, lesson
        self._law_files = set(map(str, lesson.files()))
        self.tolerance = lesson.tolerances.get(name, USUAL_TOLERANCE)
        self.function: Function | None = None  # with none, calls go straight to the right function
        self.is_adapted = self.is_interactive = self.was_called = False
        self.running: Call | None = None
        self.begin()
        self.set_kind("mathematics")

    def begin(self) -> None:
        """For a new version."""
        self.has_run = self.has_answered = False
        self.borrowed: set[str] = set()
        self.rounded: Call | None = None  # the first answer that was only close
        self.new_example()

    def set_kind(self, kind: str) -> None:
        self.reader = Reader(self._lesson.is_forgiving, 0 if kind == "exactness" else self.tolerance)
        self.shares = kind == "purity" or not self._lesson.is_forgiving

    def new_example(self) -> list[Call]:
        self.calls: list[Call] = []
        self._watched: list[tuple[Any, Any]] = []
        return self.calls

    def __repr__(self) -> str:
        return self.__name__

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        self.was_called = True
        if Spy.busy:
            frame = inspect.currentframe()
            if not (frame and frame.f_back and frame.f_back.f_code.co_filename in self._law_files):
                Spy.busy.borrowed.add(self.__name__)
                return self.right(*arguments, **keywords)
        if self.function is None:
            return self.right(*arguments, **keywords)
        self.has_run = True
        return self.run(None, self.function, arguments, keywords)

    def run(
        self, parent: Call | None, function: Function, given: tuple[Any, ...], named: dict[str, Any]
    ) -> Any:
        if self.shares:
            edits = tuple((each, copied(each)) for each, then in self._watched if _differs(each, then))
            call = Call(parent, tuple(map(copied, given)), copied(named), (*given, *named.values()), edits)
        else:  # only a purity law should suffer if the function edits its arguments
            call, given = Call(parent, given, named), given if parent else tuple(map(copied, given))
        if len(self.calls) < MOST_CALLS_KEPT:
            self.calls.append(call)
        outer, Spy.busy, self.running = Spy.busy, self, call
        try:
            answer = call.answer = function(*given, **named)
        except BaseException as error:
            call.error = error
            raise self._passed_on(error) from None
        finally:
            Spy.busy, self.running = outer, None
            if self.shares:
                self._watch(call)
            if self.borrowed and self.__name__ in self.borrowed:
                raise NotWritten(
                    f"{self.__name__} calls the lesson's own {self.__name__}, so it is not written"
                )
        if type(answer) in EXACT or is_plain(answer):
            self.has_answered = True
            return answer
        return self._read(call, answer)

    def _watch(self, call: Call) -> None:
        objects = [*(each for each, _ in self._watched), *call.objects, call.answer]
        editable = {id(each): each for each in objects if type(each) in EDITABLE}
        self._watched = [(each, copied(each)) for each in list(editable.values())[-MOST_WATCHED:]]

    def _passed_on(self, error: BaseException) -> BaseException:
        if isinstance(error, NotImplementedError) and not self.has_answered:
            return NotWritten(error)
        if isinstance(error, UnsatisfiedAssumption) and self.is_adapted:
            return error
        if isinstance(error, KeyboardInterrupt) and self.is_interactive:
            return error
        is_an_order = isinstance(error, (HypothesisException, pytest.exit.Exception, SkipTest))
        return error if isinstance(error, Exception) and not is_an_order else Crash(summary(error))

    def _read(self, call: Call, answer: Any) -> Any:
        if callable(answer) and not isinstance(answer, type):
            call.returned = Returned(self, call)
            return call.returned
        self.has_answered, call.returned, call.answer = (
            True,
            answer,
            copied(answer) if self.shares else answer,
        )
        is_forgiving = self.reader.is_forgiving
        needs_right = self.reader.tolerance or (is_forgiving and type(answer) is not float)
        right = self.right_answer(call) if needs_right else NOTHING
        if (
            is_forgiving and right is None
        ):  # no answer is asked for, so whatever comes back is beside the point
            return None
        if is_forgiving and self.shares and type(answer) is list:  # a purity law must see a later edit to it
            return answer
        read = self.reader.read(answer, right)
        if self.reader.has_rounded and not self.rounded:
            self.rounded = call
        return read

    def right_answer(self, call: Call) -> Any:
        if call.right is NOTHING:
            function: Callable[..., Any] = self.right_answer(call.parent) if call.parent else self.right
            try:
                call.right = function(*map(copied, call.arguments), **copied(call.keywords))
            except Exception as error:
                call.right = error
        return call.right
