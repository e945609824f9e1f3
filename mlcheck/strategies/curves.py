"""Rows for curves, linear models and cross-validation: up to 100, with numbers of either sign."""

from fractions import Fraction
from typing import NamedTuple

from mlcheck.core.kinds import Fit, Loss, Number
from mlcheck.strategies.experiments import LEARNERS, LOSSES
from mlcheck.strategies.lab import FINE, Predicted, predicted
from mlcheck.strategies.menus import (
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

MOST_COLUMNS = 4  # Cramer's rule is right, and would run out of time on many more
YEARS = range(1990, 2031, 5)
INPUTS: list[Menu] = [
    range(4),
    signed(range(3)),
    signed(range(11)),
    signed(steps(3, 2)),
    signed(steps(10, 1)),
]
TARGETS: list[Menu] = [range(4), signed(range(4)), signed(range(0, 151, 3)), signed(steps(6, 5))]
LARGE: Menu = (0, 2000, -50_000, 10**9)
FINE_INPUTS: list[Menu] = [*FINE, range(1_700_000_000, 1_700_000_009)]
PAIRS = [(a, b) for a in range(3) for b in (0, -1)]


class Curve(NamedTuple):
    train: RowList
    degree: int
    query: Number


class LinearTable(NamedTuple):
    train: RowList
    query: tuple[Number, ...]


class FoldPlan(NamedTuple):
    rows: RowList
    k: int


class Validation(NamedTuple):
    fit: Fit
    loss: Loss
    rows: RowList
    k: int


@strategy
def signed_tasks(draw: Draw, max_rows: int = 100) -> RowList:
    """Rows of two numbers."""
    return draw_rows(draw, [pick(draw, INPUTS), pick(draw, TARGETS)], max_rows)


@strategy
def predicted_numbers(draw: Draw, max_rows: int = 100, fine: bool = False) -> Predicted:
    """(model, rows), where x is a number or a tuple, and y and the prediction have either sign."""
    amounts = FINE_INPUTS if fine else [*TARGETS, LARGE]
    menus = [pick(draw, [*INPUTS, PAIRS]), pick(draw, amounts), pick(draw, amounts)]
    return predicted(draw_rows(draw, menus, max_rows))


@strategy
def curves(draw: Draw, max_rows: int = 100, fine: bool = False) -> Curve:
    """(train, degree, query), with enough distinct x for that degree."""
    xs = pick(draw, FINE_INPUTS if fine else [*INPUTS, YEARS])
    train = draw_rows(draw, [xs, pick(draw, FINE if fine else TARGETS)], max_rows)
    # For years, rounding right coefficients to floats would be enough to spoil a higher degree.
    wanted = min(pick(draw, [0, 1, 1, 2, 2, 2, 3, 3, 4, 4]), 2 if xs is YEARS else MOST_COLUMNS)
    degree = min(wanted, len({x for x, _ in train}) - 1)
    return Curve(train, degree, tidy(pick(draw, xs) + pick(draw, [0, 1, Fraction(1, 2), -3, 25])))


def _linear_table(draw: Draw, max_rows: int, fine: bool) -> LinearTable:
    inputs = [
        pick(draw, FINE_INPUTS if fine else INPUTS) for _ in range(pick(draw, [1, 2, 2, 3, 3, MOST_COLUMNS]))
    ]
    menus = [*inputs, pick(draw, FINE if fine else TARGETS)]
    rows = [list(row) for row in draw_rows(draw, menus, max_rows, min_rows=len(menus))]
    # Row i + 1 differs from row 0 in column i and in no later one, so no column follows from the others.
    for i, menu in enumerate(inputs):
        rows[i + 1][i + 1 : -1] = rows[0][i + 1 : -1]
        if rows[i + 1][i] == rows[0][i]:
            rows[i + 1][i] = next(value for value in menu if value != rows[0][i])
    order = shuffled(draw, range(len(inputs)))
    train = [(tuple(row[i] for i in order), row[-1]) for row in shuffled(draw, rows)]
    return LinearTable(train, tuple(tidy(pick(draw, inputs[i]) * Fraction(5, 2)) for i in order))


@strategy
def linear_tables(draw: Draw, max_rows: int = 100, fine: bool = False) -> LinearTable:
    """(train, query), where x is a tuple of numbers and the rows determine the coefficients."""
    return _linear_table(draw, max_rows, fine)


@strategy
def dependent_tables(draw: Draw) -> RowList:
    """Rows with a column that is constant, or is a constant plus multiples of the other columns."""
    train, query = _linear_table(draw, 30, fine=False)
    amounts = [0, 0, 1, 2, -1, Fraction(1, 3), Fraction(1, 10)]
    constant, weights = pick(draw, amounts), [pick(draw, amounts) for _ in query]
    place = pick(draw, range(len(query) + 1))
    made_up = [tidy(constant + sum(weight * value for weight, value in zip(weights, x))) for x, _ in train]
    return [((*x[:place], extra, *x[place:]), y) for (x, y), extra in zip(train, made_up)]


def _fold_plan(draw: Draw, max_rows: int, fine: bool) -> FoldPlan:
    menus = [pick(draw, [*INPUTS, PAIRS]), pick(draw, FINE if fine else [*TARGETS, LARGE])]
    rows = draw_rows(draw, menus, max_rows, min_rows=2)
    return FoldPlan(rows, min(pick(draw, [2, 2, 3, 3, 4, 5, 6, 7, 10, 13, 22, 100]), len(rows)))


@strategy
def fold_plans(draw: Draw, max_rows: int = 100, fine: bool = False) -> FoldPlan:
    """(rows, k), with k from 2 to the number of rows. Repeated and leftover rows are common."""
    return _fold_plan(draw, max_rows, fine)


@strategy
def validations(draw: Draw, max_rows: int = 100, fine: bool = False) -> Validation:
    """(fit, loss, rows, k), with fits that give away a leaked, lost or moved row."""
    return Validation(pick(draw, LEARNERS), pick(draw, LOSSES), *_fold_plan(draw, max_rows, fine))
