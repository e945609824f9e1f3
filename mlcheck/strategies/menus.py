"""Drawing rows from short menus of values, which makes ties and repeats common.

Hypothesis spends its time per draw, so a whole table is one draw: a string of bytes, one for each
cell. Shrinking lowers the bytes, which moves each cell towards the start of its menu.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count
from random import Random
from typing import Any, Concatenate, ParamSpec, TypeVar

from hypothesis.internal.conjecture.data import ConjectureData
from hypothesis.strategies import SearchStrategy

from mlcheck.core.kinds import Number

T = TypeVar("T")
P = ParamSpec("P")
Draw = ConjectureData  # internal to Hypothesis, which is pinned
Menu = Sequence[Any]
RowList = list[tuple[Any, Any]]

SIZES = (1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8, 9, 11, 15, 24, 57, 100, 100)
# How many times each row is repeated. Rows drawn one by one are never as lopsided as these.
RUNS = ((99, 1), (1, 99), (3, 20, 1, 6), (14, 1, 60, 25))
HAIR = Fraction(1, 10**20)  # too small a step for a float to notice


def tidy(value: Number) -> Number:
    """A whole number as an int, the way a pupil would write it."""
    return value.numerator if value.denominator == 1 else value


def steps(parts: int, highest: int) -> list[Number]:
    """From 0 to `highest`, in steps of 1/parts."""
    return [tidy(Fraction(top, parts)) for top in range(highest * parts + 1)]


def signed(menu: Sequence[Number]) -> list[Number]:
    return list(dict.fromkeys(value * sign for value in menu for sign in (1, -1)))


class _Built(SearchStrategy[T]):
    """Like st.composite, but Hypothesis sees one whole and not its parts.

    It spends most examples copying one part over a similar one, which here mostly repeats a table.
    """

    _labels = count()

    def __init__(self, build: Callable[[Draw], T], name: str) -> None:
        super().__init__()
        self.build, self.name = build, name

    def __repr__(self) -> str:
        return f"{self.name}()"

    def calc_label(self) -> int:
        return next(self._labels)

    def do_draw(self, data: Draw) -> T:
        return self.build(data)


def strategy(build: Callable[Concatenate[Draw, P], T]) -> Callable[P, SearchStrategy[T]]:
    def make(*args: P.args, **kwargs: P.kwargs) -> SearchStrategy[T]:
        return _Built(lambda draw: build(draw, *args, **kwargs), build.__name__)

    make.__name__, make.__doc__ = build.__name__, build.__doc__
    return make


def pick(draw: Draw, options: Menu) -> Any:
    return options[draw.draw_integer(0, len(options) - 1)]


def shuffled(draw: Draw, items: Sequence[T]) -> list[T]:
    """The items in a random order, which shrinks to the order they came in."""
    seed = pick(draw, range(200))
    return Random(seed).sample(items, len(items)) if seed else list(items)


def _distinct_object(value: Any) -> Any:
    return Fraction(value) if type(value) is Fraction else value


def draw_rows(
    draw: Draw, menus: Sequence[Menu], max_rows: int = 100, min_rows: int = 1, runs: bool = True
) -> list[Any]:
    """Tuples with one cell from each menu."""
    shape = pick(draw, SIZES + RUNS * runs if max_rows > 10 else range(1, max_rows + 1))
    size = len(shape) if shape in RUNS else max(min_rows, min(shape, max_rows))
    width = len(menus)
    data = draw.draw_bytes(size * width, size * width)
    cells = [[menu[byte * len(menu) // 256] for byte in data[i::width]] for i, menu in enumerate(menus)]
    if size < 5:  # so that `is` cannot pass for == between numbers
        cells = [list(map(_distinct_object, column)) for column in cells]
    rows = list(zip(*cells))
    if shape in RUNS:
        return [row for row, times in zip(rows, shape) for _ in range(times)][-max_rows:]
    # A row whose first byte has shrunk to zero is left out, so a failure can lose any of its rows.
    kept = [row for row, byte in zip(rows, data[::width]) if byte]
    return kept if len(kept) >= min_rows else rows[:min_rows]
