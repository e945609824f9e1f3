"""What a worker is asked, and what it tells, in `mlcheck check`."""

import re
from dataclasses import dataclass

from mlcheck.marking.sandbox.messages import Job, Message

# Of a function's broken laws, the report shows one of the lowest rank.
CRASH, PLAIN, AFTER_EARLIER_CALLS, UNREPEATABLE = range(4)
_SPELLINGS = {word: word.upper() for word in ("mae", "xor", "id3")}


def sentence(test_name: str) -> str:
    """The claim that a test's name makes."""
    words = test_name.rpartition("::")[2].removeprefix("test_").removeprefix("myth_").split("_")
    text = re.sub(r"(?<=\d) (?=\d)", ", ", " ".join(_SPELLINGS.get(word, word) for word in words))
    return f"{text[:1].upper()}{text[1:]}."


@dataclass(frozen=True)
class CheckJob(Job):
    skipped_kinds: tuple[str, ...] = ()
    is_on_the_lesson: bool = False  # and not on a pupil's file


@dataclass(frozen=True)
class Listed(Message):
    laws: list[tuple[str, str, str]]  # function, law and kind


@dataclass(frozen=True)
class Unwritten(Message):
    function: str


@dataclass(frozen=True)
class Verdict(Message):
    law: str
    function: str
    kind: str
    status: str = "skipped"
    examples: int = 0
    small_tasks: int = 0  # how many of the examples
    headline: str | None = None  # the cause, when that is not the law's claim
    counterexample: str | None = None
    key: str | None = None  # what the names in the counterexample stand for
    printed: str | None = None
    steps: str | None = None
    call: str | None = None
    expected: str | None = None
    got: str | None = None
    failed: str | None = None  # the law's own check, when no one call is known to be wrong
    line: str | None = None
    hint: str | None = None
    snippet: str | None = None
    rank: int = PLAIN

    @property
    def claim(self) -> str:
        return sentence(self.law)

    @property
    def message(self) -> str | None:
        if self.status != "broken":
            return None
        outcome = [f"expected {self.expected}"] * bool(self.expected) + [f"got {self.got}"] * bool(self.got)
        call = f"{self.call or self.function}: {', '.join(outcome)}" if outcome else None
        return " ".join(filter(None, [self.headline, call, self.failed, self.line and f"({self.line})"]))

    def details(self) -> list[tuple[str, str]]:
        """The labelled lines that explain a broken law."""
        lines = {
            "Input": self.counterexample,
            "Steps": self.steps,
            "Call": self.call,
            "Expected": self.expected,
        }
        lines |= {
            "Got": self.got,
            "Failed": self.failed,
            "Where": self.line,
            "Printed": self.printed,
            "Hint": self.hint,
            "Key": self.key,
        }
        return [(label, text) for label, text in lines.items() if text]
