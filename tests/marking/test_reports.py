"""A report names the real cause, and its snippet shows it."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.marking.pupils import IN_THE_LESSONS_SHAPE, LARGEST_CUT, MEAN, broken, unwrapped

NEAREST = """
def fit_nearest(train):
    if not train:
        raise ValueError("no rows")
    rows = list(train)
    return lambda query: min(rows, key=lambda row: (abs(row[0] - query), row[0]))[1]
"""
SLIPS = {
    "typo": (
        MEAN.replace("    mean =", "    print('rows:', train)\n    mean =").replace(
            "len(train))", "len(trian))"
        ),
        ["It crashed.", "Did you mean: 'train'?", "Where: typo.py, line 7", "Printed: rows: [(0, 0)]"],
    ),
    "prints": (MEAN.replace("return lambda x: mean", "print(mean)"), ["must return a model", "`print` only"]),
    "silent model": (
        MEAN.replace("x: mean", "x: None"),
        ["The function that it returns gives nothing back."],
    ),
    "returns_error": (MEAN.replace("raise", "return"), ["An empty list is refused.", "Use `raise`"]),
    "fussy": (MEAN.replace("not train", "len(train) < 2"), ["It refuses an input that has an answer."]),
    "parameters": (MEAN.replace("(train):", "(train, x):"), ["must be `def fit_mean(train):`"]),
    "recursion": (
        MEAN.replace("    mean =", "    fit_mean(train)\n    mean ="),
        ["It crashed.", "without end"],
    ),
    "hidden_crash": (
        LARGEST_CUT.replace("    return", "    1 / (len(train) - 40)\n    return"),
        ["It crashed.", "[(0, 0)] * 40", "ZeroDivisionError"],
    ),
    "scaled": (MEAN.replace("x: mean", "x: 100 * mean"), ["Held: refusal, purity"]),
    "sorts": (
        MEAN.replace("    return", "    train.sort()\n    return"),
        ["Call: train Expected: [(1, 0), (0, 0)]"],
    ),
    "keeps": (NEAREST.replace("list(train)", "train"), ["Steps: model = fit_nearest(train) train[:] = "]),
    "once": (
        NEAREST.replace("list(train)", "iter(list(train))"),
        ["Asking never changes the model. (purity)"],
    ),
    "remembers": (
        MEAN.replace("(train):", "(train, seen=[]):").replace(
            "    mean =", "    seen += train\n    train = seen\n    mean ="
        ),
        ["(purity)", "model_2 = fit_mean("],
    ),
    "float_tie": (
        NEAREST.replace(
            "min(rows, key=lambda row: (abs(row[0] - query), row[0]))[1]",
            "float(min(rows, key=lambda row: abs(row[0] - query))[1])",
        ),
        ["Ties choose the lower feature. (tie rule)", "query = 1/2", "Held: mathematics"],
    ),
    "tuples": (
        "def folds(rows, k):\n    return [(rows, rows)] * k",
        ["Got: [([(0, 0), (0, 0)], [(0, 0), (0, 0)]),"],
    ),
    "lookup": ("def accuracy(model, rows):\n    return model[0]", ["round ones", "Key: Lookup: A model."]),
    "program": (IN_THE_LESSONS_SHAPE.replace("range(22)", "range(21)"), ["train = [(20, 0)]"]),
}


def test_the_report_gives_the_most_basic_law_and_a_small_input(run, write):
    ran = run("check", write("my_lab.py", MEAN + LARGEST_CUT))
    assert ran.status == 1
    assert (
        "fit_stump\n      Ties choose the smallest cut. (tie rule)\n      Input:    train = [(0, 0)]\n"
        in ran.out
    )
    assert "      Expected: 1\n      Got:      False\n" in ran.out
    assert "right  fit_mean (6 laws) held for all 3,362 small tasks, and " in ran.out
    assert ran.out.endswith("1 right, 1 wrong, 17 not yet written. Score: 9.87%\n")
    assert "\x1b" not in ran.out


def test_each_kind_of_slip_is_named_and_its_snippet_shows_it(run, write):
    for name, (source, _) in SLIPS.items():
        write(f"{name}.py", source)
    only = "fit_mean,fit_stump,fit_nearest,folds,accuracy"
    for file in run("check", ".", "--json", "--only", only, "--feedback", "back").json["files"]:
        report = Path("back", f"{file['pupil']}.txt").read_text(encoding="utf-8")
        assert [words for words in SLIPS[file["pupil"]][1] if words not in unwrapped(report)] == [], report
        assert max(map(len, report.splitlines())) <= 80, report
        snippet = next(
            law["snippet"] for law in broken(file) if law["snippet"] and law["snippet"].split()[-1] in report
        )
        assert "mlcheck.marking" not in snippet
        ran = subprocess.run([sys.executable, "-B", "-c", snippet], capture_output=True, text=True)
        assert ran.returncode and "ImportError" not in ran.stderr and 'File "<string>"' in ran.stderr, snippet


@pytest.mark.parametrize(
    ("source", "note"),
    [
        (
            MEAN.replace("fit_mean", "fitMean"),
            "fitMean (line 3) is not checked. Did you mean to call it fit_mean?",
        ),
        ("def mae(model, rows): pass", "Did you mean to call it mean_absolute_error?"),
        (
            MEAN + "def fit_mean(train):\n    raise NotImplementedError",
            "The empty fit_mean at line 8 replaces",
        ),
        ("if __name__ == '__main__':\n    def fit_mean(train): pass", "fit_mean (line 2) is indented inside"),
    ],
)
def test_a_function_that_was_meant_to_be_there(run, write, source, note):
    assert note in unwrapped(run("check", write("lab.py", source)).out)
