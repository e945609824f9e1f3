"""Making a run depend on the seed alone, and not on chance, the clock or what ran before."""

import os
import random
import shutil
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

_entropy = random.Random(0)
WATCHED = {"builtins", "sys", "os", "math", "fractions", "random", "time", "pytest", "hypothesis"}


def seed_generators(seed: int) -> None:
    random.seed(seed)
    _entropy.seed(seed)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed % 2**32)


def replace_entropy() -> None:
    """`random.Random()`, `random.seed()` and NumPy's `default_rng()` would give other marks on every run."""
    usual, shared = random.Random.seed, random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        usual(self, _entropy.getrandbits(64) if a is None else a, version)

    patches: list[tuple[Any, str, Any]] = [
        (random.Random, "seed", seed),
        (
            random,
            "seed",
            lambda a=None, version=2: shared(_entropy.getrandbits(64) if a is None else a, version),
        ),
        (random.SystemRandom, "getrandbits", lambda self, bits: _entropy.getrandbits(bits)),
        (random.SystemRandom, "random", lambda self: _entropy.random()),
    ]
    for holder, name, value in patches:
        setattr(holder, name, value)
    if "secrets" in sys.modules:
        vars(sys.modules["secrets"])["randbits"] = _entropy.getrandbits


def steady_the_clock() -> None:
    """A test that times the code would otherwise catch faults by luck. Only sleeping now takes time."""
    now, sleep = [time.time()], time.sleep

    def read() -> float:
        now[0] += 1e-6
        return now[0]

    def wait(seconds: float) -> None:
        sleep(seconds)
        now[0] += seconds

    for name in ("time", "monotonic", "perf_counter", "process_time", "thread_time"):
        vars(time).update({name: read, f"{name}_ns": lambda: int(read() * 1e9)})
    vars(time)["sleep"] = wait


@cache
def _profile() -> Any:
    from hypothesis import settings

    from mlcheck import private
    from mlcheck.search.search import REPEATABLE

    private.ignore_local_constants()
    return settings(settings.get_profile("default"), **REPEATABLE)


def settle_hypothesis() -> None:
    """Undoes any profile that a file has loaded."""
    from hypothesis import settings

    settings.register_profile("mlcheck", _profile())
    settings.load_profile("mlcheck")


class Surroundings:
    """What a file can change outside itself: files, the environment, and other modules' names."""

    def __init__(self, folder: Path, modules: list[ModuleType]) -> None:
        watched = [m for name, m in sys.modules.items() if name in WATCHED or name.startswith("mlcheck")]
        self._folder, self._watched = folder, [vars(module) for module in [*watched, *modules]]
        self._names = [dict(names) for names in self._watched]
        self._files, self._variables, self._path = set(os.listdir(folder)), dict(os.environ), list(sys.path)
        self._recursion_limit = sys.getrecursionlimit()

    def picture(self) -> Any:
        """Compares equal later only if nothing has changed."""
        files = sorted((entry.name, entry.stat().st_mtime_ns) for entry in os.scandir(self._folder))
        variables = {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
        for name in ("type", "value", "traceback", "exc"):  # pytest sets these when a test fails
            vars(sys).pop(f"last_{name}", None)
        return files, variables, [dict(names) for names in self._watched]

    def restore_names(self) -> None:
        for names, before in zip(self._watched, self._names):
            names.update(before)
            for name in [
                name for name in names.keys() - before.keys() if not isinstance(names[name], ModuleType)
            ]:
                del names[name]

    def restore(self) -> None:
        self.restore_names()
        os.chdir(self._folder)
        for stray in set(os.listdir()) - self._files:
            with suppress(OSError):
                (shutil.rmtree if os.path.isdir(stray) else os.remove)(stray)
        if self._variables != dict(os.environ):
            os.environ.clear()
            os.environ.update(self._variables)
        sys.path[:] = self._path
        sys.setrecursionlimit(self._recursion_limit)
