"""laws, start, plain tools in a started folder, and notebooks."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from mlcheck.lessons import BUILT_IN, PART_1, PART_2
from tests.marking.pupils import LARGEST_CUT, MEAN


def tool(*arguments):
    return subprocess.run(
        [sys.executable, "-m", *arguments], cwd="lab", capture_output=True, encoding="utf-8"
    )


def test_laws_lists_and_shows_all_that_apply(run):
    assert (
        "tie rule     Ties choose the smallest cut.\n  refusal      An empty list is refused."
        in run("laws").out
    )
    shown = run("laws", "fit_line").out
    assert shown.startswith(BUILT_IN.law_file("fit_line").read_text())
    assert "def test_the_arguments_are_left_unchanged" in shown
    ran = run("laws", "stump")
    assert (ran.status, "Did you mean 'fit_stump'?" in ran.err) == (2, True)


def test_start_writes_every_part_1_function_and_overwrites_nothing(run):
    assert "mlcheck check " in run("start", "my class").out
    mine = Path("my class", "my_lab.py")
    assert all(runpy.run_path(str(mine))[name].__doc__ for name in PART_1)
    mine.write_text("mine")
    assert run("start", "my class").status == 2
    Path("my class", "deliveries.csv").unlink()
    assert run("start", "my class").status == 0
    assert (mine.read_text(), len(list(mine.parent.iterdir()))) == ("mine", 5)


def test_part_2_has_stubs_and_no_answers(run):
    run("start", "lab", "--only", "part2")
    source = Path("lab/my_lab.py").read_text()
    assert (source.count("\ndef "), source.count("    raise NotImplementedError\n")) == (len(PART_2),) * 2
    assert "def fit_tree(train, max_depth=None):" in source


def test_plain_pytest_runs_the_laws_and_the_pupils_tests_on_their_own_code(run):
    run("start", "lab")
    ran = tool("pytest", "-q", "--cov", "-W", "error")
    assert (ran.returncode, "6 passed" in ran.stdout, "\nmy_lab.py " in ran.stdout) == (0, True, True), (
        ran.stdout
    )
    assert "Hypothesis" not in ran.stdout
    with open("lab/my_lab.py", "a") as file:
        file.write(LARGEST_CUT.replace("    return", "    print('my cut', cut)\n    return"))
    out = tool("pytest", "-q", "-k", "stump").stdout
    assert "FAILED my_lab.py::fit_stump::test_ties_choose_the_smallest_cut" in out
    assert "FAILED test_my_lab.py::test_the_lessons_stump_cuts_at_2" in out
    assert ("Counterexample: train = [(0, 0)]" in out, "my cut 21" in out) == (True, True)
    Path("lab/my_lab.py").write_text("not Python at all")
    assert tool("pytest", "-q").returncode == 2


def test_mutmut_measures_the_pupils_code(run):
    run("start", "lab", "--only", "fit_mean")
    assert tool("mutmut", "run").returncode == 0
    results = tool("mutmut", "results", "--all", "true").stdout
    assert results.count("killed") > 2 * results.count("survived") > 0
    assert tool("pytest", "-q").returncode == 0
    assert len(run("check", "lab", "--json").json["files"]) == 1


@pytest.mark.filterwarnings("ignore")  # jupyter_client's own
def test_check_works_in_a_real_kernel(tmp_path, monkeypatch):
    manager = pytest.importorskip("jupyter_client.manager")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    cells = [
        f"from mlcheck.notebook import check\n{MEAN}{LARGEST_CUT}",
        "check(fit_stump, fit_mean)",
        "def fit_mean(train):\n    return 1 / 0\ncheck(fit_mean)",
        "import mlcheck\ncheck(mlcheck.fit_line)\ncheck('fit_mean')\nprint(mlcheck.fit_mean)",
    ]
    printed = []
    with manager.run_kernel(cwd=tmp_path) as kernel:
        for cell in cells:
            messages = []
            reply = kernel.execute_interactive(cell, output_hook=messages.append, timeout=120)
            assert reply["content"]["status"] == "ok", reply
            printed.append("".join(message["content"].get("text", "") for message in messages))
    assert printed[1].startswith(
        "fit_stump, fit_mean\n  WRONG  fit_stump\n      Ties choose the smallest cut."
    )
    assert ("right  fit_mean" in printed[1], "in a new cell" in printed[1]) == (True, True)
    assert ("It crashed." in printed[2], "line 2: return 1 / 0" in printed[2]) == (True, True)
    for words in ("fit_line is the lesson's own", "give the function itself", "<function fit_mean"):
        assert words in printed[3]
