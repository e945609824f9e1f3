"""Imports point one way, and each command loads only what it needs."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import mlcheck

ROOT = Path(__file__).parent.parent
# Each may import from itself and from those before it.
LAYERS = ["core", "", "lesson_rows", "stand_ins", "private", "notation", "search", "strategies", "usage"]
LAYERS += ["terminal", "lesson", "marking", "lesson_program", "lessons", "compare", "laws", "start"]
LAYERS += ["plugin", "notebook", "cli", "__main__"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def layer(module):
    return LAYERS.index([*module.split("."), ""][1])


def test_imports_point_one_way():
    for path in (ROOT / "mlcheck").rglob("*.py"):
        own = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        ours = [name for name in imports(path) if name.startswith("mlcheck")]
        assert [name for name in ours if layer(name) > layer(own)] == [], own


def test_marking_knows_no_lesson_and_no_function_by_name():
    allowed = {"marking", "search", "lesson", "notation", "private", "terminal", "usage"}
    for path in [*(ROOT / "mlcheck" / "marking").rglob("*.py"), *(ROOT / "mlcheck" / "search").glob("*.py")]:
        source = path.read_text(encoding="utf-8")
        used = {name.split(".")[1] for name in imports(path) if name.startswith("mlcheck.")}
        used |= set(re.findall(r"from mlcheck import (\w+)", source))
        assert used <= allowed, path
        assert not re.search(r"\b(fit_\w*|" + "|".join(mlcheck.__all__) + r")\b\W*[\"']", source), path


@pytest.mark.parametrize(
    ("place", "allowed"),
    [
        ("mlcheck/core", ("mlcheck.core",)),
        (
            "properties",
            (
                "mlcheck",
                "mlcheck.strategies",
                "mlcheck.stand_ins",
                "mlcheck.lesson_rows",
                "mlcheck.search.hooks",
                "hypothesis",
                "pytest",
            ),
        ),
        ("worked_examples", ("mlcheck", "mlcheck.lesson_rows", "pytest")),
    ],
)
def test_the_readable_parts_import_little(place, allowed):
    used = {name for path in (ROOT / place).glob("*.py") for name in imports(path)}
    others = {name for name in used if name.partition(".")[0] not in sys.stdlib_module_names}
    assert {"mlcheck.core" if name.startswith("mlcheck.core.") else name for name in others} <= set(allowed)


def test_help_loads_no_library():
    code = "import sys, mlcheck.cli\ntry: mlcheck.cli.main(['--help'])\nfinally: print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    libraries = {
        "rich",
        "hypothesis",
        "pytest",
        "psutil",
        "matplotlib",
        "bs4",
        "python_calamine",
        "mutmut",
        "pytest_cov",
    }
    assert "mlcheck.cli" in loaded
    assert libraries.isdisjoint(loaded)


def test_the_two_lists_of_development_tools_agree_and_nothing_else_is_pinned():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    assert settings["dependency-groups"]["dev"] == settings["project"]["optional-dependencies"]["dev"]
    assert [each for each in settings["project"]["dependencies"] if "==" in each.partition(";")[0]] == []
