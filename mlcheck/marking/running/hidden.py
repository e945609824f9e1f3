"""Tests that are written in a file but that pytest will never run."""

import ast
from collections import Counter
from collections.abc import Iterator

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def hidden_tests(source: str) -> Iterator[tuple[str, str]]:
    """Each one's name, with the reason."""
    module = ast.parse(source)
    used = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    classes = [node for node in module.body if isinstance(node, ast.ClassDef)]
    for prefix, body in [("", module.body), *((f"{node.name}::", node.body) for node in classes)]:
        defined = Counter(node.name for node in body if isinstance(node, Definition))
        for name in [name for name in defined if name.lower().startswith("test") and defined[name] > 1]:
            yield (
                prefix + name,
                f"{name} is defined more than once, and Python keeps only the last: rename the others",
            )
    for node in classes:
        methods = [method.name for method in node.body if isinstance(method, ast.FunctionDef)]
        if node.name.startswith("Test") and "__init__" in methods:
            yield node.name, f"pytest leaves out class {node.name}, because it has an __init__"
        elif not (node.name.startswith("Test") or node.bases or node.name in used) and any(
            m.startswith("test_") for m in methods
        ):
            yield node.name, f"pytest leaves out class {node.name}, because its name does not begin with Test"
    for function in [node for node in module.body if isinstance(node, ast.FunctionDef)]:
        inside = list(ast.walk(function))[1:]
        for inner in [node for node in inside if isinstance(node, ast.FunctionDef)]:
            if inner.name.startswith("test_") and inner.name not in used:
                yield inner.name, f"{inner.name} never runs, because it is indented inside {function.name}"
        is_called = function.name in used or function.name.startswith(("test", "setup", "teardown", "_"))
        decorators = " ".join(map(ast.unparse, function.decorator_list))
        is_like_a_test = "given" in decorators or not (decorators or function.args.args)
        if not is_called and is_like_a_test and any(isinstance(node, ast.Assert) for node in inside):
            yield function.name, f"{function.name} never runs, because its name does not begin with test_"
