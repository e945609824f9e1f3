"""What a lesson is: right functions, their laws, and optionally some named mistakes."""

import ast
import hashlib
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from keyword import iskeyword
from pathlib import Path
from typing import Any, TypeVar

from mlcheck.usage import UsageError, unknown

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)
STARTER_MODULE = "my_lab"
declared_mistakes: list[tuple[Function, Function]] = []


def mistake(right: Function) -> Callable[[F], F]:
    """Declares a wrong version of this function. Its docstring is the hint for a pupil who misses it."""

    def declare(wrong: F) -> F:
        declared_mistakes.append((right, wrong))
        return wrong

    return declare


@dataclass(frozen=True)
class Lesson:
    module: str  # what the laws import
    folder: Path  # holds faults.json
    functions: tuple[str, ...]
    sources: tuple[Path, ...]  # the right code
    laws: Path  # the folder of test_FUNCTION.py files
    mistakes: tuple[Path, ...] = ()
    helpers: tuple[Path, ...] = ()  # other modules and data that those files use
    shared_laws: tuple[Path, ...] = ()  # each of their tests has a parameter called `function`
    other_claims: tuple[Path, ...] = ()
    parts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    usual_part: str = "all"  # for `start` and `grade`
    starter: Path | None = None  # a folder of worked answers, first tests and data
    tolerances: Mapping[str, float] = field(default_factory=dict)  # 1e-9 if a function is not here
    is_forgiving: bool = False  # lists pass for tuples, and only a purity law sees an argument edited
    has_one_answer: bool = False  # so a report may say what was expected
    adapter: Function | None = None  # finds the functions in a file of another shape
    adapted_names: tuple[str, ...] = ()  # what such a file defines

    @property
    def fault_list(self) -> Path:
        return self.folder / "faults.json"

    def law_file(self, function: str) -> Path:
        return self.laws / f"test_{function}.py"

    def files(self) -> list[Path]:
        laws = [*map(self.law_file, self.functions), *self.shared_laws]
        return [*self.sources, *laws, *self.mistakes, *self.helpers]

    def places(self, of_code: bool) -> set[Path]:
        """The files and folders, directly inside the lesson's, that hold its helpers or its data."""
        files = [file for file in self.helpers if (file.suffix == ".py") == of_code]
        return {self.folder / file.relative_to(self.folder).parts[0] for file in files}

    def digest(self) -> str:
        """The same on every machine, whatever the line endings."""
        contents = [b"\n".join(file.read_bytes().splitlines()) for file in self.files()]
        return hashlib.sha256(b"\0".join(contents)).hexdigest()

    def scope(self, only: str) -> list[str]:
        """The functions that `--only` names, in the lesson's order."""
        choices = {"all": self.functions, **self.parts, **{name: (name,) for name in self.functions}}
        folded = {name.casefold(): functions for name, functions in choices.items()}
        named: set[str] = set()
        for name in only.replace(",", " ").split() or [only]:
            if name.casefold() not in folded:
                raise unknown("name", name, [*self.functions, *self.parts, "all"])
            named.update(choices.get(name) or folded[name.casefold()])
        return [function for function in self.functions if function in named]


def parsed(file: Path) -> ast.Module:
    try:
        return ast.parse(file.read_bytes(), str(file))
    except (SyntaxError, ValueError) as error:
        line = f", line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""
        raise UsageError(f"{file}{line} is not valid Python: {error.args[0]}") from None


def imported_by(tree: ast.AST) -> set[str]:
    """The top-level modules that it imports anywhere."""
    names = {alias.name for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names}
    names |= {node.module or "" for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    return {name.partition(".")[0] for name in names}


def strings_in(tree: ast.AST) -> set[str]:
    constants = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    return {value for value in constants if isinstance(value, str)}


def _files_in(path: Path) -> list[Path]:
    files = [file for file in path.rglob("*") if file.is_file()] if path.is_dir() else [path]
    return [
        f for f in files if not any(p.startswith((".", "__pycache__")) for p in f.relative_to(path).parts)
    ]


def _used_by(files: list[Path], folder: Path) -> list[Path]:
    """The modules and packages that these files import from the folder, and the data that they name."""
    waiting, seen = list(files), set(files)
    while waiting:
        tree = parsed(waiting.pop())
        imported = {name + ending for name in imported_by(tree) for ending in ("", ".py")}
        named = {text.removeprefix("./").partition("/")[0] for text in strings_in(tree)} - {"faults.json"}
        used: set[Path] = set()
        for path in [path for path in folder.iterdir() if path.name in imported | named]:
            code = {file for file in _files_in(path) if file.suffix in (".py", ".ipynb")}
            if path.name in imported:
                used |= {file for file in code if file.suffix == ".py"}
            elif path.is_file() or not code:  # a folder with code in it may be a class's work
                used |= set(_files_in(path))
        waiting += [path for path in used - seen if path.suffix == ".py"]
        seen |= used
    return sorted(seen - set(files), key=lambda path: path.parts)


def _exercises(source: Path) -> list[str]:
    body = parsed(source).body
    assigned = {
        ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target): node.value
        for node in body
        if isinstance(node, ast.Assign | ast.AnnAssign)
    }
    if not (listed := assigned.get("__all__")):
        return [node.name for node in body if isinstance(node, ast.FunctionDef) and node.name[0] != "_"]
    try:
        names = [str(name) for name in ast.literal_eval(listed)]
    except (ValueError, TypeError):
        raise UsageError(f"{source}: __all__ must be a plain list of names in quotes") from None
    others = {node.name for node in body if isinstance(node, ast.ClassDef)}
    others |= {
        name for name, value in assigned.items() if not isinstance(value, ast.Lambda | ast.Call | ast.Name)
    }
    return [name for name in names if name not in others]


def read_lesson(folder: Path) -> Lesson:
    """A teacher's folder. None of its code is run."""
    if not folder.is_dir():
        raise UsageError(f"there is no lesson folder {folder}")
    folder = folder.resolve()
    name, source = folder.name, folder / f"{folder.name}.py"
    if not name.isidentifier() or iskeyword(name):
        raise UsageError(
            f"Python cannot import {source.name}: name the folder and that file with letters and _"
        )
    if name in sys.stdlib_module_names or name in ("mlcheck", "pytest", "hypothesis", "mistakes", "conftest"):
        raise UsageError(f"{source} would hide another module called {name}: rename it and its folder")
    if not source.is_file():
        raise UsageError(
            f"the lesson has no {source}, the file of right functions that is named after the folder"
        )
    functions = list(dict.fromkeys(_exercises(source)))
    if not functions:
        raise UsageError(f"{source} defines no public function")
    laws = {file.stem.removeprefix("test_"): file for file in sorted(folder.glob("test_*.py"))}
    for function in [function for function in functions if function not in laws]:
        raise UsageError(f"{function} in {source.name} has no laws: write {folder / f'test_{function}.py'}")
    for function in [function for function in laws if function not in functions]:
        raise UsageError(
            f"{laws[function]} has laws for {function}, which is not an exercise in {source.name}"
        )
    sources = [source, *(p for p in _used_by([source], folder) if p.suffix == ".py" and p.parent == folder)]
    mistakes, conftest = ([*folder.glob(file)] for file in ("mistakes.py", "conftest.py"))
    helpers = conftest + _used_by([*sources, *laws.values(), *mistakes, *conftest], folder)
    return Lesson(name, folder, tuple(functions), tuple(sources), folder, tuple(mistakes), tuple(helpers))
