"""A file's rows of cells, whether it is text or a workbook."""

import csv
import io
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from mlcheck.usage import UsageError

MOST_BYTES = 50 * 10**6
MOST_UNPACKED_BYTES = 400 * 10**6
MOST_CELLS = 20 * 10**6
SEPARATORS = "\t;|,"  # commas last, since they are also found inside numbers and names
WORKBOOKS = (".xlsx", ".xlsm")
END = "\x1a"

Cell = str | Decimal  # a workbook's numbers have no spelling to be in doubt about


class Sheet(NamedTuple):
    rows: Iterator[tuple[int, list[Cell]]]  # those with anything in them, numbered as a spreadsheet would
    separator: str  # empty for a workbook


def _filled(rows: Iterable[list[Cell]]) -> Iterator[tuple[int, list[Cell]]]:
    return ((number, row) for number, row in enumerate(rows, 1) if any(cell != "" for cell in row))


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


def _workbook_cell(value: Any) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        # The digits that a spreadsheet shows, and not the float's binary value.
        return Decimal(f"{value:.15g}")
    return str(value).strip()


def _workbook_sheet(path: Path) -> Sheet:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise UsageError(
                    f"{path} unpacks to more than {MOST_UNPACKED_BYTES // 10**6} MB, which is the limit"
                )
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
            shown = (
                i for i, tab in enumerate(book.sheets_metadata) if tab.visible == SheetVisibleEnum.Visible
            )
            sheet = book.get_sheet_by_index(next(shown, 0), load_merged_cells=False)
    except (zipfile.BadZipFile, CalamineError) as error:
        raise UsageError(
            f"{path} cannot be read as a workbook ({error}); copy just the table into a new xlsx or CSV"
        ) from None
    if sheet.height * sheet.width > MOST_CELLS:
        raise UsageError(
            f"{path} spans {sheet.height:,} rows and {sheet.width:,} columns, and the limit is "
            f"{MOST_CELLS:,} cells; is there a stray cell far from the table?"
        )
    rows = sheet.iter_rows() if sheet.height else []
    return Sheet(_filled([_workbook_cell(value) for value in row] for row in rows), "")


def read_sheet(path: Path) -> Sheet:
    if not path.is_file():
        raise UsageError(f"there is no file {path}")
    if path.stat().st_size > MOST_BYTES:
        raise UsageError(f"{path} is larger than {MOST_BYTES // 10**6} MB, which is the limit")
    return _workbook_sheet(path) if path.suffix.lower() in WORKBOOKS else _text_sheet(path)
