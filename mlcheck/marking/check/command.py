"""`mlcheck check`: run the laws on pupils' code, and report."""

from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from mlcheck.lesson import Lesson
from mlcheck.marking.check.result import NOT_WRITTEN, RIGHT, WRONG, CheckResult, verdicts_in
from mlcheck.marking.check.verdicts import CheckJob, Verdict
from mlcheck.marking.faults import is_fresh
from mlcheck.marking.handins.work import Wanted
from mlcheck.marking.sandbox.supervisor import Task, supervise
from mlcheck.marking.session import Marking, labels
from mlcheck.search.plan import KINDS
from mlcheck.terminal import Piece, heading, say, table
from mlcheck.usage import UsageError, unknown

JUDGE = "mlcheck.marking.check.judge"
MOST_SHOWN = 8


def kinds_named(text: str | None) -> tuple[str, ...]:
    names = [
        " ".join(name.lower().replace("_", " ").replace("-", " ").split()) for name in (text or "").split(",")
    ]
    for name in [name for name in names if text is not None and name not in KINDS]:
        raise unknown("kind", name, KINDS)
    return tuple(filter(None, names))


def try_the_lesson(job: CheckJob, functions: list[str]) -> None:
    """Refuses a lesson whose own functions break its laws, when confined as a pupil's are."""
    task = Task(functions, {"nothing.py": bytes})
    supervise(replace(job, is_on_the_lesson=True), [task], "Trying the laws on the right functions")
    if task.error:
        raise UsageError(f"{job.lesson.laws}: {task.error}")
    verdicts = verdicts_in(task)
    for verdict in [verdict for verdict in verdicts if verdict.status == "broken"]:
        file, why = job.lesson.law_file(verdict.function), " ".join((verdict.message or "").split())
        given = f", with {verdict.counterexample}" * (verdict.counterexample not in (None, "none"))
        raise UsageError(f"{file}: {verdict.law} fails on the lesson's own {verdict.function}{given}: {why}")
    for function in set(functions) - {verdict.function for verdict in verdicts if verdict.status == "held"}:
        raise UsageError(f"{job.lesson.law_file(function)} has no law that runs {function}")


def rule_out_the_lesson(job: CheckJob, tasks: Sequence[Task], results: Sequence[CheckResult]) -> None:
    """Before blaming a pupil, see that the laws hold for the lesson itself. `build` has seen to seed 0."""
    tried = {verdict.function for task in tasks for verdict in task.told(Verdict)}
    tried |= {stop.step.unit for task in tasks for stop in task.stops}
    doubted = [
        name for name in tasks[0].units if name in tried and any(r.state(name) != RIGHT for r in results)
    ]
    if doubted and not (job.seed == 0 and is_fresh(job.lesson)):
        try_the_lesson(replace(job, timeout=max(job.timeout, 10)), doubted)


def run(options: Namespace, lesson: Lesson) -> int:
    functions = lesson.scope("all" if options.only is None else options.only)
    skipped = kinds_named(options.skip) + ("exactness",) * options.allow_floats
    if set(KINDS) <= set(skipped):
        raise UsageError("--skip leaves no kind of law to check")
    job = CheckJob(JUDGE, lesson, options.seed, options.timeout, skipped)
    marking = Marking(options, Wanted(lesson, tests=False))
    tasks = marking.judge(job, functions)
    results = [
        CheckResult(work, task, skipped, options.only is not None)
        for work, task in zip(marking.hand_ins, tasks)
    ]
    rule_out_the_lesson(job, tasks, results)
    return marking.publish(results, {"laws_digest": lesson.digest()[:8]}, _report_class)


def _class_row(label: str, result: CheckResult) -> list[Piece]:
    counts = [
        "-" if result.error else str(len(result.having(state))) for state in (RIGHT, WRONG, NOT_WRITTEN)
    ]
    remarks = [*result.having(WRONG), *["see notes"] * bool(result.error or result.notes)]
    return [label, f"{result.score:.3g}%", *counts, (", ".join(remarks), "red")]


def _report_class(results: Sequence[CheckResult]) -> None:
    rows = list(map(_class_row, labels(results), results))
    table(["pupil", "score", RIGHT, WRONG, NOT_WRITTEN, "to look at"], rows)
    shown = [result.shown(name) for result in results for name in result.having(WRONG)]
    if broken := Counter((verdict.function, verdict.headline or verdict.claim) for verdict in shown):
        heading("Laws most often broken")
        table(
            ["files", "function", "law"],
            [[str(count), *law] for law, count in broken.most_common(MOST_SHOWN)],
        )
    fine = sum(result.is_fine() for result in results)
    say(
        "\n",
        (f"{fine} of {len(results)} files have nothing to mend.", "bold"),
        " --feedback writes each one's report.",
    )
