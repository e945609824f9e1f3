"""What `mlcheck grade` found in one file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mlcheck.faults import MISTAKE, MUTANT, Fault
from mlcheck.marking.blame import with_line
from mlcheck.marking.outputs import Mark
from mlcheck.marking.supervisor import Outcome
from mlcheck.usage import FUNCTIONS

KINDS = {"mistakes": MISTAKE, "mutants": MUTANT}


class GradeResult:
    def __init__(self, file: Path, faults: Sequence[Fault], outcome: Outcome, with_answers: bool) -> None:
        self.file, self.faults, self.with_answers, self.error = str(file), faults, with_answers, outcome.error
        self.functions = [name for name in FUNCTIONS if any(fault.function == name for fault in faults)]
        invalid = {result["invalid"]: result["why"] for result in outcome.results if "invalid" in result}
        for stop in outcome.stopped:
            if stop["step"] == "test":
                invalid[stop["test"]] = with_line(f"it {stop['why']}", stop["line"])
        self.invalid = dict(sorted(invalid.items()))
        self.notes: list[str] = next((result["notes"] for result in outcome.results if "notes" in result), [])
        # A test that hangs or dies only when a fault is planted has noticed that fault.
        catchers = {
            event["fault"]: event["test"] for event in outcome.results + outcome.stopped if "fault" in event
        }
        self.caught = {
            fault.name: catchers[fault.name]
            for fault in faults
            if catchers.get(fault.name) and not self.error
        }
        self.survivors = [fault for fault in faults if fault.name not in self.caught]
        self.is_fine = not (self.error or self.invalid or self.survivors)

    def score(self, kind: str, function: str | None = None) -> tuple[int, int]:
        """(caught, total)."""
        faults = [fault for fault in self.faults if fault.kind == kind and function in (None, fault.function)]
        return sum(fault.name in self.caught for fault in faults), len(faults)

    def score_text(self, kind: str, function: str | None = None) -> str:
        return "{} of {}".format(*self.score(kind, function))

    def summary(self) -> str:
        scores = f"caught {self.score_text(MISTAKE)} named mistakes and {self.score_text(MUTANT)} mutants"
        return self.error or "\n".join(
            [scores, *self.notes, *(f"invalid test {name}: {why}" for name, why in self.invalid.items())]
        )

    def _survivor(self, fault: Fault) -> dict[str, str]:
        told = {"name": fault.name, "function": fault.function, "kind": fault.kind, "hint": fault.hint}
        return told | ({"input": fault.input, "test": fault.test} if self.with_answers else {})

    def as_json(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "error": self.error,
            "invalid_tests": list(self.invalid),
            "invalid_reasons": self.invalid,
            "notes": self.notes,
            **{label: dict(zip(("caught", "total"), self.score(kind))) for label, kind in KINDS.items()},
            "survivors": [self._survivor(fault) for fault in self.survivors],
            "caught_by": self.caught,
        }

    def markbook_row(self) -> dict[str, str | int]:
        """Counts are in columns of their own, since a spreadsheet would read 3/12 as a date."""
        row: dict[str, str | int] = {}
        for label, kind in KINDS.items():
            row[f"{label} caught"], row[f"{label} total"] = self.score(kind)
        row["invalid tests"] = len(self.invalid)
        return row | {f"{name} mistakes caught": self.score(MISTAKE, name)[0] for name in self.functions}

    def marks(self) -> list[Mark]:
        """A point for each named mistake. The mutants are reported, but carry no points."""
        marks = []
        for function in self.functions:
            missed = [
                fault for fault in self.survivors if (fault.kind, fault.function) == (MISTAKE, function)
            ]
            lines = [f"mutants caught: {self.score_text(MUTANT, function)}"]
            lines += [
                f"{fault.name}: {fault.hint}" + f"\n{fault.test}" * self.with_answers for fault in missed
            ]
            marks.append(Mark(function, *self.score(MISTAKE, function), self.error or "\n".join(lines)))
        return marks
