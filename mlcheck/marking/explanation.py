"""Explains a broken law: the input, what was expected, what came back, and code that shows it."""

import ast
import inspect
import pickle
import traceback
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import mlcheck
from mlcheck.marking import blame
from mlcheck.marking.notation import Notation
from mlcheck.marking.spy import A_MODEL, A_REFUSAL, IN_BITS, NO_ERROR, Call
from mlcheck.specification import Law, law_file, law_module

LONGEST_ANSWER = 5000
READABLE = Notation(as_python=False)


@dataclass
class Failure:
    example: bytes  # the law's arguments, as they were before any code could edit them
    calls: list[Call]
    error: BaseException

    @property
    def arguments(self) -> dict[str, Any]:
        return dict(pickle.loads(self.example))


@dataclass
class Explanation:
    counterexample: str
    call: str
    expected: str
    got: str
    line: str | None  # where the pupil's code raised an error
    imports: list[str]  # all that `code` needs, but for the function itself
    code: str


def _has_float(value: Any) -> bool:
    return any(map(_has_float, value)) if isinstance(value, list | tuple) else isinstance(value, float)


def _expected(call: Call) -> Any:
    if call.right is None:
        return NO_ERROR
    return A_MODEL if callable(call.right) else call.right


def _is_wrong(call: Call) -> bool:
    expected = _expected(call)
    if call.error:
        return not (expected is A_REFUSAL and isinstance(call.error, ValueError))
    if (
        call.function in IN_BITS
        and isinstance(expected, float)
        and isinstance(call.answer, int | Fraction | float)
    ):
        return not abs(call.answer - expected) <= 1e-9
    return bool(call.answer != expected) or _has_float(call.answer)


def _parameters(call: Call) -> dict[str, Any]:
    return dict(zip(inspect.signature(getattr(mlcheck, call.function)).parameters, call.arguments))


def _listed(arguments: dict[str, Any]) -> str:
    return ", ".join(f"{name} = {READABLE.of(value)}" for name, value in arguments.items())


def input_of(call: Call, with_query: bool = True) -> str:
    return _listed(_parameters(call) | ({"query": call.query} if call.fit and with_query else {}))


def _call_text(call: Call, notation: Notation) -> str:
    query = f"({notation.of(call.query)})" if call.fit else ""
    return f"{call.function}({', '.join(_parameters(call))}){query}"


def _assertion(call: Call, python: Notation) -> list[str]:
    text, expected = _call_text(call, python), _expected(call)
    if expected is A_REFUSAL:
        python.imports.add("import pytest")
        return ["with pytest.raises(ValueError):", f"    {text}"]
    if expected is NO_ERROR:
        return [f"{text}  # must not raise"]
    if expected is A_MODEL:
        return [f"assert callable({text})"]
    if call.function in IN_BITS:
        return [f"assert abs({text} - {expected!r}) <= 1e-9"]
    if _has_float(call.answer) and call.answer == expected:  # 7.0 == 7, so look at how it is written
        return [f"assert '.' not in repr({text})  # a float has a decimal point"]
    return [f"assert {text} == {python.answer(expected)}"]


def _from_call(law: Law, call: Call, folder: Path) -> Explanation:
    python = Notation(as_python=True)
    code = [f"{name} = {python.of(value)}" for name, value in _parameters(call).items()] + _assertion(
        call, python
    )
    expected = _expected(call)
    return Explanation(
        counterexample=input_of(call, with_query="quer" in ast.unparse(law.definition)),
        call=_call_text(call, READABLE),
        expected="a model: something to call with x" if expected is A_MODEL else READABLE.answer(expected),
        got=blame.summary(call.error) if call.error else READABLE.answer(call.answer)[:LONGEST_ANSWER],
        line=blame.line_of(call.error, folder) if call.error else None,
        imports=python.import_lines(),
        code="\n".join(code),
    )


def _failed_comparison(law: Law, error: BaseException) -> tuple[str, str, str]:
    """The two sides of the law's `assert got == expected`, worked out again where it failed."""
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_name == law.name and frame.f_code.co_filename == str(law_file(law.function)):
            for node in ast.walk(law.definition):
                if (
                    isinstance(node, ast.Assert)
                    and node.lineno == line
                    and isinstance(node.test, ast.Compare)
                ):
                    sides = [ast.unparse(side) for side in (node.test.left, node.test.comparators[0])]
                    try:
                        got, expected = [eval(side, frame.f_globals | frame.f_locals) for side in sides]
                    except Exception:
                        break
                    if got != expected:
                        return sides[0], READABLE.answer(expected), READABLE.answer(got)[:LONGEST_ANSWER]
    return "", "", ""


def _names_in(nodes: list[Any]) -> set[str]:
    return {name.id for node in nodes for name in ast.walk(node) if isinstance(name, ast.Name)}


def _from_law(law: Law, failure: Failure, wrong: Call | None, folder: Path) -> Explanation:
    """When no single call shows the fault, the code is the law's own body, with its helpers."""
    python = Notation(as_python=True)
    body = law.definition.body[1:]
    for node in reversed(law_module(law.function).body):
        needed = _names_in(body) - {law.function}
        if isinstance(node, ast.FunctionDef) and node.name in needed:
            body.insert(0, node)
        elif isinstance(node, ast.ImportFrom):
            python.imports |= {f"from {node.module} import {a.name}" for a in node.names if a.name in needed}
        elif isinstance(node, ast.Import):
            python.imports |= {f"import {alias.name}" for alias in node.names if alias.name in needed}
    code = [f"{name} = {python.of(value)}" for name, value in failure.arguments.items()]
    call, expected, got = _failed_comparison(law, failure.error)
    line = None
    if wrong and not call:
        told = _from_call(law, wrong, folder)
        call, expected, got, line = told.call, told.expected, told.got, told.line
    shown = failure.arguments
    if hasattr(shown.get("case"), "_asdict"):
        shown = shown.pop("case")._asdict() | shown
    shown.pop("queries", None)
    source = "\n".join([*code, *map(ast.unparse, body)])
    got = got or blame.summary(failure.error)
    return Explanation(
        _listed(shown),
        call or law.function,
        expected or "the law to hold",
        got,
        line,
        python.import_lines(),
        source,
    )


def explain(law: Law, failure: Failure, folder: Path) -> Explanation:
    wrong = next(filter(_is_wrong, failure.calls), None)
    if wrong and (law.kind != "purity" or wrong is failure.calls[0]):
        return _from_call(law, wrong, folder)
    return _from_law(law, failure, wrong, folder)
