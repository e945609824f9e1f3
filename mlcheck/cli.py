"""Arguments in, exit status out. A command's module is imported only when it is called."""

import argparse
import errno
import io
import math
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from mlcheck.usage import UsageError

MOST_EXAMPLES = 1_000_000


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")


def _count(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) <= MOST_EXAMPLES):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {MOST_EXAMPLES:,}")
    return int(text)


def _search_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--seed", type=int, default=0, metavar="N", help="chooses the examples (default 0)")
    add("--timeout", type=_seconds, default=10, metavar="SECONDS", help="for one law or test (default 10)")


def _marking_options(command: argparse.ArgumentParser, default_scope: str) -> None:
    add = command.add_argument
    add("paths", nargs="+", metavar="PATH", help="a file, a wildcard, a folder or a zip")
    add(
        "--only",
        metavar="NAMES",
        help=f"functions, with commas, or part1, part2, all (default {default_scope})",
    )
    _search_options(command)
    add("--json", action="store_true", help="print the result as JSON")
    add("--csv", type=Path, metavar="FILE", help="write a markbook, with a row for each file")
    add("--gradescope", type=Path, metavar="FILE", help="write Gradescope's results.json")
    add("--feedback", type=Path, metavar="FOLDER", help="write each pupil's own report to a file")


def _compare_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("table", nargs="?", type=Path, metavar="TABLE", help="CSV, TSV or xlsx (default: the lesson's tasks)")
    add("--target", metavar="COLUMN", help="the column to predict")
    add(
        "--feature",
        action="append",
        default=[],
        metavar="COLUMN",
        help="a column to predict from; repeatable",
    )
    add(
        "--task", type=str.lower, choices=["classification", "regression"], help="needed for a numeric target"
    )
    add("--category", action="append", default=[], metavar="COLUMN", help="a column whose numbers are codes")
    add("--decimal", choices=["point", "comma"], help="settles a column of numbers such as 1,234")
    add("--skip-rows", default="", metavar="ROWS", help="summary rows to leave out, such as 2,14-16")
    add(
        "--keep-rows",
        default="",
        metavar="ROWS",
        help="rows that are real data, though they look like summaries",
    )
    add("--degree", type=int, default=1, metavar="N", help="also try polynomials up to this degree")
    add("--split", metavar="COLUMN", help="a column of train, validation or test (default: shuffle 60/20/20)")
    add("--group", metavar="COLUMN", help="keep rows with the same value in the same set")
    add("--in-order", action="store_true", help="do not shuffle: earlier rows train, the last rows test")
    add("--seed", type=int, default=0, metavar="N", help="chooses the shuffle (default 0)")
    add(
        "--folds", type=int, metavar="K", help="select by cross-validation on the rows that are not test rows"
    )
    add("--plot", type=Path, metavar="FILE", help="draw a .png or .svg")
    add("--json", action="store_true", help="print the result as JSON, with exact fractions")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mlcheck", description="The claims of school machine-learning lessons, as laws that run."
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(name: str, module: str, job: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=job, description=job)
        subparser.set_defaults(module=f"mlcheck.{module}")
        return subparser

    claims = command("claims", "marking.claims.command", "check a lesson's claims, and list each verdict")
    claims.add_argument(
        "paths", nargs="*", type=Path, metavar="FILE", help="your own worksheet's tests instead"
    )
    _search_options(claims)
    claims.add_argument(
        "--examples", type=_count, default=0, metavar="N", help="try at least this many inputs"
    )
    laws = command("laws", "laws", "list the laws, or show the source of one function's")
    laws.add_argument("function", nargs="?", metavar="FUNCTION")
    start = command("start", "start", "write the files that a pupil begins from")
    start.add_argument("folder", type=Path, metavar="FOLDER")
    start.add_argument("--only", metavar="NAMES", help="which functions to write stubs for (default part1)")
    check = command("check", "marking.check.command", "run the laws on pupils' code")
    _marking_options(check, "all")
    check.add_argument("--skip", metavar="KINDS", help="kinds of law to leave out, such as refusal,purity")
    check.add_argument("--allow-floats", action="store_true", help="skip the exactness laws")
    grade = command("grade", "marking.grade.command", "grade pupils' tests by the faults they catch")
    _marking_options(grade, "part1")
    grade.add_argument("--answers", action="store_true", help="show a test that catches each surviving fault")
    for each in (claims, laws, start, check, grade):
        each.add_argument("--lesson", type=Path, metavar="FOLDER", help="a lesson of your own")
    build = command("build", "marking.build.command", "make a lesson's fault list, and measure its laws")
    build.add_argument("lesson", type=Path, metavar="FOLDER")
    _compare_options(command("compare", "compare.command", "run the lab on a table"))
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a cp1252 console cannot show every name
    options = _parser().parse_args(arguments)
    try:
        lesson = [import_module("mlcheck.lessons").lesson_in(options.lesson)] if "lesson" in options else []
        status: int = import_module(options.module).run(options, *lesson)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except (UsageError, OSError) as error:
        if _is_closed_pipe(error):
            # The reader, such as `head`, has seen enough. Python flushes once more on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        from mlcheck.terminal import printable

        print(f"mlcheck: {printable(str(error))}", file=sys.stderr)
        return 2
    return status


def _is_closed_pipe(error: Exception) -> bool:
    """Windows reports one as an invalid argument."""
    is_windows_kind = os.name == "nt" and isinstance(error, OSError) and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or (is_windows_kind and not getattr(error, "filename", None))
