"""What `check` and `grade` both write: JSON, a markbook, and Gradescope's results."""

import csv
import json
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

from mlcheck.marking.paths import pupils_files
from mlcheck.terminal import one_line, printable
from mlcheck.usage import UsageError, check_outputs


@dataclass
class Mark:
    name: str
    score: int
    max_score: int
    output: str


class Result(Protocol):
    file: str
    error: str | None

    def as_json(self) -> dict[str, Any]: ...
    def markbook_row(self) -> dict[str, str | int]: ...
    def marks(self) -> list[Mark]: ...
    def summary(self) -> str: ...


def files_to_mark(options: Namespace, tests: bool) -> list[Path]:
    outputs = [options.csv, options.gradescope]
    try:
        files = pupils_files(options.paths, tests)
    except UsageError as error:
        if options.gradescope:  # a pupil who hands in the wrong file name should be told so
            check_outputs(outputs, [])
            _write_gradescope(options.gradescope, [], str(error))
        raise
    check_outputs(outputs, files)
    return files


def _as_text(cell: str | int) -> str | int:
    """A spreadsheet would run a cell such as =1+1 as a formula."""
    if isinstance(cell, int):
        return cell
    text = one_line(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _write_markbook(path: Path, results: Sequence[Result]) -> None:
    rows = [{"file": result.file, **result.markbook_row(), "error": result.error or ""} for result in results]
    # Without the byte-order mark, Excel misreads accents.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerows([list(rows[0]), *[list(map(_as_text, row.values())) for row in rows]])


def _write_gradescope(path: Path, marks: Sequence[Mark], output: str) -> None:
    tests = [
        vars(mark)
        | {"status": "passed" if mark.score == mark.max_score else "failed", "output_format": "text"}
        for mark in marks
    ]
    results = {
        "score": sum(mark.score for mark in marks),
        "output": printable(output),
        "output_format": "text",
    }
    path.write_text(json.dumps(results | {"tests": tests}, indent=2), encoding="utf-8")


R = TypeVar("R", bound=Result)


def publish(
    options: Namespace, results: Sequence[R], about: dict[str, Any], report: Callable[[Sequence[R]], None]
) -> None:
    """The screen comes first, so that a markbook left open in Excel does not lose the results."""
    try:
        if options.json:
            print(json.dumps(about | {"files": [result.as_json() for result in results]}, indent=2))
        else:
            report(results)
    finally:
        if options.gradescope:
            marks = [
                Mark(
                    f"{result.file}: " * (len(results) > 1) + mark.name,
                    mark.score,
                    mark.max_score,
                    mark.output,
                )
                for result in results
                for mark in result.marks()
            ]
            _write_gradescope(
                options.gradescope, marks, "\n".join(f"{r.file}: {r.summary()}" for r in results)
            )
        if options.csv:
            _write_markbook(options.csv, results)
