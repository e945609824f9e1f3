"""Explains a broken law: the real cause, the input, what came back, and code that shows it."""

import ast
import keyword
import sys
import textwrap
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mlcheck.lesson import Lesson
from mlcheck.marking.check.answers import is_rounded
from mlcheck.marking.check.causes import cause_of
from mlcheck.marking.check.laws import Law, Trial
from mlcheck.marking.check.spy import Call
from mlcheck.marking.check.steps import (
    Comparison,
    Difference,
    Seen,
    as_lines,
    is_crash,
    needed_for,
    steps_of,
)
from mlcheck.marking.check.verdicts import AFTER_EARLIER_CALLS, CRASH, PLAIN, UNREPEATABLE, Verdict
from mlcheck.marking.running import blame
from mlcheck.marking.running.assertions import FailedAssertion
from mlcheck.notation import Notation, listed, parts_of

MOST_PRINTED_LINES, LONGEST_ANSWER, SNIPPET_WIDTH = 5, 2000, 70
EARLIER_CALLS = (
    "This goes wrong only after earlier calls, or only sometimes. Something is being kept from one call "
    "to the next, or left to chance."
)


def wrapped(line: str) -> str:
    """A long line of Python, broken where that changes nothing."""
    broken = "\n    ".join(
        textwrap.wrap(line, SNIPPET_WIDTH - 4, break_long_words=False, break_on_hyphens=False)
    )
    with suppress(SyntaxError):
        if len(line) > SNIPPET_WIDTH and ast.dump(ast.parse(broken)) == ast.dump(ast.parse(line)):
            return broken
    return line


def _has_float(value: Any) -> bool:
    return any(map(_has_float, value)) if isinstance(value, list | tuple) else is_rounded(value)


def _printed(text: str) -> str | None:
    lines = [line[:200] for line in text.splitlines()]
    return "\n".join([*lines[:MOST_PRINTED_LINES], *["..."] * (len(lines) > MOST_PRINTED_LINES)]) or None


@dataclass
class Explainer:
    lesson: Lesson
    comparison: Comparison
    folder: Path  # errors are placed at the innermost line in here
    file: Path | None  # what a snippet imports from; None if the function is already at hand

    def explain(self, law: Law, trial: Trial, verdict: Verdict) -> Verdict:
        assert trial.failure
        calls, error = trial.failure.trace or [], trial.failure.error
        verdict = replace(verdict, status="broken", hint=law.why or None)
        has_one_answer = self.lesson.has_one_answer
        # Where several answers are right, only a crash shows anything by differing from the lesson's own.
        crashes_only = not has_one_answer and law.kind != "purity"
        found = self.comparison.first_difference(calls, law.kind == "exactness", crashes_only)
        if found and (has_one_answer or is_crash(found) or found.variable):
            return self.of_difference(found, verdict, trial.failure.arguments)
        return self._of_law(calls, error, trial, verdict)

    def of_difference(self, found: Difference, verdict: Verdict, arguments: dict[str, Any]) -> Verdict:
        inputs, acts, call = as_lines(found.steps, readable := Notation())
        last = found.steps[-1].call
        assert last
        # A law may have a name of its own for what a returned function was asked about.
        own = {
            name: value
            for name, value in parts_of(arguments).items()
            if all(s.name != name for s in found.steps)
        }
        asked = [
            listed({name: value}) for name, value in own.items() if last.parent and (value,) == last.arguments
        ]
        right, got = found.right, found.got
        if found.variable:
            acts, call = [*acts, call], found.variable
            right, got = Seen(right.variables[call]), Seen(got.variables[call])
        verdict = replace(
            verdict,
            status="broken",
            counterexample=", ".join([*inputs, *asked]) or "none",
            steps="\n".join(acts) or None,
            key=readable.key(),
            call=call,
            expected=self._expected(right) if self.lesson.has_one_answer or found.variable else None,
            got=self._got(got),
            line=blame.line_of(got.error, self.folder) if got.error else None,
            printed=_printed(found.printed),
            snippet=self._snippet(found) if found.is_repeatable else None,
            rank=AFTER_EARLIER_CALLS if acts and verdict.kind != "purity" else PLAIN,
        )
        if not found.is_repeatable:
            return replace(verdict, hint=EARLIER_CALLS, rank=UNREPEATABLE)
        if acts:
            return verdict if verdict.kind == "purity" else replace(verdict, hint=EARLIER_CALLS)
        if cause := cause_of(found, last, self.comparison.spy, verdict.got or "", verdict.line):
            hint = cause.hint if cause.headline else f"{cause.hint} {verdict.hint or ''}".strip()
            return replace(
                verdict, headline=cause.headline, hint=hint, rank=CRASH if cause.headline else PLAIN
            )
        return verdict

    def _expected(self, right: Seen) -> str:
        if right.error:
            return f"it raises {type(right.error).__name__}"
        if callable(right.answer):
            return "a model: something to call with x"
        return "no error" if right.answer is None else Notation().answer(right.answer)[:LONGEST_ANSWER]

    def _got(self, got: Seen) -> str:
        if got.error:
            return blame.summary(got.error, self.folder)
        if isinstance(got.answer, BaseException):
            return f"it returns {blame.summary(got.answer)}"
        return "a function" if callable(got.answer) else Notation().answer(got.answer)[:LONGEST_ANSWER]

    def _of_law(self, calls: list[Call], error: BaseException, trial: Trial, verdict: Verdict) -> Verdict:
        """No one call is known to be wrong, so this gives the law's input and the check that failed."""
        assert trial.failure
        failed = blame.summary(error, self.folder)
        if isinstance(error, FailedAssertion):
            sides = f"\nbut that is {error.worked_out(as_python=False)}" if error.sides else ""
            failed = f"assert {error.source}{sides[:LONGEST_ANSWER]}" + f"\n{error.message}" * bool(
                error.message
            )
        parameters = getattr(getattr(trial.item, "callspec", None), "params", {})
        shown = {
            name: value
            for name, value in (parameters | trial.failure.arguments).items()
            if name not in ("data", "function")
        }
        verdict = replace(verdict, counterexample=listed(shown) or "none", failed=failed)
        if not calls:
            return verdict
        steps = steps_of(calls, self.comparison.spy)
        if not self.comparison.repeats(steps):
            return replace(verdict, hint=EARLIER_CALLS, rank=UNREPEATABLE)
        if len({call.root for call in calls}) > 1:
            written = {
                step.name: step.value for step in steps[:8] if not (shown or step.callee or step.is_edit)
            }
            return replace(verdict, counterexample=listed(shown | written) or "none")
        last = Difference(needed_for(steps), Seen(), Seen(calls[-1].answer, calls[-1].error))
        inputs, acts, call = as_lines(last.steps, Notation())
        if last.got.error is error and isinstance(
            right := self.comparison.spy.right_answer(calls[-1]), Exception
        ):
            verdict = replace(
                verdict, failed=f"the law asks for another kind of error, such as {type(right).__name__}"
            )
        return replace(
            verdict,
            counterexample=", ".join(inputs) or "none",
            steps="\n".join(acts) or None,
            call=call,
            got=self._got(last.got),
            line=blame.line_of(last.got.error, self.folder) if last.got.error else None,
            snippet=self._snippet(last),
        )

    def _snippet(self, found: Difference) -> str | None:
        python, name = Notation(as_python=True), self.comparison.spy.__name__
        inputs, acts, call = as_lines(found.steps, python)
        right = Seen(found.right.variables[found.variable]) if found.variable else found.right
        lines = [
            *inputs,
            *acts,
            *[call] * bool(found.variable),
            f"got = {found.variable or call}",
            "print(got)",
        ]
        if right.error:
            python.imports.add("import pytest")
            lines[-2:] = [f"with pytest.raises({python.of(type(right.error))}):", f"    print({call})"]
        elif self.lesson.has_one_answer or found.variable:
            lines += [_check(right, found.got, python)]
        own = self._import_lines(name)
        return (
            "\n".join([*sorted(python.imports), *own, *map(wrapped, lines)]) if python.is_complete else None
        )

    def _import_lines(self, name: str) -> list[str]:
        if self.file is None or self.file.suffix.lower() == ".ipynb":
            return []
        module, names = self.file.stem, f"runpy.run_path({self.file.name!r})"
        if self.comparison.spy.is_adapted and (adapter := self.lesson.adapter):
            bring = f"from {adapter.__module__} import {adapter.__name__}"
            return [
                "import runpy",
                bring,
                f"names = {names}",
                f"{name} = {adapter.__name__}(names)[{name!r}]",
            ]
        is_importable = module.isidentifier() and not keyword.iskeyword(module) and self.file.suffix == ".py"
        if is_importable and module not in sys.stdlib_module_names:
            return [f"from {module} import {name}"]
        return ["import runpy", f"{name} = {names}[{name!r}]"]


def _check(right: Seen, got: Seen, python: Notation) -> str:
    """A last line for a snippet, which fails until the function is mended."""
    if callable(right.answer):
        return "assert callable(got)"
    if isinstance(right.answer, float):
        return f"assert abs(got - {right.answer!r}) <= 1e-9"
    if _has_float(got.answer) and got.answer == right.answer:  # 7.0 == 7, so look at how it is written
        return "assert '.' not in repr(got)  # a float has a decimal point"
    return "" if right.answer is None else f"assert got == {python.answer(right.answer)}"
