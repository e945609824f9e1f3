"""Mistakes in check_task."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from mlcheck import check_task
from mlcheck.core.kinds import Rows
from mlcheck.core.rows import ANYTHING, columns
from mlcheck.lessons.mistakes.register import mistake

bounds_mistake = mistake(check_task, about_refusal=True)
Mend = Callable[[Any], Any]


def _check_mended(rows: Rows, task: str, x: Mend = lambda x: x, y: Mend = lambda y: y) -> None:
    """The right check, on rows from which the overlooked flaw has been taken out."""
    check_task([(x(a), y(b)) for a, b in zip(*columns(rows, x=ANYTHING))], task)


def _is_number(value: Any) -> bool:
    return type(value) in (int, Fraction)


@bounds_mistake
def bounds_stop_short_of_x_20(rows: Rows, task: str) -> None:
    """Is the end of a range inside it or outside it?"""
    _check_mended(rows, task, x=lambda x: 21 if x == 20 else x)


@bounds_mistake
def bounds_stop_short_of_100_rows(rows: Rows, task: str) -> None:
    """What is the largest task that is allowed?"""
    check_task(rows, task)
    check_task([*rows, rows[0]], task)


@bounds_mistake
def bounds_allow_any_number_of_rows(rows: Rows, task: str) -> None:
    """Values are not the only things with a limit."""
    _check_mended(list(zip(*columns(rows, x=ANYTHING)))[:100], task)


@bounds_mistake
def bounds_allow_no_rows(rows: Rows, task: str) -> None:
    """A loop over nothing finds nothing wrong."""
    check_task(rows or [(0, 0)], task)


@bounds_mistake
def bounds_allow_negative_x(rows: Rows, task: str) -> None:
    """The range of x has two ends."""
    _check_mended(rows, task, x=lambda x: x - x if _is_number(x) and x < 0 else x)


@bounds_mistake
def bounds_allow_large_y(rows: Rows, task: str) -> None:
    """Regression targets have a range too."""
    _check_mended(rows, task, y=lambda y: 100 if _is_number(y) and y > 100 else y)


@bounds_mistake
def bounds_allow_bools(rows: Rows, task: str) -> None:
    """Python counts one more type as a kind of int."""
    _check_mended(rows, task, *[lambda value: int(value) if isinstance(value, bool) else value] * 2)


@bounds_mistake
def bounds_allow_floats(rows: Rows, task: str) -> None:
    """A value can be in range and still not be exact."""
    _check_mended(
        rows, task, *[lambda value: int(value) if type(value) is float and 0 <= value <= 100 else value] * 2
    )


@bounds_mistake
def bounds_allow_a_third_label(rows: Rows, task: str) -> None:
    """Which labels does classification have?"""
    _check_mended(rows, task, y=lambda y: 1 if type(y) is int and 1 < y <= 100 else y)


@bounds_mistake
def bounds_allow_fractional_counts(rows: Rows, task: str) -> None:
    """The two tasks do not take the same kind of x."""
    _check_mended(rows, task, x=lambda x: int(x) if type(x) is Fraction and 0 <= x <= 20 else x)


@bounds_mistake
def bounds_take_any_other_task_for_regression(rows: Rows, task: str) -> None:
    """An `else` catches more than its writer meant."""
    check_task(rows, task if task == "classification" else "regression")


@bounds_mistake
def bounds_check_only_the_first_row(rows: Rows, task: str) -> None:
    """Where in the list do your bad rows sit?"""
    check_task([rows[0]] * len(rows) if isinstance(rows, list | tuple) and rows else rows, task)
