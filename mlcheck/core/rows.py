"""Safe to skip: checking rows, and saying what is wrong with them."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from itertools import chain
from math import isfinite
from numbers import Integral
from operator import is_
from typing import Any, NamedTuple

from mlcheck.core.kinds import Number, Rows

Values = Sequence[Any]
TUPLES = (tuple, list)
ALWAYS_PLAIN = frozenset({int, str})
FEATURE_KINDS = {int: "number", Fraction: "number", str: "text"}


class Rule(NamedTuple):
    wanted: str
    holds: Callable[[Values], bool]  # of a whole column, which is quicker than row by row


def _types(values: Values) -> set[type]:
    return set(map(type, values))


def _are(values: Values, kinds: type | tuple[type, ...]) -> bool:
    return all(issubclass(kind, kinds) for kind in _types(values))


def _are_exact(values: Values) -> bool:
    parts = chain.from_iterable(values) if _are(values, TUPLES) else values
    return not any(issubclass(kind, (float, bool)) for kind in set(map(type, parts)))


def _are_features(values: Values) -> bool:
    if not _are(values, TUPLES):
        return False
    shape, *other_shapes = {tuple(map(FEATURE_KINDS.get, map(type, x))) for x in values}
    return not other_shapes and None not in shape


PAIR = Rule("a pair (x, y)", lambda rows: _are(rows, TUPLES) and set(map(len, rows)) == {2})
NUMBER = Rule("an int or a Fraction", lambda values: _types(values) <= {int, Fraction})
COUNT = Rule("an int from 0 up", lambda values: _types(values) == {int} and min(values) >= 0)
FLAG = Rule("0 or 1", lambda values: _types(values) == {int} and set(values) <= {0, 1})
YES_OR_NO = Rule("0 or 1", lambda values: all(value in (0, 1) for value in values))  # such as `x >= 5`
LABEL = Rule("a label that can be counted, such as an int or a str", lambda values: _are(values, Hashable))
EXACT = Rule("free of floats and bools", _are_exact)
FEATURES = Rule("a tuple like the first x, each column all str or all ints and Fractions", _are_features)
VECTOR = Rule(
    "a tuple of ints and Fractions, as long as the first x",
    lambda values: _are_features(values) and NUMBER.holds(values[0]),
)
ANYTHING = Rule("anything", lambda values: True)


def plain(value: Any) -> Any:
    """The value with Python's ints in place of NumPy's, which overflow, even inside a Fraction."""
    if type(value) is Fraction:
        top, bottom = value.as_integer_ratio()
        return value if type(top) is type(bottom) is int else Fraction(int(top), int(bottom))
    if isinstance(value, TUPLES):
        parts = _all_plain(value)
        return value if all(map(is_, parts, value)) else tuple(parts)
    return int(value) if not isinstance(value, int) and isinstance(value, Integral) else value


def _all_plain(values: Values) -> Values:
    return values if ALWAYS_PLAIN.issuperset(map(type, values)) else list(map(plain, values))


def _complaint(name: str, value: Any, rule: Rule) -> str:
    complaint = f"{name} must be {rule.wanted}, not {value!r}"
    for part in value if isinstance(value, TUPLES) else [value]:
        if isinstance(part, float) and not isfinite(part):
            return f"{complaint}; write a number instead of {part}, or leave the row out"
        if isinstance(part, (float, bool)):
            meant = int(part) if part == int(part) else Fraction(str(part))
            return f"{complaint}; write {meant!r} instead of {part}"
    return complaint


def _check_each(values: Values, rule: Rule, name: str) -> None:
    if not rule.holds(values):
        row, value = next(cell for cell in enumerate(values, 1) if not rule.holds([values[0], cell[1]]))
        raise ValueError(f"row {row}: {_complaint(name, value, rule)}")


def checked_column(values: Values, rule: Rule, name: str) -> Values:
    """The values, made plain. A refusal names the first row at fault, counting from 1."""
    values = _all_plain(values)
    _check_each(values, rule, name)
    return values


def checked(value: Any, rule: Rule, name: str, like: Values = ()) -> Any:
    """One value, made plain. It must keep the rule beside the values that it should be like."""
    value = plain(value)
    if not rule.holds([*like, value]):
        raise ValueError(_complaint(name, value, rule))
    return value


def number(x: Number) -> Number:
    """The x that a model is asked about. It is asked many times, so an int skips the checks."""
    return x if type(x) is int else checked(x, NUMBER, "x")


def check_some(values: Any, name: str) -> None:
    if not isinstance(values, Sequence):
        raise ValueError(f"the {name} must be a list, not {type(values).__name__}")
    if not values:
        raise ValueError(f"there are no {name}; give at least one")


def columns(rows: Rows, x: Rule = EXACT, y: Rule = ANYTHING) -> tuple[Values, Values]:
    """The xs and the ys of the rows, checked, as new lists."""
    check_some(rows, "rows")
    _check_each(rows, PAIR, "each row")
    xs, ys = [row[0] for row in rows], [row[1] for row in rows]
    return checked_column(xs, x, "x"), checked_column(ys, y, "y")


def smallest(labels: Values) -> Any:
    try:
        return min(labels)
    except TypeError:
        raise ValueError(f"the tied labels {labels} have no smallest; use all int or all str") from None
