import doctest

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
