"""What the results of `check` and `grade` have in common."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from mlcheck.marking.handins.work import HandIn
from mlcheck.marking.sandbox.supervisor import Task
from mlcheck.terminal import one_line, paragraph, say


class Mark(NamedTuple):
    name: str
    score: float
    max_score: float
    output: str


class Result(ABC):
    def __init__(self, work: HandIn, task: Task) -> None:
        self.file, self.pupil, self.error = work.file, work.pupil, work.error or task.error
        self.notes = [*work.notes, *task.notes()]

    @property
    def score(self) -> float:
        """A percentage."""
        marks = self.marks()
        return round(
            100 * sum(mark.score for mark in marks) / (sum(mark.max_score for mark in marks) or 1), 2
        )

    def remarks(self) -> list[str]:
        return self.notes

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("file", "pupil", "error", "notes", "score")}

    def report(self) -> None:
        say((one_line(self.file), "bold"))
        if self.error:
            paragraph(("  error  ", "bold red"), self.error)
        for note in self.notes:
            paragraph(("  note   ", "yellow"), note)
        if not self.error:
            self.report_details()

    @abstractmethod
    def report_details(self) -> None: ...

    @abstractmethod
    def is_fine(self) -> bool: ...

    @abstractmethod
    def summary(self) -> str: ...

    @abstractmethod
    def marks(self) -> list[Mark]:
        """For Gradescope: one for each function."""

    @abstractmethod
    def columns(self) -> dict[str, str | float]:
        """For the markbook."""
