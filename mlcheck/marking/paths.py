"""Which files the PATH arguments stand for."""

import glob
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from mlcheck.usage import UsageError

MOST_FILES = 2000


def _is_pupils_folder(folder: Path) -> bool:
    is_environment = (folder / "pyvenv.cfg").exists() or (folder / "conda-meta").exists()
    return not (folder.name.startswith(".") or folder.name in ("venv", "site-packages") or is_environment)


def _files_below(top: Path, tests: bool) -> Iterator[Path]:
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if _is_pupils_folder(Path(folder, name)))
        for name in sorted(names):
            lower = name.lower()
            is_source = lower.endswith(".py") and not lower.startswith(".") and lower != "conftest.py"
            if is_source and lower.startswith("test_") == tests:
                yield Path(folder, name)


def _files_for(argument: str, tests: bool) -> Iterator[Path]:
    if os.path.isfile(argument):
        yield Path(argument)
    elif os.path.isdir(argument):
        yield from _files_below(Path(argument), tests)
    else:
        # Windows shells leave wildcards to the program.
        matches = sorted(glob.glob(argument, recursive=True))
        if not matches:
            raise UsageError(f"there is no file or folder {argument}")
        for match in filter(os.path.exists, matches):
            if os.path.isdir(match) or match.lower().endswith(".py"):
                yield from _files_for(match, tests)


def pupils_files(arguments: Sequence[str], tests: bool) -> list[Path]:
    found: dict[Path, Path] = {}
    for argument in arguments:
        for file in _files_for(argument, tests):
            found.setdefault(file.resolve(), file)
            if len(found) > MOST_FILES:
                raise UsageError(f"more than {MOST_FILES:,} files; name one class's folder")
    if not found:
        wanted = "test_*.py files" if tests else ".py files, other than test_*.py,"
        raise UsageError(f"there are no {wanted} in {', '.join(arguments)}")
    return list(found.values())
