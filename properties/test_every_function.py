"""Laws that all the functions share. Each is run once for every function in its list."""

from copy import copy, deepcopy
from inspect import signature

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mlcheck
from mlcheck import strategies

# Where each function's arguments come from.
INPUTS = {
    mlcheck.check_task: strategies.tasks(max_rows=6),
    mlcheck.fit_majority: strategies.classification_tasks(max_rows=12),
    mlcheck.fit_stump: strategies.classification_tasks(max_rows=12),
    mlcheck.fit_nearest: strategies.regression_tasks(max_rows=6),
    mlcheck.fit_mean: strategies.regression_tasks(max_rows=12),
    mlcheck.fit_line: strategies.scatter_plots(max_rows=6),
    mlcheck.confusion: strategies.predicted_flags(max_rows=12),
    mlcheck.accuracy: strategies.predicted_flags(max_rows=12),
    mlcheck.error_rate: strategies.predicted_flags(max_rows=12),
    mlcheck.mean_absolute_error: strategies.predicted_amounts(max_rows=12),
    mlcheck.run_experiment: strategies.experiments(max_rows=4),
    mlcheck.mean_squared_error: strategies.predicted_numbers(max_rows=12),
    mlcheck.fit_polynomial: strategies.curves(max_rows=4),
    mlcheck.fit_linear: strategies.linear_tables(max_rows=4),
    mlcheck.folds: strategies.fold_plans(max_rows=12),
    mlcheck.cross_validate: strategies.validations(max_rows=6),
    mlcheck.entropy: strategies.label_lists(max_rows=12),
    mlcheck.information_gain: strategies.gain_queries(max_rows=12),
    mlcheck.fit_tree: strategies.trees(max_rows=6),
}


def arguments_for(function, data):
    """The arguments of one call, in order."""
    case = data.draw(INPUTS[function])
    if isinstance(case, list):
        return [case]
    return [getattr(case, name) for name in signature(function).parameters]


def shown_by(result, arguments):
    """What a result shows. A model shows its predictions for the rows that it was fitted on."""
    return [result(x) for x, _ in arguments[0]] if callable(result) else deepcopy(result)


def answer(function, arguments):
    return shown_by(function(*map(copy, arguments)), arguments)


@pytest.mark.refusal
@pytest.mark.claim("P1")
@pytest.mark.parametrize("function", INPUTS)
@given(data=st.data())
def test_an_empty_list_is_refused(function, data):
    """No rows are no evidence, so any answer would be made up. Raise ValueError, before anything else."""
    arguments = arguments_for(function, data)
    for place in [place for place, argument in enumerate(arguments) if isinstance(argument, list)]:
        with pytest.raises(ValueError):
            function(*arguments[:place], [], *arguments[place + 1 :])


@pytest.mark.purity
@pytest.mark.parametrize("function", INPUTS)
@given(data=st.data())
def test_the_arguments_are_left_unchanged(function, data):
    """They belong to the caller. Sort or edit a copy."""
    arguments = arguments_for(function, data)
    before = repr(arguments)
    shown_by(function(*arguments), arguments)
    assert repr(arguments) == before


@pytest.mark.purity
@pytest.mark.parametrize("function", INPUTS)
@given(data=st.data())
def test_one_call_never_affects_another(function, data):
    """Start afresh each time. Keep nothing in a global, a class, a default argument or a one-use iterator."""
    first, second = arguments_for(function, data), arguments_for(function, data)
    result = function(*map(copy, first))
    at_first = shown_by(result, first)
    answer(function, second)
    assert shown_by(result, first) == at_first
    assert answer(function, first) == at_first


@pytest.mark.purity
@pytest.mark.parametrize("function", INPUTS)
@given(data=st.data())
def test_editing_the_list_changes_only_later_calls(function, data):
    """Take what you need from the caller's list during the call. Afterwards it may hold other rows."""
    first, second = arguments_for(function, data), arguments_for(function, data)
    at_first, at_second = answer(function, first), answer(function, second)
    edited = list(map(copy, first))
    result = function(*edited)
    for place in range(len(edited)):
        edited[place] = refilled(edited[place], second[place])
    assert shown_by(result, first) == at_first
    assert shown_by(function(*edited), second) == at_second


def refilled(old, new):
    """The new argument. If it is a list, it goes into the very same list as the old one."""
    if not isinstance(old, list):
        return new
    old[:] = new
    return old
