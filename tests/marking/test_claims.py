"""`claims` on a teacher's worksheet."""

from pathlib import Path

from mlcheck.lessons import BUILT_IN
from tests.marking.pupils import unwrapped

HEAD = """
import os, pytest, unittest
from fractions import Fraction
from hypothesis import assume, given, note, strategies as st
from mlcheck import *
from mlcheck.strategies import *
"""
# Each test's name says what its verdict must be, and its comment what must be said of it.
WORKSHEET = """
def test_failed_returns(): return 1 == 2  # use assert, not return
def test_failed_bare(): 1 == 2  # write assert before it
def test_failed_tuple(): assert (1 == 2, "why")  # always true
def test_failed_generator(): assert (x > 5 for x in [1])  # always true
def test_failed_empty(): pass  # checks nothing
def test_failed_no_turn(): [pytest.fail("") for _ in []]  # checks nothing
def test_failed_swallowed():  # assert 1 == 2
    try: assert 1 == 2
    except AssertionError: pass
def test_failed_twice(): assert False  # more than once
def test_failed_twice(): assert True
def failed_misnamed(): assert False  # does not begin with test_
@pytest.mark.xfail
def test_failed_expected(): assert 1 == 2  # assert 1 == 2
def test_failed_decimal(): assert Fraction(47, 25) == 1.88  # Write Fraction('1.88')
def test_failed_loop():  # timed out
    while True: pass
def test_failed_exits(): os._exit(0)  # ended Python itself
def test_failed_quits(): pytest.exit("bye")  # bye
@pytest.mark.skip
def test_skipped_marked(): assert False
def test_held_raises():
    with pytest.raises(ValueError): fit_mean([])
def test_held_by_raising():
    if 1 > 2: raise AssertionError
def test_held_expecting_a_failure():
    with pytest.raises(AssertionError): assert 1 == 2
class Old(unittest.TestCase):
    def test_held_unittest(self): self.assertEqual(1, 1)
@given(classification_tasks())
def test_failed_cut(train):  # train = [(12, 0)] assert 13 != 13
    note("trying")
    assert fit_stump(train).cut != 13
@given(train=classification_tasks(), x=st.integers(0, 20))
def test_failed_mixed(train, x):  # train = [(17, 0)], x =
    assert fit_stump(train).cut != 18
@given(classification_tasks().filter(lambda rows: len(rows) > 1))
def test_failed_filtered(train):  # train = [
    assert fit_stump(train).cut != 14
@given(regression_tasks())
def test_failed_long(train):  # train = [(0, 0)] * 49 assert
    assert len(train) != 49
@given(regression_tasks())
def test_failed_never_reached(train):  # turned down every input
    assume(False)
@given(classification_tasks(max_rows=2))
def test_held_short(train):  # held for all 186 small tasks, and 2,000 others
    assert len(train) <= 2
@given(regression_tasks())
def test_myth_refuted_mean(train):  # train = [(0, 0), (0, 1)]
    assert fit_mean(train)(0) in [y for x, y in train]
@given(regression_tasks())
def test_myth_failed_true(train):  # no counterexample
    assert fit_mean(train)(0) <= 100
@given(regression_tasks())
def test_myth_failed_crash(train):  # NameError
    assert fit_maen(train)
"""


def test_a_claim_holds_only_if_an_assertion_ran_and_none_failed(run, write):
    write("select.py", "raise SystemExit")
    ran = run("claims", write("sheet.py", HEAD + WORKSHEET), "--timeout", 1)
    entries = [unwrapped(entry) for entry in ran.out.replace("\n             ", " ").splitlines()[2:-2]]
    for line in [line.strip() for line in WORKSHEET.splitlines() if "def " in line]:
        words = line[4:].partition("(")[0].removeprefix("test_").removeprefix("myth_").replace("_", " ")
        (entry,) = [entry for entry in entries if f"{words.capitalize()}." in entry]
        assert entry.lower().startswith(words.split()[0]), entry
        assert line.partition("# ")[2] in entry
    assert ran.status == 1
    assert sorted(path.name for path in Path().iterdir()) == ["select.py", "sheet.py"]


def test_a_worksheet_has_its_authors_rights_and_its_own_helpers(run, write):
    write("sheets/helper.py", "def check(value):\n    assert value == 5")
    write("sheets/conftest.py", "import pytest\n@pytest.fixture\ndef five():\n    return 5")
    write("rows.txt", "5")
    source = "from helper import check\ndef test_a(five): check(five)\ndef test_b(): check(int(open('rows.txt').read()))"
    assert run("claims", write("sheets/sheet.py", source)).out.endswith(
        "2 claims held, 0 myths refuted, 0 failed.\n"
    )


def test_seed_and_examples_widen_the_search(run, write):
    write(
        "sheet.py",
        HEAD
        + "@given(st.integers())\ndef test_a(n): assert n == n\n@given(queries())\ndef test_b(n): assert n <= 20",
    )
    out = run("claims", "sheet.py", "--examples", 2500, "--seed", 3).out
    assert ("(2,500 examples)" in out, "all 21 small tasks, and 2,500 others" in out) == (True, True)


def test_claims_lists_laws_myths_and_worked_numbers(run):
    ran = run("claims")
    assert ran.status == 0
    assert (
        "held     Ties choose the smallest cut. (L22, held for all 1,994 small tasks, and 1,000 others)"
        in ran.out
    )
    assert (
        "refuted  Myth: The validation winner also wins the test. (L37)\n             On the lesson"
        in ran.out
    )
    assert "held     The stump cuts at 2. (L3, 1 example)" in ran.out
    assert list(Path().iterdir()) == []


def test_claims_finds_the_slip_in_a_copied_worked_example(run, write):
    lesson = next(file for file in BUILT_IN.other_claims if "lab_lesson" in file.name).read_text()
    ran = run(
        "claims", write("my sheet.py", lesson.replace(".cut == 2", ".cut == 4")), write("bad.py", "def (")
    )
    assert "FAILED   The stump cuts at 2. (L3, 1 example)\n             assert 2 == 4" in ran.out
    assert "SyntaxError" in ran.out
    assert ran.out.endswith("19 claims held, 0 myths refuted, 2 failed.\n")
