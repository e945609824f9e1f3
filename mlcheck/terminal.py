"""Writing to the screen: colour on a terminal, plain text in a pipe, and users' text only ever as text."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

Piece = str | tuple[str, str]  # text, or text and its style


def printable(text: str) -> str:
    """Control characters, which a terminal would obey, are spelt out. Line breaks stay."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\n\xa0" else ascii(c)[1:-1] for c in text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


@cache
def _console() -> Console:
    return Console(highlight=False, soft_wrap=True)


def _parts(piece: Piece) -> tuple[str, str]:
    return (piece, "") if isinstance(piece, str) else piece


def say(*pieces: Piece) -> None:
    _console().print(Text.assemble(*[(printable(text), style) for text, style in map(_parts, pieces)]))


def heading(text: str) -> None:
    say("\n", (one_line(text), "bold"))


def table(header: Sequence[str], rows: Sequence[Sequence[Piece]]) -> None:
    """Aligned columns. No cell is wrapped or cut short, so each row stays one line."""
    lines = [[(title, "bold") for title in header], *[[_parts(cell) for cell in row] for row in rows]]
    lines = [[(one_line(text), style) for text, style in line] for line in lines]
    widths = [max(cell_len(text) for text, _ in column) for column in zip(*lines)]
    for *cells, last in lines:
        padded = [
            (text + " " * (width + 2 - cell_len(text)), style) for (text, style), width in zip(cells, widths)
        ]
        say("  ", *([*padded, last] if last[0] else [*padded[:-1], cells[-1]]))


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[], None]]:
    """A bar on a terminal's standard error. Call what it gives after each step."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.progress import Progress

    console = Console(file=sys.stderr)
    with Progress(console=console, transient=True, redirect_stdout=False, redirect_stderr=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.advance(task)
