import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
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


def test_a_runaway_breaks_one_function(run, write):
    for name, (line, _) in RUNAWAYS.items():
        write(f"{name}.py", f"def fit_stump(train):\n    {line}\n{MEAN}")
    for file in run("check", ".", "--json", "--timeout", 1).json["files"]:
        message = broken(file)[0]["message"]
        assert states(file) == {"fit_stump": False, "fit_mean": True}
        assert RUNAWAYS[file["pupil"]][1] in message
        # Python gives no chance to look inside one huge operation, or after it has ended.
        assert f"{file['file']}, line 2" in message or file["pupil"] in ("power", "exit")


def test_a_loop_on_no_rows_costs_only_the_refusal(run, write):
    write("lab.py", MEAN.replace('raise ValueError("no rows")', "while True: pass"))
    assert (
        run("check", "lab.py", "--json", "--only", "fit_mean", "--timeout", 0.5).json["files"][0]["score"]
        == 83.33
    )


def test_a_troublesome_top_level_line_is_left_out_with_a_note(run, write):
    troubles = {
        "input()": "input() was called",
        "while True:\n    try: input()\n    except Exception: pass": "input() was called",
        "raise SystemExit(0)": "exit() was called",
        "while 1: pass": "timed out",
        "__import__('os')._exit(0)": "ended Python itself",
        "!pip install x": "only in a notebook",
    }
    names = [write(f"lab{place}.py", line + MEAN) for place, line in enumerate(troubles)]
    ran = run("check", *names, "--json", "--timeout", 0.5)
    assert ran.status == 0
    for file, expected in zip(ran.json["files"], troubles.values(), strict=True):
        (note,) = file["notes"]
        assert (expected in note, "line 1" in note, states(file)) == (True, True, {"fit_mean": True})


def test_memory_that_a_file_holds_is_counted_once(run, write):
    write("lab.py", "HELD = b'x' * 300 * 2**20" + MEAN + STUMP)
    assert states(run("check", "lab.py", "--json").json["files"][0]) == {"fit_mean": True, "fit_stump": True}


def test_right_code_is_right_while_its_worker_is_paused(write, tmp_path):
    command = [
        sys.executable,
        "-m",
        "mlcheck",
        "check",
        write("lab.py", STUMP),
        "--only",
        "fit_stump",
        "--timeout",
        "0.3",
    ]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                for worker in psutil.Process(process.pid).children():
                    worker.suspend()
                    time.sleep(0.5)
                    worker.resume()
            time.sleep(0.2)
    assert process.returncode == 0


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
    write("Cy/helpers/sums.py", MEAN)
    write("Cy/rows.csv", "1,2")
    write(
        "Cy/messy.py",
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
    command = [sys.executable, "-B", "-m", "mlcheck", "check", "."]
    ran = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (ran.returncode, b"3 of 3 files" in ran.stdout, b"Left out" in ran.stdout) == (0, True, False), ran
    assert sorted(Path().rglob("*")) == before


def test_a_pupils_text_cannot_steer_the_terminal(run, write):
    ran = run("check", write("lab.py", "def fit_mean(train):\n    raise TypeError('\\x1b[2J[bold]hi')"))
    assert ("\x1b" in ran.out, "\\x1b[2J[bold]hi" in ran.out) == (False, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a busy worker with its parent")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_stopping_mlcheck_leaves_no_process_behind(write, tmp_path, stop):
    write("lab.py", "def fit_mean(train):\n    10 ** 10 ** (9 + len(train))")
    command = [sys.executable, "-m", "mlcheck", "check", "lab.py", "--only", "fit_mean", "--timeout", "60"]
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731 (a background job ignores it)
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, preexec_fn=restore) as process:
        workers = []
        while not any(worker.is_running() and worker.cpu_times().user > 1 for worker in workers):
            assert process.poll() is None
            time.sleep(0.05)
            workers = psutil.Process(process.pid).children()
        process.send_signal(getattr(signal, stop))
        assert process.communicate(timeout=30)[1] == b""
    assert workers
    alive = psutil.wait_procs(workers, timeout=2)[1]
    assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []
