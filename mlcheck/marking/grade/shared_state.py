"""Can one of a file's tests leave something behind for another?

Only if not may a test that never calls the faulty function be left out, or one import serve for many
faults. In doubt, the answer is yes.
"""

from collections import deque
from collections.abc import Collection, Mapping
from decimal import Decimal
from fractions import Fraction
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

UNCHANGING = (
    type(None),
    int,
    float,
    str,
    bytes,
    range,
    Fraction,
    Decimal,
    ModuleType,
    BuiltinFunctionType,
    property,
)
IGNORED = ("__", "_abc_", "@", "_class_cleanups", "tearDown_exceptions")  # Python's, mlcheck's and unittest's
LIBRARIES = {"_pytest", "hypothesis", "mlcheck", "pathlib", "typing", "__future__"}


def _picture(value: Any, own: Collection[str]) -> Any:
    """Something that compares equal later only if the value has not changed."""
    if isinstance(value, UNCHANGING):
        return value
    if isinstance(value, list | tuple | set | frozenset | deque):
        return [_picture(item, own) for item in value]
    if isinstance(value, Mapping):
        return [_picture(item, own) for item in value.items() if not str(item[0]).startswith(IGNORED)]
    if isinstance(value, staticmethod | classmethod):
        return _picture(value.__func__, own)
    if isinstance(value, FunctionType | type) and value.__module__ not in own:
        return value
    if isinstance(value, FunctionType) and hasattr(value, "hypothesis"):
        return _picture(value.hypothesis.inner_test, own)
    if isinstance(value, FunctionType):
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        return _picture([value.__defaults__, value.__kwdefaults__, vars(value), cells], own)
    if isinstance(value, type) or type(value).__module__ in own:
        return _picture(vars(value), own)
    if type(value).__module__.partition(".")[0] in LIBRARIES:
        return id(value)
    return object()  # a cache, an iterator, a file: its state is hidden


def snapshot(modules: Mapping[str, ModuleType]) -> Any:
    try:
        return _picture([vars(module) for module in modules.values()], modules.keys())
    except (RecursionError, TypeError, ValueError):
        return object()
