import csv
import json
from pathlib import Path

import pytest

from mlcheck.lessons import BUILT_IN
from mlcheck.marking.faults import MISTAKE, read_faults
from tests.marking.pupils import LARGEST_CUT, by_pupil, unwrapped

IMPORTS = "import unittest, pytest, mlcheck\nfrom mlcheck import fit_stump\nROWS = [(0, 0), (1, 0), (4, 1)]\n"
STYLES = {
    "function": "def test_cut():\n    assert fit_stump(ROWS)(2) == 1",
    "class": "class TestStump:\n    def test_cut(self):\n        assert fit_stump(ROWS)(2) == 1",
    "unittest": """class Stump(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.model = fit_stump(ROWS)
    def test_cut(self):
        with self.subTest(x=2):
            self.assertEqual(self.model(2), 1)""",
    "parametrize": "@pytest.mark.parametrize('model', [fit_stump(ROWS)])\ndef test_cut(model):\n    assert model(2) == 1",
    "import": "def test_cut(tmp_path, capsys):\n    assert mlcheck.fit_stump(ROWS)(2) == 1",
    "hypothesis": """from hypothesis import given, settings, strategies as st
class TestStump:
    @settings(deadline=0.001)
    @given(st.just(2))
    def test_cut(self, x):
        assert fit_stump(ROWS)(x) == 1""",
    "fixture": """@pytest.fixture(scope='session')
def model():
    return fit_stump(ROWS)
def test_first(model):
    assert callable(model)
def test_cut(model):
    assert model(2) == 1""",
    "module": "assert fit_stump(ROWS)(2) == 1",
}


def test_the_same_check_earns_the_same_marks_in_any_style(run, write):
    for style, source in STYLES.items():
        write(f"test_{style}.py", IMPORTS + source)
    files = run("grade", ".", "--json", "--only", "fit_stump").json["files"]
    assert [(file["error"], file["invalid_tests"]) for file in files] == [(None, [])] * len(STYLES)
    assert len({tuple(file["caught_by"]) for file in files}) == 1
    assert "stump_prefers_largest_cut" in files[0]["caught_by"]


def test_pasting_the_answers_earns_full_marks(run, write):
    write("test_little.py", "def test_nothing():\n    assert True")
    ran = run("grade", "test_little.py", "--json", "--answers", "--only", "all")
    survivors = ran.json["files"][0]["survivors"]
    assert (ran.status, len(survivors)) == (1, len(read_faults(BUILT_IN)))
    assert ran.json.keys() >= {"seed", "hypothesis_version", "pytest_version", "fault_list", "files"}
    shown = run("grade", "test_little.py", "--answers", "--only", "all").out
    assert all(survivor["test"] in shown for survivor in survivors)
    ran = run("grade", write("test_pasted.py", shown[shown.index("# Tests to paste") :]), "--only", "all")
    assert (ran.status, "caught every fault" in ran.out) == (0, True)


def test_hints_give_no_answers(run, write):
    write("test_a.py", IMPORTS + STYLES["function"])
    assert all(
        "test" not in survivor
        for survivor in run("grade", "test_a.py", "--json").json["files"][0]["survivors"]
    )


def test_invalid_tests_earn_nothing_and_cost_nothing(run, write):
    write("test_good.py", IMPORTS + STYLES["function"])
    bad = """
def test_wrong():
    assert fit_stump(ROWS).cut == 4
def test_hangs():
    while fit_stump(ROWS): pass
def test_exits():
    __import__("os")._exit(0)
def test_quits():
    pytest.exit("bye")
def test_asks(rows):
    pass
from mlcheck.properties.test_fit_stump import test_ties_choose_the_smallest_cut
"""
    write("test_mixed.py", IMPORTS + bad + STYLES["function"])
    good, mixed = run("grade", ".", "--json", "--only", "fit_stump", "--timeout", 1).json["files"]
    assert mixed["invalid_tests"] == ["test_asks", "test_exits", "test_hangs", "test_quits", "test_wrong"]
    assert mixed["invalid_reasons"]["test_wrong"].startswith("assert 2 == 4 (test_mixed.py, line 6")
    assert mixed["caught_by"] == good["caught_by"]


def test_malformed_and_meddling_tests_cost_the_others_nothing(run, write):
    write("test_good.py", IMPORTS + STYLES["function"])
    bad = """
from hypothesis import given, strategies as st
@given(y=st.integers())
def test_given(x): pass
@pytest.mark.parametrize("y", [1])
def test_parametrize(x): pass
def test_yield(): yield
def test_meddles():
    ROWS.append((2, 0))
    assert fit_stump(ROWS).cut == 7
"""
    write("test_mixed.py", IMPORTS + bad + STYLES["function"])
    good, mixed = run("grade", ".", "--json", "--only", "fit_stump").json["files"]
    assert mixed["invalid_tests"] == ["test_given", "test_meddles", "test_parametrize", "test_yield"]
    assert "uses no argument 'y'" in mixed["invalid_reasons"]["test_parametrize"]
    assert mixed["caught_by"] == good["caught_by"]


def test_tests_that_earn_nothing_are_explained(run, write):
    source = "import pytest\ndef test_a(): pass\n@pytest.mark.skip\ndef test_a(): pass\ndef test_c(): return 1 == 2\n"
    out = run("grade", write("test_a.py", source + "class TestB:\n    def __init__(self): pass")).out
    for expected in [
        "test_a is defined more",
        "class TestB",
        "test_a: it is skipped",
        "No test calls",
        "use assert",
    ]:
        assert expected in unwrapped(out)


def test_comparing_two_fits_of_one_row_catches_no_mistake(run, write):
    source = """
        import mlcheck, pytest
        @pytest.mark.parametrize("fit", [mlcheck.fit_nearest, mlcheck.fit_stump])
        def test_same(fit):
            assert fit([(0, 0)]) == fit([(0, 0)])
            assert repr(fit([(0, 0)])) == repr(fit([(0, 0)]))
    """
    (file,) = run("grade", write("test_a.py", source), "--json").json["files"]
    assert (file["invalid_tests"], file["mistakes"]["caught"]) == ([], 0)


def test_marks_repeat_with_unseeded_random_numbers(run, write):
    source = """import random, numpy.random as other
def test_some():
    for below in (random.randrange, random.Random().randrange, other.randint, other.default_rng().integers):
        rows = [(int(below(21)), int(below(2))) for _ in range(2)]
        mistakes = [sum((x >= cut) != y for x, y in rows) for cut in range(22)]
        assert fit_stump(rows).cut == mistakes.index(min(mistakes))
"""
    files = run(
        "grade", *[write(f"test_{n}.py", IMPORTS + source) for n in range(4)], "--json", "--only", "fit_stump"
    ).json["files"]
    assert len({tuple(file["caught_by"]) for file in files}) == 1


def test_a_class_and_files_that_cannot_be_graded(run, write):
    write("test_a.py", IMPORTS + STYLES["function"])
    write("test_b.py", "def test_b(:")
    write("test_c.py", "def check(): pass")
    write("test_d.py", IMPORTS + "assert fit_stump(ROWS).cut == 4")
    ran = run("grade", ".", "--only", "fit_stump", "--csv", "marks.csv", "--gradescope", "results.json")
    for expected in [
        "SyntaxError",
        "it has no tests",
        "assert 2 == 4",
        "most files missed",
    ]:
        assert expected in unwrapped(ran.out)
    rows = list(csv.DictReader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["mistakes total"] for row in rows] == ["10"] * 4
    assert json.loads(Path("results.json").read_text())["score"] == int(rows[0]["mistakes caught"]) > 0


OWN_CODE = {
    "absent": ({}, "from my_lab import fit_stump, my_helper"),
    "absent under another name": ({}, "import week3 as lab\nfit_stump = lab.fit_stump"),
    "wrong": ({"my_lab.py": "input()" + LARGEST_CUT}, "from my_lab import *"),
    "unwritten": ({"my_lab.py": ""}, "from my_lab import fit_stump"),
    "not Python": ({"my_lab.py": "def ("}, "from my_lab import fit_stump"),
    "renamed": ({"stump.py.txt": LARGEST_CUT}, "from stump import fit_stump as fit\nfit_stump = fit"),
    "in the same file": ({}, LARGEST_CUT),
    "from the core": ({}, "from mlcheck.core.stump import fit_stump"),
    "conftest": (
        {
            "conftest.py": "import pytest, my_lab\n@pytest.fixture(scope='session')\ndef model():\n    return my_lab.fit_stump([(0, 0), (1, 0), (4, 1)])"
        },
        None,
    ),
}


def test_tests_earn_the_same_wherever_they_import_from(run, write):
    write("plain/test_a.py", IMPORTS + STYLES["function"])
    for pupil, (others, imports) in OWN_CODE.items():
        source = f"{imports}\nROWS = [(0, 0), (1, 0), (4, 1)]\n{STYLES['function']}"
        write(f"{pupil}/checks.py", source if imports else "def test_cut(model):\n    assert model(2) == 1")
        for name, text in others.items():
            write(f"{pupil}/{name}", text)
    files = by_pupil(run("grade", ".", "--json", "--only", "fit_stump"))
    assert {pupil: file["caught_by"] for pupil, file in files.items()} == dict.fromkeys(
        files, files["plain"]["caught_by"]
    )
    assert len(files) == len(OWN_CODE) + 1


LUCK = {
    "counts": "fit_stump(ROWS); sys.runs = getattr(sys, 'runs', 0) + 1; assert sys.runs <= 2",
    "hides its count": "fit_stump(ROWS); json.runs = getattr(json, 'runs', 0) + 1; assert json.runs <= 3",
    "alternates": "fit_stump(ROWS); json.runs = getattr(json, 'runs', 0) + 1; assert json.runs % 3",
    "dies": "fit_stump(ROWS); json.runs = getattr(json, 'runs', 0) + 1; json.runs > 2 and os._exit(0)",
    "times": "start = time.perf_counter(); fit_stump(ROWS * 30); assert time.perf_counter() - start < 0.0002",
    "tosses": "fit_stump(ROWS); json.runs = getattr(json, 'runs', 0) + 1; assert json.runs < 3 or json.runs % 5 > 2",
}


def test_a_test_that_fails_for_any_reason_but_the_fault_earns_nothing(run, write):
    for name, body in LUCK.items():
        write(f"{name}.py", f"import json, os, sys, time\n{IMPORTS}def test_luck():\n    {body}")
    files = by_pupil(run("grade", ".", "--json", "--only", "fit_stump"))
    assert {name: file["caught_by"] for name, file in files.items()} == {name: {} for name in LUCK}


def test_a_false_law_is_shown_with_its_smallest_input(run, write):
    source = """
        from hypothesis import given, strategies as st
        from mlcheck import fit_stump
        from mlcheck.strategies import classification_tasks
        @given(classification_tasks())
        def test_ours(train): assert fit_stump(train).cut == 0
        @given(st.integers(0, 20))
        def test_theirs(x): assert fit_stump([(x, 0)]).cut < 9
    """
    reasons = run("grade", write("test_a.py", source), "--json", "--only", "fit_stump").json["files"][0][
        "invalid_reasons"
    ]
    assert [why.rpartition(", with ")[2] for why in reasons.values()] == ["train = [(0, 0)]", "x = 8"]


@pytest.mark.parametrize(("part", "least"), [("part1", 60), ("part2", 30)])
def test_every_function_has_named_mistakes_and_every_fault_a_hint_of_its_own(part, least):
    faults = [fault for fault in read_faults(BUILT_IN) if fault.function in BUILT_IN.parts[part]]
    mistakes = [fault for fault in faults if fault.kind == MISTAKE]
    assert len(mistakes) >= least
    assert {fault.function for fault in mistakes} == set(BUILT_IN.parts[part])
    assert len({(fault.function, fault.hint) for fault in faults}) == len(faults)
