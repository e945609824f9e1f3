"""Why a function that a pupil meant to write is not there."""

import ast
import re
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher

from mlcheck.marking.handins.sources import place_in


def _likeness(name: str, exercise: str) -> float:
    written, wanted = (re.sub("_", "", each).lower() for each in (name, exercise))
    initials = "".join(word[:1] for word in exercise.split("_"))
    if written == wanted or (len(initials) > 2 and written == initials):
        return 1
    is_inside = wanted in written or written == exercise.partition("_")[2].replace("_", "")
    return max(0.85 * is_inside, SequenceMatcher(None, written, wanted).ratio())


def is_stub(definition: ast.FunctionDef) -> bool:
    body = definition.body[bool(ast.get_docstring(definition)) :]
    return len(body) == 1 and ast.unparse(body[0]).startswith("raise NotImplementedError")


def reasons(source: str, exercise: str, exercises: Collection[str]) -> Iterator[str]:
    tree, lines = ast.parse(source), source.split("\n")
    definitions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    answers = [node for node in definitions if node.name == exercise and not is_stub(node)]
    stubs = [
        node
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and node.name == exercise and is_stub(node)
    ]
    for answer in answers[:1]:
        at = place_in(lines, answer.lineno)
        if answer not in tree.body:
            yield f"{exercise} ({at}) is indented inside something else. Start its `def` at the left edge."
        elif stubs and stubs[-1].lineno > answer.lineno:
            yield f"The empty {exercise} at {place_in(lines, stubs[-1].lineno)} replaces yours at {at}. Delete the empty one."
    called = {
        node.id
        for each in definitions
        for node in ast.walk(each)
        if isinstance(node, ast.Name) and node.id != each.name
    }
    for node in definitions if not answers else ():
        if (
            node in tree.body
            and node.name not in {*exercises, *called}
            and not node.name.startswith(("_", "test"))
        ):
            closest = max(exercises, key=lambda each: _likeness(node.name, each))
            if closest == exercise and _likeness(node.name, exercise) >= 0.8:
                yield f"{node.name} ({place_in(lines, node.lineno)}) is not checked. Did you mean to call it {exercise}?"
