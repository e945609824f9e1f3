"""`mlcheck grade`: plant faults in a lesson, see which a pupil's tests catch, and report."""

from argparse import Namespace
from collections import Counter
from collections.abc import Sequence

from mlcheck.lesson import Lesson
from mlcheck.marking.faults import MISTAKE, MUTANT, list_id, read_faults
from mlcheck.marking.grade.findings import GradeJob
from mlcheck.marking.grade.result import GradeResult, report_answers
from mlcheck.marking.handins.work import Wanted
from mlcheck.marking.session import Marking, labels
from mlcheck.terminal import Piece, heading, paragraph, say, table
from mlcheck.usage import UsageError

MOST_SHOWN = 10


def run(options: Namespace, lesson: Lesson) -> int:
    functions, listed = (
        lesson.scope(lesson.usual_part if options.only is None else options.only),
        read_faults(lesson),
    )
    faults = tuple(fault for fault in listed if fault.function in functions)
    if not faults:
        raise UsageError(
            f"{lesson.fault_list} has no faults in {', '.join(functions)}, so there is nothing to catch"
        )
    marking = Marking(options, Wanted(lesson, tests=True))
    job = GradeJob("mlcheck.marking.grade.judge", lesson, options.seed, options.timeout, faults)
    tasks = marking.judge(job, [fault.name for fault in faults])
    results = [
        GradeResult(work, task, faults, functions, options.answers)
        for work, task in zip(marking.hand_ins, tasks)
    ]
    return marking.publish(results, {"fault_list": list_id(listed)}, _report_class)


def _class_row(label: str, result: GradeResult) -> list[Piece]:
    remark = "see notes" * bool(result.error or result.remarks())
    return [label, f"{result.score:.3g}%", *map(result.tally_text, (MISTAKE, MUTANT)), (remark, "red")]


def _report_class(results: Sequence[GradeResult]) -> None:
    rows = list(map(_class_row, labels(results), results))
    table(["pupil", "score", "named mistakes", "mutants", "to look at"], rows)
    faults = {fault.name: fault for fault in results[0].faults if fault.kind == MISTAKE}
    missed = Counter(
        f.name for result in results if not result.error for f in result.survivors if f.name in faults
    )
    if most_missed := missed.most_common(MOST_SHOWN):
        heading("Mistakes that most files missed")
        for name, count in most_missed:
            say(f"  {count:<3} ", (name, "cyan"))
            paragraph("      ", faults[name].hint)
        if results[0].with_answers:
            report_answers([faults[name] for name, _ in most_missed])
