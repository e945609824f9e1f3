"""Tasks inside the Year 10 lab's bounds, and tasks just outside them.

`@composite` makes a function into a strategy, as `st.composite` does, and supplies `draw`, which makes the
random choices. Its argument lists the strategy's small tasks.
"""

from fractions import Fraction
from typing import Any

from mlcheck.core.kinds import Number
from mlcheck.search.dice import composite
from mlcheck.stand_ins import Lookup
from mlcheck.strategies import small
from mlcheck.strategies.cases import Gap, Predicted, Query, Task
from mlcheck.strategies.menus import HAIR, Draw, Menu, RowList, draw_rows, pick, shuffled, steps, tidy

# A menu lists the values that one column may take, and each task picks one menu for each column.
# `*[menu] * 5` lists a menu five times, so that it is picked five times as often.
# Classification takes x from COUNTS and y from FLAGS. Regression takes them from DISTANCES and MINUTES.
COUNTS: list[Menu] = [range(4), *[range(21)] * 5, range(3), range(7), range(13), (0, 20), range(17, 21)]
FLAGS: list[Menu] = [*[(0, 1)] * 5, (0, 0, 0, 1), (0, 1, 1, 1), (0,) * 30 + (1,), (1,)]
MIXED = sorted({*steps(2, 20), *steps(3, 8), *steps(7, 2), Fraction(1, 100), Fraction(1, 1000)})
DISTANCES: list[Menu] = [*COUNTS, steps(2, 3), steps(3, 4), steps(10, 1), steps(10, 20), MIXED]
MINUTES: list[Menu] = [range(4), *[range(101)] * 4, range(2), range(7), range(13), (0, 100), range(97, 101)]
MINUTES += [steps(3, 3), steps(10, 10), steps(4, 100), MIXED]
PREDICTIONS: list[Menu] = [*MINUTES, (0, -1, 101, Fraction(-7, 3), 2000, -2000), (0, 10**7, -(10**12))]
PREDICTIONS += [range(-20, 121), range(0, -4, -1)]
# Numbers that floats get wrong.
FINE: list[Menu] = [
    range(4),
    steps(3, 3),
    (0, HAIR, 2 * HAIR, 3 * HAIR),
    [20 - step * HAIR for step in range(5)],
    (0, Fraction(1, 3), Fraction(1, 3) + HAIR, Fraction(10**9 + 7, 10**9 + 9), Fraction(1234567, 765432), 20),
]


def _flags(draw: Draw, max_rows: int) -> RowList:
    return draw_rows(draw, [pick(draw, COUNTS), pick(draw, FLAGS)], max_rows)


def _amounts(draw: Draw, max_rows: int, fine: bool = False, min_rows: int = 1) -> RowList:
    xs, ys = pick(draw, FINE if fine else DISTANCES), pick(draw, FINE if fine else MINUTES)
    return draw_rows(draw, [xs, ys], max_rows, min_rows)


def _spread(draw: Draw, max_rows: int, fine: bool) -> RowList:
    rows = _amounts(draw, max_rows, fine, min_rows=2)
    x, y = rows[-1]
    if all(other == x for other, _ in rows):
        rows[-1] = (x + 1 if x <= 19 else x - 1, y)
    return rows


@composite(small.flags)
def classification_tasks(draw: Draw, max_rows: int = 100) -> RowList:
    """Rows whose x is a whole count from 0 to 20, and whose y is 0 or 1."""
    return _flags(draw, max_rows)


@composite(small.tied_flags)
def tied_labels(draw: Draw) -> RowList:
    """Classification rows with as many 0s as 1s."""
    counts = pick(draw, COUNTS)
    pairs = draw_rows(draw, [counts, counts], max_rows=50)
    return shuffled(draw, [(a, 0) for a, _ in pairs] + [(b, 1) for _, b in pairs])


@composite(small.amounts)
def regression_tasks(draw: Draw, max_rows: int = 100, fine: bool = False) -> RowList:
    """Rows with x from 0 to 20 and y from 0 to 100. With `fine`, some are too close for floats."""
    return _amounts(draw, max_rows, fine)


@composite(small.scatter_plots)
def scatter_plots(draw: Draw, max_rows: int = 100, fine: bool = False) -> RowList:
    """Regression rows with at least two distinct x, so that they have a line."""
    return _spread(draw, max_rows, fine)


@composite(small.one_x_tasks)
def one_x_tasks(draw: Draw) -> RowList:
    """Regression rows that all have the same x."""
    x = pick(draw, pick(draw, DISTANCES))
    return draw_rows(draw, [[x], pick(draw, MINUTES)])


@composite(small.queries)
def queries(draw: Draw) -> Number:
    """A number from 0 to 20."""
    return tidy(pick(draw, pick(draw, DISTANCES)))


def _neighbouring(draw: Draw, xs: list[Number]) -> tuple[Number, Number]:
    place = pick(draw, range(len(xs) - 1))
    return xs[place], xs[place + 1]


@composite(small.neighbour_ties)
def neighbour_ties(draw: Draw, max_rows: int = 100, fine: bool = False) -> Query:
    """(train, query), with the query exactly halfway between two neighbouring x."""
    squeeze = pick(draw, [1, 1, 1, 1, 1, Fraction(1, 1000)])
    train = [(x * squeeze, y) for x, y in _spread(draw, max_rows, fine)]
    left, right = _neighbouring(draw, sorted({x for x, _ in train}))
    return Query(train, tidy(Fraction(left + right, 2)))


@composite(small.neighbour_queries)
def neighbour_queries(draw: Draw, max_rows: int = 100, fine: bool = False) -> Query:
    """(train, query), with the query on a row, beside a midpoint, or anywhere."""
    train = _amounts(draw, max_rows, fine)
    left, right = _neighbouring(draw, [0, *sorted({x for x, _ in train}), 20])
    nudge = HAIR if fine else Fraction(1, 10**5)
    across = pick(draw, [0, 1, Fraction(1, 4), Fraction(3, 4), Fraction(1, 2) + pick(draw, [nudge, -nudge])])
    near = tidy(left + across * (right - left))
    return Query(train, pick(draw, [near, near, near, pick(draw, range(21)), pick(draw, MIXED)]))


@composite(small.repeated_neighbours)
def repeated_neighbours(draw: Draw) -> Query:
    """(train, query), where every x has at least two rows."""
    xs, ys = pick(draw, DISTANCES), pick(draw, MINUTES)
    triples = draw_rows(draw, [xs, ys, ys], max_rows=50)
    train = shuffled(draw, [(x, y) for x, y, _ in triples] + [(x, again) for x, _, again in triples])
    return Query(train, tidy(Fraction(pick(draw, xs) + pick(draw, xs), 2)))


def predicted(triples: list[tuple[Any, Any, Any]]) -> Predicted:
    """A model and rows, from triples (x, y, prediction)."""
    return Predicted(Lookup({x: prediction for x, _, prediction in triples}), [(x, y) for x, y, _ in triples])


@composite(small.predicted_flags)
def predicted_flags(draw: Draw, max_rows: int = 100) -> Predicted:
    """(model, rows): classification rows, and a model that says 0 or 1 and may be good, bad or in between."""
    pairs = draw_rows(draw, [pick(draw, COUNTS), pick(draw, FLAGS)], max_rows)
    says, places = dict(pairs), range(len(pairs))
    any_number = pick(draw, range(len(pairs) + 1))
    mistakes = pick(draw, [0, 1, len(pairs) - 1, len(pairs), *[any_number] * 12])
    order = pick(draw, [places, places[::-1], shuffled(draw, places)])
    wrong = set(order[:mistakes])
    # The model is fixed, so to make it wrong on a row, flip that row's label.
    rows = [(x, 1 - says[x] if place in wrong else says[x]) for place, (x, _) in enumerate(pairs)]
    return Predicted(Lookup(says), rows)


@composite(small.predicted_amounts)
def predicted_amounts(draw: Draw, max_rows: int = 100, fine: bool = False) -> Predicted:
    """(model, rows): regression rows, and a model that may predict outside 0 to 100."""
    xs, ys = pick(draw, FINE if fine else DISTANCES), pick(draw, FINE if fine else MINUTES)
    predictions = pick(draw, FINE if fine else [*[ys] * 6, *PREDICTIONS])
    return predicted(draw_rows(draw, [xs, ys, predictions], max_rows))


def _task(draw: Draw, max_rows: int) -> Task:
    task = pick(draw, ["classification", "regression"])
    return Task(_flags(draw, max_rows) if task == "classification" else _amounts(draw, max_rows), task)


@composite(small.tasks)
def tasks(draw: Draw, max_rows: int = 100) -> Task:
    """(rows, task), inside the bounds of that task."""
    return _task(draw, max_rows)


def _gap(draw: Draw, max_rows: int) -> Gap:
    rows, task = _task(draw, max_rows)
    rows = rows[1:]  # to leave room for the new row
    place = pick(draw, [0, len(rows), pick(draw, range(len(rows) + 1))])
    return Gap(rows[:place], rows[place:], task)


@composite(small.gaps)
def tasks_with_a_gap(draw: Draw, max_rows: int = 100) -> Gap:
    """(before, after, task): good rows, with room between them for one more."""
    return _gap(draw, max_rows)


@composite(small.degenerate_tasks)
def degenerate_tasks(draw: Draw) -> Task:
    """(rows, task) with one flaw: its size, its task's name, or one row's shape, type or range."""
    gap, x, y = _gap(draw, 100), pick(draw, range(21)), pick(draw, range(2))
    beyond = pick(draw, [1, 2, 1000, HAIR, Fraction(1, 2), pick(draw, range(1, 100))])
    return Task(*pick(draw, small.spoilt(gap, x, y, beyond)))
