"""The markbook, Gradescope's results and the feedback files."""

import csv
import json
from pathlib import Path

import pytest

from tests.marking.pupils import LARGEST_CUT, MEAN

OUTPUTS = ["--csv", "marks.csv", "--gradescope", "results.json", "--feedback", "back"]


def test_a_class_gets_a_table_a_markbook_gradescope_results_and_feedback(run, write):
    write("class/=1+1.py", MEAN)
    write("class/Zoë/lab.py", MEAN + LARGEST_CUT + "input()")
    write("class/slip.py", "def (")
    for litter in (".hidden/a.py", "env/a.py", "env/pyvenv.cfg"):
        write(f"class/{litter}", MEAN)
    ran = run("check", "class", "--only", "fit_mean,fit_stump", *OUTPUTS)
    assert ran.status == 1
    assert "1      fit_stump  Ties choose the smallest cut." in ran.out
    assert "nobody is there" in ran.out
    assert Path("marks.csv").read_bytes().startswith(b"\xef\xbb\xbfpupil,score,fit_stump,fit_mean,notes,")
    rows = list(csv.reader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines()))[1:]
    expected = [["'=1+1", "50", "0", "100"], ["slip", "0", "0", "0"], ["Zoë", "93.75", "87.5", "100"]]
    assert [row[:4] for row in rows] == expected
    results = json.loads(Path("results.json").read_text())
    assert (results["score"], [test["score"] for test in results["tests"]]) == (
        143.75,
        [0, 50, 0, 0, 43.75, 50],
    )
    assert sorted(path.name for path in Path("back").iterdir()) == ["=1+1.txt", "Zoë.txt", "slip.txt"]
    alone = run("check", Path("class/Zoë/lab.py"), "--only", "fit_mean,fit_stump").out
    assert Path("back/Zoë.txt").read_text(encoding="utf-8").startswith(alone)


@pytest.mark.parametrize("name", ["marks.csv", "results.json", "back/lab.txt"])
def test_only_mlchecks_own_untouched_file_is_replaced(run, write, name):
    write("lab.py", "def (")
    assert [run("check", "lab.py", *OUTPUTS).status for _ in range(2)] == [1, 1]
    own = Path(name).read_bytes()
    added = (
        own.replace(b'"score"', b'"mine": 1, "score"') if name.endswith("json") else own + b"Well done,\r\n"
    )
    for content in (added, own.replace(b"Syntax", b"Slight"), b"Name,Mark\nAda,9\n", b""):
        Path(name).write_bytes(content)
        ran = run("check", "lab.py", *OUTPUTS)
        assert (ran.status, ran.out, "will not replace" in ran.err) == (2, "", True)
        assert Path(name).read_bytes() == content


def test_outputs_kept_inside_the_download_are_not_taken_for_pupils(run, write):
    write("Ada/lab.py", "def fit_mean(")
    first, second = (run("check", ".", "--json", *OUTPUTS).json for _ in range(2))
    assert (first["files"], len(second["passed_over"])) == (second["files"], 3)


def test_gradescope_is_told_of_a_missing_file(run):
    assert run("check", "my_lab.py", "--gradescope", "results.json").status == 2
    results = json.loads(Path("results.json").read_text())
    assert (results["score"], results["output"]) == (0, "there is no file or folder my_lab.py")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--only", "fit_stmp"], "Did you mean 'fit_stump'?"),
        (["--only", ""], "there is no name ''"),
        (["--skip", "refusals"], "Did you mean 'refusal'?"),
        (["--csv", "lab.py"], "name of a Python file"),
        (["--csv", "nowhere/marks.csv"], "there is no folder nowhere"),
        (["--csv", "a.json", "--gradescope", "a.json"], "would replace"),
        (["--feedback", "lab.py"], "it is a file"),
    ],
)
def test_an_unusable_call(run, write, options, message):
    ran = run("check", write("lab.py", MEAN), *options)
    assert (ran.status, ran.out, message in ran.err) == (2, "", True)
