"""Safe to skip: exact arithmetic on a whole column of numbers, done quickly.

Fractions cancel down after every step. Over a common denominator they are
plain whole numbers, and only the answer needs cancelling.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from operator import mul

from mlcheck.core.kinds import Number


@dataclass(frozen=True)
class Column:
    """The numbers tops[0] / bottom, tops[1] / bottom, and so on."""

    tops: list[int]
    bottom: int

    def __sub__(self, number: Number) -> "Column":
        taken, scale = number.numerator * self.bottom, number.denominator
        return Column([top * scale - taken for top in self.tops], self.bottom * scale)

    def __mul__(self, other: "Column") -> "Column":
        return Column(list(map(mul, self.tops, other.tops)), self.bottom * other.bottom)

    def __pow__(self, power: int) -> "Column":
        return Column([top**power for top in self.tops], self.bottom**power)


def column_of(values: Sequence[Number]) -> Column:
    bottom = lcm(*{value.denominator for value in values})
    return Column([value.numerator * (bottom // value.denominator) for value in values], bottom)


def total(column: Column) -> Fraction:
    return Fraction(sum(column.tops), column.bottom)


def mean(values: Sequence[Number]) -> Fraction:
    return total(column_of(values)) / len(values)
