"""Deciding whether a column holds numbers or categories, and reading it as that."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import Any

from mlcheck.compare.reading import numerals
from mlcheck.compare.reading.numerals import COMMA, POINT, Cell, is_missing, readings
from mlcheck.core.information import groups
from mlcheck.usage import UsageError

DIGIT = r"[\d\u00bc-\u00be\u2150-\u215e]"  # with the signs for halves, quarters and so on
HAS_A_NUMBER = re.compile(rf"\W*{DIGIT}|\D*\d+[.,]\d+[^\d.,]*$")
WITH_A_UNIT = re.compile(r"[-+]?\d+(?:[.,]\d+)?\s*([^\d\s.,][^\d]*)")
MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE_OR_TIME = re.compile(rf"\d+:\d\d|\d+([-/.]) ?\w+\1 ?\d|\d+\w*[- ]{MONTH}\b|{MONTH} \d|\d+ \w+ \d{{4}}")
# Bands such as 18-24, classes such as 10B, and places such as 2nd.
NAME = re.compile(r"\W*\d[\d.,]* ?([-\u2013]|to) ?\W?\d.*|\d\d?([A-Z]{1,3}\d?|[a-f])|\d+(st|nd|rd|th)\b.*")
SHORT_WORDS = {"no", "ok", "y", "n", "m", "f", "t"}


def folded(cell: Cell) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(cell)).casefold().split())


class Column:
    """`rows` are the row numbers of its cells."""

    def __init__(self, name: str, unit: str, cells: Sequence[Cell], rows: Sequence[int], is_category: bool):
        self.name, self.unit, self.cells, self.rows = name, unit, cells, rows
        self.is_category, self.counts = is_category, Counter(cells)
        self.readings = {cell: found for cell in self.counts if not is_category and (found := readings(cell))}
        others = [cell for cell in self.counts if cell not in self.readings]
        words = {str(cell): self.counts[cell] for cell in others if not is_missing(cell, True)}
        self.is_numeric = not is_category and self._holds_amounts(words)
        self.missing = {cell for cell in others if is_missing(cell, self.is_numeric)}
        # The typed cells that leave the decimal mark in no doubt, as 0,5 does.
        self._sure = [c for c, found in self.readings.items() if len(found) == 1 and isinstance(c, str)]
        self.marks = {mark for cell in self._sure for mark in self.readings[cell] if self.is_numeric}

    def _holds_amounts(self, words: dict[str, int]) -> bool:
        """Amounts such as 7/10 count too, so that they are refused and not taken for categories."""
        numbers = sum(map(self.counts.__getitem__, self.readings))
        nearly = [word for word in words if HAS_A_NUMBER.match(word)]
        if not numbers:
            nearly = [word for word in nearly if not DATE_OR_TIME.match(word) and not NAME.fullmatch(word)]
        units = {match and match[1] for match in map(WITH_A_UNIT.fullmatch, words)}
        has_one_unit = len(units) == 1 and None not in units and len(words) > 1
        # A column that is mostly numbers, by rows or by different values, has slips in it.
        by_rows = numbers + 2 * sum(words[word] for word in nearly) >= max(1, sum(words.values()))
        return has_one_unit or by_rows or len(self.readings) > len(words) + 1

    def without(self, places: Collection[int]) -> "Column":
        stay = [place for place in range(len(self.cells)) if place not in places]
        cells, rows = [self.cells[place] for place in stay], [self.rows[place] for place in stay]
        return Column(self.name, self.unit, cells, rows, self.is_category) if places else self

    def error_at(self, place: int, problem: str) -> UsageError:
        cell = str(self.cells[place])[:60]
        return UsageError(f"row {self.rows[place]}, column {self.name!r}: {cell!r} {problem}")

    def numbers(self, places: Sequence[int], table_marks: Collection[str], chosen: str | None) -> list[Any]:
        """`table_marks` are the table's decimal marks, and `chosen` is the one that the user named."""
        # In 1,234.5 or 1,234,567 the comma can only part thousands.
        grouping = {
            sign for cell in self._sure for sign in {POINT, COMMA} - {*self.readings[cell]} if sign in cell
        }
        values: dict[Cell, Any] = {}
        for place in places:
            if (cell := self.cells[place]) in values:
                continue
            if not (found := self.readings.get(cell)):
                raise self.error_at(
                    place,
                    "is not a number; write the column as bare numbers in one unit, such as 2.5, or add "
                    f"--category {self.name!r} for categories, or --skip-rows {self.rows[place]}",
                )
            value = next(iter(found.values()))
            if len(found) > 1 and found[POINT] != found[COMMA]:
                own, other = (POINT, COMMA) if POINT in str(cell) else (COMMA, POINT)
                if not (chosen or own in grouping or (self.marks or table_marks) == {own}):
                    both = f"{found[own]:f} or {found[other]:f}"
                    raise self.error_at(place, f"could be {both}; add --decimal point or --decimal comma")
                value = found[chosen or (other if own in grouping else own)]
            if value is numerals.PAST_THE_LIMITS:
                limits = f"{numerals.MOST_DIGITS} digits and exponents of {numerals.LARGEST_EXPONENT}"
                raise self.error_at(place, f"is past the limits of {limits}")
            top, bottom = value.as_integer_ratio()
            values[cell] = top if bottom == 1 else Fraction(top, bottom)
        self._check_symbols(values)
        return [values[self.cells[place]] for place in places]

    def _check_symbols(self, cells: Collection[Cell]) -> None:
        """50% beside 0.5, or dollars beside pounds, are not on one scale."""
        spelt = "".join(map(str, cells))
        symbols = [symbol for symbol in numerals.SYMBOLS if symbol in spelt]
        if len(symbols) > 1 or ("%" in symbols and spelt.count("%") < len(cells)):
            odd = min(groups(cells, by=[symbols[0] in str(cell) for cell in cells]).values(), key=len)[0]
            raise self.error_at(self.cells.index(odd), "is not in the same unit as the rest of its column")
        self.unit = self.unit or "".join(symbols)

    def categories(self, places: Sequence[int], trusted: Sequence[int]) -> tuple[list[Any], list[str]]:
        """The values, and notes on how they were read. Of Yes and yes, the `trusted` rows choose."""
        cells = [str(self.cells[place]) for place in places]
        spellings, counts = dict.fromkeys(cells), Counter(str(self.cells[place]) for place in trusted)
        usual: dict[str, str] = {}
        words = [folded(cell).removesuffix(".") for cell in spellings]
        for word, variants in groups(spellings, by=words).items():
            # Case can carry the meaning, as in the genotypes AA, Aa and aa.
            is_code = (len(word) <= 2 and word not in SHORT_WORDS) or re.fullmatch(r"((\w)\2)+", word)
            if not is_code:
                usual |= dict.fromkeys(variants, max(variants, key=lambda one: (counts[one], one)))
        changed = [f"{variant!r} as {usual[variant]!r}" for variant in usual if variant != usual[variant]]
        notes = [f"read {', '.join(changed[:5])}"] if changed else []
        numbered = [] if self.is_category else [cell for cell in spellings if re.search(DIGIT, cell)]
        if self.readings:
            notes.append(f"most cells are words, so {str(next(iter(self.readings)))!r} is a category too")
        elif numbered and all(map(DATE_OR_TIME.match, spellings)):
            notes.append("dates and times are categories; for an amount, add a column of days or minutes")
        elif 2 * len(numbered) > len(spellings):
            notes.append(f"cells such as {numbered[0][:60]!r} are categories; write amounts as bare numbers")
        return list(map(usual.get, cells, cells)), [f"In column {self.name!r}, {note}." for note in notes]
