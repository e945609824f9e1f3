"""Tables of categories and numbers, with labels that are all int or all str."""

from fractions import Fraction
from itertools import combinations_with_replacement, compress, pairwise, product
from math import prod
from random import Random
from typing import Any

from mlcheck.search.dice import composite
from mlcheck.strategies import small
from mlcheck.strategies.cases import GainQuery, TreeTask
from mlcheck.strategies.menus import HAIR, Draw, Menu, RowList, draw_rows, pick, shuffled, signed, steps, tidy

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
    range(21),
]
FINE_NUMBERS: list[Menu] = [
    range(4),
    [Fraction(1, 1013 - step) for step in range(4)],
    [1 + step * HAIR for step in range(4)],
    range(10**18, 10**18 + 4),
]
COLUMNS = [menu for pair in zip(NUMBERS, CATEGORIES * 2) for menu in pair] + [("a",), (0,)]
DEPTHS = [None, None, None, None, 1, 1, 2, 2, 3, 0, 4, 5, 8]
MOST_QUERIES = 30


@composite(small.label_lists)
def label_lists(draw: Draw, max_rows: int = 100) -> list[Any]:
    """A list of labels."""
    menu = pick(draw, [*LABELS, range(7), range(13), range(50), range(1000), (1000, 1001), (0,) * 40 + (1,)])
    return [label for (label,) in draw_rows(draw, [menu], max_rows)]


def _table(draw: Draw, max_rows: int, columns: list[Menu] = COLUMNS, min_rows: int = 1) -> RowList:
    menus = [pick(draw, columns) for _ in range(pick(draw, [1] * 8 + [2] * 10 + [3] * 6 + [4, 4, 5, 6]))]
    rows = draw_rows(draw, [*menus, pick(draw, LABELS)], max_rows, min_rows)
    return [(row[:-1], row[-1]) for row in rows]


@composite(small.tables)
def tables(draw: Draw, max_rows: int = 100) -> RowList:
    """Rows whose x is a tuple, each column all str or all numbers."""
    return _table(draw, max_rows)


@composite(small.gain_queries)
def gain_queries(draw: Draw, max_rows: int = 100) -> GainQuery:
    """(rows, column)."""
    rows = _table(draw, max_rows, [*COLUMNS, range(40), (0, Fraction(1, 10**4), 1, 1 + HAIR)])
    return GainQuery(rows, pick(draw, range(len(rows[0][0]))))


def _worth_asking(values: list[Any]) -> list[Any]:
    """The values seen, with a new category, or with numbers on thresholds, just past them and outside."""
    if isinstance(values[0], str):
        return [*values, "new"]
    # Deeper nodes see fewer values, so their thresholds can lie between any two.
    doubled = sorted({a + b for a, b in combinations_with_replacement(values, 2)})
    just_past = [Fraction(999 * low + high, 2000) for low, high in pairwise(doubled)]
    return [*(tidy(Fraction(twice, 2)) for twice in doubled), *just_past, values[0] - 1, values[-1] + 1]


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
    return TreeTask(train, max_depth, [*dict.fromkeys(xs[:10] + mixed)])


def _truth_table(draw: Draw) -> RowList:
    """Every mix of a few values, labelled by the parity of some columns, so that first gains are zero."""
    menus = [pick(draw, COLUMNS)[: pick(draw, [2, 2, 2, 1, 3])] for _ in range(pick(draw, [2, 3, 3, 4]))]
    matter = [pick(draw, [True, True, False]) for _ in menus]
    labels = pick(draw, LABELS)
    places = product(*(range(len(menu)) for menu in menus))
    return [(x, labels[sum(compress(place, matter)) % 2]) for x, place in zip(product(*menus), places)]


@composite(small.trees)
def trees(draw: Draw, max_rows: int = 100, fine: bool = False) -> TreeTask:
    """(train, max_depth, queries). Queries fall on thresholds, and bring categories that no row has."""
    shape = "any" if fine else pick(draw, [*["any"] * 5, "truth table", "truth table", "close gains"])
    if shape == "truth table":
        return _tree_task(_truth_table(draw)[:max_rows], pick(draw, DEPTHS))
    if shape == "close gains":  # many rows, and columns that say next to nothing
        return _tree_task(_table(draw, max_rows, [(0, 1), ("a", "b")], min(20, max_rows)), pick(draw, [1, 2]))
    train = _table(draw, max_rows, FINE_NUMBERS if fine else COLUMNS, min(pick(draw, [1, 4, 6, 8]), max_rows))
    return _tree_task(train, pick(draw, DEPTHS))


def _twins(value: Any, copy: str, first_value: Any) -> list[Any]:
    """Three ways to make a column whose gain ties: split every value, split or mirror one, name the copy."""
    partly = value + copy * (value == first_value) if isinstance(value, str) else -value
    return [f"{value}{copy}", partly, copy]


@composite()
def tied_trees(draw: Draw) -> TreeTask:
    """Like trees(), with two columns whose gains are equal on paper, but come from different sums.

    Copies of the rows keep every share as it was. So a column that only names the copy gains
    nothing, and a category gains the same whether or not the copy's name is added to it.
    """
    base = _table(draw, 8, [*CATEGORIES, *NUMBERS[:2]], min_rows=pick(draw, [2, 3, 5, 7]))
    copies = pick(draw, ["pq", "pqq", "pqr", "pqqrr", "pqqq", "pqrst", "ppqqqqr"])
    way, order = pick(draw, range(3)), shuffled(draw, range(len(base[0][0]) + 1))
    rows = [((*x, _twins(x[0], copy, base[0][0][0])[way]), y) for copy in copies for x, y in base]
    return _tree_task([(tuple(x[i] for i in order), y) for x, y in shuffled(draw, rows)], pick(draw, DEPTHS))
