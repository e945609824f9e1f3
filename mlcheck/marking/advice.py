"""Reasons why some of a pupil's tests earn nothing, although they do not fail."""

import ast
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

MOST_NAMED = 5


def _listed(names: Collection[str]) -> str:
    return ", ".join(sorted(names)[:MOST_NAMED]) + ", ..." * (len(names) > MOST_NAMED)


def hidden_tests(file: Path) -> Iterator[str]:
    module = ast.parse(file.read_bytes())
    classes = [node for node in module.body if isinstance(node, ast.ClassDef)]
    for name, body in [("", module.body), *[(node.name, node.body) for node in classes]]:
        defined = Counter(node.name for node in body if isinstance(node, ast.FunctionDef))
        if repeated := [test for test in defined if test.startswith("test") and defined[test] > 1]:
            yield f"Python keeps only the last test of a name, so rename the others: {_listed(repeated)}."
        if name.startswith("Test") and "__init__" in defined:
            yield f"pytest leaves out class {name}, because it has an __init__."


def advice(file: Path, excused: Collection[str], calls_mlcheck: bool) -> list[str]:
    notes = list(hidden_tests(file))
    if excused:
        notes.append(f"A test that is skipped, or marked xfail, earns nothing: {_listed(excused)}.")
    if not calls_mlcheck:
        notes.append(
            "No test calls mlcheck's functions, which is where the faults are planted. "
            "Write `from mlcheck import fit_stump`, and not an import from your own file."
        )
    return notes
