"""The folder and the environment that a worker runs in."""

import os
import re
import shutil
import site
import subprocess
import sys
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from threading import Lock

Files = Mapping[str, Callable[[], bytes]]  # by path inside the folder; the first is the one to mark
KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "WINDIR", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "PYTHONHOME")
_one_at_a_time = Lock()


@cache
def _font_lists() -> list[Path]:
    """matplotlib's cache of fonts, which takes seconds to make, and which a confined worker could not."""
    code = "import matplotlib.font_manager; print(matplotlib.get_cachedir())"
    command = [sys.executable, "-P", "-X", "utf8", "-c", code]
    folder = subprocess.run(
        command, capture_output=True, stdin=subprocess.DEVNULL, encoding="utf-8"
    ).stdout.strip()
    return list(Path(folder).glob("fontlist*.json")) if folder else []


def lay_out(files: Files, home: Path) -> Path:
    """Writes a hand-in's files, and gives the place of the one to mark."""
    draws = False
    (home / "matplotlib").mkdir()
    for name, read in files.items():
        path = home / "work" / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content := read())
        except OSError:
            if name == next(iter(files)):
                raise
        else:
            draws = draws or bool(re.search(rb"matplotlib|seaborn|pylab|\.plot\b", content))
    if draws:
        with _one_at_a_time:
            for fonts in _font_lists():
                shutil.copy(fonts, home / "matplotlib")
    return home / "work" / next(iter(files))


def environment(home: Path, is_confined: bool) -> dict[str, str]:
    """A confined worker gets enough to start Python, and none of the teacher's other variables."""
    repeatable = {
        "HYPOTHESIS_STORAGE_DIRECTORY": str(home / "hypothesis"),
        "MPLBACKEND": "Agg",  # plt.show() would wait for someone to close a window
        "OPENBLAS_NUM_THREADS": "1",  # NumPy reserves memory for every thread
        "PYTHONHASHSEED": "0",
        "PYTHONIOENCODING": "utf-8:replace",
    }
    if not is_confined:
        return os.environ | repeatable
    search_path = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    return repeatable | {
        **{name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(home)),
        "MPLCONFIGDIR": str(home / "matplotlib"),
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, search_path)),
        "PYTHONUSERBASE": site.getuserbase(),
        "USERNAME": "pupil",  # pytest's tmp_path asks for one
    }
