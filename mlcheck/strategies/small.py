"""The small tasks of each strategy. A law is tried on every one of them, in this order."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Any

from mlcheck.stand_ins import Always, Lookup, fit_by_heart, fit_weighted_mean, mean_miss, weighted_miss
from mlcheck.strategies import cases
from mlcheck.strategies.cases import Gap, Predicted, Query, Task
from mlcheck.strategies.menus import Menu, RowList, steps


def every_task(size: int, xs: Iterable[Any], ys: Menu) -> list[RowList]:
    """Every list of that many rows."""
    return [list(rows) for rows in product(product(xs, ys), repeat=size)]


def every_sorted_task(xs: Iterable[Any], ys: Menu) -> list[RowList]:
    """Every list of one to four rows, in one order only."""
    rows = list(product(xs, ys))
    return [list(task) for size in (1, 2, 3, 4) for task in combinations_with_replacement(rows, size)]


def distinct_x(rows: RowList) -> int:
    return len({x for x, _ in rows})


def flags() -> Iterator[RowList]:
    yield from every_task(1, range(21), (0, 1))
    yield from every_task(2, (0, 1, 2, 3, 19, 20), (0, 1))
    yield from every_task(3, (0, 1, 2, 20), (0, 1))
    yield from every_task(4, (0, 1, 3), (0, 1))


def tied_flags() -> Iterator[RowList]:
    return (rows for rows in flags() if 2 * sum(y for _, y in rows) == len(rows))


def amounts() -> Iterator[RowList]:
    yield from every_task(1, range(21), range(101))
    yield from every_task(2, (0, 1, 2, 20), (0, 1, 2, 100))
    yield from every_task(3, (0, 1, 2), (0, 1, 2))
    yield from every_task(4, (0, 1), (0, 1))


def scatter_plots() -> Iterator[RowList]:
    return (rows for rows in amounts() if distinct_x(rows) > 1)


def one_x_tasks() -> Iterator[RowList]:
    return (rows for size in (1, 2, 3, 4) for x in range(21) for rows in every_task(size, [x], (0, 1)))


def queries() -> Iterable[int]:
    return range(21)


def neighbour_queries() -> Iterator[Query]:
    yield from (Query([(x, 1)], query) for x in range(21) for query in range(21))
    for size in (2, 3):
        yield from (Query(rows, x) for rows in every_task(size, (0, 1, 3), (0, 1)) for x in steps(2, 2))
    for xs in product((0, 1, 3), repeat=4):  # each row has a y of its own
        yield from (Query(list(zip(xs, (1, 0, 3, 2))), query) for query in steps(2, 3))


def neighbour_ties() -> Iterator[Query]:
    for train, query in neighbour_queries():
        gaps = sorted(abs(x - query) for x in {x for x, _ in train})
        yield from [Query(train, query)] * (gaps.count(gaps[0]) > 1)


def repeated_neighbours() -> Iterator[Query]:
    for train, query in neighbour_queries():
        xs = [x for x, _ in train]
        yield from [Query(train, query)] * (min(map(xs.count, xs)) > 1)


def predicted_flags() -> Iterator[Predicted]:
    yield from (Predicted(Lookup({x: says}), [(x, y)]) for x in range(21) for y in (0, 1) for says in (0, 1))
    models = [Lookup({0: at_0, 1: at_1}) for at_0 in (0, 1) for at_1 in (0, 1)]
    for size in (2, 3, 4):
        yield from (Predicted(model, rows) for rows in every_task(size, (0, 1), (0, 1)) for model in models)


def predicted_amounts() -> Iterator[Predicted]:
    yield from (Predicted(Lookup({0: says}), [(0, y)]) for y in range(101) for says in (0, 1, -1, 101))
    models = [Lookup({0: at_0, 1: at_1}) for at_0, at_1 in [(0, 0), (1, 0), (2, -1)]]
    for size, ys in [(2, (0, 1, 3)), (3, (0, 1, 3)), (4, (0, 1))]:
        yield from (Predicted(model, rows) for rows in every_task(size, (0, 1), ys) for model in models)


def tasks() -> list[Task]:
    both = [Task(rows, "classification") for rows in flags()] + [Task(r, "regression") for r in amounts()]
    return sorted(both, key=lambda task: len(task.rows))


def gaps() -> Iterator[Gap]:
    for before, after in [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2)]:
        yield from (
            Gap([(0, 0)] * before, [(1, 1)] * after, task) for task in ("classification", "regression")
        )


def spoilt(gap: Gap, x: int, y: int, beyond: int | Fraction) -> list[Task]:
    """Each way to give one flaw to the task that has the good row (x, y) in its gap."""
    before, after, task = gap
    bad_rows: list[Any] = [(x,), (x, y, y), x, (float(x), y), (x, bool(y)), (str(x), y), (x, None)]
    bad_rows += [(x, float(y)), (bool(y), y), (-beyond, y), (20 + beyond, y), (x, -beyond)]
    bad_rows += [(x, beyond + (1 if task == "classification" else 100))]
    good = [*before, (x, y), *after]
    whole = [Task([], task), Task(good, task.title()), Task((good * 101)[:101], task)]
    return [Task([*before, row, *after], task) for row in bad_rows] + whole


def degenerate_tasks() -> list[Task]:
    flawed = [task for gap in gaps() for x in (0, 1, 20) for y in (0, 1) for task in spoilt(gap, x, y, 1)]
    return sorted({repr(task): task for task in flawed}.values(), key=lambda task: len(task.rows))


def splits() -> Iterator[cases.Split]:
    return (cases.Split(*sets) for sets in product(every_task(1, (0, 1), (0, 1, 2)), repeat=3))


def experiments() -> Iterator[cases.Experiment]:
    """One to three candidates, with one row in each set."""
    menu: Menu = [Always(0), Always(1), Always(2), fit_by_heart]
    for size in (1, 2, 3):
        for fits in product(menu, repeat=size):
            for a, b, c in product((0, 1), (0, 1, 2), (0, 2)):
                yield cases.Experiment(dict(zip("bac", fits)), mean_miss, [(0, a)], [(0, b)], [(0, c)])


def tied_experiments() -> Iterator[cases.Experiment]:
    for case in experiments():
        losses = [mean_miss(fit(case.train), case.validation) for fit in case.candidates.values()]
        yield from [case] * (losses.count(min(losses)) > 1)


def signed_tasks() -> list[RowList]:
    return every_sorted_task((0, 1, -1, 2), (0, 1))


def curves() -> Iterator[cases.Curve]:
    return (cases.Curve(rows, degree, 3) for rows in signed_tasks() for degree in range(distinct_x(rows)))


def linear_tables() -> Iterator[Query]:
    """One column, or two. Any three corners of a square determine the coefficients."""
    corners = every_sorted_task(product((0, 1), repeat=2), (0, 1))
    one = [
        Query(rows, (3,)) for rows in every_sorted_task([(0,), (1,), (-1,)], (0, 1)) if distinct_x(rows) > 1
    ]
    two = [Query(rows, (3, -2)) for rows in corners if distinct_x(rows) > 2]
    return iter(sorted(one + two, key=lambda case: len(case.train)))


def fold_plans() -> Iterator[cases.FoldPlan]:
    for size in (2, 3, 4):
        for rows in every_task(size, (0, 1), (0, 1)):
            yield from (cases.FoldPlan(rows, k) for k in range(2, size + 1))


def validations() -> Iterator[cases.Validation]:
    pairs = [(fit_by_heart, mean_miss), (fit_weighted_mean, mean_miss), (fit_by_heart, weighted_miss)]
    for rows, k in fold_plans():
        yield from (cases.Validation(fit, loss, rows, k) for fit, loss in pairs[: 3 if len(rows) < 4 else 1])


def label_lists() -> Iterator[list[Any]]:
    return (list(labels) for size in (1, 2, 3, 4) for labels in product(range(4), repeat=size))


def tables() -> list[RowList]:
    """One column of numbers, or two columns with two values each."""
    shapes: list[list[Menu]] = [[(0, 1, 2)], ["ab", (0, 1)]]
    return sorted((rows for menus in shapes for rows in every_sorted_task(product(*menus), (0, 1))), key=len)


def gain_queries() -> Iterator[cases.GainQuery]:
    return (cases.GainQuery(rows, column) for rows in tables() for column in range(len(rows[0][0])))


def trees() -> Iterator[cases.TreeTask]:
    asked: dict[int, list[Any]] = {1: list(product(steps(2, 2))), 2: list(product("abc", steps(2, 1)))}
    return (cases.TreeTask(rows, depth, asked[len(rows[0][0])]) for rows in tables() for depth in (None, 1))
