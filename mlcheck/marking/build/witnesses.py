"""Writing a test that catches a fault. Each function here gives some to try, the most readable first."""

import ast
import re
from collections.abc import Iterator
from copy import deepcopy
from textwrap import indent
from typing import Any

from mlcheck.lesson import Lesson, parsed
from mlcheck.marking.check.explanation import wrapped
from mlcheck.marking.check.laws import Law
from mlcheck.marking.check.steps import Difference, as_lines
from mlcheck.notation import Notation

HYPOTHESIS_DECORATORS = ("given", "settings", "example", "seed")


def from_difference(found: Difference, name: str, function: str, lesson: Lesson) -> Iterator[str]:
    """For a lesson with one right answer: these calls, and that answer."""
    python = Notation(as_python=True)
    inputs, acts, call = as_lines(found.steps, python)
    right = found.right.variables[found.variable] if found.variable else found.right.answer
    if found.variable:
        acts, call = [*acts, call], found.variable
    if found.right.error:
        checks = [f"with pytest.raises({type(found.right.error).__name__}):\n    {call}"]
    elif right is None or callable(right):
        checks = [f"{call}  # must not raise" if right is None else f"assert callable({call})"]
    elif isinstance(right, float):
        checks = [f"assert {call} == pytest.approx({right:.12g}, abs=1e-9)"]
    else:
        checks = [
            f"assert {call} == {python.answer(right)}",
            f"assert '.' not in repr({call})  # a float has a point",
        ]
    for check in checks if python.is_complete else ():
        imports = sorted(python.imports | ({"import pytest"} if "pytest" in check else set()))
        body = indent("\n".join(map(wrapped, [*inputs, *acts, check])), "    ")
        yield "\n".join(
            [*imports, f"from {lesson.module} import {function}", f"\n\ndef test_{name}():", body, ""]
        )


def _names_set_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    nodes = list(ast.walk(statement))
    imported = {(node.asname or node.name).partition(".")[0] for node in nodes if isinstance(node, ast.alias)}
    return imported | {
        node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }


def _needed(test: ast.stmt, statements: list[ast.stmt]) -> list[ast.stmt]:
    """Those that the test relies on, by name or as fixtures, in their order."""
    needed = [test, *(s for s in statements if re.search(r"autouse|import \*", ast.unparse(s)))]
    for user in needed:
        words = set(re.findall(r"\w+", ast.unparse(user)))
        needed += [s for s in statements if s not in needed and _names_set_by(s) & words]
    return [statement for statement in statements if statement in needed]


def _kept_apart(statements: list[ast.stmt], function: str, lesson: Lesson) -> list[ast.stmt]:
    """Two files of laws may each have a helper of one name, and their tests will be pasted into one file."""
    others = [s for each in lesson.functions if each != function for s in parsed(lesson.law_file(each)).body]
    own = {
        name: ast.dump(s)
        for s in statements
        if not isinstance(s, ast.Import | ast.ImportFrom)
        for name in _names_set_by(s)
    }
    clashes = {name for s in others for name in _names_set_by(s) if own.get(name, ast.dump(s)) != ast.dump(s)}
    statements = deepcopy(statements)
    for node in [node for statement in statements for node in ast.walk(statement)]:
        field = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name", ast.ClassDef: "name"}.get(
            type(node)
        )
        if field and getattr(node, field) in clashes:
            setattr(node, field, f"{getattr(node, field)}_for_{function}")
    return statements


def _pinned(test: ast.FunctionDef, arguments: dict[str, Any], python: Notation) -> Iterator[ast.FunctionDef]:
    """The law on its counterexample alone, in plain Python or through Hypothesis, and then as written."""
    values = {name: python.of(value) for name, value in arguments.items()}
    if values and python.is_complete:
        plain, just = deepcopy(test), deepcopy(test)
        kept = [
            d
            for d in test.decorator_list
            if not re.match(rf"(\w+\.)?({'|'.join(HYPOTHESIS_DECORATORS)})\(", ast.unparse(d))
        ]
        plain.decorator_list, plain.args.args = (
            kept,
            [each for each in test.args.args if each.arg not in values],
        )
        at = int(ast.get_docstring(test) is not None)
        plain.body[at:at] = ast.parse("\n".join(f"{name} = {value}" for name, value in values.items())).body
        yield from [plain] * ("assume(" not in ast.unparse(test))
        python.imports.add("import hypothesis.strategies")
        pins = ", ".join(f"{name}=hypothesis.strategies.just({value})" for name, value in values.items())
        just.decorator_list = [*kept, ast.parse(f"hypothesis.given({pins})", mode="eval").body]
        yield just
    python.imports.clear()
    yield deepcopy(test)


def from_law(law: Law, arguments: dict[str, Any], name: str, lesson: Lesson) -> Iterator[str]:
    """For any lesson: the law that caught it, with whatever that needs from its file."""
    files = [*(file for file in lesson.helpers if file.name == "conftest.py"), lesson.law_file(law.function)]
    statements = [statement for file in files for statement in parsed(file).body]
    outer, _, inner = law.name.partition("::")
    for holder in [statement for statement in statements if outer in _names_set_by(statement)][-1:]:
        helpers = [s for s in statements if s is not holder and not getattr(s, "name", "").startswith("test")]
        members = holder.body if isinstance(holder, ast.ClassDef) else [holder]
        tests = [m for m in members if isinstance(m, ast.FunctionDef) and m.name == (inner or outer)]
        python = Notation(as_python=True)
        for variant in _pinned(tests[0], arguments, python) if tests else [None]:
            test: ast.stmt = ast.parse(re.sub(rf"\b{outer}\b", f"Test_{name}", ast.unparse(holder))).body[0]
            if variant and isinstance(test, ast.ClassDef):
                test.body = [
                    *(m for m in test.body if not getattr(m, "name", "").startswith("test")),
                    variant,
                ]
            elif variant:
                test, variant.name = variant, f"test_{name}"
            parts = [*_needed(test, helpers), test]
            for version in (_kept_apart(parts, law.function, lesson), parts):
                blocks = [
                    ("\n\n" if isinstance(s, ast.FunctionDef | ast.ClassDef) else "") + ast.unparse(s)
                    for s in version
                ]
                yield re.sub(r"\n{4,}", "\n\n\n", "\n".join([*sorted(python.imports), *blocks, ""]))
