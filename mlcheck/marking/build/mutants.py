"""Listing a lesson's mutants, each as a diff, with the exercises that can reach it."""

import ast
from collections import Counter
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path

from mlcheck import private
from mlcheck.lesson import Lesson, parsed
from mlcheck.marking.faults import MUTANT, Fault
from mlcheck.marking.running.planting import definition_at


def _reach(lesson: Lesson) -> dict[str, set[str]]:
    """For each exercise, the top-level names that it may use. It goes by name, so it errs towards more."""
    mentions: dict[str, set[str]] = {}
    for statement in [statement for file in lesson.sources for statement in parsed(file).body]:
        nodes = list(ast.walk(statement))
        words = {getattr(node, "id", None) or getattr(node, "attr", "") for node in nodes}
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            mentions.setdefault(statement.name, set()).update(words)
            continue
        for node in nodes:
            if isinstance(node, ast.Name):
                mentions.setdefault(node.id, set()).update(words if isinstance(node.ctx, ast.Store) else ())
            elif isinstance(node, ast.alias) and node.asname:
                mentions.setdefault(node.asname, set()).add(node.name)
    reach = {}
    for function in lesson.functions:
        found = [function]
        for name in found:
            found += mentions.get(name, set()) - set(found)
        reach[function] = set(found)
    return reach


def _without_messages(source: str) -> str:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
            node.exc.args = []
    return ast.dump(tree)


def _is_safe_to_skip(file: Path) -> bool:
    return "safe to skip" in (ast.get_docstring(parsed(file)) or "").partition("\n")[0].lower()


def _alike_at_first(one: list[str], other: list[str]) -> int:
    return next((n for n, (a, b) in enumerate(zip(one, other)) if a != b), min(len(one), len(other)))


def mutants_of(lesson: Lesson) -> Iterator[tuple[Fault, bool]]:
    """Each with whether it changes nothing but the wording of an error."""
    reach, numbers = _reach(lesson), Counter[str]()
    for file in [file for file in lesson.sources if not _is_safe_to_skip(file)]:
        source = decode_source(file.read_bytes())
        tree, lines, bare = ast.parse(source), source.split("\n"), _without_messages(source)
        seen = {source}
        for mutated in private.mutated_sources(source):
            new = mutated.split("\n")
            same = _alike_at_first(lines, new)
            same_at_end = _alike_at_first(lines[same:][::-1], new[same:][::-1])
            try:
                path = [node.name for node in definition_at(tree, same + 1)]
                is_wording = _without_messages(mutated) == bare
            except (SyntaxError, IndexError):  # not Python, or not in a plain function
                continue
            stem = "_".join(name.strip("_").lower() for name in path)
            numbers[stem] += 1  # as mutmut numbers them
            reached_by = [function for function in lesson.functions if path[0] in reach[function]]
            fault = Fault(
                f"{stem}_mutant_{numbers[stem]}", MUTANT, path[0], reached_by, file=file.name, line=same + 1
            )
            fault.old, fault.new = lines[same : len(lines) - same_at_end], new[same : len(new) - same_at_end]
            if reached_by and mutated not in seen:
                seen.add(mutated)
                yield fault, is_wording
