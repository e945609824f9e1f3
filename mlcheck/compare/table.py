"""Finding the table in a sheet: its header, its units and its rows."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice
from statistics import median_low

from mlcheck.compare.numerals import is_missing, readings
from mlcheck.compare.sheet import Cell, Sheet
from mlcheck.compare.summaries import summary_rows
from mlcheck.usage import UsageError, unknown

MOST_ROWS = 200_000
HEAD = 100  # rows in which to look for the header
BRACKETED = re.compile(r"[(\[]([^()\[\]]+)[)\]]$")


def folded(cell: Cell) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(cell)).casefold().split())


@dataclass
class Column:
    name: str
    unit: str
    cells: list[Cell]


def _filled(row: Sequence[Cell]) -> int:
    return sum(cell != "" for cell in row)


def _is_units_row(row: Sequence[Cell], below: Sequence[Sequence[Cell]]) -> bool:
    """Every entry is a dash or in brackets, or else words stand over numbers. None recurs below."""
    entries = [(place, str(cell)) for place, cell in enumerate(row) if cell != ""]
    if any(re.match(r"[-+.,]?\d(?!/)", text) for _, text in entries):
        return False
    over_numbers, recurs = False, False
    for place, text in entries:
        cells = [other[place] for other in below if place < len(other) and not is_missing(other[place], True)]
        are_numbers = 2 * sum(bool(readings(cell)) for cell in cells) > len(cells)
        over_numbers = over_numbers or (are_numbers and not is_missing(text, True))
        recurs = recurs or text in cells
    return not recurs and (
        over_numbers or all(BRACKETED.fullmatch(text) or not text.strip("-") for _, text in entries)
    )


class Table:
    """`wanted` are the column names that the user gave, which show where the header is."""

    def __init__(self, sheet: Sheet, wanted: Sequence[str]) -> None:
        head = list(islice(sheet.rows, HEAD))
        advice = "separate its columns with commas, semicolons or tabs"
        advice = advice if sheet.separator else "only the first sheet is read, so move the table there"
        if not head:
            raise UsageError("the table is empty" + f"; {advice}" * (not sheet.separator))
        usual_width, names = median_low(_filled(row) for _, row in head), set(map(folded, wanted))

        def likeness(place: int) -> tuple[int, bool]:
            row = head[place][1]
            return len(names & set(map(folded, row))) * (_filled(row) > 1), _filled(row) >= max(
                2, usual_width - 1
            )

        place = max(range(len(head)), key=likeness)
        self.header, body = head[place][1], head[place + 1 :]
        if _filled(self.header) < 2:
            raise UsageError(f"the table has only one column; {advice}")
        self.names = [" ".join(str(cell).splitlines()) for cell in self.header]
        self.units: Sequence[Cell] = []
        self.notes: list[str] = []
        if len(body) > 1 and _is_units_row(body[0][1], [row for _, row in body[1:]]):
            number, self.units = body.pop(0)
            self.notes.append(f"Row {number} was read as units.")
        self._rows = chain(body, sheet.rows)
        self._first_column = min(i for _, row in head[place:] for i, cell in enumerate(row) if cell != "")

    def named(self) -> list[int]:
        return [place for place, name in enumerate(self.names) if name]

    def place_of(self, name: str) -> int:
        exact = [place for place in self.named() if self.names[place] == name]
        places = exact or [place for place in self.named() if folded(self.names[place]) == folded(name)]
        if not places:
            raise unknown("column", name, [self.names[place] for place in self.named()])
        if len(places) > 1:
            raise UsageError(f"{len(places)} columns are called {name!r}; rename all but one")
        return places[0]

    def _unit(self, place: int) -> str:
        below = str(self.units[place]) if place < len(self.units) else ""
        bracketed = BRACKETED.search(below or self.names[place])
        return bracketed[1] if bracketed else below

    def read(self, places: Sequence[int]) -> tuple[list[int], dict[int, Column]]:
        """The row numbers, and just these columns."""
        numbers: list[int] = []
        kept, first_cells, width = [], [], len(self.header)
        for number, row in self._rows:
            if len(row) != width:
                if _filled(row[width:]):
                    raise UsageError(
                        f"row {number} has more cells than the header has names; "
                        'put "quotes" round a cell that holds a separator, such as "1,5"'
                    )
                row = [*row, *[""] * (width - len(row))][:width]
            if row == self.header:  # where two tables were joined
                continue
            if len(numbers) == MOST_ROWS:
                raise UsageError(f"the table has more than {MOST_ROWS:,} rows, which is the limit")
            numbers.append(number)
            kept.append([row[place] for place in places])
            first_cells.append(row[self._first_column])
        for place in summary_rows(first_cells, kept):
            label = f", {first_cells[place]!r}," * (first_cells[place] != "")
            self.notes.append(f"Row {numbers.pop(place)}{label} was left out as a summary.")
            del kept[place]
        if not kept:
            raise UsageError("the table has no rows below its header")
        columns = zip(places, zip(*kept))
        return numbers, {
            place: Column(self.names[place], self._unit(place), list(cells)) for place, cells in columns
        }
