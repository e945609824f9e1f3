"""What mlcheck's own functions refuse beyond the laws, and what they say."""

from fractions import Fraction

import pytest

import mlcheck
from mlcheck.stand_ins import Always, mean_miss

NAMES = {
    **vars(mlcheck),
    "Fraction": Fraction,
    "nan": float("nan"),
    "zero": lambda x: 0,
    "ROWS": [(0, 0), (1, 1)],
    "TABLE": [((0, "a"), 0), ((1, "b"), 1)],
    "FITS": {"zero": Always(0)},
    "loss": mean_miss,
}
NUMBER = "must be an int or a Fraction, not"
HALF = "0.5; write Fraction(1, 2) instead of 0.5"
INEXACT = f"row 2: x must be free of floats and bools, not {HALF}"
COUNTABLE = "must be a label that can be counted, such as an int or a str, not [1]"
FEATURES = "x must be a tuple like the first x, each column all str or all ints and Fractions, not"
VECTOR = "x must be a tuple of ints and Fractions, as long as the first x, not"
CANDIDATES = "the candidates must be a dict with at least one, such as {'mean': fit_mean}"
REFUSALS = {
    "fit_mean([])": "there are no rows; give at least one",
    "fit_mean(zip([1], [2]))": "the rows must be a list, not zip",
    "fit_mean([(0, 1), (1, 2, 3)])": "row 2: each row must be a pair (x, y), not (1, 2, 3)",
    "fit_mean([(0, 1), 7])": "row 2: each row must be a pair (x, y), not 7",
    "fit_mean(['ab'])": "row 1: each row must be a pair (x, y), not 'ab'",
    "fit_mean([(0, 1), (1, 0.5)])": f"row 2: y {NUMBER} {HALF}",
    "fit_mean([(0, 0.1)])": f"row 1: y {NUMBER} 0.1; write Fraction(1, 10) instead of 0.1",
    "fit_mean([(0, 2.0)])": f"row 1: y {NUMBER} 2.0; write 2 instead of 2.0",
    "fit_mean([(0, True)])": f"row 1: y {NUMBER} True; write 1 instead of True",
    "fit_mean([(0, '3')])": f"row 1: y {NUMBER} '3'",
    "fit_mean([(0, 1), (0.5, 1)])": INEXACT,
    "fit_mean([((0, False), 1)])": (
        "row 1: x must be free of floats and bools, not (0, False); write 0 instead of False"
    ),
    "fit_majority([(0, 1), (0.5, 1)])": INEXACT,
    "fit_majority([(0, 1), (0, [1])])": f"row 2: y {COUNTABLE}",
    "fit_majority([(0, 1), (0, 'a')])": "the tied labels [1, 'a'] have no smallest; use all int or all str",
    "fit_stump([(0, 1), (-1, 1)])": "row 2: x must be an int from 0 up, not -1",
    "fit_stump([(Fraction(2), 1)])": "row 1: x must be an int from 0 up, not Fraction(2, 1)",
    "fit_stump([(0, 1), (1, 1), (2, 2)])": "row 3: y must be 0 or 1, not 2",
    "fit_stump(ROWS)(0.5)": f"x {NUMBER} {HALF}",
    "fit_nearest([('a', 1)])": f"row 1: x {NUMBER} 'a'",
    "fit_nearest(ROWS)(0.5)": f"x {NUMBER} {HALF}",
    "fit_line([(0, 1), (nan, 2)])": (
        f"row 2: x {NUMBER} nan; write a number instead of nan, or leave the row out"
    ),
    "fit_line([(0, 1), (1, None)])": f"row 2: y {NUMBER} None",
    "fit_line([(Fraction(1, 10), 1)] * 3)": "a line needs two distinct x, but every x is 1/10",
    "fit_line([(7, 1)])": "a line needs two distinct x, but every x is 7",
    "fit_line(ROWS)(True)": f"x {NUMBER} True; write 1 instead of True",
    "fit_line(ROWS)(0.5)": f"x {NUMBER} {HALF}",
    "check_task(ROWS, 'sorting')": "the task must be 'classification' or 'regression', not 'sorting'",
    "check_task(ROWS * 51, 'regression')": "the lab takes at most 100 rows, not 102",
    "check_task([(0, 1), (21, 1)], 'regression')": "row 2: x must be from 0 to 20, not 21",
    "check_task([(0, 101)], 'regression')": "row 1: y must be from 0 to 100, not 101",
    "confusion(zero, [(0, 2)])": "row 1: y must be 0 or 1, not 2",
    "confusion(lambda x: 2 * x, ROWS)": "row 2: the prediction must be 0 or 1, not 2",
    "accuracy(zero, [(0, 1), (0.5, 1)])": INEXACT,
    "error_rate(zero, [(0, 1), (0.5, 1)])": INEXACT,
    "mean_absolute_error(zero, [(0, 0.5)])": f"row 1: y {NUMBER} {HALF}",
    "mean_squared_error(lambda x: 0.5, ROWS)": f"row 1: the prediction {NUMBER} {HALF}",
    "run_experiment({}, loss, ROWS, ROWS, ROWS)": CANDIDATES,
    "run_experiment([fit_mean], loss, ROWS, ROWS, ROWS)": CANDIDATES,
    "run_experiment(FITS, lambda model, rows: 0, ROWS, ROWS, [])": "there are no rows; give at least one",
    "fit_polynomial([('a', 1)], 0)": f"row 1: x {NUMBER} 'a'",
    "fit_polynomial([(0, 0.5)], 0)": f"row 1: y {NUMBER} {HALF}",
    "fit_polynomial(ROWS, -1)": "the degree must be an int from 0 up, not -1",
    "fit_polynomial(ROWS * 2, 2)": "degree 2 needs 3 distinct x, but the rows have 2",
    "fit_polynomial(ROWS, 10**12)": f"degree {10**12} needs {10**12 + 1} distinct x, but the rows have 2",
    "fit_polynomial(ROWS, 1)(0.5)": f"x {NUMBER} {HALF}",
    "fit_linear(ROWS)": f"row 1: {VECTOR} 0",
    "fit_linear([(('a', 1), 0)])": f"row 1: {VECTOR} ('a', 1)",
    "fit_linear([((0,), 0), ((1,), 0), ((1, 2), 0)])": f"row 3: {VECTOR} (1, 2)",
    "fit_linear([((0,), 0.5)])": f"row 1: y {NUMBER} {HALF}",
    "fit_linear([((x, 2 * x), 0) for x in (1, 2, 3, 4)])": (
        "the rows do not determine the coefficients: x[1] is constant, or follows from the columns before it"
    ),
    "fit_linear([((0,), 0), ((1,), 1)])((1, 2))": f"{VECTOR} (1, 2)",
    "folds([1, 2], 2)": "row 1: each row must be a pair (x, y), not 1",
    "folds(ROWS, 2.0)": "k must be an int from 2 to the number of rows (2), not 2.0",
    "cross_validate(fit_mean, loss, [(0, 1), (0.5, 1)], 2)": INEXACT,
    "entropy([])": "there are no labels; give at least one",
    "entropy([0, [1]])": f"row 2: the label {COUNTABLE}",
    "information_gain(ROWS, 0)": f"row 1: {FEATURES} 0",
    "information_gain([((0,), [1])], 0)": f"row 1: y {COUNTABLE}",
    "information_gain(TABLE, 2)": "the column must be an int from 0 to 1, not 2",
    "information_gain(TABLE, -1)": "the column must be an int from 0 to 1, not -1",
    "information_gain(TABLE, 'a')": "the column must be an int from 0 to 1, not 'a'",
    "fit_tree([*TABLE, (('c', 'a'), 0)])": f"row 3: {FEATURES} ('c', 'a')",
    "fit_tree([((0,), [1])])": f"row 1: y {COUNTABLE}",
    "fit_tree(TABLE, -1)": "max_depth must be an int from 0 up, not -1",
    "fit_tree(TABLE)(('a', 0))": f"{FEATURES} ('a', 0)",
    "fit_tree(TABLE)((0.5, 'a'))": f"{FEATURES} (0.5, 'a'); write Fraction(1, 2) instead of 0.5",
}


@pytest.mark.parametrize("call", REFUSALS)
def test_the_message_names_the_cause(call):
    with pytest.raises(ValueError) as refusal:
        eval(call, NAMES)
    assert str(refusal.value) == REFUSALS[call]
