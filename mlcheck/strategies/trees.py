"""Tables of categories and numbers, with labels that are all int or all str."""

from fractions import Fraction
from itertools import compress, pairwise, product
from math import prod
from random import Random
from typing import Any, NamedTuple

from mlcheck.strategies.menus import (
    HAIR,
    Draw,
    Menu,
    RowList,
    draw_rows,
    pick,
    shuffled,
    signed,
    steps,
    strategy,
    tidy,
)

# Among these are values that sort differently as text and as numbers, and values that are falsy.
LABELS: list[Menu] = [
    (0, 1),
    (0, 1),
    ("no", "yes"),
    (0, 1, 2),
    (2, 10, -1, -2, 1000),
    ("a", "B", "", "10", "9", "b"),
    ("a", "ab", "A", "a "),
]
CATEGORIES: list[Menu] = [("a", "b"), ("a", "b", "c"), ("a", "A", "", "a ", "ab"), ("1", "2", "10", "01")]
NUMBERS: list[Menu] = [
    (0, 1),
    range(4),
    signed(range(5)),
    signed(steps(3, 1)),
    steps(10, 1),
    (0, 1, 2, 10, 150, -40),
]
FINE_NUMBERS: list[Menu] = [range(4), [1 + step * HAIR for step in range(4)], range(10**18, 10**18 + 4)]
COLUMNS = [menu for pair in zip(NUMBERS, CATEGORIES * 2) for menu in pair] + [("a",), (0,)]
DEPTHS = [None, None, None, 1, 1, 2, 2, 3, 0, 5, 8]
MOST_QUERIES = 60


class GainQuery(NamedTuple):
    rows: RowList
    column: int


class TreeTask(NamedTuple):
    train: RowList
    max_depth: int | None
    queries: list[tuple[Any, ...]]


@strategy
def label_lists(draw: Draw, max_rows: int = 100) -> list[Any]:
    """A list of labels."""
    menu = pick(draw, [*LABELS, range(50), (1000, 1001), (0,) * 40 + (1,)])
    return [label for (label,) in draw_rows(draw, [menu], max_rows)]


def _table(draw: Draw, max_rows: int, columns: list[Menu] = COLUMNS, min_rows: int = 1) -> RowList:
    menus = [pick(draw, columns) for _ in range(pick(draw, [1, 1, 2, 2, 2, 3, 3, 4]))]
    rows = draw_rows(draw, [*menus, pick(draw, LABELS)], max_rows, min_rows)
    return [(row[:-1], row[-1]) for row in rows]


@strategy
def tables(draw: Draw, max_rows: int = 100) -> RowList:
    """Rows whose x is a tuple, each column all str or all numbers."""
    return _table(draw, max_rows)


@strategy
def gain_queries(draw: Draw, max_rows: int = 100) -> GainQuery:
    """(rows, column)."""
    rows = _table(draw, max_rows, [*COLUMNS, range(40), (0, Fraction(1, 10**4), 1, 1 + HAIR)])
    return GainQuery(rows, pick(draw, range(len(rows[0][0]))))


def _worth_asking(values: list[Any]) -> list[Any]:
    """The values seen, with a new category, or with numbers on thresholds, just past them and outside."""
    if isinstance(values[0], str):
        return [*values, "new"]
    # Deeper nodes see fewer values, so their thresholds can lie between any two.
    middles = sorted({Fraction(a + b, 2) for a, b in product(values, values)})
    past = [middle + (following - middle) / 1000 for middle, following in pairwise(middles)]
    return [tidy(value) for value in (*middles, *past, values[0] - 1, values[-1] + 1)]


def _tree_task(train: RowList, max_depth: int | None) -> TreeTask:
    """Queries mix the columns freely, since only then does it show which column a node asked about."""
    xs = [x for x, _ in train]
    options = [_worth_asking(sorted(set(column))) for column in zip(*xs)]
    if prod(map(len, options)) <= MOST_QUERIES:
        return TreeTask(train, max_depth, list(product(*options)))
    random = Random(len(train))
    mixed = [
        tuple(random.choice(values) if random.random() < 0.6 else own for own, values in zip(x, options))
        for x in random.choices(xs, k=MOST_QUERIES)
    ]
    return TreeTask(train, max_depth, [*dict.fromkeys(xs[:20] + mixed)])


def _truth_table(draw: Draw) -> RowList:
    """Every mix of a few values, labelled by the parity of some columns, so that first gains are zero."""
    menus = [pick(draw, COLUMNS)[: pick(draw, [2, 2, 2, 1, 3])] for _ in range(pick(draw, [2, 3, 3, 4]))]
    matter = [pick(draw, [True, True, False]) for _ in menus]
    labels = pick(draw, LABELS)
    places = product(*(range(len(menu)) for menu in menus))
    return [(x, labels[sum(compress(place, matter)) % 2]) for x, place in zip(product(*menus), places)]


@strategy
def trees(draw: Draw, max_rows: int = 100, fine: bool = False) -> TreeTask:
    """(train, max_depth, queries). Queries fall on thresholds, and bring categories that no row has."""
    if not fine and pick(draw, [False, False, False, True]):
        return _tree_task(_truth_table(draw)[:max_rows], pick(draw, DEPTHS))
    train = _table(draw, max_rows, FINE_NUMBERS if fine else COLUMNS, min_rows=pick(draw, [1, 4, 6, 8]))
    return _tree_task(train, pick(draw, DEPTHS))


@strategy
def tied_trees(draw: Draw) -> TreeTask:
    """Like trees(), with two columns whose gains are equal on paper, but come from different sums.

    Copies of the rows keep every share as it was. So a column that only names the copy gains
    nothing, and a category gains the same whether or not the copy's name is added to it.
    """
    base = _table(draw, 8, [*CATEGORIES, *NUMBERS[:2]], min_rows=pick(draw, [2, 3, 5, 7]))
    copies = pick(draw, ["pq", "pqq", "pqr", "pqqrr", "pqqq", "pqrst", "ppqqqqr"])
    twins = [
        lambda value, copy: f"{value}{copy}",
        lambda value, copy: value + copy * (value == base[0][0][0]) if isinstance(value, str) else -value,
        lambda value, copy: copy,
    ]
    twin, order = pick(draw, twins), shuffled(draw, range(len(base[0][0]) + 1))
    rows = [((*x, twin(x[0], copy)), y) for copy in copies for x, y in base]
    return _tree_task([(tuple(x[i] for i in order), y) for x, y in shuffled(draw, rows)], pick(draw, DEPTHS))
