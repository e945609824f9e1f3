"""The laws as data, read from the files in properties/ without running them."""

import ast
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

KINDS = ("mathematics", "tie_rule", "refusal", "purity", "exactness")
_SPELLINGS = {word: word.upper() for word in ("mae", "xor", "id3")}


@dataclass(frozen=True)
class Law:
    name: str
    function: str
    kind: str
    why: str
    definition: ast.FunctionDef


def sentence(test_name: str) -> str:
    """The claim that a test's name makes."""
    words = test_name.removeprefix("test_").removeprefix("myth_").split("_")
    text = re.sub(r"(?<=\d) (?=\d)", ", ", " ".join(_SPELLINGS.get(word, word) for word in words))
    return f"{text[:1].upper()}{text[1:]}."


def folder(name: str) -> Path:
    """properties/ and worked_examples/ are inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.with_name(name)


def law_file(function: str) -> Path:
    return folder("properties") / f"test_{function}.py"


@cache
def law_module(function: str) -> ast.Module:
    return ast.parse(law_file(function).read_bytes())


def laws_of(function: str) -> list[Law]:
    """Its laws, the most basic first."""
    laws = []
    for node in law_module(function).body:
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_"):
            (kind,) = [mark.attr for mark in node.decorator_list if isinstance(mark, ast.Attribute)]
            laws.append(Law(node.name, function, kind.replace("_", " "), ast.get_docstring(node) or "", node))
    return laws
