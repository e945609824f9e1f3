"""The bounds of the Year 10 lab."""

from collections.abc import Sequence

from mlcheck.core.kinds import Number, Rows
from mlcheck.core.rows import COUNT, FLAG, NUMBER, columns


def check_task(rows: Rows, task: str) -> None:
    """Return if the rows are inside the lab's bounds, and refuse all others.

    There are 1 to 100 rows, each a tuple or a list (x, y), with x from 0 to 20.
    For task "classification", x is an int and y is the int 0 or 1.
    For task "regression", x and y are ints or Fractions, with y from 0 to 100.
    Refuse any other task, and any bool or float.

    >>> check_task([(0, 5), (21, 7)], "regression")
    Traceback (most recent call last):
    ValueError: row 2: x must be from 0 to 20, not 21
    """
    if task == "classification":
        xs, ys = columns(rows, x=COUNT, y=FLAG)
    elif task == "regression":
        xs, ys = columns(rows, x=NUMBER, y=NUMBER)
    else:
        raise ValueError(f"the task must be 'classification' or 'regression', not {task!r}")
    if len(rows) > 100:
        raise ValueError(f"the lab takes at most 100 rows, not {len(rows)}")
    _check_range("x", xs, 20)
    _check_range("y", ys, 100)


def _check_range(name: str, values: Sequence[Number], highest: int) -> None:
    for row, value in enumerate(values, 1):
        if not 0 <= value <= highest:
            raise ValueError(f"row {row}: {name} must be from 0 to {highest}, not {value}")
