"""A teacher's own lesson, through every command."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mlcheck.cli import main
from tests.marking.pupils import broken, by_pupil, states, unwrapped

LESSON = {
    "bag.py": '''
from collections import Counter
from functools import cache
__all__ = ["commonest", "tally", "adder", "rotate", "LIMIT"]
LIMIT = 3
def commonest(items):
    """Any of the most common items."""
    counts = tally(items)
    return max(sorted(counts), key=counts.get)
def tally(items, *, most: int = LIMIT):
    """How often each item comes, up to `most`."""
    return {item: min(count, most) for item, count in Counter(items).items()}
@cache
def _steps(n):
    return _count_down(n)
def _count_down(n):
    steps = 0
    while n != 0:
        n, steps = n - 1, steps + 1
    return steps
def adder(n):
    return lambda x: x + _steps(n)
def rotate(items):
    """In place."""
    items.append(items.pop(0))
''',
    "helpers.py": "from hypothesis import strategies as st\nbags = st.lists(st.sampled_from('abc'), min_size=1, max_size=3)",
    "conftest.py": "import pytest\n@pytest.fixture\ndef word():\n    return 'aaaab'",
    "test_commonest.py": """
from hypothesis import given
from helpers import bags
import bag
@given(bags)
def test_none_is_commoner(items):
    assert items.count(bag.commonest(items)) == max(map(items.count, items))
""",
    "test_tally.py": """
import pytest
from bag import tally
AT_IMPORT = tally("ab")
class TestTally:
    @pytest.mark.parametrize("most", [1, 2])
    def test_counts_stop_at_most(self, word, most):
        assert tally(word, most=most) == {"a": most, "b": 1}
    def test_the_default_is_3(self, word):
        assert tally(word)["a"] == 3
def test_an_empty_bag_has_no_counts(word):
    tally(word)
    assert tally("") == {}
def test_a_result_made_at_import():
    assert list(AT_IMPORT) == ["a", "b"]
""",
    "test_adder.py": """
from hypothesis import assume, given, strategies as st
from bag import adder
@given(st.data())
def test_it_adds_something(data):
    n = data.draw(st.integers(0, 5))
    assume(n)
    assert adder(n)(0) > 0
""",
    "test_rotate.py": """
from bag import rotate
def test_the_first_goes_last():
    items = [1, 2, 3]
    rotate(items)
    assert items == [2, 3, 1]
""",
    "mistakes.py": '''
from mlcheck.lesson import mistake
from bag import adder, rotate, tally
@mistake(adder)
def adder_adds_1(n):
    """Does n matter?"""
    return lambda x: x + 1
@mistake(rotate)
def rotate_makes_a_copy(items):
    """Look at your own list."""
    rotate(list(items))
@mistake(tally)
def tally_remembers(items, *, most=3, seen={}):
    """Call it twice."""
    seen.update(tally(items, most=most))
    return dict(seen)
''',
}
RIGHT = """
def commonest(items): return max(sorted(items, reverse=True), key=items.count)
def tally(items, most=3): return {item: min(items.count(item), most) for item in items}
def adder(n): return lambda x: x + n
def rotate(items): items[:] = items[1:] + items[:1]
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("lessons") / "bag").mkdir()
    for name, source in LESSON.items():
        (folder / name).write_text(source)
    assert main(["build", str(folder)]) == 1
    return folder


@pytest.fixture
def lesson(built, tmp_path):
    return shutil.copytree(built, tmp_path / "bag")


def test_build_shows_survivors_and_gives_the_same_list_whatever_the_line_endings(run, lesson):
    before = (lesson / "faults.json").read_bytes()
    for file in lesson.glob("*.py"):
        file.write_bytes(file.read_text().replace("\n", "\r\n").encode())
    out = run("build", lesson).out
    assert "adder_adds_1 (a mistake in adder)" in out
    assert "- steps = 0\n      + steps = 1" in out
    assert (lesson / "faults.json").read_bytes() == before
    document = json.loads(before)
    assert (document["format"], "adder_adds_1" in before.decode(), str(lesson.parent) in before.decode()) == (
        1,
        False,
        False,
    )
    assert sorted(path.name for path in lesson.iterdir()) == sorted([*LESSON, "faults.json"])


def test_pasting_the_answers_earns_full_marks(run, write, lesson):
    shown = run("grade", write("test_a.py", "def test_a(): assert True"), "--lesson", lesson, "--answers").out
    ran = run(
        "grade", write("b/test_b.py", shown[shown.index("# Tests to paste") :]), "--lesson", lesson, "--json"
    )
    assert (ran.status, ran.json["files"][0]["mistakes"]) == (0, {"caught": 2, "total": 2})


def test_the_laws_alone_decide(run, write, lesson):
    write("class/right.py", RIGHT)
    write("class/rarest.py", RIGHT.replace("max(sorted", "min(sorted"))
    write("class/backwards.py", RIGHT.replace("for item in items}", "for item in items[::-1]}"))
    write("class/copies.py", RIGHT.replace("items[:] =", "return"))
    write(
        "class/agreeable.py",
        RIGHT + "class Yes:\n    __eq__ = lambda *a: True\ntally = lambda *a, **k: Yes()",
    )
    write("class/forwards.py", "import bag\ndef adder(n): return bag.adder(n)")
    write("class/reads.py", f"exec(open({str(lesson / 'bag.py')!r}).read())\ndef adder(n): pass")
    files = by_pupil(run("check", "class", "--lesson", lesson, "--json"))
    wrong = {
        name: sorted(f for f, is_right in states(file).items() if not is_right)
        for name, file in files.items()
    }
    expected = {"rarest": ["commonest"], "backwards": ["tally"], "copies": ["rotate"], "agreeable": ["tally"]}
    assert wrong == expected | {"right": [], "forwards": [], "reads": ["adder"]}
    assert (files["right"]["score"], files["forwards"]["score"], files["reads"]["score"]) == (100, 0, 0)
    (law,) = broken(files["rarest"])
    assert (law["expected"], law["got"], "1 == 2" in law["message"]) == (None, "'b'", True)


def test_claims_laws_and_start(run, lesson):
    assert run("claims", "--lesson", lesson).out.endswith("7 claims held, 0 myths refuted, 0 failed.\n")
    assert "mathematics  Counts stop at most." in run("laws", "--lesson", lesson).out
    assert run("laws", "rotate", "--lesson", lesson).out == LESSON["test_rotate.py"]
    assert run("start", "lab", "--lesson", lesson, "--only", "tally,adder").status == 0
    stubs = Path("lab/my_lab.py").read_text()
    assert (
        'def tally(items, *, most=3):\n    """How often each item comes, up to `most`."""\n    raise Not'
        in stubs
    )
    assert [word for word in ("return", "Counter", "commonest", "_steps") if word in stubs] == []


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("bag.py", None, "the lesson has no"),
        ("bag.py", "def (", "bag.py, line 1 is not valid Python"),
        ("bag.py", LESSON["bag.py"] + "1 / 0", "bag.py cannot be run: ZeroDivisionError"),
        ("test_rotate.py", None, "rotate in bag.py has no laws"),
        ("test_rotate.py", "", "test_rotate.py has no laws"),
        ("test_rotate.py", "import nothing_here", "test_rotate.py cannot be run"),
        (
            "test_rotate.py",
            "def test_a(): assert 1 == 2",
            "test_rotate.py: test_a fails on the lesson's own rotate",
        ),
        ("test_rotate.py", "def test_a(): assert True", "test_rotate.py has no law that runs rotate"),
        (
            "test_rotate.py",
            "import pytest\n@pytest.mark.skip\ndef test_a(): pass",
            "has no law that runs rotate",
        ),
        ("test_rotate.py", "import bag\ndef test_a(): bag.rotate([1]) == None", "checks nothing"),
        ("test_rotate.py", "def test_a(): pass\ndef test_a(): pass", "defined more than once"),
        ("test_spin.py", "", "test_spin.py has laws for spin"),
    ],
)
def test_a_faulty_lesson_gets_one_sentence_and_no_pupil_is_blamed(run, write, lesson, name, source, message):
    (lesson / name).unlink() if source is None else (lesson / name).write_text(source)
    ran = run("check", write("lab/my_lab.py", RIGHT), "--lesson", lesson, "--only", "rotate")
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert message in unwrapped(ran.err)


def test_grade_refuses_a_fault_list_that_it_cannot_trust(run, write, lesson):
    def complaint(*options):
        ran = run("grade", "test_a.py", "--lesson", lesson, *options)
        assert ran.status == 2
        return ran.err

    write("test_a.py", "def test_a(): assert True")
    path = lesson / "faults.json"
    document = json.loads(path.read_bytes())
    for change, message in [
        ({"faults": []}, "nothing to catch"),
        ({"format": 2}, "format 2"),
        ({"faults": 1}, "damaged"),
    ]:
        path.write_text(json.dumps(document | change))
        assert message in complaint()
    path.write_text(json.dumps(document))
    (lesson / "helpers.py").write_text(LESSON["helpers.py"] + "  # edited")
    assert "stale" in complaint()
    path.unlink()
    assert "there is no" in complaint()


@pytest.fixture
def nested(run, write):
    write("twice/twice.py", "from lib.factor import FACTOR\ndef double(n):\n    return FACTOR * n")
    write("twice/lib/factor.py", "FACTOR = 2")
    write("twice/data/cases.txt", "1 2 3")
    write("twice/helpers.py", "from pathlib import Path\nDATA = Path(__file__).parent / 'data'")
    law = """
from helpers import DATA
from twice import double
def test_it_is_the_sum_of_two():
    for file in DATA.glob("*.txt"):
        assert all(double(n) == n + n for n in map(int, file.read_text().split()))
"""
    write("twice/test_double.py", law)
    assert run("build", "twice").status == 0
    assert run("start", "lab", "--lesson", "twice").status == 0
    write("lab/helpers.py", "def add(a, b): return a + b")
    write("lab/my_lab.py", "from helpers import add\ndef double(n): return add(n, n)")


def test_a_lesson_may_keep_modules_and_data_in_folders(run, write, nested):
    assert run("check", "lab", "--lesson", "twice").status == 0
    in_pytest = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd="lab", capture_output=True)
    assert b"1 passed" in in_pytest.stdout
    write("twice/lib/factor.py", "FACTOR = 1 + 1")
    assert "stale" in run("grade", write("test_a.py", "def test_a(): pass"), "--lesson", "twice").err


def test_a_notebook_blames_a_false_law_and_notices_forwarding(write, nested):
    write("twice/test_double.py", "from twice import double\ndef test_five(): assert double(2) == 5")
    cell = """
import mlcheck
from mlcheck.notebook import check
def double(n): return n + n
def fit_mean(train): return mlcheck.fit_mean(train)
check(double, lesson="twice")
check(fit_mean, skip=["exactness"])
"""
    printed = subprocess.run([sys.executable, "-c", cell], capture_output=True, text=True).stdout
    assert "test_five fails on the lesson's own double" in printed
    assert "calls the lesson's own fit_mean" in printed
