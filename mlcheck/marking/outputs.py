"""The files that `check` and `grade` write: a markbook, Gradescope's results, and each pupil's feedback.

Each carries a seal, a digest of its own text. Only a file whose seal still fits is ever replaced.
"""

import csv
import hashlib
import io
import json
import os
import re
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from mlcheck.marking.results import Mark, Result
from mlcheck.terminal import one_line, plain_text, printable
from mlcheck.usage import UsageError, check_outputs

SEAL = "seal"
LARGEST = 50_000_000


def _seal(content: Any) -> str:
    return "mlcheck-" + hashlib.sha256(json.dumps(content).encode()).hexdigest()[:10]


def is_sealed(content: bytes) -> bool:
    """Did mlcheck write this, and has nobody added to it?"""
    text = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
    with suppress(ValueError, LookupError, TypeError, AttributeError, csv.Error):
        body, _, last = text.removesuffix("\n").rpartition("\n")
        if last == _seal(body):
            return True
        if text.startswith("{"):
            results = json.loads(text)
            return bool(results.pop("extra_data") == {SEAL: _seal(results)})
        header, *rows = filter(None, csv.reader(io.StringIO(text)))
        return bool(rows) and all(row[-1] == _seal([header, row[:-1]]) for row in rows)
    return False


def _check_replaceable(path: Path) -> None:
    try:
        if os.path.lexists(path):
            if not (path.is_file() and path.stat().st_size < LARGEST and is_sealed(path.read_bytes())):
                raise UsageError(
                    f"will not replace {path}: mlcheck did not write it, or it has been edited since. "
                    "Choose another name, or delete it"
                )
            path.open("ab").close()  # Excel locks a file that it has open
        else:
            TemporaryFile(dir=next(folder for folder in path.parents if folder.exists())).close()
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def _write(path: Path, text: str, encoding: str = "utf-8") -> None:
    _check_replaceable(path)  # it may have been edited while the marking ran
    path.write_text(text, encoding, errors="backslashreplace", newline="")


def _as_text(cell: str | float) -> str:
    """A spreadsheet would run a cell such as =1+1 as a formula."""
    if not isinstance(cell, str):
        return f"{round(cell, 2):g}"
    text = one_line(cell)[:30_000]
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _markbook(results: Sequence[Result]) -> str:
    rows: list[dict[str, str | float]] = []
    for result in results:
        notes = " | ".join([*filter(None, [result.error]), *result.remarks()])
        rows.append({"pupil": result.pupil, "score": result.score, **result.columns()})
        rows[-1] |= {"notes": notes, "file": result.file}
    text, header = io.StringIO(), [*rows[0], SEAL]
    cells = [list(map(_as_text, row.values())) for row in rows]
    csv.writer(text).writerows([header, *([*row, _seal([header, row])] for row in cells)])
    return text.getvalue()


def _gradescope(marks: Sequence[Mark], output: str) -> str:
    tests = [
        {
            "name": printable(mark.name),
            "score": round(mark.score, 4),
            "max_score": round(mark.max_score, 4),
            "status": "passed" if mark.score == mark.max_score else "failed",
            "output": printable(mark.output),
            "output_format": "text",
        }
        for mark in marks
    ]
    score = round(sum(mark.score for mark in marks), 2)
    results = {"score": score, "output": printable(output), "output_format": "text", "tests": tests}
    return json.dumps(results | {"extra_data": {SEAL: _seal(results)}}, indent=2)


@dataclass
class Outputs:
    options: Namespace
    ending: str  # of a feedback file's name

    def check(self) -> None:
        """Before any marking starts."""
        files = [self.options.csv, self.options.gradescope]
        check_outputs(files, [])
        for path in filter(None, files):
            _check_replaceable(path)
        if (folder := self.options.feedback) and os.path.lexists(folder) and not folder.is_dir():
            raise UsageError(f"cannot write feedback into {folder}: it is a file")

    def feedback_files(self, pupils: Iterable[str]) -> dict[str, Path]:
        files: dict[str, Path] = {}
        taken = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}
        for pupil in dict.fromkeys(pupils) if self.options.feedback else ():
            name = re.sub(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]|^[. ]', "_", pupil)[:60]
            while name.casefold() in taken:
                name += "_"
            taken.add(name.casefold())
            files[pupil] = self.options.feedback / f"{name}{self.ending}"
            _check_replaceable(files[pupil])
        return files

    def refuse(self, reason: str) -> None:
        """A pupil who hands in a file of the wrong name should be told so."""
        if self.options.gradescope:
            _write(self.options.gradescope, _gradescope([], reason))

    def write(self, results: Sequence[Result]) -> None:
        if self.options.csv:
            _write(
                self.options.csv, _markbook(results), "utf-8-sig"
            )  # without the mark, Excel misreads accents
        if self.options.gradescope:
            several = len(results) > 1
            marks = [m._replace(name=f"{r.file}: " * several + m.name) for r in results for m in r.marks()]
            summaries = ["\n".join([f"{r.file}: {r.error or r.summary()}", *r.remarks()]) for r in results]
            _write(self.options.gradescope, _gradescope(marks, "\n".join(summaries)))
        for pupil, path in self.feedback_files(result.pupil for result in results).items():
            with plain_text() as report:
                for result in [result for result in results if result.pupil == pupil]:
                    result.report()
            path.parent.mkdir(parents=True, exist_ok=True)
            _write(path, f"{report.getvalue()}\n{_seal(report.getvalue())}\n")
