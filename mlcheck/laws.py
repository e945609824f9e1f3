"""`mlcheck laws`: show the specification."""

import sys
from argparse import Namespace
from importlib.util import decode_source

from rich.console import Console

from mlcheck.lesson import Lesson
from mlcheck.terminal import heading, printable, say
from mlcheck.usage import UsageError, unknown


def run(options: Namespace, lesson: Lesson) -> int:
    if options.function is None:
        _list_all(lesson)
        return 0
    folded = {name.casefold(): name for name in lesson.functions}
    if options.function.casefold() not in folded:
        raise unknown("function", options.function, lesson.functions)
    own = lesson.law_file(folded[options.function.casefold()])
    _show("\n\n".join(decode_source(file.read_bytes()) for file in [own, *lesson.shared_laws]))
    return 0


def _list_all(lesson: Lesson) -> None:
    from mlcheck.marking.check.command import JUDGE
    from mlcheck.marking.check.result import verdicts_in
    from mlcheck.marking.check.verdicts import CheckJob
    from mlcheck.marking.sandbox.supervisor import Task, supervise
    from mlcheck.search.plan import KINDS

    # Only pytest can say what the laws are. With every kind skipped, it collects them and runs none.
    task = Task(list(lesson.functions))
    job = CheckJob(JUDGE, lesson, skipped_kinds=KINDS, is_on_the_lesson=True)
    supervise(job, [task], "Reading the laws", share=False)
    if task.error:
        raise UsageError(f"{lesson.laws}: {task.error}")
    laws = verdicts_in(task)
    for function in lesson.functions:
        heading(function)
        for law in [law for law in laws if law.function == function]:
            say((f"  {law.kind:<12} ", "dim"), law.claim)
    say(f"\nTo read one function's laws in full, add its name, such as {lesson.functions[0]}.")


def _show(source: str) -> None:
    source = printable(source.expandtabs(4))
    if sys.stdout.isatty():
        from rich.syntax import Syntax

        Console().print(Syntax(source, "python", theme="ansi_dark", word_wrap=True))
    else:
        print(source, end="")
