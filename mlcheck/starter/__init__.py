"""`mlcheck start`: write the files that a pupil begins from."""

import os
import shlex
import subprocess
from argparse import Namespace
from pathlib import Path

from mlcheck.terminal import one_line, say
from mlcheck.usage import UsageError

# Kept as .txt, so that pytest and the type checker leave the unfinished code alone.
FILES = {"my_lab.py": "my_lab.txt", "test_my_lab.py": "my_tests.txt", "deliveries.csv": "deliveries.csv"}


def _typed(path: Path) -> str:
    """The path as it must be typed in this system's shell."""
    text = os.path.join(os.curdir, path) if str(path).startswith("-") else str(path)
    return one_line(subprocess.list2cmdline([text]) if os.name == "nt" else shlex.quote(text))


def run(options: Namespace) -> int:
    folder: Path = options.folder
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file, not a folder")
    missing = [name for name in FILES if not os.path.lexists(folder / name)]
    if not missing:
        raise UsageError(f"{folder} already has {', '.join(FILES)}. Nothing was changed; name a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    for name in FILES:
        if name in missing:
            with (folder / name).open("xb") as file:
                file.write(Path(__file__).with_name(FILES[name]).read_bytes())
        say("Wrote " if name in missing else "Kept your ", one_line(str(folder / name)))
    say("\nfit_mean is written for you in my_lab.py. See it pass, then write the others:")
    say((f"  mlcheck check {_typed(folder / 'my_lab.py')}", "bold"))
    say("\nLater, find out how strong your tests are, and run the lab on the table:")
    say(f"  mlcheck grade {_typed(folder / 'test_my_lab.py')}")
    table = _typed(folder / "deliveries.csv")
    say(f"  mlcheck compare {table} --target minutes --feature distance --task regression")
    return 0
