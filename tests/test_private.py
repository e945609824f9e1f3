"""Each private API that mlcheck relies on still behaves as it did."""

import re
import subprocess
import sys
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from mlcheck import private


def test_the_strategies_of_a_test_are_found_by_parameter():
    numbers = st.integers()
    assert private.strategies_of(given(numbers)(lambda fixture, n: None)) == {"n": numbers}
    assert private.strategies_of(lambda n: None) is None
    assert private.strategies_of(given(other=numbers)(lambda n: None)) is None


def test_a_tests_own_settings_can_be_read_and_overruled():
    seen = []
    test = settings(max_examples=50)(given(st.integers())(lambda n: seen.append(n)))
    assert private.settings_of(test).max_examples == 50
    private.overrule_settings(test, settings(max_examples=3, database=None))
    test()
    assert len(seen) == 3


def test_numbers_in_loaded_files_no_longer_become_examples(tmp_path):
    (tmp_path / "pupil.py").write_text("MAGIC = 918273645")
    code = """
import pupil, sys
from hypothesis import given, seed, settings, strategies as st
from mlcheck import private
if sys.argv[1:]: private.ignore_local_constants()
seed(0)(settings(max_examples=1000, database=None)(given(st.integers(10**8, 10**9))(lambda n: print(n))))()
"""
    usual, ignoring = (
        subprocess.run(
            [sys.executable, "-c", code, *flag], cwd=tmp_path, capture_output=True, text=True, check=True
        )
        for flag in ([], ["ignore"])
    )
    assert ("918273645" in usual.stdout, "918273645" in ignoring.stdout) == (True, False)


def test_mutmut_gives_whole_sources_with_one_edit():
    mutants = set(private.mutated_sources("LIMIT = 1\ndef f(a):\n    return a + 1\n"))
    assert mutants == {f"LIMIT = 1\ndef f(a):\n    return {edit}\n" for edit in ("a - 1", "a + 2")}


def test_no_other_module_uses_one():
    pattern = (
        r"hypothesis\.internal|_hypothesis_internal|_given_kwargs|(from|import) (_pytest|mutmut)|_setupstate"
    )
    package = Path(private.__file__).parent
    users = [
        file.name for file in package.rglob("*.py") if re.search(pattern, file.read_text(encoding="utf-8"))
    ]
    assert users == ["private.py"]
