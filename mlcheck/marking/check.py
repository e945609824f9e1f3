"""`mlcheck check`: run the laws on pupils' code, and report."""

from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from textwrap import indent

from mlcheck.marking.check_result import NOT_WRITTEN, RIGHT, WRONG, CheckResult, Verdict
from mlcheck.marking.outputs import files_to_mark, publish
from mlcheck.marking.supervisor import supervise
from mlcheck.terminal import Piece, counted, heading, one_line, say, table
from mlcheck.usage import scope

MOST_SHOWN = 8


def run(options: Namespace) -> int:
    functions = scope("all" if options.only is None else options.only)
    files = files_to_mark(options, tests=False)
    job = {
        "judge": "mlcheck.marking.check_judge",
        "units": functions,
        "seed": options.seed,
        "timeout": options.timeout,
        "skipped_kinds": ["exactness"] if options.allow_floats else [],
    }
    outcomes = zip(files, supervise(files, job))
    results = [CheckResult(file, functions, outcome, options.only is not None) for file, outcome in outcomes]
    publish(options, results, {"seed": options.seed}, _report_class if len(results) > 1 else _report_file)
    return 0 if all(result.is_fine for result in results) else 1


def _report_broken(verdict: Verdict) -> None:
    say("      ", (verdict.claim, "bold"), (f" ({verdict.kind})", "dim"))
    for label, text in verdict.details():
        say((f"      {label + ':':<10}", "cyan"), one_line(text))
    if verdict.snippet:
        say(("      To see it, run this beside your file:", "cyan"))
        say(indent(verdict.snippet, " " * 10), "\n")


def _report_file(results: Sequence[CheckResult]) -> None:
    (result,) = results
    say((one_line(result.file), "bold"))
    if result.error:
        say(("  error  ", "bold red"), result.error)
        return
    for function in result.functions:
        if result.state(function) == RIGHT:
            say(
                ("  right  ", "green"),
                function,
                (f" ({counted(len(result.of(function, 'held')), 'law')})", "dim"),
            )
        elif result.state(function) == WRONG:
            say(("  WRONG  ", "bold red"), function)
            _report_broken(result.most_basic(function))
    if missing := result.having(NOT_WRITTEN):
        say(("  to do  ", "yellow"), ", ".join(missing))
    say("\n", (result.summary() + ".", "bold"))


def _class_row(result: CheckResult) -> list[Piece]:
    if result.error:
        return [result.file, "-", "-", "-", (f"error: {result.error}", "red")]
    counts = [str(len(result.having(state))) for state in (RIGHT, WRONG, NOT_WRITTEN)]
    return [result.file, *counts, (", ".join(result.having(WRONG)), "red")]


def _report_class(results: Sequence[CheckResult]) -> None:
    table(["file", RIGHT, WRONG, NOT_WRITTEN, "to look at"], [_class_row(result) for result in results])
    broken = Counter(
        (name, result.most_basic(name).claim) for result in results for name in result.having(WRONG)
    )
    if broken:
        heading("Laws most often broken")
        table(
            ["files", "function", "law"],
            [[str(count), *law] for law, count in broken.most_common(MOST_SHOWN)],
        )
    fine = sum(result.is_fine for result in results)
    say(
        "\n",
        (f"{fine} of {len(results)} files have nothing to mend.", "bold"),
        " Check one alone for its details.",
    )
