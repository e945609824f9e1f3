"""What `mlcheck check` found in one file."""

import keyword
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from mlcheck.marking.blame import SHORT_INPUT, with_line
from mlcheck.marking.outputs import Mark
from mlcheck.marking.supervisor import Event, Outcome
from mlcheck.specification import Law, laws_of, sentence

RIGHT, WRONG, NOT_WRITTEN = "right", "wrong", "not written"
EARLIER_CALLS = (
    "This goes wrong only after earlier calls, so something is being kept from one call to the next."
)
RUNAWAY_HINT = "Does every path through the loop or the recursion get nearer to the end, and then return?"


@dataclass
class Verdict:
    law: str
    function: str
    kind: str
    claim: str
    status: str = "skipped"
    counterexample: str | None = None
    message: str | None = None
    call: str | None = None
    expected: str | None = None
    got: str | None = None
    line: str | None = None
    hint: str | None = None
    snippet: str | None = None

    def details(self) -> list[tuple[str, str]]:
        """The labelled lines that explain a broken law."""
        labels = ["Input", "Call", "Expected", "Got", "Where", "Hint"]
        values = [self.counterexample, self.call, self.expected, self.got, self.line, self.hint]
        return [(label, value) for label, value in zip(labels, values) if value]


def _snippet(file: Path, found: Event) -> str:
    name, function = file.stem, found["function"]
    is_importable = (
        name.isidentifier() and not keyword.iskeyword(name) and name not in sys.stdlib_module_names
    )
    if is_importable and file.suffix == ".py" and not found["adapted"]:
        own = [f"from {name} import {function}"]
    else:
        own = ["from mlcheck.marking.pupil_file import functions_in"]
        own.append(f"{function} = functions_in({file.name!r})[{function!r}]")
    return "\n".join([*found["imports"], *own, found["code"]])


def _verdict(file: Path, law: Law, found: Event | None, stop: Event | None) -> Verdict:
    verdict = Verdict(law.name, law.function, law.kind, sentence(law.name))
    if found and found["status"] == "broken":
        verdict.status = "broken"
        for name in ("counterexample", "call", "expected", "got", "line"):
            setattr(verdict, name, found[name])
        verdict.message = with_line(
            f"{verdict.call}: expected {verdict.expected}, got {verdict.got}", verdict.line
        )
        verdict.hint = law.why if found["alone"] else EARLIER_CALLS
        verdict.snippet = _snippet(file, found) if found["alone"] else None
    elif stop:
        verdict.status, verdict.counterexample, verdict.line = "broken", stop.get("input"), stop["line"]
        verdict.expected, verdict.got, verdict.hint = "an answer", f"none: it {stop['why']}", RUNAWAY_HINT
        verdict.message = with_line(f"{law.function} {stop['why']}", verdict.line)
    elif found:
        verdict.status = "held"
    return verdict


class CheckResult:
    def __init__(self, file: Path, functions: Sequence[str], outcome: Outcome, were_named: bool) -> None:
        self.file, self.functions, self.error = str(file), functions, outcome.error
        found = {(result["function"], result["law"]): result for result in outcome.results}
        stops = {(stop.get("function"), stop.get("law")): stop for stop in outcome.stopped}
        self.verdicts = [
            _verdict(file, law, found.get((function, law.name)), stops.get((function, law.name)))
            for function in functions
            for law in laws_of(function)
            if not outcome.error
        ]
        if not self.error and not were_named and self.having(NOT_WRITTEN) == list(functions):
            self.error = "nothing to check: it has not written any of the functions, such as fit_stump"
        self.is_fine = not (self.error or self.having(WRONG) or (were_named and self.having(NOT_WRITTEN)))

    def of(self, function: str, status: str) -> list[Verdict]:
        return [
            verdict for verdict in self.verdicts if (verdict.function, verdict.status) == (function, status)
        ]

    def state(self, function: str) -> str:
        return WRONG if self.of(function, "broken") else RIGHT if self.of(function, "held") else NOT_WRITTEN

    def having(self, state: str) -> list[str]:
        return [function for function in self.functions if self.state(function) == state]

    def most_basic(self, function: str) -> Verdict:
        """The first broken law, preferring one that a snippet can show, on an input that can be read."""
        broken = self.of(function, "broken")
        return min(broken, key=lambda v: (v.hint == EARLIER_CALLS, len(v.counterexample or "") > SHORT_INPUT))

    def summary(self) -> str:
        right, wrong, missing = (len(self.having(state)) for state in (RIGHT, WRONG, NOT_WRITTEN))
        return self.error or f"{right} right, {wrong} wrong, {missing} not yet written"

    def as_json(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "error": self.error,
            "laws": [asdict(verdict) for verdict in self.verdicts],
        }

    def markbook_row(self) -> dict[str, str | int]:
        states = {function: "" if not self.verdicts else self.state(function) for function in self.functions}
        return {state: list(states.values()).count(state) for state in (RIGHT, WRONG, NOT_WRITTEN)} | states

    def marks(self) -> list[Mark]:
        marks = []
        for function in self.functions:
            output = self.error or self.state(function)
            if self.state(function) == WRONG:
                verdict = self.most_basic(function)
                output = "\n".join(
                    [verdict.claim, *(f"{label}: {text}" for label, text in verdict.details())]
                )
            marks.append(Mark(function, int(self.state(function) == RIGHT), 1, output))
        return marks
