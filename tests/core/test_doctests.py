import doctest
import inspect

import pytest

import mlcheck


@pytest.mark.parametrize("name", mlcheck.__all__)
def test_each_public_function_has_a_doctest_that_passes(name):
    example = doctest.DocTestParser().get_doctest(
        getattr(mlcheck, name).__doc__, dict(vars(mlcheck)), name, None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted > 0
    assert failed == 0


@pytest.mark.parametrize("name", mlcheck.__all__)
def test_each_exercise_is_stated_in_short_lines_with_its_refusals(name):
    statement = inspect.getdoc(getattr(mlcheck, name)).partition(">>>")[0]
    assert "Refuse" in statement
    assert max(map(len, f"   {statement}".splitlines())) <= 80 - len("    ")
