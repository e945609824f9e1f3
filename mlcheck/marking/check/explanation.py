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
    wrong_parameters,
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
CRASH_HINTS: dict[type[BaseException], str] = {
    RecursionError: "It calls itself without end. Is every call on a smaller problem, and is there a case that stops?",
    UnboundLocalError: "The variable has no value yet on this path. Give it one first, inside the function.",
    NameError: "Python does not know that name here. Check its spelling, and that it is imported or set first.",
    ZeroDivisionError: "Work out what that line divides by for this input, and why it is 0.",
    IndexError: "Work out how long the list is for this input. Places count from 0, and the last is len - 1.",
    KeyError: "That key is not in the dict for this input. Add it first, or decide what should happen without it.",
    blame.NobodyToType: "Use the function's parameters, and not input().",
}
USUAL_CRASH_HINT = "Python's message says what went wrong on that line. Print what each name there holds."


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
        # Where several answers are right, a difference from the lesson's own shows nothing, unless it is a crash.
        crashes_only = not has_one_answer and law.kind != "purity"
        found = self.comparison.first_difference(calls, law.kind == "exactness", crashes_only)
        if found and (has_one_answer or is_crash(found) or found.variable):
            return self.of_difference(found, verdict, trial.failure.arguments)
        return self._of_law(calls, error, trial, verdict)

    def of_difference(self, found: Difference, verdict: Verdict, arguments: dict[str, Any]) -> Verdict:
        inputs, acts, call = as_lines(found.steps, Notation())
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
        return self._with_cause(found, last, verdict)

    def _with_cause(self, found: Difference, last: Call, verdict: Verdict) -> Verdict:
        """When the trouble is not with the law's claim, the headline says what it is."""
        spy, right, got = self.comparison.spy, found.right, found.got
        what = f"The function that {spy.__name__} returned" if last.parent else "It"
        if (
            spy.function
            and not spy.is_adapted
            and (advice := wrong_parameters(spy, spy.function, _root(last)))
        ):
            headline = "It crashed, because its parameters are not the agreed ones."
            headline = headline if got.error else "Its parameters are not the agreed ones."
            return replace(verdict, headline=headline, hint=advice, rank=CRASH)
        if isinstance(got.answer, BaseException | type) and right.error:
            return replace(verdict, hint="It returns the error. Use `raise`, not `return`, to refuse.")
        if got.error and right.error:
            advice = f"It must raise {type(right.error).__name__}, and no other error. {verdict.hint or ''}"
            return replace(verdict, hint=advice.strip())
        if not is_crash(found):
            return verdict
        if got.error:
            is_refusal = type(got.error) is ValueError and "raise " in (verdict.line or "")
            headline = f"{what} refuses an input that has an answer." if is_refusal else f"{what} crashed."
            hint = next(
                (hint for kind, hint in CRASH_HINTS.items() if isinstance(got.error, kind)), USUAL_CRASH_HINT
            )
            if is_refusal:
                hint = "The condition before that `raise` is true for this input, and should not be."
            elif last.parent and not verdict.line:
                hint = (
                    "The returned function is called with just the value to ask about, as in the call above."
                )
        elif callable(right.answer):
            headline = f"{what} must return a model: a function that can be called later."
            hint = "Define a function inside it, and end with `return` and that function's name, with no brackets."
            hint += " `print` only shows a value, and does not return it." * bool(found.printed)
        else:
            headline = f"{what} returns nothing."
            hint = "Every path must end with `return` and the answer. Look at the indentation too."
            hint += " `print` only shows a value, and does not return it." * bool(found.printed)
        return replace(verdict, headline=headline, hint=hint, rank=CRASH)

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
        """No single call is known to be wrong, so this gives the law's own input and the check that failed."""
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
        last = Difference(needed_for(steps), Seen(), Seen(calls[-1].answer, calls[-1].error))
        inputs, acts, call = as_lines(last.steps, Notation())
        if acts or len({_root(each) for each in calls}) > 1:
            written = [s for s in steps if not (s.callee or s.is_edit)] if not shown else []
            return replace(
                verdict, counterexample=listed(shown | {s.name: s.value for s in written[:8]}) or "none"
            )
        return replace(
            verdict,
            counterexample=", ".join(inputs) or "none",
            call=call,
            got=self._got(last.got),
            line=blame.line_of(calls[-1].error, self.folder) if calls[-1].error else None,
            snippet=self._snippet(last),
        )

    def _snippet(self, found: Difference) -> str | None:
        python, name = Notation(as_python=True), self.comparison.spy.__name__
        inputs, acts, call = as_lines(found.steps, python)
        lines = [
            *inputs,
            *acts,
            *[call] * bool(found.variable),
            f"got = {found.variable or call}",
            "print(got)",
        ]
        right = Seen(found.right.variables[found.variable]) if found.variable else found.right
        if self.lesson.has_one_answer or found.variable:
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
    if right.error:
        return f"assert False, 'it should have raised {type(right.error).__name__}'"
    if callable(right.answer):
        return "assert callable(got)"
    if isinstance(right.answer, float):
        return f"assert abs(got - {right.answer!r}) <= 1e-9"
    if _has_float(got.answer) and got.answer == right.answer:  # 7.0 == 7, so look at how it is written
        return "assert '.' not in repr(got)  # a float has a decimal point"
    return "" if right.answer is None else f"assert got == {python.answer(right.answer)}"


def _root(call: Call) -> Call:
    return _root(call.parent) if call.parent else call
