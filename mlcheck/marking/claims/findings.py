"""What a worker is asked, and what it tells, in `mlcheck claims`."""

from dataclasses import dataclass, field

from mlcheck.marking.sandbox.messages import Job, Message

HELD, REFUTED, FAILED, SKIPPED = "held", "refuted", "FAILED", "skipped"


@dataclass(frozen=True)
class ClaimsJob(Job):
    examples: int = 0


@dataclass(frozen=True)
class Titled(Message):
    file: str
    title: str


@dataclass(frozen=True)
class Claim(Message):
    """One test, with all its parameters."""

    file: str
    name: str
    verdict: str
    detail: str = ""  # a myth's counterexample, or why the test failed
    ids: list[str] = field(default_factory=list)
    small: int = 0
    others: int = 0


def is_myth(name: str) -> bool:
    return name.rpartition("::")[2].startswith("test_myth_")
