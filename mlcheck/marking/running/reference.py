"""A lesson's right functions, and a way to put others in their place for whoever imports the lesson."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from itertools import accumulate
from pathlib import Path
from types import CodeType, ModuleType

from mlcheck.lesson import Function, Lesson, declared_mistakes
from mlcheck.marking.running import blame
from mlcheck.usage import UsageError


@contextmanager
def blaming(file: Path) -> Iterator[None]:
    """An error in here is the lesson's."""
    try:
        yield
    except (UsageError, KeyboardInterrupt):
        raise
    except BaseException as error:
        raise UsageError(f"{file} cannot be run: {blame.explained(error, file.parent)}") from None


def _import(lesson: Lesson) -> ModuleType:
    source = lesson.sources[0]
    if source.stem != lesson.module:
        return import_module(lesson.module)
    sys.path.append(str(source.parent))
    spec = spec_from_file_location(lesson.module, source)
    assert spec and spec.loader
    module = sys.modules[lesson.module] = module_from_spec(spec)
    with blaming(source):
        spec.loader.exec_module(module)
    return module


class Reference:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.module = lesson, _import(lesson)
        for name in lesson.functions:
            if not callable(getattr(self.module, name, None)):
                raise UsageError(f"{lesson.sources[0]} lists {name} in __all__, but has no such function")
        self.functions: dict[str, Function] = {name: getattr(self.module, name) for name in lesson.functions}
        loaded = {getattr(module, "__file__", None): module for module in list(sys.modules.values())}
        self.modules = {file: loaded[str(file)] for file in lesson.sources if str(file) in loaded}
        self._real = {module.__name__: module for module in [self.module, *self.modules.values()]}
        self._mistakes: dict[str, CodeType] = {}

    def stand_ins(self, replacements: Mapping[str, Function]) -> dict[str, ModuleType]:
        """Copies of the lesson's modules. The right code keeps the originals, so it calls right code."""
        by_identity = {id(self.functions[name]): function for name, function in replacements.items()}
        copies = {name: ModuleType(name) for name in self._real}
        by_identity |= {id(module): copies[name] for name, module in self._real.items()}  # type: ignore[misc]
        for name, module in self._real.items():
            vars(copies[name]).update(
                {key: by_identity.get(id(old), old) for key, old in vars(module).items()}
            )
        return copies

    @contextmanager
    def installed(self, modules: Mapping[str, ModuleType]) -> Iterator[None]:
        before = {name: sys.modules[name] for name in modules if name in sys.modules}
        sys.modules.update(modules)
        try:
            yield
        finally:
            for name in modules.keys() - before.keys():
                sys.modules.pop(name, None)
            sys.modules.update(before)
            for name in before:  # a package keeps any submodule that was imported meanwhile
                for key, value in vars(modules[name]).items():
                    if sys.modules.get(f"{name}.{key}") is value:
                        vars(before[name]).setdefault(key, value)

    def import_helpers(self) -> dict[str, ModuleType]:
        """While their files can still be read."""
        modules = {}
        for file in [file for file in self.lesson.helpers if file.suffix == ".py"]:
            parts = file.relative_to(self.lesson.folder).with_suffix("").parts
            if parts[-1] not in ("conftest", "__main__"):
                with blaming(file):
                    for name in accumulate(filter("__init__".__ne__, parts), "{}.{}".format):
                        modules[name] = import_module(name)
        return modules

    def make_way_for(self, folder: Path) -> None:
        """A pupil's module may have the same name as one of the lesson's helpers."""
        theirs = {file.stem for file in self.lesson.files() if file.parent == self.lesson.folder}
        theirs |= {place.stem for place in self.lesson.places(of_code=True)}
        clashes = theirs & {path.name.removesuffix(".py") for path in folder.iterdir()} - {self.lesson.module}
        for name in [name for name in sys.modules if name.partition(".")[0] in clashes]:
            del sys.modules[name]
        if str(self.lesson.folder) in sys.path:
            sys.path.remove(str(self.lesson.folder))

    def mistakes(self) -> dict[str, tuple[str, Function]]:
        """For each name, the function that it stands for, and the wrong version."""
        found = {}
        for file in self.lesson.mistakes:
            with blaming(file):
                self._run(code := compile(file.read_bytes(), str(file), "exec", dont_inherit=True))
            for right, wrong in declared_mistakes:
                function = next((name for name, each in self.functions.items() if each is right), None)
                if function is None:
                    raise UsageError(
                        f"{file}: {wrong.__name__} is a mistake in something that is not an exercise"
                    )
                found[wrong.__name__], self._mistakes[wrong.__name__] = (function, wrong), code
        return found

    def fresh_mistake(self, name: str) -> Function:
        """With none of the state that it has kept so far. Call `mistakes` first."""
        self._run(self._mistakes[name])
        return next(wrong for _, wrong in reversed(declared_mistakes) if wrong.__name__ == name)

    def _run(self, code: CodeType) -> None:
        declared_mistakes.clear()
        names = {"__name__": __name__, "__file__": code.co_filename}
        with self.installed(self._real):
            exec(code, names)
        # It may have imported another file of mistakes.
        declared_mistakes[:] = [pair for pair in declared_mistakes if pair[1].__module__ == __name__]
