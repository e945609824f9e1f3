"""Recording a pupil's Hypothesis test on right code, and replaying it on each fault."""

import inspect
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import pytest

from mlcheck.marking import examples


def is_generated(item: pytest.Function) -> bool:
    return examples.can_generate(item.obj)


class Replayer:
    """A test with no tape is run live, which is always right, only slower."""

    def __init__(self) -> None:
        self.tapes: dict[str, examples.Tape] = {}

    @staticmethod
    def settle(item: pytest.Function) -> None:
        layer = item.function
        while examples.can_generate(layer):  # each decorator around @given has a copy of its settings
            examples.set_phases(layer, examples.own_phases(layer))
            layer = getattr(layer, "__wrapped__", None)

    @contextmanager
    def recording(self, item: pytest.Function, calls_so_far: Callable[[], int]) -> Iterator[None]:
        """The tape is dropped if the examples are not plain data, or if mlcheck had a hand in making them."""
        test, tape = item.function, examples.Tape()
        given = (
            inspect.signature(test.hypothesis.inner_test).parameters.keys()
            - inspect.signature(test).parameters
        )
        is_wrapped = hasattr(test, "__wrapped__") and hasattr(test.__wrapped__, "hypothesis")
        has_executor = any(
            hasattr(item.cls, f"{stage}_example") for stage in ("setup", "execute", "teardown")
        )
        is_faithful, calls_before = not is_wrapped and not has_executor, calls_so_far()

        def around(body: Callable[..., None], *args: Any, **kwargs: Any) -> None:
            nonlocal is_faithful, calls_before
            example = b""
            with suppress(Exception):
                example = examples.frozen({name: kwargs[name] for name in given})
            is_faithful = is_faithful and bool(example and given) and calls_so_far() == calls_before
            try:
                examples.record(tape, example, lambda: body(*args, **kwargs))
            finally:
                calls_before = calls_so_far()

        with examples.intercepted(test, around):
            yield
        if is_faithful and tape:
            self.tapes[item.nodeid] = tape

    def replay_in_place_of(self, item: pytest.Function) -> None:
        if item.nodeid not in self.tapes:
            return
        live, body = item.obj, item.function.hypothesis.inner_test

        def replayed(*args: Any, **fixtures: Any) -> None:
            instance = [item.instance] if inspect.ismethod(live) else []
            tape = self.tapes[item.nodeid]
            if not examples.replay(
                tape, lambda example: body(*instance, **fixtures, **pickle.loads(example))
            ):
                live(*args, **fixtures)

        item.obj = replayed
