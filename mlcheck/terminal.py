"""Writing to the screen: colour on a terminal, plain text in a pipe, and users' text only ever as text."""

import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from io import StringIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

Piece = str | tuple[str, str]  # text, or text and its style
WIDTH = 80
_consoles = [Console(highlight=False, soft_wrap=True, force_jupyter=False)]


def printable(text: str) -> str:
    """Control characters, which a terminal would obey, are spelt out. Line breaks stay."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\n\xa0" else ascii(c)[1:-1] for c in text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


@contextmanager
def plain_text() -> Iterator[StringIO]:
    """What is said inside this block is collected, without colour, and not shown."""
    _consoles.append(
        Console(file=(text := StringIO()), color_system=None, soft_wrap=True, force_jupyter=False)
    )
    try:
        yield text
    finally:
        _consoles.pop()


def _parts(piece: Piece) -> tuple[str, str]:
    return (piece, "") if isinstance(piece, str) else piece


def say(*pieces: Piece) -> None:
    _consoles[-1].print(Text.assemble(*[(printable(text), style) for text, style in map(_parts, pieces)]))


def paragraph(label: Piece, text: Piece, repeat_label: bool = False) -> None:
    """The text beside its label, broken between words to fit the width."""
    margin, (words, style) = len(_parts(label)[0]), _parts(text)
    wrapper = textwrap.TextWrapper(WIDTH - margin, break_long_words=False, break_on_hyphens=False)
    lines = [line for part in printable(words).split("\n") for line in wrapper.wrap(part) or [""]]
    for place, line in enumerate(lines):
        say(" " * margin if place and not repeat_label else label, (line, style))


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
