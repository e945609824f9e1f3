"""`mlcheck start`: write the files that a pupil begins from. Stubs come from signatures and docstrings."""

import ast
import builtins
import os
import re
import shlex
import subprocess
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from textwrap import indent

from mlcheck.lesson import STARTER_MODULE, Lesson, parsed
from mlcheck.terminal import one_line, say
from mlcheck.usage import UsageError

CODE, TESTS = f"{STARTER_MODULE}.py", f"test_{STARTER_MODULE}.py"
CONFTEST = '''"""Makes `pytest` run the lesson's laws on {code}, as well as your own tests."""

collect_ignore = ["mutants"]  # the copy of this folder that `mutmut run` makes


def pytest_configure(config):
    from mlcheck.plugin import Laws

    config.pluginmanager.register(Laws(beside=__file__{lesson}))
'''
SETTINGS = f"""# What `pytest --cov` and `mutmut run` measure.

[tool.pytest.ini_options]
addopts = "--tb=short"

[tool.coverage.run]
include = ["{CODE}"]

[tool.coverage.report]
show_missing = true

[tool.mutmut]
source_paths = ["{CODE}"]
also_copy = ["conftest.py"]
"""
USUAL_HEADS = {
    CODE: '"""Write one function at a time. To try them on the laws, run: pytest"""\n',
    TESTS: '"""My tests. Each is a function whose name starts with test_, and which uses assert."""\n',
}


def _typed(path: Path) -> str:
    """The path as it must be typed in this system's shell."""
    text = os.path.join(os.curdir, path) if str(path).startswith("-") else str(path)
    return one_line(subprocess.list2cmdline([text]) if os.name == "nt" else shlex.quote(text))


def _template(lesson: Lesson, name: str) -> tuple[str, dict[str, str]]:
    """The head of one of the lesson's own starter files, and each function that follows it."""
    if not lesson.starter:
        return USUAL_HEADS[name], {}
    head, *blocks = (lesson.starter / f"{name}.txt").read_text(encoding="utf-8").split("\n\n\n")
    return f"{head}\n", {re.findall(r"def (\w+)", block)[0]: block.rstrip() for block in blocks}


def _plain(default: ast.expr | None, constants: dict[str, ast.expr]) -> ast.expr | None:
    """A default value that means the same without the lesson's other names."""
    default = constants.get(getattr(default, "id", ""), default)
    names = {node.id for node in ast.walk(default) if isinstance(node, ast.Name)} if default else set()
    return default if names <= {*dir(builtins), "Fraction"} else ast.Constant(None)


def _stub(name: str, statements: list[ast.stmt], with_examples: bool) -> str:
    constants = {
        ast.unparse(node.targets[0]): node.value for node in statements if isinstance(node, ast.Assign)
    }
    found = [node for node in statements if isinstance(node, ast.FunctionDef) and node.name == name]
    parameters = found[-1].args if found else getattr(constants.get(name), "args", None)
    if isinstance(parameters, ast.arguments):
        for each in [node for node in ast.walk(parameters) if isinstance(node, ast.arg)]:
            each.annotation = None
        parameters.defaults = list(
            filter(None, (_plain(default, constants) for default in parameters.defaults))
        )
        parameters.kw_defaults = [_plain(default, constants) for default in parameters.kw_defaults]
    words = (ast.get_docstring(found[-1]) or "") if found else ""
    words = (
        (words if with_examples else words.partition(">>>")[0])
        .rstrip()
        .replace("\\", "\\\\")
        .replace('"""', '\\"\\"\\"')
    )
    ending = "\n" * ("\n" in words or words.endswith('"'))
    docstring = f'"""{words}{ending}"""\n' * bool(words)
    signature = ast.unparse(parameters) if isinstance(parameters, ast.arguments) else "*arguments"
    return f"def {name}({signature}):\n" + indent(f"{docstring}raise NotImplementedError", "    ")


def _code(lesson: Lesson, functions: list[str]) -> str:
    """The lesson's worked answers come first. Its right functions are never copied."""
    head, worked = _template(lesson, CODE)
    statements = [node for file in lesson.sources for node in parsed(file).body]
    stubs = [_stub(name, statements, not lesson.starter) for name in functions if name not in worked]
    if "Fraction(" in "".join(stubs) and "import Fraction" not in head:
        head += "\nfrom fractions import Fraction\n"
    return (
        "\n\n\n".join([head.rstrip(), *(worked[name] for name in functions if name in worked), *stubs]) + "\n"
    )


def _tests(lesson: Lesson, functions: list[str]) -> str:
    head, tests = _template(lesson, TESTS)
    others = set(lesson.functions) - set(functions)
    kept = [test for test in tests.values() if others.isdisjoint(re.findall(r"\w+", test))]
    names = (
        ", ".join(functions)
        if len(functions) < 4
        else "(\n" + "".join(f"    {name},\n" for name in functions) + ")"
    )
    return "\n\n\n".join([f"{head}\nfrom {STARTER_MODULE} import {names}", *kept]) + "\n"


def _files(options: Namespace, lesson: Lesson) -> dict[str, str]:
    functions, place = (
        lesson.scope(lesson.usual_part if options.only is None else options.only),
        lesson.folder,
    )
    with suppress(ValueError):  # Windows has no relative path to another drive
        place = Path(os.path.relpath(lesson.folder, options.folder.resolve()))
    conftest = CONFTEST.format(code=CODE, lesson=f", lesson={place.as_posix()!r}" * bool(options.lesson))
    data = (
        {file.name: file.read_text(encoding="utf-8") for file in lesson.starter.glob("*.csv")}
        if lesson.starter
        else {}
    )
    return {
        CODE: _code(lesson, functions),
        TESTS: _tests(lesson, functions),
        **data,
        "conftest.py": conftest,
        "pyproject.toml": SETTINGS,
    }


def run(options: Namespace, lesson: Lesson) -> int:
    folder: Path = options.folder
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file, not a folder")
    if folder.resolve() == lesson.laws:
        raise UsageError(f"{folder} is the lesson's own folder; name another")
    files = _files(options, lesson)
    missing = [name for name in files if not os.path.lexists(folder / name)]
    if not missing:
        raise UsageError(f"{folder} already has {', '.join(files)}. Nothing was changed; name a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        if name in missing:
            with (folder / name).open("x", encoding="utf-8") as file:
                file.write(text)
        say("Wrote " if name in missing else "Kept your ", one_line(str(folder / name)))
    option = f" --lesson {_typed(options.lesson)}" if options.lesson else ""
    say(f"\nWrite one function at a time in {CODE}, and try it on the laws:")
    say((f"  mlcheck check {_typed(folder / CODE)}{option}", "bold"))
    say(f"\nLater, write tests in {TESTS}, and find out how strong they are:")
    say(f"  mlcheck grade {_typed(folder / TESTS)}{option}")
    say("\nIn that folder, `pytest` runs the laws and your tests together.")
    return 0
