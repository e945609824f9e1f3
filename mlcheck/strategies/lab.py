"""Tasks inside the Year 10 lab's bounds, and tasks just outside them."""

from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from mlcheck.core.kinds import Model, Number
from mlcheck.stand_ins import Lookup
from mlcheck.strategies.menus import (
    HAIR,
    Draw,
    Menu,
    RowList,
    draw_rows,
    pick,
    shuffled,
    steps,
    strategy,
    tidy,
)

COUNTS: list[Menu] = [
    range(4),
    range(21),
    range(21),
    range(8),
    (0, 20),
    (0, 1, 19, 20),
    range(17, 21),
    (2, 7, 9, 16),
]
FLAGS: list[Menu] = [(0, 1), (0, 1), (0, 1), (0, 1), (0, 0, 0, 1), (0, 1, 1, 1), (0,) * 30 + (1,), (1,)]
MIXED = sorted({*steps(2, 20), *steps(3, 8), *steps(7, 2), Fraction(1, 100), Fraction(1, 1000)})
DISTANCES: list[Menu] = [
    range(4),
    range(21),
    (0, 20),
    steps(2, 3),
    steps(3, 4),
    steps(10, 1),
    steps(10, 20),
    MIXED,
]
MINUTES: list[Menu] = [range(4), range(101), range(101), (0, 100), (0, 1), steps(3, 3), steps(10, 10), MIXED]
FINE: list[Menu] = [
    range(4),
    steps(3, 3),
    (0, HAIR, 2 * HAIR, 3 * HAIR),
    [20 - step * HAIR for step in range(5)],
    (0, Fraction(1, 3), Fraction(1, 3) + HAIR, Fraction(10**9 + 7, 10**9 + 9), Fraction(1234567, 765432), 20),
]
PREDICTIONS: list[Menu] = [*MINUTES, (0, -1, 101, Fraction(-7, 3), 2000, -2000), (0, 10**7, -(10**12))]


class Task(NamedTuple):
    rows: list[Any]
    task: Any


class Gap(NamedTuple):
    before: RowList
    after: RowList
    task: str


class Query(NamedTuple):
    train: RowList
    query: Number


class Predicted(NamedTuple):
    model: Model
    rows: RowList


@strategy
def classification_tasks(draw: Draw, max_rows: int = 100) -> RowList:
    """Rows whose x is a whole count from 0 to 20, and whose y is 0 or 1."""
    return draw_rows(draw, [pick(draw, COUNTS), pick(draw, FLAGS)], max_rows)


@strategy
def tied_labels(draw: Draw) -> RowList:
    """Classification rows with as many 0s as 1s."""
    counts = pick(draw, COUNTS)
    pairs = draw_rows(draw, [counts, counts], max_rows=50)
    return shuffled(draw, [row for a, b in pairs for row in [(a, 0), (b, 1)]])


def _regression(draw: Draw, max_rows: int, fine: bool, min_rows: int = 1) -> RowList:
    menus = [pick(draw, FINE if fine else DISTANCES), pick(draw, FINE if fine else MINUTES)]
    # On a long run of one fractional x, a right line in floats loses more digits than is forgiven.
    return draw_rows(draw, menus, max_rows, min_rows, runs=all(type(x) is int for x in menus[0]))


@strategy
def regression_tasks(draw: Draw, max_rows: int = 100, fine: bool = False) -> RowList:
    """Rows with x from 0 to 20 and y from 0 to 100. With `fine`, some are too close for floats."""
    return _regression(draw, max_rows, fine)


def _spread(draw: Draw, max_rows: int, fine: bool) -> RowList:
    rows = _regression(draw, max_rows, fine, min_rows=2)
    x, y = rows[-1]
    if all(other == x for other, _ in rows):
        rows[-1] = (x + 1 if x <= 19 else x - 1, y)
    return rows


@strategy
def scatter_plots(draw: Draw, max_rows: int = 100, fine: bool = False) -> RowList:
    """Regression rows with at least two distinct x, so that they have a line."""
    return _spread(draw, max_rows, fine)


@strategy
def one_x_tasks(draw: Draw) -> RowList:
    """Regression rows that all have the same x."""
    return draw_rows(draw, [[pick(draw, pick(draw, DISTANCES))], pick(draw, MINUTES)])


@strategy
def queries(draw: Draw) -> Number:
    """A number from 0 to 20."""
    query: Number = pick(draw, pick(draw, DISTANCES))
    return query


def _midpoint(draw: Draw, train: RowList) -> Number:
    left, right = pick(draw, list(pairwise(sorted({x for x, _ in train}))))
    return tidy(Fraction(left + right, 2))


@strategy
def neighbour_ties(draw: Draw, fine: bool = False) -> Query:
    """(train, query), with the query exactly halfway between two neighbouring x."""
    train = _spread(draw, 100, fine)
    return Query(train, _midpoint(draw, train))


@strategy
def neighbour_queries(draw: Draw, fine: bool = False) -> Query:
    """(train, query), with the query on or beside a row, a midpoint or a bound, or anywhere."""
    train = _regression(draw, 100, fine)
    xs = sorted({x for x, _ in train})
    left, right = pick(draw, list(pairwise([0, *xs, 20])))
    middle = Fraction(left + right, 2)
    nudge = Fraction(right - left) * (HAIR if fine else Fraction(1, 10**5))
    nearby = [
        left,
        right,
        middle + nudge,
        middle - nudge,
        middle + nudge,
        (middle + right) / 2,
        (left + middle) / 2,
    ]
    return Query(train, tidy(pick(draw, [0, 20, *nearby, round(middle), pick(draw, MIXED)])))


@strategy
def repeated_neighbours(draw: Draw) -> Query:
    """(train, query), where every x has at least two rows."""
    xs, ys = pick(draw, DISTANCES), pick(draw, MINUTES)
    train = [
        row for x, y, again in draw_rows(draw, [xs, ys, ys], max_rows=50) for row in [(x, y), (x, again)]
    ]
    return Query(shuffled(draw, train), tidy(Fraction(pick(draw, xs) + pick(draw, xs), 2)))


def predicted(rows: list[tuple[Any, Any, Any]]) -> Predicted:
    """A model and rows, from triples (x, y, prediction)."""
    return Predicted(Lookup({x: prediction for x, _, prediction in rows}), [(x, y) for x, y, _ in rows])


@strategy
def predicted_flags(draw: Draw, max_rows: int = 100) -> Predicted:
    """(model, rows): classification rows, and a model that says 0 or 1."""
    return predicted(draw_rows(draw, [pick(draw, COUNTS), pick(draw, FLAGS), pick(draw, FLAGS)], max_rows))


@strategy
def predicted_amounts(draw: Draw, max_rows: int = 100, fine: bool = False) -> Predicted:
    """(model, rows): regression rows, and a model that may predict outside 0 to 100."""
    menus = [DISTANCES, FINE, FINE] if fine else [DISTANCES, MINUTES, PREDICTIONS]
    return predicted(draw_rows(draw, [pick(draw, options) for options in menus], max_rows))


def _task(draw: Draw, max_rows: int) -> Task:
    if pick(draw, [True, False]):
        return Task(draw_rows(draw, [pick(draw, COUNTS), pick(draw, FLAGS)], max_rows), "classification")
    return Task(_regression(draw, max_rows, fine=False), "regression")


@strategy
def tasks(draw: Draw, max_rows: int = 100) -> Task:
    """(rows, task), inside the bounds of that task."""
    return _task(draw, max_rows)


def _gap(draw: Draw) -> Gap:
    rows, task = _task(draw, 100)
    rows = rows[1:]
    place = pick(draw, [0, len(rows), len(rows) // 2, len(rows) // 3])
    return Gap(rows[:place], rows[place:], task)


@strategy
def tasks_with_a_gap(draw: Draw) -> Gap:
    """(before, after, task): good rows, with room between them for one more."""
    return _gap(draw)


@strategy
def degenerate_tasks(draw: Draw) -> Task:
    """(rows, task) with one flaw: its size, its task's name, or one row's shape, type or range."""
    before, after, task = _gap(draw)
    x, y, beyond = pick(draw, range(21)), pick(draw, range(2)), pick(draw, [1, 2, 1000, HAIR, Fraction(1, 2)])
    good = [*before, (x, y), *after]
    bad_rows: list[Any] = [(x,), (x, y, y), x, (float(x), y), (x, bool(y)), (str(x), y), (x, None)]
    bad_rows += [(-beyond, y), (20 + beyond, y), (x, -beyond), (x, 100 + beyond)]
    flawed = [Task([], task), Task(good, task.title()), Task((good * 101)[:101], task)]
    return Task(*pick(draw, flawed + [Task([*before, row, *after], task) for row in bad_rows]))
