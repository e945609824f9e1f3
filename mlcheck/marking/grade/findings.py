"""What a worker is asked, and what it tells, in `mlcheck grade`."""

from dataclasses import dataclass

from mlcheck.marking.faults import Fault
from mlcheck.marking.sandbox.messages import Job, Message


@dataclass(frozen=True)
class GradeJob(Job):
    faults: tuple[Fault, ...] = ()


@dataclass(frozen=True)
class Invalid(Message):
    test: str
    why: str


@dataclass(frozen=True)
class Judged(Message):
    fault: str
    caught_by: str | None
