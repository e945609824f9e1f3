"""`mlcheck build`: try the laws on every fault, report those they miss, and write the fault list."""

from argparse import Namespace
from collections import Counter
from dataclasses import replace

from mlcheck.lesson import Lesson
from mlcheck.marking.build.findings import KEPT, SURVIVED, WORDING, BuildJob, Declared, Tried
from mlcheck.marking.build.mutants import mutants_of
from mlcheck.marking.check.command import JUDGE, try_the_lesson
from mlcheck.marking.check.verdicts import CheckJob
from mlcheck.marking.faults import MISTAKE, MUTANT, Fault, write_faults
from mlcheck.marking.sandbox.supervisor import Task, supervise
from mlcheck.terminal import Piece, counted, heading, one_line, paragraph, say, table
from mlcheck.usage import UsageError


def _run(job: BuildJob, label: str) -> Task:
    supervise(job, [task := Task([fault.name for fault in job.faults])], label)
    if task.error:
        raise UsageError(f"{job.lesson.folder}: {task.error}")
    return task


def _hint(fault: Fault, tried: Tried) -> str:
    if fault.kind == MISTAKE:
        return fault.hint or f"A law that notices it: {tried.claim}"
    old, new = (" ".join(" ".join(lines).split()) or "nothing" for lines in (fault.old, fault.new))
    return f"No test notices when `{old}` becomes `{new}`. A law that does: {tried.claim}"


def run(options: Namespace, lesson: Lesson) -> int:
    try_the_lesson(CheckJob(JUDGE, lesson), list(lesson.functions))
    job = BuildJob("mlcheck.marking.build.judge", lesson)
    declared = _run(job, "Reading the mistakes").told(Declared)[0].mistakes if lesson.mistakes else []
    faults = [Fault(name, MISTAKE, function, [function], hint) for name, function, hint in declared]
    mutants = list(mutants_of(lesson))
    faults += [mutant for mutant, _ in mutants]
    numbers = counted(len(declared), "mistake"), counted(len(mutants), "mutant")
    say("The laws hold. Trying them on {} and {}.".format(*numbers))
    tried = {
        each.fault: each for each in _run(replace(job, faults=tuple(faults)), "Trying faults").told(Tried)
    }
    fates = {name: each.fate for name, each in tried.items()}
    fates |= {
        fault.name: WORDING for fault, is_wording in mutants if is_wording and fates[fault.name] == SURVIVED
    }
    kept = [
        replace(fault, function=each.function, hint=_hint(fault, each), input=each.input, test=each.test)
        for fault in faults
        if (each := tried[fault.name]).fate == KEPT
    ]
    kept.sort(key=lambda fault: (fault.kind, lesson.functions.index(fault.function)))
    left_out = dict(sorted(Counter(fate for fate in fates.values() if fate != KEPT).items()))
    write_faults(lesson, kept, left_out)
    _report(lesson, [fault for fault in faults if fates[fault.name] != WORDING], fates, kept)
    say(f"\nWrote {one_line(str(lesson.fault_list))}")
    say(f"It has {counted(len(kept), 'fault')} for `grade` to plant.", " Left out:" * bool(left_out))
    for fate, count in left_out.items():
        say(f"  {count:>4}  {fate}")
    return int(SURVIVED in left_out)


def _report(lesson: Lesson, faults: list[Fault], fates: dict[str, str], kept: list[Fault]) -> None:
    def caught(kind: str, function: str | None) -> Piece:
        own = [f for f in faults if f.kind == kind and function in (None, _owner(f))]
        count = sum(fates[fault.name] != SURVIVED for fault in own)
        return (f"{count} of {len(own)}", "green" if count == len(own) else "yellow") if own else "-"

    heading("Caught by the laws")
    rows = [
        [
            name or "all",
            caught(MISTAKE, name),
            caught(MUTANT, name),
            str(sum(name in (None, f.function) for f in kept)),
        ]
        for name in [*lesson.functions, None]
    ]
    table(["function", "mistakes", "mutants", "in the marks"], rows)
    if survivors := [fault for fault in faults if fates[fault.name] == SURVIVED]:
        heading("Nothing catches these. Add a law, unless the change makes no difference.")
    for fault in survivors:
        place = f"{fault.file}, line {fault.line}" if fault.file else f"a mistake in {fault.function}"
        say("  ", (fault.name, "cyan"), f" ({place})")
        if fault.hint:
            paragraph("      ", fault.hint)
        for sign, lines, colour in [("-", fault.old, "red"), ("+", fault.new, "green")]:
            for line in lines:
                say((f"      {sign} {one_line(line.strip())}", colour))
    for fault in [
        fault for fault in faults if fault.kind == MISTAKE and fates[fault.name] not in (KEPT, SURVIVED)
    ]:
        paragraph("  ", f"The laws catch {fault.name}, but it is left out of the marks: {fates[fault.name]}.")


def _owner(fault: Fault) -> str:
    """A helper's mutant counts towards the first exercise that uses it."""
    return fault.function if fault.function in fault.reached_by else fault.reached_by[0]
