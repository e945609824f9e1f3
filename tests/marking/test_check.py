import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.marking.pupils import IN_THE_LESSONS_SHAPE, LARGEST_CUT, MEAN, STUMP, broken, states


def fails(snippet):
    ran = subprocess.run([sys.executable, "-B", "-c", snippet], capture_output=True, text=True)
    return "AssertionError" in ran.stderr


def test_the_report_gives_the_most_basic_law_and_a_small_input(run, write):
    ran = run("check", write("my_lab.py", MEAN + LARGEST_CUT))
    assert ran.status == 1
    assert (
        "  WRONG  fit_stump\n      Ties choose the smallest cut. (tie rule)\n      Input:    train = [(0, 0)]\n"
        in ran.out
    )
    assert "      Expected: 1\n      Got:      0\n" in ran.out
    assert ran.out.endswith("1 right, 1 wrong, 17 not yet written.\n")
    assert "\x1b" not in ran.out


def test_each_kind_of_fault_is_blamed_and_its_snippet_shows_it(run, write):
    pupils = {
        "tie rule.py": LARGEST_CUT,
        "mathematics.py": MEAN.replace("len(train))", "len(train) + 1)"),
        "exactness.py": MEAN.replace("lambda x: mean", "lambda x: float(mean)"),
        "purity.py": MEAN.replace("    return", "    train.sort()\n    return"),
        "kept/purity.py": MEAN.replace("(train):", "(train, seen=[]):").replace(
            "    mean =", "    seen += train\n    train = seen\n    mean ="
        ),
    }
    for file in run("check", *map(write, pupils, pupils.values()), "--json").json["files"]:
        law = next(law for law in broken(file) if law["snippet"])
        assert law["kind"] == Path(file["file"]).stem
        assert fails(f"import os; os.chdir({str(Path(file['file']).parent)!r})\n" + law["snippet"])


def test_floats_break_only_exactness(run, write):
    write(
        "lab.py",
        MEAN.replace(
            "Fraction(sum(y for x, y in train), len(train))", "sum(float(y) for x, y in train) / len(train)"
        ),
    )
    assert [law["kind"] for law in broken(run("check", "lab.py", "--json").json["files"][0])] == ["exactness"]
    assert run("check", "lab.py", "--allow-floats").status == 0


def test_a_crash_shows_the_pupils_line_and_nothing_else(run, write):
    ran = run("check", write("lab.py", MEAN.replace("len(train))", "len(trian))")))
    assert (
        "Got:      NameError: name 'trian' is not defined\n      Where:    lab.py, line 6: mean =" in ran.out
    )
    assert "Traceback" not in ran.out


def test_unwritten_functions_are_skipped(run, write):
    write(
        "lab.py",
        MEAN + "from mlcheck import fit_line\ndef fit_stump(train):\n    raise NotImplementedError\n",
    )
    ran = run("check", "lab.py", "--json")
    assert (ran.status, states(ran.json["files"][0])) == (0, {"fit_mean": True})
    assert run("check", "lab.py", "--only", "fit_mean, fit_stump").status == 1
    ran = run("check", write("empty.py", "from mlcheck import *"))
    assert (ran.status, "nothing to check" in ran.out) == (1, True)


def test_a_program_in_the_lessons_shape(run, write):
    write("right.py", IN_THE_LESSONS_SHAPE)
    write("wrong.py", IN_THE_LESSONS_SHAPE.replace("(abs(row[0] - x), row[0])", "abs(row[0] - x)"))
    right, wrong = run("check", ".", "--json").json["files"]
    assert list(states(right).values()) == [True] * 9
    assert states(wrong) == states(right) | {"fit_nearest": False}
    assert fails(broken(wrong)[0]["snippet"])


def test_a_file_is_judged_the_same_alone_and_in_a_class(run, write):
    for name in "abc":
        write(f"{name}.py", STUMP)
    write("d.py", LARGEST_CUT)
    in_class = run("check", "*.py", "--json", "--seed", 7).json["files"]
    assert in_class[3:] == run("check", "d.py", "--json", "--seed", 7).json["files"]


def test_a_class_gets_a_table_a_markbook_and_gradescope_results(run, write):
    write("=1+1.py", MEAN)
    write("Zoë/lab.py", MEAN + LARGEST_CUT)
    write("slip.py", "def (")
    for ignored in (".hidden/a.py", "env/a.py", "env/pyvenv.cfg", "test_a.py", "conftest.py"):
        write(ignored, "raise SystemExit")
    ran = run(
        "check", ".", "--only", "fit_mean,fit_stump", "--csv", "marks.csv", "--gradescope", "results.json"
    )
    assert ran.status == 1
    assert "1      fit_stump  Ties choose the smallest cut." in ran.out
    assert (
        Path("marks.csv")
        .read_bytes()
        .startswith(b"\xef\xbb\xbffile,right,wrong,not written,fit_stump,fit_mean,error\r\n")
    )
    rows = list(csv.reader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines()))[1:]
    assert [row[:3] for row in rows] == [
        ["'=1+1.py", "1", "0"],
        ["slip.py", "0", "0"],
        [str(Path("Zoë/lab.py")), "1", "1"],
    ]
    results = json.loads(Path("results.json").read_text())
    assert (results["score"], [test["score"] for test in results["tests"]]) == (2, [0, 1, 0, 0, 0, 1])


def test_gradescope_is_told_of_a_missing_file(run):
    assert run("check", "my_lab.py", "--gradescope", "results.json").status == 2
    results = json.loads(Path("results.json").read_text())
    assert (results["score"], results["output"]) == (0, "there is no file or folder my_lab.py")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--only", "fit_stmp"], "Did you mean 'fit_stump'?"),
        (["--only", ""], "there is no name ''"),
        (["--csv", "lab.py"], "name of a Python file"),
        (["--csv", "nowhere/marks.csv"], "there is no folder nowhere"),
        (["--csv", "a.json", "--gradescope", "a.json"], "would replace"),
    ],
)
def test_an_unusable_call(run, write, options, message):
    ran = run("check", write("lab.py", MEAN), *options)
    assert (ran.status, ran.out, message in ran.err) == (2, "", True)
