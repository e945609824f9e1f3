"""Finding the table in a sheet: its header, its units and its rows."""

import re
from collections.abc import Collection, Sequence
from itertools import chain, islice
from statistics import median_low

from mlcheck.compare.reading.columns import Column, folded
from mlcheck.compare.reading.numerals import Cell, is_missing, readings
from mlcheck.compare.reading.sheet import Sheet
from mlcheck.usage import UsageError, unknown

MOST_ROWS = 200_000
HEAD = 100  # rows in which to look for the header
WITNESSES, WITNESS_CELLS = 20, 50_000  # at most, in the columns that are read only to show up summary rows
BRACKETED = re.compile(r"[(\[]([^()\[\]]+)[)\]]$")


def _filled(row: Sequence[Cell]) -> int:
    return len(row) - row.count("")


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

    def _column(self, place: int, cells: Sequence[Cell], numbers: Sequence[int], is_category: bool) -> Column:
        below = str(self.units[place]) if place < len(self.units) else ""
        bracketed = BRACKETED.search(below or self.names[place])
        return Column(self.names[place], bracketed[1] if bracketed else below, cells, numbers, is_category)

    def read(self, places: Collection[int], categories: Collection[int]) -> dict[int, Column]:
        """These columns and the first few others, by their places."""
        kept = sorted({*places, *range(len(self.header))[: self.named()[0] + WITNESSES]})
        rows, width = {}, len(self.header)
        for number, row in self._rows:
            if _filled(row[width:]):
                raise UsageError(
                    f"row {number} has more cells than the header has names; "
                    'put "quotes" round a cell that holds a separator, such as "1,5"'
                )
            row += [""] * (width - len(row))
            if row[:width] != self.header:  # which comes again where two tables were joined
                rows[number] = [row[place] for place in kept]
            if len(rows) > MOST_ROWS:
                raise UsageError(f"the table has more than {MOST_ROWS:,} rows, which is the limit")
        if not rows:
            raise UsageError("the table has no rows below its header")
        numbers, last_witness = list(rows), self.named()[0] + WITNESS_CELLS // len(rows)
        return {
            place: self._column(place, cells, numbers, place in categories)
            for place, cells in zip(kept, zip(*rows.values()))
            if place in places or place <= last_witness
        }
