"""Numbers as people write them, read exactly."""

import re
from decimal import Decimal

Cell = str | Decimal  # a workbook's numbers have no spelling to be in doubt about

POINT, COMMA = ".", ","
LARGEST_EXPONENT = 100
MOST_DIGITS = 50
PAST_THE_LIMITS = Decimal("Infinity")  # exact arithmetic on such a number would not finish

# Letter case matters among categories, where Na may be sodium, and * or - may be a grade.
MISSING = {"", "NA", "na", "N/A", "n/a", "N/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", "?"}
MISSING_NUMBER = re.compile(r"[-*?._\u2013\u2014\u2026]+|n\.?/?[ad]\.?|nan|null|missing|#[a-z/0]+[!?]?", re.I)
SYMBOLS = "%$\u00a3\u20ac"
SPACES = " \u00a0\u202f\u2009'\u2019"
BARE = re.compile(r"-?\d{1,15}(\.(\d\d?|\d{4,15}))?", re.ASCII)  # most cells, and none that is in doubt
PATTERNS = {
    mark: re.compile(
        rf"(?P<sign>[-+\u2212\u2013]?)[{SYMBOLS[1:]}]? ?(?=[{mark}]?\d)"
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?P<gap>[{other}{SPACES}])\d{{3}}(?:(?P=gap)\d{{3}})*)"
        rf"(?:[{mark}](?P<part>\d*))?(?:[eE](?P<power>[-+]?\d+))?[{SPACES[:3]}]?[{SYMBOLS}]?",
        re.ASCII,
    )
    for mark, other in [(POINT, COMMA), (COMMA, POINT)]
}


def is_missing(cell: Cell, among_numbers: bool) -> bool:
    return cell in MISSING or (among_numbers and bool(MISSING_NUMBER.fullmatch(str(cell))))


def _value(match: re.Match[str]) -> Decimal:
    sign, whole, gap, part, power = match.groups("")
    whole = whole.replace(gap, "")
    if max(len(whole + part), len(power)) > MOST_DIGITS or abs(int(power or 0)) > LARGEST_EXPONENT:
        return PAST_THE_LIMITS
    return Decimal(f"{'' if sign in '+' else '-'}{whole}.{part}e{power or 0}")


def readings(cell: Cell) -> dict[str, Decimal]:
    """The cell's value under each decimal mark that makes a number of it. `1,234` has two."""
    text = str(cell)
    if bare := BARE.fullmatch(text):
        return {POINT: Decimal(text)} if bare[1] else dict.fromkeys(PATTERNS, Decimal(text))
    marks = [POINT] if isinstance(cell, Decimal) else PATTERNS
    return {mark: _value(match) for mark in marks if (match := PATTERNS[mark].fullmatch(text))}
