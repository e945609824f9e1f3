"""A file's rows of cells, whether it is text or a workbook."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from mlcheck.compare.reading.numerals import Cell
from mlcheck.usage import UsageError

MOST_BYTES = 50 * 10**6
SEPARATORS = "\t;|,"  # commas last, since they are also found inside numbers and names
WORKBOOKS = (".xlsx", ".xlsm")
END = "\x1a"


class Sheet(NamedTuple):
    rows: Iterator[tuple[int, list[Cell]]]  # those with anything in them, numbered as a spreadsheet would
    separator: str  # empty for a workbook


def _filled(rows: Iterable[list[Cell]]) -> Iterator[tuple[int, list[Cell]]]:
    return ((number, row) for number, row in enumerate(rows, 1) if row.count("") < len(row))


def _records(lines: Iterable[str], separator: str) -> Iterator[list[Cell]]:
    """An unclosed quote would silently swallow the rest of the file, so a last line is added to show it."""
    number = 0
    try:
        for number, record in enumerate(
            csv.reader(chain(lines, [END]), delimiter=separator, skipinitialspace=True), 1
        ):
            if record and record[-1].endswith(END):
                if record != [END]:
                    raise UsageError(f'row {number} has a " that is never closed')
                return
            yield [cell.strip() for cell in record]
    except csv.Error as error:
        raise UsageError(f'row {number + 1} cannot be read ({error}); is a " left open?') from None


def _agreement(lines: list[str], separator: str) -> int:
    """How many lines this separator cuts into the same number of columns."""
    try:
        widths = Counter(map(len, csv.reader(lines, delimiter=separator, skipinitialspace=True)))
    except csv.Error:
        return 0
    return max((count for width, count in widths.items() if width > 1), default=0)


def _text_sheet(path: Path) -> Sheet:
    from bs4.dammit import UnicodeDammit

    text = (
        UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""
    )
    if "\0" in text:
        raise UsageError(f"{path} is not a text table; save it as CSV, TSV or xlsx")
    lines = io.StringIO(text, newline="")
    first = list(islice(filter(str.strip, lines), 200))
    separator = max(SEPARATORS, key=lambda separator: _agreement(first, separator))
    lines.seek(0)
    return Sheet(_filled(_records(lines, separator)), separator)


def read_sheet(path: Path) -> Sheet:
    if not path.is_file():
        raise UsageError(f"there is no file {path}")
    if path.stat().st_size > MOST_BYTES:
        raise UsageError(f"{path} is larger than {MOST_BYTES // 10**6} MB, which is the limit")
    if path.suffix.lower() not in WORKBOOKS:
        return _text_sheet(path)
    from mlcheck.compare.reading.workbook import workbook_rows

    return Sheet(_filled(workbook_rows(path)), "")
