"""Drawing rows from short menus of values, which makes ties and repeats common.

Hypothesis spends its time per draw, so a whole table is one draw: a string of bytes, one for each
cell. Shrinking lowers the bytes, which moves each cell towards the start of its menu.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from random import Random
from typing import Any, TypeVar

from hypothesis import strategies as st

from mlcheck.core.kinds import Number

T = TypeVar("T")
Menu = Sequence[Any]
RowList = list[tuple[Any, Any]]

SIZES = (1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8, 9, 11, 15, 24, 57, 100, 100)
HAIR = Fraction(1, 10**20)  # too small a step for a float to notice


def tidy(value: Number) -> Number:
    """A whole number as an int, the way a pupil would write it."""
    return value.numerator if value.denominator == 1 else value


def steps(parts: int, highest: int) -> list[Number]:
    """From 0 to `highest`, in steps of 1/parts."""
    return [tidy(Fraction(top, parts)) for top in range(highest * parts + 1)]


def signed(menu: Sequence[Number]) -> list[Number]:
    return list(dict.fromkeys(value * sign for value in menu for sign in (1, -1)))


@cache
def _places(count: int) -> st.SearchStrategy[int]:
    return st.integers(0, count - 1)


@cache
def _bytes(count: int) -> st.SearchStrategy[bytes]:
    return st.binary(min_size=count, max_size=count)


def pick(draw: st.DrawFn, options: Menu) -> Any:
    return options[draw(_places(len(options)))]


def shuffled(draw: st.DrawFn, items: Sequence[T]) -> list[T]:
    """The items in a random order, which shrinks to the order they came in."""
    seed = draw(_places(50))
    return Random(seed).sample(items, len(items)) if seed else list(items)


def draw_rows(draw: st.DrawFn, menus: Sequence[Menu], max_rows: int = 100, min_rows: int = 1) -> list[Any]:
    """Tuples with one cell from each menu."""
    sizes = SIZES if max_rows > 10 else range(1, max_rows + 1)
    size, width = max(min_rows, min(pick(draw, sizes), max_rows)), len(menus)
    data = draw(_bytes(size * width))
    cells = [[menu[byte * len(menu) // 256] for byte in data[i::width]] for i, menu in enumerate(menus)]
    rows = list(zip(*cells))
    # A row whose first byte has shrunk to zero is left out, so a failure can lose any of its rows.
    kept = [row for row, byte in zip(rows, data[::width]) if byte]
    return kept if len(kept) >= min_rows else rows[:min_rows]
