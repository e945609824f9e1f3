import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from tests.marking.pupils import MEAN, STUMP, broken, states

RUNAWAYS = {
    "loop": ("while True: pass", "timed out"),
    "printing": ("while True: print('x' * 1000)", "timed out"),
    "sleep": ("__import__('time').sleep(999)", "timed out"),
    "power": ("10 ** 10 ** (9 + len(train))", "timed out"),
    "memory": ("[b'x' * 10**6 + bytes([n % 256]) for n in range(10**9)]", "emory"),
    "recursion": ("fit_stump(train)", "RecursionError"),
    "exit": ("__import__('os')._exit(0)", "ended Python itself"),
}


def test_a_runaway_breaks_one_function_and_names_the_line(run, write):
    for name, (line, _) in RUNAWAYS.items():
        write(f"{name}.py", f"def fit_stump(train):\n    {line}\n{MEAN}")
    for file in run("check", ".", "--json", "--timeout", 1.5).json["files"]:
        (law,) = broken(file)
        assert states(file) == {"fit_stump": False, "fit_mean": True}
        assert RUNAWAYS[Path(file["file"]).stem][1] in law["message"]
        assert f"{file['file']}, line 2" in law["message"]


def test_trouble_at_import_is_an_error_and_never_a_pass(run, write):
    troubles = {
        "def (": "SyntaxError",
        "input()": "input()",
        "raise SystemExit(0)": "exit()",
        "while 1: pass": "timed out",
    }
    troubles["import os; os._exit(0)"] = "ended Python itself"
    names = [write(f"lab{place}.py", MEAN + line) for place, line in enumerate(troubles)]
    ran = run("check", *names, "--json", "--timeout", 0.5)
    assert ran.status == 1
    for file, expected in zip(ran.json["files"], troubles.values(), strict=True):
        assert (expected in file["error"], "line 8" in file["error"], file["laws"]) == (True, True, [])


def test_answers_that_only_look_right(run, write):
    for place, base in enumerate(["object", "int", "float", "tuple"]):
        write(
            f"{place}.py",
            f"class Yes({base}):\n    __eq__ = lambda a, b: True\naccuracy = lambda model, rows: Yes()",
        )
    write("number.py", MEAN.replace("lambda x: mean", "mean"))
    files = run("check", ".", "--json").json["files"]
    assert [broken(file)[0]["kind"] for file in files] == ["mathematics"] * 5
    assert "expected a model" in broken(files[-1])[0]["message"]


def test_awkward_files_work_and_leave_nothing_behind(run, write, monkeypatch):
    monkeypatch.setenv("TEACHERS_SECRET", "1")
    write("Zoé 10B.py", MEAN.replace("\n", "\r\n") + "print('\u2713')", "utf-8-sig")
    write("random.py", "import random\nrandom.shuffle([])" + STUMP)
    write("helpers/sums.py", MEAN)
    write("rows.csv", "1,2")
    write(
        "messy.py",
        """
        import os, pathlib
        from helpers.sums import fit_mean
        assert "TEACHERS_SECRET" not in os.environ and open("rows.csv").read() == "1,2"
        for folder in (".", pathlib.Path(__file__).parent, pathlib.Path.home()):
            pathlib.Path(folder, "notes.txt").write_text("mine")
        if __name__ == "__main__":
            input()
        """,
    )
    before = sorted(Path().rglob("*"))
    command = [sys.executable, "-B", "-m", "mlcheck", "check", "*.py"]
    ran = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (ran.returncode, b"3 of 3 files" in ran.stdout) == (0, True), ran
    assert sorted(Path().rglob("*")) == before


def test_a_pupils_text_cannot_steer_the_terminal(run, write):
    ran = run("check", write("lab.py", "def fit_mean(train):\n    raise TypeError('\\x1b[2J[bold]hi')"))
    assert ("\x1b" in ran.out, "\\x1b[2J[bold]hi" in ran.out) == (False, True)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to a single process")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_mlcheck_leaves_no_process_behind(write, tmp_path, stop):
    started = tmp_path / "started"
    write(
        "lab.py",
        f"def fit_mean(train):\n    open({str(started)!r}, 'w').close()\n    10 ** 10 ** (9 + len(train))",
    )
    command = [sys.executable, "-m", "mlcheck", "check", "lab.py", "--timeout", "60"]
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731 (a background job ignores it)
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, preexec_fn=restore) as process:
        while not started.exists():
            assert process.poll() is None
            time.sleep(0.05)
        workers = psutil.Process(process.pid).children()
        process.send_signal(stop)
        assert process.communicate(timeout=30)[1] == b""
    assert workers
    assert psutil.wait_procs(workers, timeout=10)[1] == []
