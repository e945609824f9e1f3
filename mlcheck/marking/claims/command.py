"""`mlcheck claims`: run the laws, myths and worked examples, or a worksheet, and list each verdict."""

from argparse import Namespace
from collections import Counter

from mlcheck.lesson import Lesson
from mlcheck.marking.check.verdicts import sentence
from mlcheck.marking.claims.findings import FAILED, HELD, REFUTED, SKIPPED, Claim, ClaimsJob, Titled, is_myth
from mlcheck.marking.sandbox.supervisor import Task, supervise
from mlcheck.search.plan import extent
from mlcheck.terminal import counted, heading, paragraph, say
from mlcheck.usage import UsageError

COLOURS = {HELD: "green", REFUTED: "green", FAILED: "bold red", SKIPPED: "yellow"}


def _report(claim: Claim) -> None:
    is_counted = not is_myth(claim.name) and claim.verdict != SKIPPED and claim.others
    is_exhaustive = claim.verdict == HELD and claim.small
    tried = extent(claim.small, claim.others) if is_exhaustive else extent(0, claim.small + claim.others)
    notes = [*claim.ids, *[f"held for {tried}" if is_exhaustive else tried] * bool(is_counted)]
    text = "Myth: " * is_myth(claim.name) + sentence(claim.name)
    say(
        (f"  {claim.verdict:<8} ", COLOURS[claim.verdict]),
        text,
        (f" ({', '.join(notes)})" * bool(notes), "dim"),
    )
    if claim.detail:
        paragraph(" " * 13, claim.detail)


def run(options: Namespace, lesson: Lesson) -> int:
    for path in options.paths:
        if not (path.is_file() and path.suffix == ".py"):
            raise UsageError(f"there is no Python file {path}")
    own = [*map(lesson.law_file, lesson.functions), *lesson.shared_laws, *lesson.other_claims]
    files = {str(file.resolve()): file.name for file in options.paths or own}
    job = ClaimsJob("mlcheck.marking.claims.judge", lesson, options.seed, options.timeout, options.examples)
    supervise(job, [task := Task(list(files))], "Checking claims")
    if task.error:
        raise UsageError(task.error)
    titles = files | {message.file: message.title for message in task.told(Titled)}
    claims = list({(claim.file, claim.name): claim for claim in task.told(Claim)}.values())
    for file, title in titles.items():
        heading(title)
        for claim in [claim for claim in claims if claim.file == file]:
            _report(claim)
    verdicts = Counter(claim.verdict for claim in claims)
    tally = f"{counted(verdicts[HELD], 'claim')} held, {counted(verdicts[REFUTED], 'myth')} refuted"
    heading(
        f"{tally}, {verdicts[FAILED]} failed"
        + f", {verdicts[SKIPPED]} skipped" * bool(verdicts[SKIPPED])
        + "."
    )
    return 1 if verdicts[FAILED] else 0
