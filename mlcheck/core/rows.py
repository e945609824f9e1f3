"""Friendly checking of rows. There is no mathematics here, so skip it on a first reading."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from math import isfinite
from typing import Any, NamedTuple

from mlcheck.core.kinds import Number, Rows

Values = Sequence[Any]
NUMBER_TYPES = frozenset({int, Fraction})
FEATURE_KINDS = {int: "number", Fraction: "number", str: "text"}


class Rule(NamedTuple):
    """What a column should hold. It looks at the whole column at once, which is quicker than row by row."""

    wanted: str
    holds: Callable[[Values], bool]


def _types(values: Values) -> set[type]:
    return set(map(type, values))


def _are_tuples(values: Values) -> bool:
    return all(issubclass(kind, (tuple, list)) for kind in _types(values))


def _are_pairs(values: Values) -> bool:
    return _are_tuples(values) and set(map(len, values)) == {2}


def _are_numbers(values: Values) -> bool:
    return _types(values) <= NUMBER_TYPES


def _are_counts(values: Values) -> bool:
    return _types(values) == {int} and min(values) >= 0


def _are_flags(values: Values) -> bool:
    return _are_counts(values) and max(values) <= 1


def _are_yes_or_no(values: Values) -> bool:
    return all(value in (0, 1) for value in values)


def _are_labels(values: Values) -> bool:
    return all(issubclass(kind, Hashable) for kind in _types(values))


def _are_exact(values: Values) -> bool:
    if _are_tuples(values):
        values = [part for value in values for part in value]
    return not any(issubclass(kind, (float, bool)) for kind in _types(values))


def _are_features(values: Values) -> bool:
    if not _are_tuples(values):
        return False
    shape, *other_shapes = {tuple(map(FEATURE_KINDS.get, map(type, x))) for x in values}
    return not other_shapes and None not in shape


def _are_vectors(values: Values) -> bool:
    return _are_features(values) and _are_numbers(values[0])


def _are_anything(values: Values) -> bool:
    return True


PAIR = Rule("a pair (x, y)", _are_pairs)
NUMBER = Rule("an int or a Fraction", _are_numbers)
COUNT = Rule("an int from 0 up", _are_counts)
FLAG = Rule("0 or 1", _are_flags)
YES_OR_NO = Rule("0 or 1", _are_yes_or_no)  # a model may well answer `x >= 5`
LABEL = Rule("a label that can be counted, such as an int or a str", _are_labels)
EXACT = Rule("free of floats and bools", _are_exact)
VECTOR = Rule("a tuple of ints and Fractions, as long as the first x", _are_vectors)
FEATURES = Rule("a tuple like the first x, each column all str or all ints and Fractions", _are_features)
ANYTHING = Rule("anything", _are_anything)


def _advice(value: Any) -> str:
    """What to write in place of a float or a bool."""
    for part in value if isinstance(value, (tuple, list)) else [value]:
        if isinstance(part, bool):
            return f"; write {int(part)} instead of {part}"
        if isinstance(part, float) and not isfinite(part):
            return f"; write a number instead of {part}, or leave the row out"
        if isinstance(part, float):
            meant = Fraction(str(part))
            return f"; write {meant if part.is_integer() else repr(meant)} instead of {part}"
    return ""


def _complaint(name: str, value: Any, rule: Rule) -> str:
    return f"{name} must be {rule.wanted}, not {value!r}{_advice(value)}"


def check_column(values: Values, rule: Rule, name: str) -> None:
    """Refuse a column that breaks the rule, naming the first row at fault. Rows count from 1."""
    if not rule.holds(values):
        row, value = next(cell for cell in enumerate(values, 1) if not rule.holds([values[0], cell[1]]))
        raise ValueError(f"row {row}: {_complaint(name, value, rule)}")


def check_value(value: Any, rule: Rule, name: str, like: Values = ()) -> None:
    """Refuse one value that breaks the rule, alone or beside the values it should be like."""
    if not rule.holds([*like, value]):
        raise ValueError(_complaint(name, value, rule))


def check_some(values: Any, name: str) -> None:
    if not isinstance(values, Sequence):
        raise ValueError(f"the {name} must be a list, not {type(values).__name__}")
    if not values:
        raise ValueError(f"there are no {name}; give at least one")


def number(x: Number) -> Number:
    """The query x, checked cheaply, since a model is asked many times."""
    if type(x) not in NUMBER_TYPES:
        raise ValueError(_complaint("x", x, NUMBER))
    return x


def columns(rows: Rows, x: Rule = EXACT, y: Rule = ANYTHING) -> tuple[list[Any], list[Any]]:
    """The xs and the ys of the rows, checked, as new lists."""
    check_some(rows, "rows")
    check_column(rows, PAIR, "each row")
    xs, ys = [row[0] for row in rows], [row[1] for row in rows]
    check_column(xs, x, "x")
    check_column(ys, y, "y")
    return xs, ys


def smallest(labels: Values) -> Any:
    try:
        return min(labels)
    except TypeError:
        raise ValueError(f"the tied labels {labels} have no smallest; use all int or all str") from None
