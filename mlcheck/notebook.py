"""`check(fit_stump)`, for a Jupyter or Colab cell."""

import os
import random
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from mlcheck.lesson import Function
from mlcheck.lessons import lesson_in
from mlcheck.marking.check.command import JUDGE, kinds_named, rule_out_the_lesson
from mlcheck.marking.check.examination import Examination
from mlcheck.marking.check.laws import Laws, Spies
from mlcheck.marking.check.result import CheckResult
from mlcheck.marking.check.verdicts import CheckJob, Listed
from mlcheck.marking.handins.work import HandIn
from mlcheck.marking.running.suite import Suite, in_session
from mlcheck.marking.sandbox.messages import Note
from mlcheck.marking.sandbox.supervisor import Task
from mlcheck.terminal import plain_text
from mlcheck.usage import UsageError, unknown


def check(
    *functions: Function, lesson: str | Path | None = None, skip: str | Sequence[str] = (), seed: int = 0
) -> None:
    """Runs the laws on each function, found by its name, and prints the report.

    `lesson` is a teacher's folder, and `skip` names kinds of law to leave out, such as "exactness".
    The code runs in the notebook itself, so stop an endless loop with the notebook's stop button.
    """
    try:
        skipped = kinds_named(skip if isinstance(skip, str) else ",".join(skip)) if skip else ()
        print(_report(functions, Path(lesson) if lesson else None, skipped, seed), end="")
    except UsageError as error:
        print(f"mlcheck: {error}")


def _report(functions: tuple[Function, ...], folder: Path | None, skipped: tuple[str, ...], seed: int) -> str:
    lesson = lesson_in(folder)
    if not functions or not all(map(callable, functions)):
        raise UsageError(
            f"give the function itself, with no quotes or brackets: check({lesson.functions[0]})"
        )
    named = {getattr(function, "__name__", ""): function for function in functions}
    for name in [name for name in named if name not in lesson.functions]:
        raise unknown("function", name, lesson.functions)
    task = Task([name for name in lesson.functions if name in named])

    def examine(suite: Suite) -> None:
        laws = Laws(lesson, suite, task.units)
        task.messages.append(
            Listed([(law.function, law.name, law.kind) for each in laws.of.values() for law in each])
        )
        for name, function in named.items():
            if function is laws.spies.reference.functions[name]:
                task.messages.append(Note(f"{name} is the lesson's own, so it is not written."))
                continue
            cells = Path(getattr(getattr(function, "__code__", None), "co_filename", "")).parent
            examination = Examination(laws, name, lambda: function, seed, cells)  # noqa: B023 (used at once)
            examination.spy.is_interactive = True
            with _watching(getattr(function, "__globals__", {}), laws.spies):
                task.messages += examination.verdicts(lambda law: law.kind in skipped)

    state = random.getstate()
    with (
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        warnings.catch_warnings(action="ignore"),
    ):
        in_session(examine)
    random.setstate(state)
    result = CheckResult(HandIn(", ".join(named), pupil=""), task, skipped, were_named=True)
    rule_out_the_lesson(CheckJob(JUDGE, lesson, seed, skipped_kinds=skipped), [task], [result])
    with plain_text() as text:
        result.report()
    return text.getvalue()


@contextmanager
def _watching(names: dict[str, Any], spies: Spies) -> Iterator[None]:
    """Puts spies in place of what the notebook has imported from the lesson, so that a call is noticed."""
    swaps: dict[int, Any] = {id(sys.modules[name]): copy for name, copy in spies.stand_ins.items()}
    swaps |= {id(spy.right): spy for spy in spies.of.values()}
    before = {name: value for name, value in names.items() if id(value) in swaps}
    names.update({name: swaps[id(value)] for name, value in before.items()})
    try:
        yield
    finally:
        names.update(before)
