"""Saying what an error was and which of the user's lines it came from, with no framework's lines."""

import ast
import io
import linecache
import re
import sys
import traceback
from collections.abc import Iterable
from contextlib import redirect_stderr, suppress
from pathlib import Path
from types import FrameType

from mlcheck.marking.handins.sources import place_in
from mlcheck.notation import without_addresses

LONGEST_MESSAGE, MOST_PRINTED = 600, 2000


class NobodyToType(BaseException):
    """`input` raises this, which `except Exception` cannot turn into an endless loop."""


class Printed(io.StringIO):
    """Keeps only the start of what is written, since a loop may print for ever."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


def quote(file: str, line: int) -> str:
    lines = linecache.getlines(file)
    return f"{Path(file).name}, {place_in(lines, line)}: {''.join(lines[line - 1 : line]).strip()[:200]}"


def _own(frames: Iterable[tuple[FrameType, int]], folder: Path) -> list[tuple[str, int]]:
    places = [(frame.f_code.co_filename, line or 1) for frame, line in frames]
    return [(file, line) for file, line in places if Path(file).is_relative_to(folder)]


def line_of(error: BaseException, folder: Path) -> str | None:
    """The innermost line, in a file in this folder, that the error came through."""
    places = _own(traceback.walk_tb(error.__traceback__), folder)
    if isinstance(error, RecursionError) and places:  # where the stack ran out is a matter of chance
        return quote(*max(places, key=places.count))
    return quote(*places[-1]) if places else None


def line_running(frame: FrameType, folder: Path) -> str | None:
    """A look at a loop finds it on a random line, so for a `while` loop its first line is named."""
    places = _own(traceback.walk_stack(frame), folder)
    for file, line in places:
        with suppress(SyntaxError):
            for node in ast.walk(ast.parse("".join(linecache.getlines(file)))):
                if isinstance(node, ast.While) and node.lineno <= line <= (node.end_lineno or 0):
                    return quote(file, node.lineno)
    return quote(*places[0]) if places else None


def _suggestion(error: BaseException) -> str:
    """Python's own "Did you mean", which 3.11 gives only through its hook."""
    with redirect_stderr(io.StringIO()) as shown:
        sys.__excepthook__(type(error), error, error.__traceback__)
    found = re.search(r"[.?] (Did you (?:mean|forget).*)", shown.getvalue().rstrip().rpartition("\n")[2])
    return f". {found[1]}" if found else ""


def summary(error: BaseException, folder: Path | None = None) -> str:
    """The error's name and message, as one short paragraph."""
    if isinstance(error, NobodyToType):
        return "input() was called, but nobody is there to type"
    if isinstance(error, SystemExit):
        return "exit() was called"
    text = without_addresses(str(traceback.TracebackException(type(error), error, None, compact=True)))
    text = re.sub(r"\. Did you (mean|forget).*", "", text)[:LONGEST_MESSAGE]
    if isinstance(error, NameError | AttributeError | ImportError):
        text += _suggestion(error)
    if folder:  # a scratch folder has another name on every run
        text = text.replace(repr(str(folder))[1:-1], ".").replace(str(folder), ".")
    is_assertion = isinstance(error, AssertionError) and text
    return text if is_assertion else f"{type(error).__name__}: {text}".removesuffix(": ")


def with_line(problem: str, line: str | None) -> str:
    return f"{problem} ({line})" if line else problem


def explained(error: BaseException, folder: Path) -> str:
    return with_line(summary(error, folder), line_of(error, folder))
