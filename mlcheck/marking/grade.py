"""`mlcheck grade`: plant faults in mlcheck, see which a pupil's tests catch, and report."""

from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version

from mlcheck.faults import MISTAKE, MUTANT, Fault, faults_in, list_id
from mlcheck.marking.grade_result import GradeResult
from mlcheck.marking.outputs import files_to_mark, publish
from mlcheck.marking.supervisor import supervise
from mlcheck.terminal import Piece, counted, heading, one_line, say, table
from mlcheck.usage import scope

MOST_SHOWN = 5


def run(options: Namespace) -> int:
    faults = faults_in(scope("part1" if options.only is None else options.only))
    files = files_to_mark(options, tests=True)
    job = {
        "judge": "mlcheck.marking.grade_judge",
        "units": [fault.name for fault in faults],
        "seed": options.seed,
        "timeout": options.timeout,
    }
    outcomes = zip(files, supervise(files, job))
    results = [GradeResult(file, faults, outcome, options.answers) for file, outcome in outcomes]
    about = {"seed": options.seed, "hypothesis_version": version("hypothesis"), "fault_list": list_id()}
    publish(options, results, about, _report_class if len(results) > 1 else _report_file)
    return 0 if all(result.is_fine for result in results) else 1


def _most_useful(result: GradeResult) -> list[Fault]:
    """Named mistakes before mutants, and each function's first before any function's second."""
    seen: Counter[tuple[str, str]] = Counter()
    ranks = {}
    for fault in result.survivors:
        seen[fault.kind, fault.function] += 1
        ranks[fault.name] = (fault.kind == MUTANT, seen[fault.kind, fault.function])
    by_hint: dict[str, Fault] = {}
    for fault in sorted(result.survivors, key=lambda fault: ranks[fault.name]):
        by_hint.setdefault(fault.function + fault.hint, fault)
    return list(by_hint.values())[:MOST_SHOWN]


def _score(result: GradeResult, kind: str, function: str | None = None) -> Piece:
    caught, total = result.score(kind, function)
    return result.score_text(kind, function), "green" if caught == total else "yellow" if caught else "red"


def _report_answers(faults: Sequence[Fault]) -> None:
    heading("# Tests to paste. Each catches the fault that it is named after.")
    for fault in faults:
        say((f"\n# {fault.hint}\n# Input: {fault.input}\n", "dim"), fault.test)


def _report_file(results: Sequence[GradeResult]) -> None:
    (result,) = results
    say((one_line(result.file), "bold"))
    if result.error:
        say(("  error  ", "bold red"), result.error)
        return
    if result.invalid:
        heading("Invalid tests: these fail on right code, so they earn nothing")
        for name, why in result.invalid.items():
            say("  ", (one_line(name), "red"), ": ", why)
    if result.notes:
        heading("Tests that earn nothing")
        for note in result.notes:
            say("  ", one_line(note))
    heading("Faults caught")
    rows = [
        [name or "all", _score(result, MISTAKE, name), _score(result, MUTANT, name)]
        for name in [*result.functions, None]
    ]
    table(["function", "named mistakes", "mutants"], rows)
    if not result.survivors:
        say("\n", ("Your tests caught every fault.", "bold green"))
    elif result.with_answers:
        _report_answers(result.survivors)
    else:
        heading("What to test next")
        for fault in _most_useful(result):
            say("  ", (fault.name, "cyan"), f" ({fault.function})\n      {fault.hint}")
        say(f"\n{counted(len(result.survivors), 'fault')} went uncaught. --answers shows a test for each.")


def _class_row(result: GradeResult) -> list[Piece]:
    if result.error:
        return [result.file, "-", "-", (f"error: {result.error}", "red")]
    return [result.file, _score(result, MISTAKE), _score(result, MUTANT), (", ".join(result.invalid), "red")]


def _report_class(results: Sequence[GradeResult]) -> None:
    table(["file", "named mistakes", "mutants", "invalid tests"], [_class_row(result) for result in results])
    faults = {fault.name: fault for fault in results[0].faults if fault.kind == MISTAKE}
    missed = Counter(
        f.name for result in results if not result.error for f in result.survivors if f.name in faults
    )
    most_missed = missed.most_common(2 * MOST_SHOWN)
    if most_missed:
        heading("Mistakes that most files missed")
        table(
            ["files", "mistake", "hint"],
            [[str(count), name, faults[name].hint] for name, count in most_missed],
        )
        if results[0].with_answers:
            _report_answers([faults[name] for name, _ in most_missed])
