"""Rows for curves, linear models and cross-validation: up to 100, with numbers of either sign."""

from fractions import Fraction

from mlcheck.search.dice import composite
from mlcheck.strategies import small
from mlcheck.strategies.cases import Curve, FoldPlan, Predicted, Query, Validation
from mlcheck.strategies.experiments import LEARNERS, LOSSES
from mlcheck.strategies.lab import FINE, predicted
from mlcheck.strategies.menus import Draw, Menu, RowList, draw_rows, pick, shuffled, signed, steps, tidy

INPUTS: list[Menu] = [range(4), signed(range(3)), signed(range(5)), signed(range(11)), range(21)]
INPUTS += [range(-1, -9, -1), signed(steps(3, 2)), signed(steps(10, 1))]
TARGETS: list[Menu] = [range(4), (0, 1), signed(range(4)), signed(range(151)), signed(steps(6, 5))]
YEARS = range(1990, 2031, 5)
LARGE: Menu = (0, 2000, -50_000, 10**9)
FINE_INPUTS: list[Menu] = [*FINE, range(1_700_000_000, 1_700_000_009)]
PAIRS = [(a, b) for a in range(3) for b in (0, -1)]
# Degrees, and numbers of columns. Cramer's rule is right, but slow on the largest, so those are rare.
WIDTHS = [1] * 12 + [2] * 16 + [3] * 12 + [4] * 6 + [5, 6]


@composite(small.signed_tasks)
def signed_tasks(draw: Draw, max_rows: int = 100) -> RowList:
    """Rows of two numbers."""
    return draw_rows(draw, [pick(draw, INPUTS), pick(draw, TARGETS)], max_rows)


@composite(small.predicted_amounts)
def predicted_numbers(draw: Draw, max_rows: int = 100, fine: bool = False) -> Predicted:
    """(model, rows), where x is a number or a tuple, and y and the prediction have either sign."""
    amounts = FINE_INPUTS if fine else [*TARGETS, LARGE]
    menus = [pick(draw, [*INPUTS, range(100), PAIRS]), pick(draw, amounts), pick(draw, amounts)]
    return predicted(draw_rows(draw, menus, max_rows))


@composite(small.curves)
def curves(draw: Draw, max_rows: int = 100, fine: bool = False) -> Curve:
    """(train, degree, query), with enough distinct x for that degree."""
    xs = pick(draw, FINE_INPUTS if fine else [*INPUTS, YEARS])
    # For years, rounding right coefficients to floats would be enough to spoil a higher degree.
    wanted = min(pick(draw, [0] * 4 + WIDTHS), 2 if xs is YEARS else 6)
    train = draw_rows(draw, [xs, pick(draw, FINE if fine else TARGETS)], max_rows, min(wanted + 1, max_rows))
    query = tidy(pick(draw, xs) + pick(draw, [0, 1, Fraction(1, 2), -3, 25]))
    return Curve(train, min(wanted, small.distinct_x(train) - 1), query)


def _linear_table(draw: Draw, max_rows: int, fine: bool) -> Query:
    width = min(pick(draw, WIDTHS), max(max_rows - 1, 1))
    inputs = [pick(draw, FINE_INPUTS if fine else INPUTS) for _ in range(width)]
    menus = [*inputs, pick(draw, FINE if fine else TARGETS)]
    rows = [list(row) for row in draw_rows(draw, menus, max_rows, min_rows=len(menus))]
    # Row i + 1 differs from row 0 in column i and in no later one, so no column follows from the others.
    for i, menu in enumerate(inputs):
        rows[i + 1][i + 1 : -1] = rows[0][i + 1 : -1]
        if rows[i + 1][i] == rows[0][i]:
            rows[i + 1][i] = next(value for value in menu if value != rows[0][i])
    order = shuffled(draw, range(width))
    train = [(tuple(row[i] for i in order), row[-1]) for row in shuffled(draw, rows)]
    return Query(train, tuple(tidy(pick(draw, inputs[i]) * Fraction(5, 2)) for i in order))


@composite(small.linear_tables)
def linear_tables(draw: Draw, max_rows: int = 100, fine: bool = False) -> Query:
    """(train, query), where x is a tuple of numbers and the rows determine the coefficients."""
    return _linear_table(draw, max_rows, fine)


@composite()
def dependent_tables(draw: Draw) -> RowList:
    """Rows with a column that is constant, or is a constant plus multiples of the other columns."""
    train, query = _linear_table(draw, pick(draw, [4, 6, 7, 30, 100]), fine=False)
    amounts = [0, 0, 1, 2, -1, Fraction(1, 3), Fraction(1, 10)]
    constant, weights = pick(draw, amounts), [pick(draw, amounts) for _ in query[:5]]
    place = pick(draw, range(len(weights) + 1))
    made_up = [tidy(constant + sum(weight * value for weight, value in zip(weights, x))) for x, _ in train]
    return [((*x[:place], extra, *x[place:5]), y) for (x, y), extra in zip(train, made_up)]


def _fold_plan(draw: Draw, max_rows: int, fine: bool) -> FoldPlan:
    menus = [pick(draw, [*INPUTS, range(100), PAIRS]), pick(draw, FINE if fine else [*TARGETS, LARGE])]
    rows = draw_rows(draw, menus, max_rows, min_rows=2)
    most_folds = pick(draw, [5, 5, 12, 12, 12, len(rows)])
    k = pick(draw, [pick(draw, range(2, min(most_folds, len(rows)) + 1))] * 15 + [len(rows)])
    return FoldPlan(rows, k)


@composite(small.fold_plans)
def fold_plans(draw: Draw, max_rows: int = 100, fine: bool = False) -> FoldPlan:
    """(rows, k), with k from 2 to the number of rows. Repeated and leftover rows are common."""
    return _fold_plan(draw, max_rows, fine)


@composite(small.validations)
def validations(draw: Draw, max_rows: int = 100, fine: bool = False) -> Validation:
    """(fit, loss, rows, k), with fits that give away a leaked, lost or moved row."""
    return Validation(pick(draw, LEARNERS), pick(draw, LOSSES), *_fold_plan(draw, max_rows, fine))
