"""Simple models, fits and losses for laws to hand to the function under test.

None of them uses a function that the laws test, so a failure can only come from the one under
test. They keep no state, so extra calls do no harm, and the fits and losses refuse empty rows.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from mlcheck.core.kinds import Model, Number, Rows
from mlcheck.core.rows import check_some


@dataclass(frozen=True)
class Lookup:
    """A model. Lookup({3: 1}) says 1 at x = 3, and 0 at any x that it does not list."""

    predictions: dict[Any, Any]

    def __call__(self, x: Any) -> Any:
        return self.predictions.get(x, 0)

    def __hash__(self) -> int:
        """A function can be a key of a dict, so right code may use any model as one."""
        return hash(frozenset(self.predictions.items()))


@dataclass(frozen=True)
class Always:
    """A fit. Always(5) gives a model that always says 5, whatever the rows."""

    value: Number

    def __call__(self, train: Rows) -> Model:
        check_some(train, "rows")
        return lambda x: self.value


def fit_by_heart(train: Rows) -> Model:
    """A fit whose model repeats the last y that it saw at x, and otherwise says 0."""
    check_some(train, "rows")
    return Lookup({row[0]: row[1] for row in train})


def fit_weighted_mean(train: Rows) -> Model:
    """A fit whose model says the mean y, counting row 1 once, row 2 twice, and so on."""
    check_some(train, "rows")
    total = sum(place * y for place, (_, y) in enumerate(train, 1))
    mean = Fraction(total, sum(range(1, len(train) + 1)))
    return lambda x: mean


@dataclass(frozen=True)
class FitRefusing:
    """A fit that refuses rows holding this y."""

    y: Number

    def __call__(self, train: Rows) -> Model:
        if any(y == self.y for _, y in train):
            raise ValueError(f"this fit refuses a y of {self.y}")
        return Always(0)(train)


def _misses(model: Model, rows: Rows) -> list[Number]:
    check_some(rows, "rows")
    return [abs(y - model(x)) for x, y in rows]


def mean_miss(model: Model, rows: Rows) -> Number:
    """A loss: the mean size of the misses."""
    return Fraction(sum(_misses(model, rows)), len(rows))


def weighted_miss(model: Model, rows: Rows) -> Number:
    """A loss: the total size of the misses, counting row 1 once, row 2 twice, and so on."""
    return sum(place * miss for place, miss in enumerate(_misses(model, rows), 1))


def rows_wrong(model: Model, rows: Rows) -> Number:
    """A loss: the number of rows that the model misses."""
    return sum(miss != 0 for miss in _misses(model, rows))


def mean_miss_minus_two(model: Model, rows: Rows) -> Number:
    """A loss: the mean size of the misses, less 2. It can be negative, and lower is still better."""
    return mean_miss(model, rows) - 2


@dataclass(frozen=True)
class LossRefusing:
    """A loss: the mean size of the misses, except that it refuses a miss of this size."""

    miss: Number

    def __call__(self, model: Model, rows: Rows) -> Number:
        if self.miss in _misses(model, rows):
            raise ValueError(f"this loss refuses a miss of {self.miss}")
        return mean_miss(model, rows)
