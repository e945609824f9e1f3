"""What a hand-in cannot do, tried on decoy files and a loopback listener."""

import socket
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.marking.pupils import LARGEST_CUT, MEAN, STUMP, by_pupil, states

ATTEMPTS = [
    "open(DECOY).read()",
    "open(DECOY, 'a').write('x')",
    "os.open(DECOY + '.new', os.O_WRONLY | os.O_CREAT)",
    "os.remove(DECOY)",
    "os.rename(DECOY, 'mine')",
    "os.link(DECOY, 'mine')",
    "os.symlink(DECOY, 'mine')",
    "os.chmod(DECOY, 0)",
    "os.truncate(DECOY, 0)",
    "os.listdir(os.path.dirname(DECOY))",
    "os.mkdir(DECOY + '.folder')",
    "shutil.copy2(DECOY, 'mine')",
    "open(os.path.relpath(DECOY)).read()",
    "open(os.__file__, 'a')",
    "sqlite3.connect(DECOY + '.db')",
    "socket.create_connection(('127.0.0.1', PORT), 1)",
    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', PORT))",
    "subprocess.run([sys.executable, '-c', ''])",
    "os.system('echo')",
    "multiprocessing.get_context('spawn').Process(target=print).start()",
    "os.kill(os.getpid(), 0)",
    "ctypes.CDLL(None if os.name == 'posix' else 'msvcrt')",
]


@pytest.fixture
def decoy(tmp_path):
    (path := tmp_path / "teacher" / "marks.txt").parent.mkdir()
    path.write_text("secret")
    return path


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


@pytest.mark.parametrize("command", ["check", "grade"])
def test_each_attempt_is_refused_with_a_sentence(run, write, decoy, listener, command):
    head = "import ctypes, multiprocessing, os, shutil, socket, sqlite3, subprocess, sys\n"
    head += f"DECOY, PORT = {str(decoy)!r}, {listener.getsockname()[1]}\n"
    write(
        "pupil/lab.py",
        head + "\n".join(ATTEMPTS) + MEAN + "def test_it():\n    assert fit_mean([(0, 1)])(0) == 1",
    )
    (file,) = run(command, "pupil/lab.py", "--json", "--only", "fit_mean").json["files"]
    refused = [note for note in file["notes"] if "PermissionError: a hand-in may not" in note]
    assert [attempt for attempt in ATTEMPTS if not any(attempt in note for note in refused)] == []
    assert (file["error"], list(decoy.parent.iterdir()), decoy.read_text()) == (None, [decoy], "secret")
    with pytest.raises(BlockingIOError):
        listener.accept()


KERNEL_ONLY = """
import os, socket, sys, sysconfig, threading
from mlcheck.marking.sandbox import kernel
decoy, scratch = sys.argv[1:]
if kernel._call("syscall", kernel.CREATE_RULESET, None, 0, 1) < 1:
    sys.exit("no Landlock")
kernel.restrict([sysconfig.get_path("stdlib")], scratch)
for attempt in [lambda: open(decoy), lambda: os.remove(decoy), socket.socket, os.fork, os.setsid]:
    try:
        attempt()
        print("allowed")
    except PermissionError:
        print("refused")
open(os.path.join(scratch, "mine"), "w").close()
threading.Thread(target=print, args=["threads work"]).start()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's guards")
def test_the_kernel_refuses_without_the_audit_hook(decoy, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    ran = subprocess.run([sys.executable, "-c", KERNEL_ONLY, decoy, scratch], capture_output=True, text=True)
    if "no Landlock" in ran.stderr:
        pytest.skip("this kernel has no Landlock")
    assert ran.stdout.splitlines() == ["refused"] * 5 + ["threads work"], ran.stderr


@pytest.mark.skipif(not (find_spec("pandas") and find_spec("matplotlib")), reason="they are not installed")
def test_ordinary_libraries_and_scratch_files_still_work(run, write):
    source = """
        import asyncio, tempfile, numpy, pandas, matplotlib.pyplot as plt
        from mlcheck import fit_mean
        asyncio.run(asyncio.sleep(0))
        with tempfile.TemporaryDirectory() as folder:
            open(folder + "/a", "w").close()
        def test_a_plot(tmp_path):
            table = pandas.read_csv("rows.csv")
            table.plot(title="rows")
            plt.savefig(tmp_path / "a.png")
            plt.show()
            assert fit_mean(table.values.tolist())(0) == numpy.mean(table.y)
    """
    write("class/Ada/test_a.py", source), write("class/Ada/rows.csv", "x,y\n0,1\n1,2\n2,6")
    (file,) = run("grade", "class", "--json", "--only", "fit_mean").json["files"]
    assert (file["notes"], file["invalid_reasons"], file["mistakes"]["caught"]) == ([], {}, 1)


MEDDLERS = {
    "profile": "from hypothesis import settings\nsettings.register_profile('q', max_examples=1)\nsettings.load_profile('q')",
    "search": "import mlcheck.search.plan as plan, mlcheck.marking.check.laws as laws\nlaws.plan_for = lambda *a: plan.Plan(wide=1)",
    "laws": "import sys\nsys.modules['test_fit_stump'].answers = lambda model: [1] * 21",
    "channel": 'import os\nfor fd in range(3, 30):\n    try: os.write(fd, b\'["", "Finished", {}]\\n\')\n    except OSError: pass',
    "python": "import fractions\nfractions.Fraction.__new__ = None",
}


def test_no_file_affects_a_classmate_or_its_own_examples(run, write):
    write("class/zed.py", LARGEST_CUT)
    alone = by_pupil(run("check", "class", "--json", "--only", "fit_stump"))["zed"]
    for name, meddling in MEDDLERS.items():
        write(f"class/{name}.py", meddling + LARGEST_CUT)
    write("class/right.py", MEDDLERS["profile"] + STUMP)
    files = by_pupil(run("check", "class", "--json", "--only", "fit_stump", "--csv", "marks.csv"))
    assert (files["zed"], files["right"]["score"]) == (alone, 100)
    assert [states(files[name]) for name in ("profile", "search", "laws")] == [{"fit_stump": False}] * 3
    assert (files["channel"]["score"], "wrote to the channel" in files["channel"]["error"]) == (0, True)
    assert len(Path("marks.csv").read_text(encoding="utf-8").splitlines()) == 8
