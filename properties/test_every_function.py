"""Laws that all the functions share. Each is run for every function in INPUTS."""

from copy import copy, deepcopy
from inspect import signature

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mlcheck
from mlcheck import strategies

# Where each function's arguments come from.
INPUTS = {
    mlcheck.check_task: strategies.tasks,
    mlcheck.fit_majority: strategies.classification_tasks,
    mlcheck.fit_stump: strategies.classification_tasks,
    mlcheck.fit_nearest: strategies.regression_tasks,
    mlcheck.fit_mean: strategies.regression_tasks,
    mlcheck.fit_line: strategies.scatter_plots,
    mlcheck.confusion: strategies.predicted_flags,
    mlcheck.accuracy: strategies.predicted_flags,
    mlcheck.error_rate: strategies.predicted_flags,
    mlcheck.mean_absolute_error: strategies.predicted_amounts,
    mlcheck.run_experiment: strategies.experiments,
    mlcheck.mean_squared_error: strategies.predicted_numbers,
    mlcheck.fit_polynomial: strategies.curves,
    mlcheck.fit_linear: strategies.linear_tables,
    mlcheck.folds: strategies.fold_plans,
    mlcheck.cross_validate: strategies.validations,
    mlcheck.entropy: strategies.label_lists,
    mlcheck.information_gain: strategies.gain_queries,
    mlcheck.fit_tree: strategies.trees,
}


def arguments_for(function, data, max_rows):
    """The arguments of one call, in order."""
    strategy = INPUTS[function]
    case = data.draw(strategy(max_rows))  # one made-up example
    if isinstance(case, list):  # just rows or labels: the only argument
        return [case]
    names = signature(function).parameters  # for folds(rows, k): "rows" and "k"
    return [getattr(case, name) for name in names]  # [case.rows, case.k]


def shown_by(result, arguments):
    """What a result shows. A model shows its predictions for the first few rows that it was fitted on."""
    if not callable(result):  # it is not a model
        return deepcopy(result)
    train = arguments[0]
    return [result(x) for x, _ in train[:4]]


def on_copies(function, arguments):
    copies = [copy(argument) for argument in arguments]
    return function(*copies)


def answer(function, arguments):
    return shown_by(on_copies(function, arguments), arguments)


def lists_among(arguments):
    return [argument for argument in arguments if isinstance(argument, list)]


def with_one_y(rows):
    """The same rows, but all with the y of the last. A list of labels becomes all its last label."""
    last = rows[-1]
    return [(row[0], last[1]) if isinstance(row, tuple) else last for row in rows]


@pytest.mark.refusal
@pytest.mark.claim("P1")
@pytest.mark.parametrize("function", INPUTS)
@settings(max_examples=30)
@given(data=st.data())
def test_an_empty_list_is_refused(function, data):
    """No rows are no evidence, so any answer would be made up. Look for an empty list first."""
    arguments = arguments_for(function, data, max_rows=4)
    for rows in lists_among(arguments):
        emptied = [[] if argument is rows else argument for argument in arguments]
        with pytest.raises(ValueError):
            function(*emptied)


@pytest.mark.purity
@pytest.mark.parametrize("function", INPUTS)
@settings(max_examples=150)
@given(data=st.data())
def test_the_arguments_are_left_unchanged(function, data):
    """They belong to the caller. Sort or edit a copy."""
    arguments = arguments_for(function, data, max_rows=100)
    before = repr(arguments)
    shown_by(function(*arguments), arguments)
    assert repr(arguments) == before


@pytest.mark.purity
@pytest.mark.parametrize("function", INPUTS)
@given(data=st.data())
def test_one_call_never_affects_another(function, data):
    """Start afresh each time. Keep nothing in a global, a class, a default argument or a one-use iterator."""
    first, second = arguments_for(function, data, max_rows=5), arguments_for(function, data, max_rows=5)
    result = on_copies(function, first)
    at_first = shown_by(result, first)
    answer(function, second)
    assert shown_by(result, first) == at_first
    assert answer(function, first) == at_first


@pytest.mark.purity
@pytest.mark.parametrize("function", INPUTS)
@settings(max_examples=80)
@given(data=st.data())
def test_editing_the_list_changes_only_later_calls(function, data):
    """Take what you need from the caller's list during the call. Afterwards it may hold other rows."""
    arguments = arguments_for(function, data, max_rows=100)
    at_first = answer(function, arguments)
    result = function(*arguments)
    for rows in lists_among(arguments):
        rows[:] = with_one_y(rows)  # [:] changes the very same list
    assert shown_by(result, arguments) == at_first
    assert shown_by(function(*arguments), arguments) == answer(function, arguments)
    kept = [copy(argument) for argument in arguments]
    for rows in lists_among(arguments):
        rows.clear()
    assert shown_by(result, kept) == at_first
