"""Why a function that a pupil meant to write is not there."""

import ast
import re
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher

from mlcheck.marking.handins.sources import place_in

LIKE_ENOUGH = 0.8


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
    same_name = sorted((node for node in definitions if node.name == exercise), key=lambda node: node.lineno)
    if answers := [node for node in same_name if not is_stub(node)]:
        at, last = place_in(lines, answers[0].lineno), same_name[-1]
        if answers[0] not in tree.body:
            yield f"{exercise} ({at}) is indented inside something else. Start its `def` at the left edge."
        elif is_stub(last):
            yield f"The empty {exercise} at {place_in(lines, last.lineno)} replaces yours at {at}. Delete it."
        return
    helpers = {name for each in definitions for name in _names_in(each) - {each.name}}
    for node in definitions:
        is_spare = node.name not in {*exercises, *helpers} and not node.name.startswith(("_", "test"))
        likeness = {each: _likeness(node.name, each) for each in exercises if is_spare and node in tree.body}
        if likeness and likeness[exercise] == max(*likeness.values(), LIKE_ENOUGH):
            at = place_in(lines, node.lineno)
            yield f"{node.name} ({at}) is not checked. Did you mean to call it {exercise}?"


def _names_in(definition: ast.FunctionDef) -> set[str]:
    return {node.id for node in ast.walk(definition) if isinstance(node, ast.Name)}
