"""What `mlcheck grade` found in one file, its marks, and its report."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from mlcheck.marking.faults import MISTAKE, MUTANT, Fault
from mlcheck.marking.grade.findings import Invalid, Judged
from mlcheck.marking.handins.work import HandIn
from mlcheck.marking.results import Mark, Result
from mlcheck.marking.running.blame import with_line
from mlcheck.marking.sandbox.supervisor import Task
from mlcheck.terminal import Piece, counted, heading, one_line, paragraph, say, table

KINDS = {"mistakes": MISTAKE, "mutants": MUTANT}
MOST_SHOWN = 5


def report_answers(faults: Sequence[Fault]) -> None:
    heading("# Tests to paste. Each catches the fault that it is named after.")
    for fault in faults:
        say()
        paragraph("# ", (fault.hint, "dim"), repeat_label=True)
        say(fault.test)


class GradeResult(Result):
    def __init__(
        self, work: HandIn, task: Task, faults: Sequence[Fault], functions: list[str], with_answers: bool
    ) -> None:
        super().__init__(work, task)
        self.faults, self.functions, self.with_answers = faults, functions, with_answers
        invalid = {message.test: message.why for message in task.told(Invalid)}
        invalid |= {
            s.step.name: with_line(f"it {s.why}", s.seen.line) for s in task.stops if s.step.kind == "test"
        }
        self.invalid = dict(sorted(invalid.items()))
        catchers = {message.fault: message.caught_by for message in task.told(Judged) if not self.error}
        self.caught = {f.name: test for f in faults if (test := catchers.get(f.name)) and test not in invalid}
        self.survivors = [fault for fault in faults if fault.name not in self.caught]

    def tally(self, kind: str, function: str | None = None) -> tuple[int, int]:
        """(caught, total)."""
        faults = [fault for fault in self.faults if fault.kind == kind and function in (None, fault.function)]
        return sum(fault.name in self.caught for fault in faults), len(faults)

    def tally_text(self, kind: str, function: str | None = None) -> Piece:
        caught, total = self.tally(kind, function)
        colour = "green" if caught == total else "yellow" if caught else "red"
        return (f"{caught} of {total}", colour) if total else ("-", "")

    def is_fine(self) -> bool:
        return not (self.error or self.invalid or self.survivors)

    def summary(self) -> str:
        return "caught {} of {} named mistakes and {} of {} mutants".format(
            *self.tally(MISTAKE), *self.tally(MUTANT)
        )

    def remarks(self) -> list[str]:
        return [*self.notes, *(f"{name} is invalid: {why}" for name, why in self.invalid.items())]

    def _survivor(self, fault: Fault) -> dict[str, str]:
        told = {"name": fault.name, "function": fault.function, "kind": fault.kind, "hint": fault.hint}
        return told | ({"input": fault.input, "test": fault.test} if self.with_answers else {})

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {
            "invalid_tests": list(self.invalid),
            "invalid_reasons": self.invalid,
            **{label: dict(zip(("caught", "total"), self.tally(kind))) for label, kind in KINDS.items()},
            "survivors": [self._survivor(fault) for fault in self.survivors],
            "caught_by": self.caught,
        }

    def columns(self) -> dict[str, str | float]:
        """Counts are in columns of their own, since a spreadsheet would read 3/12 as a date."""
        row: dict[str, str | float] = {m.name: 100 * m.score / m.max_score for m in self.marks()}
        for label, kind in KINDS.items():
            row[f"{label} caught"], row[f"{label} total"] = self.tally(kind)
        return row | {"invalid tests": len(self.invalid)}

    def marks(self) -> list[Mark]:
        """A point for each named mistake. Mutants carry the points only for a function that has none."""
        marks = []
        for function in self.functions:
            kind = MISTAKE if self.tally(MISTAKE, function)[1] else MUTANT
            missed = [fault for fault in self.survivors if (fault.kind, fault.function) == (kind, function)]
            lines = ["mutants caught: {} of {}".format(*self.tally(MUTANT, function))]
            lines += [
                f"{fault.name}: {fault.hint}" + f"\n{fault.test}" * self.with_answers for fault in missed
            ]
            marks.append(Mark(function, *self.tally(kind, function), self.error or "\n".join(lines)))
        return [mark for mark in marks if mark.max_score]

    def _most_useful(self) -> list[Fault]:
        """Named mistakes before mutants, and each function's first before any function's second."""
        seen: Counter[tuple[str, str]] = Counter()
        ranks = {}
        for fault in self.survivors:
            seen[fault.kind, fault.function] += 1
            ranks[fault.name] = (fault.kind == MUTANT, seen[fault.kind, fault.function])
        return sorted(self.survivors, key=lambda fault: ranks[fault.name])[:MOST_SHOWN]

    def report_details(self) -> None:
        if self.invalid:
            heading("Invalid tests: these fail on right code, so they earn nothing")
        for name, why in self.invalid.items():
            say("  ", (one_line(name), "red"))
            paragraph("      ", why)
        heading("Faults caught")
        names = [*self.functions, None]
        rows = [
            [name or "all", self.tally_text(MISTAKE, name), self.tally_text(MUTANT, name)] for name in names
        ]
        table(["function", "named mistakes", "mutants"], rows)
        say(f"  Score: {self.score:.3g}%")
        if not self.survivors:
            say("\n", ("Your tests caught every fault.", "bold green"))
        elif self.with_answers:
            report_answers(self.survivors)
        else:
            heading("What to test next")
            for fault in self._most_useful():
                say("  ", (fault.name, "cyan"), f" ({fault.function})")
                paragraph("      ", fault.hint)
            say(f"\n{counted(len(self.survivors), 'fault')} went uncaught. --answers shows a test for each.")
