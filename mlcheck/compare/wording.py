"""Numbers, cells and lists of rows, as messages and reports write them."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from mlcheck.core.kinds import Number


def short(number: Number, digits: int = 4) -> str:
    """A few significant digits, but all of a whole part that is of a readable length."""
    exact = Decimal(number.numerator) / Decimal(number.denominator)
    if exact and not -5 <= exact.adjusted() < 12:
        return f"{exact:.{digits - 1}e}"
    text = f"{exact:.{max(0, digits - 1 - exact.adjusted())}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def shown(value: Any) -> str:
    """In full, for the table's own values and thresholds between them, which rounding would misstate."""
    return repr(value) if isinstance(value, str) else short(value, digits=16)


def runs(spans: Iterable[tuple[int, int]], joiner: str = " to ") -> list[str]:
    """Rising spans (first, last) in words, with those that touch run together."""
    joined: list[tuple[int, int]] = []
    for first, last in spans:
        joined.append((joined.pop()[0] if joined and joined[-1][1] + 1 == first else first, last))
    words = [[f"{a}{joiner}{b}"] if b - a > 1 else list(map(str, range(a, b + 1))) for a, b in joined]
    return [word for run in words for word in run]


def some_rows(numbers: list[int]) -> str:
    parts = runs(zip(numbers, numbers))
    return f"row{'s' * (len(numbers) > 1)} {', '.join(parts[:8])}{' and more' * (len(parts) > 8)}"
