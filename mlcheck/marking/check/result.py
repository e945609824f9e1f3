"""What `mlcheck check` found in one file, its marks, and its report."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import indent
from typing import Any

from mlcheck.marking.check.verdicts import CRASH, Listed, Unwritten, Verdict
from mlcheck.marking.handins.work import HandIn
from mlcheck.marking.results import Mark, Result
from mlcheck.marking.sandbox.supervisor import Task
from mlcheck.search.plan import KINDS, extent
from mlcheck.terminal import counted, paragraph, plain_text, say

RIGHT, WRONG, NOT_WRITTEN = "right", "wrong", "not written"
SHORT_INPUT = 60  # characters
RUNAWAY_HINT = "Does every path through the loop get nearer to its end? Look at the indentation too."


def verdicts_in(task: Task) -> list[Verdict]:
    """One for every law, with those that never ran as skipped."""
    unwritten = {message.function for message in task.told(Unwritten)}
    found = {(v.function, v.law, v.kind): v for v in task.told(Verdict) if v.function not in unwritten}
    for stop in task.stops:
        function, law, kind = key = stop.step.unit, stop.step.name, stop.step.kind
        stopped = Verdict(
            law, function, kind, "broken", 1, 0, "It did not finish.", stop.seen.input, rank=CRASH
        )
        hint = RUNAWAY_HINT if stop.why.startswith(("timed", "used")) else None
        found[key] = replace(stopped, got=f"no answer: it {stop.why}", line=stop.seen.line, hint=hint)
    listed = [tuple(law) for message in task.told(Listed)[:1] for law in message.laws]
    return [
        found.get((function, law, kind)) or Verdict(law, function, kind) for function, law, kind in listed
    ]


class CheckResult(Result):
    def __init__(
        self, work: HandIn, task: Task, skipped_kinds: Sequence[str] = (), were_named: bool = False
    ) -> None:
        super().__init__(work, task)
        self.functions, self.skipped_kinds, self.were_named = task.units, skipped_kinds, were_named
        self.verdicts = [] if self.error else verdicts_in(task)
        self._of: dict[str, list[Verdict]] = {function: [] for function in self.functions}
        for verdict in self.verdicts:
            self._of[verdict.function].append(verdict)
        if not self.error and not were_named and self.having(NOT_WRITTEN) == self.functions:
            self.error = (
                f"nothing to check: it has not written any of the functions, such as {self.functions[0]}"
            )

    def of(self, function: str, status: str) -> list[Verdict]:
        return [verdict for verdict in self._of[function] if verdict.status == status]

    def state(self, function: str) -> str:
        return WRONG if self.of(function, "broken") else RIGHT if self.of(function, "held") else NOT_WRITTEN

    def having(self, state: str) -> list[str]:
        return [function for function in self.functions if self.state(function) == state]

    def kinds(self, function: str, status: str) -> list[str]:
        """A kind has held only if none of its laws broke."""
        kinds = {verdict.kind for verdict in self.of(function, status)}
        return [
            k for k in KINDS if k in kinds and (status == "broken" or k not in self.kinds(function, "broken"))
        ]

    def share(self, function: str) -> float:
        """Nothing unless its mathematics holds. Then that earns half, and its other kinds share the rest."""
        if self.state(function) != WRONG:
            return float(self.state(function) == RIGHT)
        held = set(self.kinds(function, "held"))
        asked = {verdict.kind for verdict in self._of[function]} - set(self.skipped_kinds)
        if KINDS[0] not in asked:
            return len(held) / len(asked)
        return 0.5 + 0.5 * (len(held) - 1) / (len(asked) - 1) if KINDS[0] in held else 0

    def shown(self, function: str) -> Verdict:
        """A crash comes first, and otherwise the most basic law that a few lines can show to be broken."""
        broken = self.of(function, "broken")
        first = min(broken, key=lambda verdict: verdict.rank)
        alike = [v for v in broken if v.rank == first.rank and (v.kind == first.kind or v.rank == CRASH)]
        # Any input of a line or two will do, but after that, the shorter the better.
        return min(
            alike, key=lambda v: max(len(v.counterexample or ""), 0 if v.rank == CRASH else SHORT_INPUT)
        )

    def is_fine(self) -> bool:
        return not (self.error or self.having(WRONG) or (self.were_named and self.having(NOT_WRITTEN)))

    def summary(self) -> str:
        right, wrong, missing = (len(self.having(state)) for state in (RIGHT, WRONG, NOT_WRITTEN))
        return f"{right} right, {wrong} wrong, {missing} not yet written"

    def as_json(self) -> dict[str, Any]:
        laws = [vars(v) | {"claim": v.claim, "message": v.message} for v in self.verdicts]
        return super().as_json() | {"laws": [{key: law[key] for key in law if key != "rank"} for law in laws]}

    def columns(self) -> dict[str, str | float]:
        return {function: 100 * self.share(function) for function in self.functions}

    def marks(self) -> list[Mark]:
        """They add up to the score."""
        worth, marks = 100 / len(self.functions), []
        for function in self.functions:
            with plain_text() as text:
                self._report_function(function)
            marks.append(
                Mark(
                    function,
                    worth * self.share(function),
                    worth,
                    self.error or text.getvalue() or NOT_WRITTEN,
                )
            )
        return marks

    @property
    def score(self) -> float:
        return round(100 * sum(map(self.share, self.functions)) / len(self.functions), 2)

    def report_details(self) -> None:
        for function in self.functions:
            self._report_function(function)
        if missing := self.having(NOT_WRITTEN):
            paragraph(("  to do  ", "yellow"), ", ".join(missing))
        say("\n", (f"{self.summary()}.", "bold"), f" Score: {self.score:.3g}%")

    def _report_function(self, function: str) -> None:
        if self.state(function) == RIGHT:
            held = self.of(function, "held")
            small = max(verdict.small_tasks for verdict in held)
            others = sum(verdict.examples - verdict.small_tasks for verdict in held)
            paragraph(
                ("  right  ", "green"),
                f"{function} ({counted(len(held), 'law')}) held for {extent(small, others)}",
            )
        elif self.state(function) == WRONG:
            say(("  WRONG  ", "bold red"), function)
            verdict = self.shown(function)
            paragraph("      ", (verdict.headline or f"{verdict.claim} ({verdict.kind})", "bold"))
            for label, text in verdict.details():
                paragraph((f"      {label + ':':<10}", "cyan"), text)
            for status, label in [("held", "Held:"), ("broken", "Broken:")]:
                if kinds := self.kinds(function, status):
                    paragraph((f"      {label:<10}", "cyan"), ", ".join(kinds))
            if verdict.snippet:
                is_notebook = self.file.lower().endswith(".ipynb") or not self.pupil
                where = "in a new cell" if is_notebook else "beside your file"
                say((f"      To see it, run this {where}:", "cyan"))
                say(indent(verdict.snippet.rstrip(), " " * 10))
            say()
