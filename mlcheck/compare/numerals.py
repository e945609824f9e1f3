"""Numbers as people write them, read exactly."""

import re
from decimal import Decimal
from fractions import Fraction

from mlcheck.compare.sheet import Cell
from mlcheck.core.kinds import Number

POINT, COMMA = ".", ","
LARGEST_EXPONENT = 100
MOST_DIGITS = 50

# Letter case matters among categories, where Na may be sodium, and * or - may be a grade.
MISSING = {"", "NA", "na", "N/A", "n/a", "N/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", "?"}
MISSING_NUMBER = re.compile(
    r"[-*?._\u2013\u2014\u2026]+|n\.?/?[ad]\.?|nan|null|missing|#[a-z/0]+[!?]?", re.IGNORECASE
)
SYMBOLS = "%$\u00a3\u20ac"
_SPACES = " \u00a0\u202f\u2009'\u2019"
_PATTERNS = {
    mark: re.compile(
        rf"(?P<sign>[-+\u2212\u2013]?)[{SYMBOLS[1:]}]? ?(?=[{mark}]?\d)"
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?P<gap>[{other}{_SPACES}])\d{{3}}(?:(?P=gap)\d{{3}})*)"
        rf"(?:[{mark}](?P<part>\d*))?(?:[eE](?P<power>[-+]?\d+))?[{_SPACES[:3]}]?[{SYMBOLS}]?",
        re.ASCII,
    )
    for mark, other in [(POINT, COMMA), (COMMA, POINT)]
}


class TooLarge(Exception):
    """Exact arithmetic on such a number would not finish."""


def is_missing(cell: Cell, among_numbers: bool) -> bool:
    return cell in MISSING or (
        among_numbers and isinstance(cell, str) and bool(MISSING_NUMBER.fullmatch(cell))
    )


def readings(cell: Cell) -> dict[str, re.Match[str]]:
    """How the cell reads under each decimal mark that makes a number of it. `1,234` has two readings."""
    text = str(cell)
    marks = [POINT] if isinstance(cell, Decimal) else _PATTERNS
    return {mark: match for mark in marks if (match := _PATTERNS[mark].fullmatch(text))}


def value_of(reading: re.Match[str]) -> Number:
    sign, whole, gap, part, power = reading.groups("")
    digits = (whole.replace(gap, "") if gap else whole) + part
    if len(digits) > MOST_DIGITS or len(power) > MOST_DIGITS or abs(int(power or 0)) > LARGEST_EXPONENT:
        raise TooLarge
    top, shift = int(digits) * (1 if sign in "+" else -1), int(power or 0) - len(part)
    if shift >= 0:
        return int(top * 10**shift)
    bottom: int = 10**-shift
    return Fraction(top, bottom) if top % bottom else top // bottom


def short(number: Number, digits: int = 4) -> str:
    """A few significant digits, but all of a whole part that is of a readable length."""
    exact = Decimal(number.numerator) / Decimal(number.denominator)
    if exact and not -5 <= exact.adjusted() < 12:
        return f"{exact:.{digits - 1}e}"
    text = f"{exact:.{max(0, digits - 1 - exact.adjusted())}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def in_full(number: Number) -> str:
    """For the table's own numbers and thresholds between them, which rounding would misstate."""
    return short(number, digits=16)


def beside(number: Number, other: Number) -> str:
    """Short, but with enough digits to show how far it is from the other number."""
    if number == other:
        return in_full(number)
    shared_digits = len(str(abs(int(Fraction(number, number - other)))))
    return short(number, digits=min(16, max(4, shared_digits + 2)))
