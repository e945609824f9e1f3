"""Finding the pupil's own line in a traceback, so that no framework's lines are shown."""

import ast
import linecache
import re
import traceback
from collections.abc import Iterable
from pathlib import Path

Place = tuple[Path, int]
LONGEST_MESSAGE = 600
SHORT_INPUT = 250  # characters: a longer counterexample is shown only if there is no other


def _own(places: Iterable[Place], folder: Path) -> list[Place]:
    return [(path, line) for path, line in places if path.is_relative_to(folder)]


def _quote(place: Place) -> str:
    path, line = place
    return f"{path.name}, line {line}: {linecache.getline(str(path), line).strip()[:200]}"


def line_of(error: BaseException, folder: Path) -> str | None:
    """The innermost line, in a file in this folder, that the error came through."""
    places = [
        (Path(frame.f_code.co_filename), line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((Path(error.filename), error.lineno))
    own = _own(places, folder)
    return _quote(own[-1]) if own else None


def summary(error: BaseException) -> str:
    """The error's name and message, as one short paragraph."""
    if isinstance(error, EOFError):
        return "EOFError: input() was called, but nobody is there to type"
    if isinstance(error, SystemExit):
        return "SystemExit: exit() was called"
    text = traceback.TracebackException(type(error), error, None).__str__()
    text = error.msg if isinstance(error, SyntaxError) else re.sub(r" at 0x[0-9a-fA-F]+", "", text)
    return f"{type(error).__name__}: {text[:LONGEST_MESSAGE]}".removesuffix(": ")


def _loop_around(place: Place) -> Place | None:
    path, line = place
    loops = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.While)]
    return next(
        ((path, loop.lineno) for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0)), None
    )


def last_seen(dumps: str, folder: Path, looping: bool) -> str | None:
    """The pupil's line in the latest of faulthandler's dumps that has one.

    A dump catches a loop at a random line, so for a `while` loop its first line is named.
    """
    files = {str(path).encode("ascii", "backslashreplace").decode(): path for path in folder.rglob("*.py")}
    for dump in reversed(dumps.split("most recent call first")):
        frames = re.findall(r'File "(.*)", line (\d+)', dump)
        places = [(files[name], int(line)) for name, line in frames if name in files]
        if places:
            loops = filter(None, map(_loop_around, places if looping else []))
            return _quote(next(loops, places[0]))
    return None


def with_line(problem: str, line: str | None) -> str:
    return f"{problem} ({line})" if line else problem
