"""The rows of a workbook's first worksheet."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError, fromstring

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from mlcheck.compare.reading.numerals import Cell
from mlcheck.usage import UsageError

MOST_UNPACKED_BYTES = 400 * 10**6
MOST_CELLS = 20 * 10**6
MOST_SPARSE_CELLS = 2 * 10**6  # where fewer than one in ten is filled
DAMAGE = (zipfile.BadZipFile, zlib.error, CalamineError, ParseError, LookupError, ValueError, RuntimeError)
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^>]*(?<!/)>\s*<(?!/)""")


def _cell(value: Any) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return Decimal(f"{value:.15g}")  # the digits that a spreadsheet shows, not the float's binary value
    return str(value).strip()


def _sheet_xml(archive: zipfile.ZipFile, index: int) -> bytes:
    sheet = fromstring(archive.read("xl/workbook.xml")).findall("{*}sheets/{*}sheet")[index]
    ids = [value for key, value in sheet.items() if key.endswith("}id")]
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    (target,) = [link.attrib["Target"] for link in links if link.get("Id") in ids]
    return archive.read("xl/" + target.lstrip("/").removeprefix("xl/"))


def _check_span(xml: bytes) -> None:
    """Calamine sets memory aside for the whole rectangle round the filled cells, so measure that first."""
    columns, height, filled, lowest = set(), 0, 0, b""
    for cell in FILLED_CELL.finditer(xml):
        columns.add(cell[1])
        filled += 1
        if int(cell[2]) > height:
            height, lowest = int(cell[2]), cell[1]
    last = max(columns, key=lambda letters: (len(letters), letters), default=b"").decode()
    width = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(last)))
    if height * width > min(MOST_CELLS, max(MOST_SPARSE_CELLS, 10 * filled)):
        raise UsageError(
            f"the sheet spans {height:,} rows and {width:,} columns, which is past the limit; "
            f"clear any stray cell, such as {lowest.decode()}{height} or one in column {last}"
        )


def workbook_rows(path: Path) -> Iterator[list[Cell]]:
    try:
        with zipfile.ZipFile(path) as archive, path.open("rb") as file:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise UsageError(
                    f"{path} unpacks to over {MOST_UNPACKED_BYTES // 10**6} MB, which is the limit"
                )
            book = CalamineWorkbook.from_filelike(file)
            tabs = [(tab.typ, tab.visible) for tab in book.sheets_metadata]
            if (wanted := (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)) not in tabs:
                raise UsageError(f"{path} has no visible worksheet")
            _check_span(_sheet_xml(archive, tabs.index(wanted)))
            sheet = book.get_sheet_by_index(tabs.index(wanted), load_merged_cells=False)
    except DAMAGE as error:
        raise UsageError(
            f"{path} cannot be read as a workbook ({error}); copy just the table into a new xlsx or CSV"
        ) from None
    return (list(map(_cell, row)) for row in (sheet.iter_rows() if sheet.height else []))
