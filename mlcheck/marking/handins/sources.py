"""Turning a .py, .py.txt or .ipynb file into plain Python, and seeing what it defines."""

import ast
import json
import re
import warnings
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from textwrap import dedent

SUFFIX = re.compile(r"\.(py|py\.txt|ipynb)$", re.IGNORECASE)
LONGEST = 2_000_000
CELL = "# Notebook cell "
# A magic or a shell command, a request for help, or an install.
NOTEBOOK_ONLY = re.compile(
    r"(?:[\w.]+ *= *)?(?:%%?[A-Za-z]|![^=]).*|\?+[\w.]+|[\w.]+\?+|(?:pip|conda) install .*"
)
MOST_LEFT_OUT = 200  # of one file or cell


def place_in(lines: Sequence[str], line: int) -> str:
    """Such as "line 7", or for what was a notebook, "cell 2, line 3"."""
    for above in range(min(line, len(lines)), 0, -1) if lines and lines[0].startswith(CELL) else ():
        if lines[above - 1].startswith(CELL):
            return f"cell {lines[above - 1].removeprefix(CELL).strip()}, line {line - above}"
    return f"line {line}"


@dataclass
class Source:
    text: str = ""
    notes: list[str] = field(default_factory=list)
    error: str | None = None

    # These go by the text, so that they work on a file with a syntax error too.
    def defines(self, names: Collection[str]) -> set[str]:
        found = re.findall(r"^[ \t]*def +(\w+)|^(\w+) *=", self.text, re.MULTILINE)
        return {name for pair in found for name in pair if name in names}

    def has_tests(self) -> bool:
        return bool(re.search(r"^[ \t]*(async +)?def +test", self.text, re.MULTILINE))

    def imports(self) -> dict[str, set[str]]:
        """The words that follow `import`, for each top-level module."""
        found: dict[str, set[str]] = {}
        pattern = r"^[ \t]*(?:from +\.*(\w+)[\w.]* +)?import +(\([^)]*|.*)"
        for module, rest in re.findall(pattern, self.text, re.MULTILINE):
            for name in [module] if module else re.findall(r"(?:^|,) *(\w+)", rest):
                found.setdefault(name, set()).update(re.findall(r"\w+|\*", rest) if module else [])
        return found


def syntax_error(text: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error))
    return None


def _add(source: Source, name: str, code: str, cell: int | None = None) -> None:
    def where(line: int) -> str:
        place = f"cell {cell}, line {line}" if cell else f"line {line}"
        return f"{name}, {place}: {lines[min(line, len(lines)) - 1].strip()[:200]}"

    lines = re.split("\r\n|\r|\n", code)
    kept = dedent("\n".join(lines)).split("\n") if cell else list(lines)
    if cell and re.match(r"%%(?!time|capture|writefile)", lines[0]) and syntax_error("\n".join(kept[1:])):
        kept = kept[:1]  # the cell is in another language
    # Only where Python stumbles, since a line inside brackets or quotes may look like a command.
    for _ in range(MOST_LEFT_OUT):
        error = syntax_error(code := "\n".join(kept))
        at = min(error.lineno or 1, len(kept)) - 1 if error else 0
        if not (error and NOTEBOOK_ONLY.fullmatch(command := kept[at].strip())):
            break
        source.notes.append(f"Left out {where(at + 1)} (it works only in a notebook)")
        kept[at] = kept[at].partition(command)[0] + "pass"
        while command.endswith("\\") and (at := at + 1) < len(kept):
            command, kept[at] = kept[at].strip(), ""
    if error and not source.error:
        source.error = f"{type(error).__name__}: {error.msg} ({where(error.lineno or 1)})"
    source.text += f"{CELL}{cell}\n{code}\n" if cell else code


def read_source(name: str, content: bytes) -> Source:
    from bs4.dammit import UnicodeDammit

    text, source = (
        UnicodeDammit(content or b"\n", user_encodings=["utf-8", "windows-1252"]).unicode_markup or "",
        Source(),
    )
    cells: list[tuple[int | None, str]] = [(None, re.sub(r"\A(.*\n?[ \t]*#.*coding)[:=]", r"\1 ", text))]
    if name.lower().endswith(".ipynb"):
        try:
            numbered = enumerate(json.loads(text)["cells"], 1)
            cells = [
                (number, "".join(cell["source"])) for number, cell in numbered if cell["cell_type"] == "code"
            ]
        except (ValueError, LookupError, TypeError, RecursionError):
            return Source(error="it is not a notebook that can be read; save it again as .ipynb")
    if sum(len(code) for _, code in cells) > LONGEST:
        return Source(error=f"it has more than {LONGEST // 10**6} MB of code")
    for number, code in cells:
        _add(source, name, code, number)
    return source
