"""What one column says about whether a row is a summary: its statistics, and how odd each cell is."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, islice, pairwise
from statistics import fmean, median

from mlcheck.compare.reading.columns import Column
from mlcheck.compare.reading.numerals import Cell

# How a row's words weigh: like those of other rows, a name of its own, unlike the others, or saying "total".
ALIKE, NAMED, UNLIKE, ANNOUNCED = 10, 1, 1 / 20, 1 / 1000
ANNOUNCEMENT = re.compile(r"(.{0,40}\W|sub)?(totals?|mean|average|median|minimum|maximum)\W*", re.IGNORECASE)


def _form(cell: Cell) -> str:
    """Ada and Ben have one form, as do P1 and P12."""
    kinds = ("0" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c for c in str(cell))
    return re.sub(r"(.)\1+", r"\1", "".join(islice(kinds, 20)))


class Figures:
    """A column as floats, which are exact enough to be held against a rounded summary."""

    def __init__(self, column: Column, is_used: bool, mark: str) -> None:
        self.column, self.cells, self.is_used = column, column.cells, is_used
        read = column.readings.items() if column.is_numeric else []
        exact = {cell: found.get(mark, next(iter(found.values()))) for cell, found in read}
        self.exact = {cell: value for cell, value in exact.items() if value.is_finite()}
        self.values = [float(self.exact[cell]) if cell in self.exact else None for cell in self.cells]
        self.in_order = sorted(value for value in self.values if value is not None)
        self.totals = [0.0, *accumulate(value or 0.0 for value in self.values)]
        self.filled = [0, *accumulate(value is not None for value in self.values)]
        self.step = min((b - a for a, b in pairwise(self.in_order) if a < b), default=math.inf)
        middle = range(len(self.cells) // 4, len(self.cells) * 3 // 4)[:100]  # away from closing rows
        units = sorted(self.unit(place) for place in middle if self.values[place] is not None)
        self.usual_unit = units[len(units) // 2] if units else 0

    def unit(self, place: int) -> float:
        """The worth of the cell's last digit."""
        return 10.0 ** int(self.exact[self.cells[place]].as_tuple().exponent)

    def labels(self) -> dict[Cell, float]:
        """The weight of each cell that is no number."""
        rows, counts, forms = len(self.cells), self.column.counts, Counter[str]()
        form_of = {cell: _form(cell) for cell in counts if cell not in self.exact}
        for cell, form in form_of.items():
            forms[form] += counts[cell]
        has_one_form = 2 * max(len(self.in_order), *forms.values(), 0) > rows

        def weight(cell: Cell) -> float:
            is_rare = bool(self.exact) or counts[cell] == 1 or 2 * len(counts) > rows
            if is_rare and ANNOUNCEMENT.fullmatch(str(cell)) and (self.exact or not self.is_used):
                return ANNOUNCED
            if has_one_form and 5 * forms[form_of[cell]] <= 2 * rows:
                return UNLIKE
            return NAMED if is_rare and not self.exact and "0" not in form_of[cell] else ALIKE

        return {cell: weight(cell) for cell in form_of}

    def luck(self, place: int, value: float) -> float:
        """The chance that an ordinary cell of this column holds just this value."""
        low, middle, high = (self.in_order[len(self.in_order) * quarter // 4] for quarter in (1, 2, 3))
        unit, spread = self.unit(place), max(2 * (high - low), 3 * abs(value - middle))
        width = unit if unit < self.usual_unit else max(unit, self.step)
        repeats = (self.column.counts[self.cells[place]] - 2) / len(self.in_order)
        return max(repeats, 1 / (1 + spread / width))

    def statistics(self, span: Sequence[int], in_full: bool) -> dict[str, float]:
        """Unless `in_full`, the span has no gaps, and only what running totals give is worked out."""
        if not in_full:
            first, stop = min(span[0], span[-1]), max(span[0], span[-1]) + 1
            total, count = self.totals[stop] - self.totals[first], self.filled[stop] - self.filled[first]
            return {"sum": total, "mean": total / count} if count else {}
        values = sorted(value for place in span if (value := self.values[place]) is not None)
        if (count := len(values)) < 2:
            return self.statistics(span[:1], in_full=False)
        scatter = math.dist(values, [fmean(values)] * count)
        return {
            "sum": math.fsum(values),
            "mean": fmean(values),
            "median": median(values),
            "lowest": values[0],
            "highest": values[-1],
            "range": values[-1] - values[0],
            "count": count,
            "standard deviation": scatter / math.sqrt(count - 1),
            "population standard deviation": scatter / math.sqrt(count),
        }
