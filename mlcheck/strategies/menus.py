"""Drawing rows from short menus of values. Numbers from a wide range almost never tie; these often do.

`draw` is Hypothesis's own. When mlcheck searches, it passes Dice in its place, which are quicker.
When a test fails, its example is shrunk: choices move towards the start of their menus, while it still fails.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Any, TypeVar

from hypothesis import strategies as st

from mlcheck.core.kinds import Number
from mlcheck.search.dice import Dice, Table

T = TypeVar("T")
Draw = st.DrawFn
Menu = Sequence[Any]  # its simplest values come first
RowList = list[tuple[Any, Any]]

# Mostly a few rows, but every size up to the largest.
SIZES = [*range(1, 6)] * 36 + [*range(1, 13)] * 8 + [*range(1, 101)] + [100] * 16
HAIR = Fraction(1, 10**20)  # added to 1, it is too small for a float to notice


def tidy(value: Number) -> Number:
    """A whole number as an int, the way a pupil would write it."""
    return value.numerator if value.denominator == 1 else value


def steps(parts: int, highest: int) -> list[Number]:
    """From 0 to `highest`, in steps of 1/parts."""
    return [tidy(Fraction(top, parts)) for top in range(highest * parts + 1)]


def signed(menu: Sequence[Number]) -> list[Number]:
    return list(dict.fromkeys(value * sign for value in menu for sign in (1, -1)))


def pick(draw: Draw, menu: Menu) -> Any:
    """One value from the menu."""
    if isinstance(draw, Dice):
        return menu[draw.place(len(menu))]
    return menu[draw(st.sampled_from(range(len(menu))))]


def shuffled(draw: Draw, items: Sequence[T]) -> list[T]:
    """The items in a random order, which shrinks to the order they came in."""
    seed = pick(draw, range(200))
    return Random(seed).sample(items, len(items)) if seed else list(items)


def draw_rows(draw: Draw, menus: Sequence[Menu], max_rows: int = 100, min_rows: int = 1) -> list[Any]:
    """Rows with one cell from each menu, in no pattern or in one of those below."""
    places = _draw_places(draw, [len(menu) for menu in menus], min_rows, max(min_rows, max_rows))
    if pattern := pick(draw, PATTERNS):
        places = pattern(draw, places, menus)
    columns = [[menu[row[i]] for row in places] for i, menu in enumerate(menus)]
    return list(zip(*columns))  # zip(*columns) turns columns into rows


def _draw_places(draw: Draw, lengths: list[int], min_rows: int, max_rows: int) -> Table:
    """For each row, where each of its cells is in that column's menu."""
    if isinstance(draw, Dice):
        return draw.table(lengths, SIZES, min_rows, max_rows)
    row = st.tuples(*[st.sampled_from(range(length)) for length in lengths])
    # Hypothesis tries far fewer tasks than the dice do, so more of them must be long.
    size = min(max(draw(st.sampled_from([*SIZES, *range(1, 101), *[100] * 50])), min_rows), max_rows)
    fewest = draw(st.sampled_from([min_rows, size, size, size]))  # shrinking can only drop rows down to this
    return draw(st.lists(row, min_size=fewest, max_size=size))


# The patterns all take the same arguments. Their cells are places in a menu, and not yet values.


def _rising(draw: Draw, rows: Table, menus: Sequence[Menu]) -> Table:
    return sorted(rows)


def _falling(draw: Draw, rows: Table, menus: Sequence[Menu]) -> Table:
    return sorted(rows, reverse=True)


def _in_runs(draw: Draw, rows: Table, menus: Sequence[Menu]) -> Table:
    """Up to four different rows, each repeated. Rows drawn one by one are never so lopsided."""
    starts = sorted(pick(draw, range(len(rows))) for _ in range(3))
    return [rows[start] for start, stop in pairwise([0, *starts, len(rows)]) for _ in range(start, stop)]


def _one_odd_row(draw: Draw, rows: Table, menus: Sequence[Menu]) -> Table:
    odd = pick(draw, [0, len(rows) - 1, pick(draw, range(len(rows)))])
    return [rows[-1] if place == odd else rows[0] for place in range(len(rows))]


def _close_vote(draw: Draw, rows: Table, menus: Sequence[Menu]) -> Table:
    """Two blocks of nearly equal length, whose last cells come from opposite ends of the menu."""
    first = max(0, len(rows) // 2 + pick(draw, [0, 1, -1]))
    second_row, top = pick(draw, [rows[0], rows[-1]]), len(menus[-1]) - 1
    ends = [(*rows[0][:-1], 0), (*second_row[:-1], top)]  # each with its last cell replaced
    one, other = pick(draw, [ends, ends[::-1]])
    return ([one] * first + [other] * len(rows))[: len(rows)]


def _repeating(draw: Draw, rows: Table, menus: Sequence[Menu]) -> Table:
    period = min(pick(draw, [2, 3, 4, 5, 8]), len(rows))
    return [rows[place % period] for place in range(len(rows))]


def _related(draw: Draw, rows: Table, menus: Sequence[Menu]) -> Table:
    """The last cell follows from the first, as a step or a slope, but for a stray row or two."""
    highest, slope = len(menus[-1]) - 1, pick(draw, [1, 2, -1, 3, 5])
    start = pick(draw, [0, pick(draw, range(len(menus[0])))])
    strays = [pick(draw, range(len(rows))) for _ in range(pick(draw, [0, 1, 1, 2]))]
    return [
        row if place in strays else (*row[:-1], min(max(0, slope * (row[0] - start)), highest))
        for place, row in enumerate(rows)
    ]


def _counting(draw: Draw, rows: Table, menus: Sequence[Menu]) -> Table:
    """The first cell runs through its menu, as x does in most worked examples."""
    counted = [(place % len(menus[0]), *row[1:]) for place, row in enumerate(rows)]
    return _related(draw, counted, menus) if pick(draw, [False, True]) else counted


PATTERNS = [
    *[None] * 8,
    _rising,
    _falling,
    _in_runs,
    _one_odd_row,
    _close_vote,
    _repeating,
    _related,
    _counting,
]
