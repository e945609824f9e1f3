"""Naming the cause, when the trouble is not with a law's claim: a crash, or a function of the wrong shape."""

import builtins
import inspect
import re
from typing import NamedTuple

from mlcheck.marking.check.spy import Call, Spy
from mlcheck.marking.check.steps import Difference, is_crash

BUILT_INS = "|".join(name for name in dir(builtins) if name.islower())
# The first whose pattern is found in Python's own words gives the hint.
CRASH_HINTS = {
    "^RecursionError": "It calls itself without end. Is each call on a smaller problem? Which case stops?",
    rf"^Unbound.*'({BUILT_INS})'": "Your variable has the name of one of Python's functions. Rename it.",
    "^Unbound": "The variable has no value yet on this path. Give it one first, inside the function.",
    "^NameError": "Python does not know that name here. Is it spelt right, and imported or set first?",
    "^ZeroDivisionError": "Work out what that line divides by for this input, and how it came to be 0.",
    "^IndexError": "How long is the list for this input? Places count from 0, so the last is len - 1.",
    "^KeyError": "That key is not in the dict for this input. Add it first, or allow for its absence.",
    "^input": "Use the function's parameters, and not input().",
    "NoneType": "Something is None. A function with no `return` gives None, as do .append() and .sort().",
    r"for \^": "In Python a power is written **, not ^.",
    "Rational instances": "Fraction(a, b) takes no floats, and one int / another makes a float.",
    "not subscriptable": "Square brackets are for lists and dicts. Call a function with round ones.",
    "not callable": "That is not a function, so it cannot be called. Is a * missing, or a name used twice?",
    "unpack": "There are too many or too few names for the values. For a dict's pairs, use .items().",
    "": "Python's message says what went wrong on that line. Print what each name there holds.",
}
PRINTS = " `print` only shows a value, and does not return it."


class Cause(NamedTuple):
    headline: str | None  # None if the law's own claim is the right one
    hint: str


def _wrong_parameters(spy: Spy, call: Call) -> str | None:
    """A sentence, if the function's first line is why this call went wrong."""
    try:
        own = inspect.signature(spy.function or spy.right)
    except (TypeError, ValueError):
        return None
    wanted, given = (", ".join(signature.parameters) for signature in (spy.__signature__, own))
    advice = f"The first line must be `def {spy.__name__}({wanted}):`, but yours takes ({given})."
    try:
        own.bind(*call.arguments, **call.keywords)
    except TypeError:
        return advice
    places = {name: place for place, name in enumerate(spy.__signature__.parameters)}
    return (
        advice if any(places.get(name, place) != place for place, name in enumerate(own.parameters)) else None
    )


def cause_of(found: Difference, call: Call, spy: Spy, words: str, line: str | None) -> Cause | None:
    """`words` is what the call gave, as the report puts it, and `line` is where any error came from."""
    right, got, subject = found.right, found.got, "The function that it returns" if call.parent else "It"
    if not spy.is_adapted and (advice := _wrong_parameters(spy, call.root)):
        return Cause(
            f"{'It crashed, because its' if got.error else 'Its'} parameters are not the agreed ones.", advice
        )
    if right.error and isinstance(got.answer, BaseException | type):
        return Cause(None, "It returns the error. Use `raise`, not `return`, to refuse.")
    if right.error and got.error:
        return Cause(None, f"Look for this case first, and raise {type(right.error).__name__} for it.")
    if not is_crash(found):
        return None
    if got.error and (line or "").partition(": ")[2].count("raise "):
        hint = "The condition before that `raise` is true for this input, and should not be."
        return Cause(f"{subject} refuses an input that has an answer.", hint)
    if got.error and call.parent and not line:
        return Cause(f"{subject} crashed.", "It must take just what it is given in the call above.")
    if got.error:
        return Cause(
            f"{subject} crashed.", next(CRASH_HINTS[key] for key in CRASH_HINTS if re.search(key, words))
        )
    if callable(right.answer):
        hint = (
            "Define a function inside it, and end with `return` and that function's name, with no brackets."
        )
        return Cause(
            "It must return a model: a function that can be called later.",
            hint + PRINTS * bool(found.printed),
        )
    hint = "Every path must end with `return` and the answer. Look at the indentation too."
    return Cause(
        f"{subject} gives nothing back." if call.parent else "It returns nothing.",
        hint + PRINTS * bool(found.printed),
    )
