"""Making Hypothesis repeatable and quick. This leans on its internals, so it is pinned.

Generating examples costs far more than running them. With a fixed seed, a test is given the same
examples for as long as it passes, so they are recorded once and replayed after that.
"""

import io
import pickle
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from typing import Any

import hypothesis.core
from hypothesis import HealthCheck, Phase, Verbosity, settings
from hypothesis.errors import UnsatisfiedAssumption
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants

Tape = list[tuple[bytes, bool]]  # each example's arguments, and whether the test accepted them
SEARCH = (Phase.explicit, Phase.generate)
FIXED: dict[str, Any] = {
    "database": None,
    "deadline": None,
    "derandomize": False,
    "print_blob": False,
    "report_multiple_bugs": False,
    "suppress_health_check": list(HealthCheck),
    "verbosity": Verbosity.quiet,
}


def make_repeatable(seed: int, shrink: bool = False) -> None:
    shown = (
        {"phases": (*SEARCH, Phase.shrink), "verbosity": Verbosity.normal} if shrink else {"phases": SEARCH}
    )
    settings.register_profile("marking", settings.get_profile("default"), **FIXED | shown)
    settings.load_profile("marking")
    hypothesis.core.global_force_seed = seed  # type: ignore[assignment]
    # Otherwise examples depend on which numbers happen to be written in the files that are loaded.
    none = Constants()
    providers._get_local_constants = lambda: none


def can_generate(test: Any) -> bool:
    """A @given that does not match the test's parameters makes a stub, with no settings, that fails."""
    return hasattr(test, "hypothesis") and hasattr(test, "_hypothesis_internal_use_settings")


def own_phases(test: Any) -> list[Phase]:
    """Those that look for a failure, less any that the test has turned off."""
    return [phase for phase in SEARCH if phase in test._hypothesis_internal_use_settings.phases]


def set_phases(test: Any, phases: Sequence[Phase]) -> None:
    """This also overrules the test's own @settings, where they would make a verdict depend on the machine."""
    own = test._hypothesis_internal_use_settings
    test._hypothesis_internal_use_settings = settings(own, phases=phases, **FIXED)


@contextmanager
def intercepted(test: Any, around: Callable[..., None]) -> Iterator[None]:
    """Each example goes to around(body, *args, **kwargs), in place of the test's body."""
    body = test.hypothesis.inner_test

    def inner_test(*args: Any, **kwargs: Any) -> None:
        around(body, *args, **kwargs)

    test.hypothesis.inner_test = inner_test
    try:
        yield
    finally:
        test.hypothesis.inner_test = body


class _DataPickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """Called for everything but Python's basic types."""
        maker = value if hasattr(value, "__qualname__") else type(value)
        is_ours = str(maker.__module__).startswith(("mlcheck.strategies", "mlcheck.stand_ins"))
        if is_ours or maker in (Fraction, Decimal, complex, range):
            return NotImplemented
        raise pickle.PicklingError(f"{maker} is not plain data")


def frozen(arguments: dict[str, Any]) -> bytes:
    """Raises PicklingError for anything that might behave differently when thawed."""
    buffer = io.BytesIO()
    _DataPickler(buffer).dump(arguments)
    return buffer.getvalue()


def record(tape: Tape, example: bytes, run: Callable[[], None]) -> None:
    try:
        run()
    except UnsatisfiedAssumption:
        tape.append((example, False))
        raise
    tape.append((example, True))


def replay(tape: Tape, run: Callable[[bytes], None]) -> bool:
    """False if `assume` decides differently this time, after which Hypothesis would take another path."""
    state = random.getstate()
    try:
        for example, was_accepted in tape:
            random.seed(0)  # as Hypothesis does
            try:
                run(example)
                is_accepted = True
            except UnsatisfiedAssumption:
                is_accepted = False
            if is_accepted != was_accepted:
                return False
        return True
    finally:
        random.setstate(state)
