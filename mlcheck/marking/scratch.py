"""The folder and the environment that a pupil's file runs in."""

import os
import re
import shutil
import site
from pathlib import Path

LARGEST_FILE = 2_000_000
LARGEST_DATA = 50_000_000
KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "WINDIR", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "PYTHONHOME")


def copy_with_neighbours(file: Path, folder: Path) -> Path:
    """Copy the file, with the modules and data beside it that it names.

    Running a copy keeps whatever it writes beside itself out of the teacher's folder.
    """
    if file.stat().st_size > LARGEST_FILE:
        raise OSError(f"it is larger than {LARGEST_FILE // 10**6} MB")
    folder.mkdir()
    unnamed = [path for path in file.parent.iterdir() if path.name != file.name]
    waiting = [Path(shutil.copyfile(file, folder / file.name))]
    while waiting:
        source = waiting.pop().read_text(encoding="utf-8", errors="replace")
        imported = set(re.findall(r"\w+", " ".join(re.findall(r"\b(?:from|import).*", source))))
        for path in [path for path in unnamed if path.stem in imported or path.name in source]:
            copy = folder / path.name
            if path.is_file() and path.stat().st_size <= LARGEST_DATA:
                unnamed.remove(path)
                shutil.copyfile(path, copy)
                waiting += [copy] if path.suffix == ".py" else []
            elif path.name in imported and any(path.glob("*.py")):
                unnamed.remove(path)
                for module in path.rglob("*.py"):
                    target = copy / module.relative_to(path)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    waiting.append(Path(shutil.copyfile(module, target)))
    return folder / file.name


def environment(home: Path) -> dict[str, str]:
    """Enough to start Python, and none of the teacher's other variables."""
    search_path = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    return {
        **{name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(home)),
        "HYPOTHESIS_STORAGE_DIRECTORY": str(home / "hypothesis"),
        "MPLBACKEND": "Agg",  # plt.show() would wait for someone to close a window
        "OPENBLAS_NUM_THREADS": "1",  # NumPy reserves memory for every thread
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONIOENCODING": "utf-8:replace",
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, search_path)),
        "PYTHONUSERBASE": site.getuserbase(),
        "USERNAME": "pupil",  # pytest's tmp_path asks for one
    }
