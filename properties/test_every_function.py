"""Laws that all the functions share. Each is run once for every function in its list."""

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
    case = data.draw(INPUTS[function](max_rows))
    if isinstance(case, list):
        return [case]
    return [getattr(case, name) for name in signature(function).parameters]


def shown_by(result, arguments):
    """What a result shows. A model shows its predictions for the first few rows that it was fitted on."""
    return [result(x) for x, _ in arguments[0][:4]] if callable(result) else deepcopy(result)


def answer(function, arguments):
    """What a call shows, when it is given copies of the arguments."""
    return shown_by(function(*map(copy, arguments)), arguments)


def with_one_y(rows):
    """The same rows, but all with the y of the last. A list of labels becomes all its last label."""
    return [(row[0], rows[-1][1]) if isinstance(row, tuple) else rows[-1] for row in rows]


@pytest.mark.refusal
@pytest.mark.claim("P1")
@pytest.mark.parametrize("function", INPUTS)
@settings(max_examples=30)
@given(data=st.data())
def test_an_empty_list_is_refused(function, data):
    """No rows are no evidence, so any answer would be made up. Look for an empty list first."""
    arguments = arguments_for(function, data, max_rows=4)
    for place in [place for place, argument in enumerate(arguments) if isinstance(argument, list)]:
        with pytest.raises(ValueError):
            function(*arguments[:place], [], *arguments[place + 1 :])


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
    result = function(*map(copy, first))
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
    for rows in [argument for argument in arguments if isinstance(argument, list)]:
        rows[:] = with_one_y(rows)
    assert shown_by(result, arguments) == at_first
    assert shown_by(function(*arguments), arguments) == answer(function, arguments)
