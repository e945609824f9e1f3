"""The grader's shortcuts give the same verdicts as one fresh pytest process for each fault."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from mlcheck.lessons import BUILT_IN
from mlcheck.marking.faults import read_faults

PLANT_AND_RUN = """
import sys, pytest
from mlcheck.lessons import BUILT_IN
from mlcheck.marking.faults import read_faults
from mlcheck.marking.running.planting import Planter
from mlcheck.marking.running.reference import Reference
from mlcheck.marking.running.repeatable import settle_hypothesis
settle_hypothesis()
(fault,) = [fault for fault in read_faults(BUILT_IN) if fault.name == sys.argv[2]]
planter = Planter(Reference(BUILT_IN))
sys.modules.update(planter.stand_ins)
with planter.planted(sys.argv[1], planter.version(fault)):
    sys.exit(pytest.main(["-xq", "--tb=no", "-pno:cacheprovider", "-pno:unraisableexception", "test_traps.py"]))
"""
HEADER = """
import functools, pytest, mlcheck
from fractions import Fraction
from hypothesis import assume, given, note, strategies as st
from mlcheck import accuracy, fit_mean
"""
# Each trap is the only test in its file that catches some fault.
TRAPS = {
    "state shared between tests": """
SEEN = []
MODEL = fit_mean([(0, 0), (1, 2)])

@functools.cache
def share():
    return accuracy(lambda x: 1, [(0, 1), (0, 1), (0, 0)])

def test_only_stores():
    SEEN.append(fit_mean([(0, 1), (1, 1), (2, 4)]).value)
    share()

def test_only_reads():
    assert SEEN in ([], [2])

def test_only_reads_the_cache():
    assert share() == Fraction(2, 3)

@given(st.sampled_from([MODEL.value]))
def test_a_strategy_made_at_import(value):
    assert value == 1
""",
    "fixtures and strategies": """
@pytest.fixture(scope="module")
def notebook():
    return {}

def test_only_stores(notebook):
    notebook["share"] = accuracy(lambda x: 1, [(0, 1)])

def test_only_reads(notebook):
    assert notebook["share"] <= 1

@given(st.integers(1, 9).map(lambda y: (y, fit_mean([(0, 0), (0, 2 * y)]).value)))
def test_a_strategy_that_calls_mlcheck(pair):
    assert pair[0] == pair[1]

@given(st.lists(st.integers(1, 3), min_size=1, max_size=3))
def test_a_test_that_edits_its_example(ys):
    ys.append(ys[0])
    assert len(ys) <= 4 and fit_mean([(0, y) for y in ys]).value * len(ys) >= sum(ys) - 1

@given(st.integers(0, 5))
def test_an_assumption_that_only_a_fault_meets(n):
    assume(n == 0 or accuracy(lambda x: 1, [(0, 0)]) == 1)
    assert n == 0

@given(st.data())
def test_drawing_as_it_goes(data):
    ones = data.draw(st.integers(1, 2))
    assert isinstance(accuracy(lambda x: 1, [(0, 1)] * ones), Fraction)

@given(st.integers(1, 3))
def test_one_that_needs_hypothesis_to_be_running(y):
    note(y)
    with pytest.raises(ValueError):
        mlcheck.fit_mean([])
""",
}
SCOPE = ["fit_mean", "accuracy"]


@pytest.mark.parametrize("traps", TRAPS)
def test_verdicts_equal_those_of_fresh_processes(run, write, traps):
    write("test_traps.py", HEADER + TRAPS[traps])
    (file,) = run("grade", "test_traps.py", "--json", "--only", ",".join(SCOPE)).json["files"]

    def is_caught(fault):
        command = [sys.executable, "-c", PLANT_AND_RUN, fault.function, fault.name]
        variables = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return subprocess.run(command, capture_output=True, env=variables).returncode != 0

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        faults = [fault for fault in read_faults(BUILT_IN) if fault.function in SCOPE]
        caught = [fault.name for fault, verdict in zip(faults, pool.map(is_caught, faults)) if verdict]
    assert file["invalid_tests"] == []
    assert list(file["caught_by"]) == caught
    assert 0 < len(caught) < len(faults)
