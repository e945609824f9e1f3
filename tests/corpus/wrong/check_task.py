"""Wrong versions of check_task, each with one fault."""

from fractions import Fraction

_TASKS = ("classification", "regression")


def _is_int(value):
    return type(value) is int


def _is_number(value):
    return type(value) in (int, Fraction)


def _need(condition, error=ValueError):
    if not condition:
        raise error("outside the lesson's bounds")


def _check(
    rows,
    task,
    known=lambda task: task in _TASKS,
    size=lambda rows: 1 <= len(rows) <= 100,
    pair=lambda row: isinstance(row, (tuple, list)) and len(row) == 2,
    count=lambda x: _is_int(x) and 0 <= x <= 20,
    label=lambda y: _is_int(y) and y in (0, 1),
    feature=lambda x: _is_number(x) and 0 <= x <= 20,
    target=lambda y: _is_number(y) and 0 <= y <= 100,
    visit=lambda rows: rows,
):
    _need(known(task))
    _need(isinstance(rows, (tuple, list)) and size(rows))
    for row in visit(rows):
        _need(pair(row))
        if task == "classification":
            _need(count(row[0]) and label(row[1]))
        else:
            _need(feature(row[0]) and target(row[1]))


def check_task__accepts_empty(rows, task):
    """Has no lower bound on the number of rows."""
    _check(rows, task, size=lambda rows: len(rows) <= 100)


def check_task__refuses_100_rows(rows, task):
    """Treats the limit of 100 rows as exclusive."""
    _check(rows, task, size=lambda rows: 0 < len(rows) < 100)


def check_task__accepts_101_rows(rows, task):
    """Limits the last index to 100 instead of the length."""
    _check(rows, task, size=lambda rows: 0 <= len(rows) - 1 <= 100)


def check_task__counts_distinct_rows(rows, task):
    """Leaves repeated rows out of the count of 100."""
    _check(rows, task, size=lambda rows: 1 <= len(set(map(repr, rows))) <= 100)


def check_task__unknown_task_is_regression(rows, task):
    """Treats any task but classification as regression."""
    _check(rows, task, known=lambda task: True)


def check_task__task_ignores_case(rows, task):
    """Accepts task names such as "Regression"."""
    _check(rows, task.lower() if isinstance(task, str) else task)


def check_task__task_matched_as_substring(rows, task):
    """Looks the task up in one string, so "" and "class" pass."""
    _check(rows, task, known=lambda task: str(task) in "classification, regression")


def check_task__accepts_triples(rows, task):
    """Ignores anything after the second item of a row."""
    _check(rows, task, pair=lambda row: isinstance(row, (tuple, list)) and len(row) >= 2)


def check_task__bare_number_raises_type_error(rows, task):
    """Takes len() of a row before checking that it is a sequence."""
    _check(rows, task, pair=lambda row: len(row) == 2 and isinstance(row, (tuple, list)))


def check_task__text_target_raises_type_error(rows, task):
    """Compares a regression y with its bounds before checking its type."""
    _check(rows, task, target=lambda y: 0 <= y <= 100 and _is_number(y))


def check_task__accepts_bool_label(rows, task):
    """Lets True and False through as labels."""
    _check(rows, task, label=lambda y: isinstance(y, int) and y in (0, 1))


def check_task__accepts_bool_regression_x(rows, task):
    """Lets True and False through as a regression x."""
    _check(rows, task, feature=lambda x: isinstance(x, (int, Fraction)) and 0 <= x <= 20)


def check_task__accepts_whole_fraction_label(rows, task):
    """Lets Fraction(1) through as a label."""
    _check(rows, task, label=lambda y: _is_number(y) and y in (0, 1))


def check_task__accepts_fractional_count(rows, task):
    """Uses the regression rule for a classification x."""
    _check(rows, task, count=lambda x: _is_number(x) and 0 <= x <= 20)


def check_task__accepts_whole_float_count(rows, task):
    """Lets 3.0 through as a classification x."""
    _check(rows, task, count=lambda x: type(x) in (int, float) and x in range(21))


def check_task__accepts_float_target(rows, task):
    """Counts floats as numbers for a regression y."""
    _check(rows, task, target=lambda y: type(y) in (int, float, Fraction) and 0 <= y <= 100)


def check_task__accepts_count_21(rows, task):
    """Gives a classification x the range of the stump's cuts."""
    _check(rows, task, count=lambda x: _is_int(x) and 0 <= x <= 21)


def check_task__accepts_negative_label(rows, task):
    """Checks only the upper bound of a label."""
    _check(rows, task, label=lambda y: _is_int(y) and y <= 1)


def check_task__accepts_x_just_over_20(rows, task):
    """Writes x < 21, which lets a regression x of 41/2 through."""
    _check(rows, task, feature=lambda x: _is_number(x) and 0 <= x < 21)


def check_task__accepts_y_just_under_0(rows, task):
    """Writes y > -1, which lets a regression y of -1/2 through."""
    _check(rows, task, target=lambda y: _is_number(y) and -1 < y <= 100)


def check_task__refuses_target_100(rows, task):
    """Treats the upper bound of a regression y as exclusive."""
    _check(rows, task, target=lambda y: _is_number(y) and 0 <= y < 100)


def check_task__refuses_fractional_x(rows, task):
    """Tests a regression x with range(), so 1/2 is refused."""
    _check(rows, task, feature=lambda x: _is_number(x) and x in range(21))


def check_task__skips_last_of_several_rows(rows, task):
    """Never checks the last row unless it is the only one."""
    _check(rows, task, visit=lambda rows: rows[:1] + rows[1:-1])


def check_task__skips_rows_equal_to_earlier_ones(rows, task):
    """Checks each distinct row once, so (1, True) hides behind (1, 1)."""
    _check(rows, task, visit=lambda rows: [row for i, row in enumerate(rows) if row not in rows[:i]])


def check_task__sorts_callers_rows(rows, task):
    """Sorts the caller's list once it has passed."""
    _check(rows, task)
    if isinstance(rows, list):
        rows.sort(key=tuple)


def check_task__refuses_nothing(rows, task):
    """Has no checks at all."""


_PASSED = []


def check_task__trusts_the_list_it_passed_last(rows, task):
    """Skips a list that it has just checked, though that may since have been edited."""
    if not any(rows is earlier and task == kind for earlier, kind in _PASSED):
        _check(rows, task)
        _PASSED[:] = [(rows, task)]
