"""Deciding whether a column holds numbers or categories, and reading it as that."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from mlcheck.compare import numerals
from mlcheck.compare.numerals import COMMA, POINT, is_missing
from mlcheck.compare.sheet import Cell
from mlcheck.compare.table import Column, folded
from mlcheck.usage import UsageError

STARTS_LIKE_A_NUMBER = re.compile(r"[-+<>~]?\s*[.,]?\d")
WITH_A_UNIT = re.compile(r"[-+]?\d+(?:[.,]\d+)?\s*([^\d\s.,][^\d]*)")
DATE_OR_TIME = re.compile(r"\d+:\d\d|\d+[-/. ]\w+[-/. ]\d\d?|[A-Za-z]{3,9} \d\d?, \d{4}")
SHORT_WORDS = {"no", "ok", "y", "n", "m", "f", "t"}


class Reader:
    """One column. `rows` are the row numbers of its cells."""

    def __init__(self, column: Column, rows: Sequence[int], is_category: bool) -> None:
        self.column, self.rows = column, rows
        counts = Counter(column.cells)
        self._readings = {cell: {} if is_category else numerals.readings(cell) for cell in counts}
        words = [cell for cell in counts if not self._readings[cell] and not is_missing(cell, True)]
        numbers = sum(count for cell, count in counts.items() if self._readings[cell])
        nearly = sum(counts[cell] for cell in words if STARTS_LIKE_A_NUMBER.match(str(cell)))
        units = {match[1] if (match := WITH_A_UNIT.fullmatch(str(cell))) else None for cell in words}
        has_one_unit = len(units) == 1 and None not in units and len(words) > 1 and not is_category
        # A column that is mostly numbers, by rows or by different values, has slips in it.
        by_rows = numbers > 0 and numbers + 2 * nearly >= sum(counts[cell] for cell in words)
        by_values = sum(map(bool, self._readings.values())) > len(words) + 1
        self.is_numeric = has_one_unit or by_rows or by_values
        self.missing = {
            cell for cell in counts if not self._readings[cell] and is_missing(cell, self.is_numeric)
        }

    def error_at(self, place: int, problem: str) -> UsageError:
        cell = str(self.column.cells[place])[:60]
        return UsageError(f"row {self.rows[place]}, column {self.column.name!r}: {cell!r} {problem}")

    def error(self, cell: Cell, problem: str) -> UsageError:
        return self.error_at(self.column.cells.index(cell), problem)

    def decimal_marks(self) -> set[str]:
        """The marks that some cell leaves in no doubt, as 0,5 does."""
        typed = [found for cell, found in self._readings.items() if isinstance(cell, str) and self.is_numeric]
        return {mark for found in typed if len(found) == 1 for mark in found}

    def _marks_that_group(self) -> set[str]:
        only = [match for found in self._readings.values() if len(found) == 1 for match in found.values()]
        return {match["gap"] for match in only}

    def numbers(self, places: Iterable[int], table_marks: Collection[str], chosen: str | None) -> list[Any]:
        """`table_marks` are the table's decimal marks, and `chosen` is the one that the user named."""
        marks, grouping = self.decimal_marks() or set(table_marks), self._marks_that_group()
        cells = [self.column.cells[place] for place in places]
        values = {}
        for cell in dict.fromkeys(cells):
            found = self._readings[cell]
            if not found:
                advice = f"mend it, or add --category {self.column.name!r} if the column holds categories"
                raise self.error(cell, f"is not a number; {advice}")
            mark = next(iter(found))
            if len(found) > 1 and (found[POINT]["part"] is not None or found[COMMA]["part"] is not None):
                own, other = (POINT, COMMA) if POINT in str(cell) else (COMMA, POINT)
                if not (chosen or own in grouping or marks == {own}):
                    both = " or ".join(
                        numerals.in_full(numerals.value_of(found[mark])) for mark in (own, other)
                    )
                    raise self.error(cell, f"could be {both}; add --decimal point or --decimal comma")
                mark = chosen or (other if own in grouping else own)
            try:
                values[cell] = numerals.value_of(found[mark])
            except numerals.TooLarge:
                limits = f"{numerals.MOST_DIGITS} digits and exponents of {numerals.LARGEST_EXPONENT}"
                raise self.error(cell, f"is past the limits of {limits}") from None
        self._check_symbols(values)
        return [values[cell] for cell in cells]

    def _check_symbols(self, cells: Collection[Cell]) -> None:
        """50% beside 0.5, or dollars beside pounds, are not on one scale."""
        spelt = "".join(map(str, cells))
        symbols = [symbol for symbol in numerals.SYMBOLS if symbol in spelt]
        if len(symbols) > 1 or ("%" in symbols and spelt.count("%") < len(cells)):
            groups = [[cell for cell in cells if (symbols[0] in str(cell)) == has] for has in (True, False)]
            raise self.error(
                min(filter(None, groups), key=len)[0], "is not in the same unit as the rest of its column"
            )
        self.column.unit = self.column.unit or "".join(symbols)

    def categories(self, places: Iterable[int], trusted: Iterable[int]) -> tuple[list[Any], list[str]]:
        """The values, and notes on how they were read. Of Yes and yes, the `trusted` rows choose."""
        cells = [str(self.column.cells[place]) for place in places]
        spellings = defaultdict(list)
        for cell in dict.fromkeys(cells):
            spellings[folded(cell).removesuffix(".")].append(cell)
        counts = Counter(str(self.column.cells[place]) for place in trusted)
        usual: dict[str, str] = {}
        for word, variants in spellings.items():
            # Case can carry the meaning, as in the genotypes AA, Aa and aa.
            is_code = (len(word) <= 2 and word not in SHORT_WORDS) or bool(re.fullmatch(r"((\w)\2)+", word))
            if len(variants) > 1 and not is_code:
                usual |= dict.fromkeys(
                    variants, max(variants, key=lambda variant: (counts[variant], variant))
                )
        changed = [f"{variant!r} as {usual[variant]!r}" for variant in usual if variant != usual[variant]]
        notes = [f"read {', '.join(changed[:5])}"] if changed else []
        number = next((cell for cell, found in self._readings.items() if found), None)
        if number is not None:
            notes.append(f"most cells are words, so {str(number)!r} is a category too")
        if all(map(DATE_OR_TIME.match, cells)):
            notes.append("dates and times are categories; for an amount, add a column of days or minutes")
        return [usual.get(cell, cell) for cell in cells], [
            f"In column {self.column.name!r}, {note}." for note in notes
        ]
