"""Importing a pupil's file, afresh each time."""

import sys
from collections.abc import Callable
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import mlcheck
from mlcheck.marking import blame
from mlcheck.usage import FUNCTIONS

NAME = "pupil_file"  # its own name might be random.py, or have a space in it
Functions = dict[str, Callable[..., Any]]


class Importer:
    def __init__(self, file: Path, compiler: Callable[[bytes, str], CodeType] | None = None) -> None:
        self.file = file
        self._compiler = compiler or (lambda source, name: compile(source, name, "exec", dont_inherit=True))
        self._code: CodeType | None = None
        self._known = set(sys.modules)

    def own_modules(self) -> dict[str, ModuleType]:
        """The file's module, and those beside it that it has imported."""
        new = {name: sys.modules[name] for name in sys.modules.keys() - self._known}
        folder = str(self.file.parent)
        own = {name: new[name] for name in new if str(getattr(new[name], "__file__", "")).startswith(folder)}
        self._known |= new.keys() - own.keys()
        return own

    def fresh(self) -> ModuleType:
        for name in self.own_modules():
            del sys.modules[name]
        self._code = self._code or self._compiler(self.file.read_bytes(), str(self.file))
        module = sys.modules[NAME] = ModuleType(NAME)
        module.__file__ = str(self.file)
        exec(self._code, vars(module))
        return module

    def explain(self, error: BaseException) -> str:
        problem = blame.with_line(blame.summary(error), blame.line_of(error, self.file.parent))
        if isinstance(error, EOFError | SystemExit):
            problem += '. Move that code under `if __name__ == "__main__":`'
        return f"importing it failed with {problem}"


def written_functions(module: ModuleType) -> Functions:
    """The contract's functions that the file has written itself, in the lesson's shape or the contract's."""
    from mlcheck.marking.lesson_program import lesson_functions

    names = vars(module)
    own = {
        name: names[name] for name in FUNCTIONS if name in names and names[name] is not getattr(mlcheck, name)
    }
    return lesson_functions(names) | own


def functions_in(path: str) -> Functions:
    """For snippets that reproduce a failure in a file that `import` cannot reach."""
    return written_functions(Importer(Path(path).resolve()).fresh())
