"""What a worker is asked, and what it tells, in `mlcheck build`."""

from dataclasses import dataclass

from mlcheck.marking.faults import Fault
from mlcheck.marking.sandbox.messages import Job, Message

KEPT, SURVIVED = "kept", "no law catches it"
CRASHES, NO_WITNESS, WORDING = "crashes or hangs", "no test could be written", "rewords a message"


@dataclass(frozen=True)
class BuildJob(Job):
    faults: tuple[Fault, ...] = ()


@dataclass(frozen=True)
class Declared(Message):
    mistakes: list[tuple[str, str, str]]  # name, function and hint


@dataclass(frozen=True)
class Tried(Message):
    fault: str
    fate: str
    function: str = ""  # whose laws caught it
    claim: str = ""
    input: str = ""
    test: str = ""
