"""What a supervisor and its worker say to each other.

The supervisor sends pickles. A worker is not trusted, so it sends lines of JSON, each with a token that
shows it to come from mlcheck's own code there.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from mlcheck.lesson import Lesson


@dataclass(frozen=True)
class Job:
    judge: str  # the module whose `judge(worker)` does the work
    lesson: Lesson
    seed: int = 0
    timeout: float = 10


@dataclass(frozen=True)
class Message:
    """Its fields are plain JSON values."""

    kinds: ClassVar[dict[str, type["Message"]]] = {}

    def __init_subclass__(cls) -> None:
        Message.kinds[cls.__name__] = cls

    def encoded(self, token: str) -> bytes:
        return json.dumps([token, type(self).__name__, vars(self)]).encode() + b"\n"


def decoded(line: bytes, token: str) -> Message | None:
    try:
        given, kind, fields = json.loads(line)
        return Message.kinds[kind](**fields) if given == token else None
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


@dataclass(frozen=True)
class Started(Message):
    pid: int  # a virtual environment's python.exe only launches the real one


@dataclass(frozen=True)
class Ready(Message):
    """Asks for the next unit of work."""


@dataclass(frozen=True)
class Step(Message):
    """Restarts the clock, and says what to blame if it runs out."""

    kind: str
    name: str = ""
    unit: str = ""


@dataclass(frozen=True)
class Seen(Message):
    """Where a slow step has got to."""

    line: str | None = None
    input: str | None = None


@dataclass(frozen=True)
class Note(Message):
    text: str


@dataclass(frozen=True)
class Finished(Message):
    error: str | None = None  # why the file cannot be marked
    is_lessons_fault: bool = False


@dataclass(frozen=True)
class Stop:
    """A step during which a worker died, or had to be stopped."""

    step: Step
    why: str
    seen: Seen


@dataclass(frozen=True)
class Assignment:
    job: Job
    token: str
    units: list[str]  # all of the task's
    file: Path | None  # a hand-in, in a scratch folder of its own
    stops: list[Stop]  # of earlier workers, which this one carries on from
