"""Importing a user's file afresh, one top-level statement at a time, so that a bad one costs only itself."""

import __future__

import ast
import linecache
import sys
from collections.abc import Callable, Collection
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import decode_source
from io import StringIO
from pathlib import Path
from types import CodeType, ModuleType

from mlcheck.marking.running import assertions, blame

Statements = list[tuple[str, CodeType]]  # each with its first line, quoted


def remembered_source(file: Path) -> str:
    """It stays in linecache, for error messages and for Hypothesis, even once the file cannot be read."""
    source = decode_source(file.read_bytes())
    linecache.cache[str(file)] = (len(source), None, StringIO(source).readlines(), str(file))
    return source


def compiled_tests(file: Path) -> CodeType:
    tree = ast.parse(remembered_source(file), str(file))
    assertions.rewrite(tree)
    return compile(tree, str(file), "exec", dont_inherit=True)


def new_module(name: str, file: Path | str) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update({"__file__": str(file), assertions.NAME: assertions.LEDGER})
    return module


def add_fixtures(module: ModuleType, conftest: ModuleType) -> None:
    """Makes a conftest.py's fixtures the module's own. Its hooks, which could change a verdict, are left."""
    for name, value in vars(conftest).items():
        if name == "pytest_generate_tests" or type(value).__name__ == "FixtureFunctionDefinition":
            vars(module).setdefault(name, value)


def _absolute(node: ast.stmt) -> ast.stmt:
    """`from .my_lab import f` as `from my_lab import f`, since the file is not run as part of a package."""
    if not (isinstance(node, ast.ImportFrom) and node.level):
        return node
    plain = ast.ImportFrom(node.module, node.names, 0) if node.module else ast.Import(node.names)
    return ast.copy_location(plain, node)


class Loader:
    """For the files in one folder, which comes last on the import path and so hides no standard module."""

    def __init__(self, folder: Path, watch_assertions: bool = False) -> None:
        self.folder, self.watch_assertions = folder, watch_assertions
        self.left_out: dict[str, BaseException] = {}  # by the quoted line, in the latest import
        self.skipped: Collection[str] = ()  # lines that are not even tried
        self.before_each: Callable[[str], None] = lambda line: None
        self.after_each: Callable[[ModuleType], None] = lambda module: None
        self._statements: dict[str, Statements] = {}
        self._known = set(sys.modules)
        execute = self._execute

        class Lenient(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                execute(module)

        self._lenient = Lenient

    def take_over(self, folder: Path) -> None:
        """From Python's own importer, for the modules directly inside it."""
        sys.path_importer_cache[str(folder)] = FileFinder(str(folder), (self._lenient, [".py"]))

    def own_modules(self) -> dict[str, ModuleType]:
        """Those imported from the folder. Python itself may be installed further down it."""
        new = sys.modules.keys() - self._known
        own = {name: sys.modules[name] for name in new if self._is_own(name.partition(".")[0])}
        self._known |= new - own.keys()
        return own

    def _is_own(self, name: str) -> bool:
        names = getattr(sys.modules.get(name), "__dict__", {})
        places = names.get("__path__") or [names.get("__file__") or ""]
        return name not in self._known and any(Path(place).parent == self.folder for place in places)

    def forget(self) -> None:
        for name, module in self.own_modules().items():
            del sys.modules[name]
            vars(module).clear()  # at once, so that two imports never hold their memory together
        self.left_out = {}
        if str(self.folder) in sys.path:
            sys.path.remove(str(self.folder))

    def load(self, file: Path, name: str) -> ModuleType:
        if str(self.folder) not in sys.path:
            sys.path.append(str(self.folder))
        self.take_over(self.folder)
        self._execute(module := new_module(name, file))
        return module

    def _compiled(self, file: str) -> Statements:
        tree = ast.parse(remembered_source(Path(file)), file)
        if self.watch_assertions:
            assertions.rewrite(tree)
        futures = [node for node in tree.body if getattr(node, "module", None) == "__future__"]
        flags = (
            __future__.annotations.compiler_flag if "annotations" in "".join(map(ast.dump, futures)) else 0
        )
        flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT  # such a line, from a notebook, then does nothing
        statements = []
        is_at_top = Path(file).parent == self.folder
        for place, node in enumerate(map(_absolute, tree.body) if is_at_top else tree.body):
            # Any text but the first would be taken for the module's docstring.
            if not (place and isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
                code = compile(ast.Module([node], []), file, "exec", flags, dont_inherit=True)
                statements.append((blame.quote(file, node.lineno), code))
        return statements

    def _execute(self, module: ModuleType) -> None:
        file = str(module.__file__)
        if file not in self._statements:
            self._statements[file] = self._compiled(file)
        vars(module)[assertions.NAME] = assertions.LEDGER
        self.after_each(module)
        for line, code in self._statements[file]:
            if line not in self.skipped:
                self.before_each(line)
                try:
                    exec(code, vars(module))
                except BaseException as error:
                    self.left_out[line] = error
                self.after_each(module)

    def notes(self, never_ending: dict[str, str]) -> list[str]:
        reasons = {line: blame.summary(error, self.folder) for line, error in self.left_out.items()}
        return [f"Left out {line} ({why})" for line, why in (never_ending | reasons).items()]
