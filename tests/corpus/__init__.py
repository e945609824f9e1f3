"""Model-written files that imitate pupils' code, nearly all from the contract alone, without sight of the laws.

right/ and floats/ hold whole implementations. wrong/<function>.py holds that function's faulty
variants, each named <function>__<what_is_wrong>.
"""

import runpy
from functools import partial
from pathlib import Path

FOLDER = Path(__file__).parent


def _load(path, name):
    return runpy.run_path(str(path))[name]


def wrong_variants(function):
    """For each name, a way to import that variant afresh."""
    path = FOLDER / "wrong" / f"{function}.py"
    return {
        name: partial(_load, path, name)
        for name in runpy.run_path(str(path))
        if name.startswith(f"{function}__")
    }


def implementations(kind, function):
    paths = sorted((FOLDER / kind).glob("*.py"))
    return {
        path.stem: partial(_load, path, function) for path in paths if function in runpy.run_path(str(path))
    }
