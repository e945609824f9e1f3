"""NumPy's integers, bare or inside a Fraction, are the whole numbers that they stand for."""

from collections import namedtuple
from enum import IntEnum
from fractions import Fraction

import numpy as np
import pytest

import mlcheck

BIG = 4 * 10**18  # three of these overflow 64 bits
PAIRS = [(BIG, -BIG), (BIG + 7, BIG), (-BIG, BIG - 1), (5, BIG), (BIG - 3, 11)]
CALLS = [
    "fit_mean(rows)",
    "fit_majority(rows)",
    "fit_nearest(rows), fit_nearest(rows)(n(-1)), fit_nearest(rows[:3:2])(n(BIG - 1))",
    "fit_line(rows), fit_line(rows)(n(BIG))",
    "fit_polynomial(rows, whole(3)), fit_polynomial(rows, 3)(n(BIG))",
    "fit_linear(table), fit_linear(table)([n(BIG), n(BIG)])",
    "fit_tree(table, whole(2)), fit_tree(table)((n(BIG), n(BIG)))",
    "fit_stump([(whole(2**63 - 1), whole(0))]), fit_stump([(0, 0)])(n(BIG))",
    "check_task([(whole(20), whole(1))], 'classification'), check_task([(n(20), n(100))], 'regression')",
    "confusion(lambda x: n(1), [(n(3), whole(1))])",
    "accuracy(lambda x: n(BIG), rows) ** 99, error_rate(lambda x: n(BIG), rows) ** 99",
    "mean_absolute_error(lambda x: n(BIG), rows), mean_squared_error(lambda x: n(BIG), rows)",
    "mean_absolute_error(lambda x: x * x, rows), mean_absolute_error(lambda x: x[0] * x[1], table)",
    "folds(PAIRS * 60, small(7))",
    "cross_validate(fit_mean, lambda model, rows: n(BIG), rows, whole(5))",
    "run_experiment({'a': min, 'b': max}, lambda row, rows: n(row[1]), PAIRS, rows, rows)",
    "entropy([y for _, y in rows]), information_gain(table, whole(1))",
]


def answer(call, whole, small, number):
    def n(value):
        return number(whole, value)

    rows = [(n(x), n(y)) for x, y in PAIRS]
    table = [((n(x), n(y % 1000)), n(y)) for x, y in PAIRS]
    names = {"n": n, "whole": whole, "small": small, "rows": rows, "table": table}
    return eval(call, vars(mlcheck) | globals() | names)


def parts(value):
    """Every number inside an answer."""
    if isinstance(value, Fraction):
        return [value.numerator, value.denominator]
    if hasattr(value, "__dataclass_fields__"):
        return parts(list(vars(value).values()))
    return [part for item in value for part in parts(item)] if isinstance(value, tuple | list) else [value]


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    "number",
    [
        lambda whole, value: whole(value),
        lambda whole, value: Fraction(whole(value)),
        lambda whole, value: Fraction(whole(value), whole(1)),
    ],
    ids=["bare", "top", "top and bottom"],
)
def test_the_answer_is_the_one_for_pythons_ints(call, number):
    ours = answer(call, np.int64, np.int8, number)
    assert ours == answer(call, int, int, number)
    assert not any(isinstance(part, np.generic) for part in parts(ours))


def test_a_numpy_denominator_does_not_overflow():
    rows = [(0, Fraction(1, np.int64(BIG + 1)))]
    assert mlcheck.mean_squared_error(lambda x: 0, rows) == Fraction(1, (BIG + 1) ** 2)


def test_losses_are_compared_exactly():
    losses = {"low": Fraction(np.int64(BIG), np.int64(7)), "high": Fraction(np.int64(BIG), np.int64(3))}
    fits = {name: lambda train, name=name: name for name in ("high", "low")}
    assert mlcheck.run_experiment(fits, lambda name, rows: losses[name], PAIRS, PAIRS, PAIRS)[0] == "low"


@pytest.mark.parametrize("value", [np.float64(2), np.float32(2), np.True_])
def test_numpys_floats_and_bools_are_refused(value):
    with pytest.raises(ValueError, match="row 2: y must be an int or a Fraction"):
        mlcheck.fit_mean([(0, 1), (1, value)])


def test_other_values_reach_the_model_untouched():
    size = IntEnum("Size", "SMALL LARGE").LARGE
    point = namedtuple("Point", "across up")(Fraction(1, 2), 3)
    assert mlcheck.accuracy(lambda x: x.up, [(point, 3)]) == 1
    assert mlcheck.fit_majority([(0, size)]).value is size
