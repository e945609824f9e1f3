"""Runs one function's laws, from the very files in properties/, on another implementation of it."""

import os
import pickle
import random
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import pytest
from hypothesis import Phase, is_hypothesis_test
from hypothesis.errors import UnsatisfiedAssumption

from mlcheck.marking import examples
from mlcheck.marking.explanation import Failure
from mlcheck.marking.spy import Runaway, Spy
from mlcheck.specification import Law, law_file

FAILURES = (Exception, pytest.fail.Exception)
# Shrinking is limited by a count of tries and not by the clock, so that reports repeat.
THOROUGH, QUICK = 2000, 200


class _OutOfTries(BaseException):
    """Hypothesis lets this through."""


class LawRunner:
    """`load` gives the implementation, freshly imported. Examples are shared through the `tapes` folder."""

    def __init__(self, function: str, load: Callable[[], Callable[..., Any]], tapes: Path | None) -> None:
        self.load, self.tapes = load, tapes
        self.spy = Spy(function, load())
        self.failure: Failure | None = None
        self.most_tries = THOROUGH
        path = law_file(function)
        self.names: dict[str, Any] = {"__name__": path.stem}
        exec(compile(path.read_bytes(), str(path), "exec"), self.names)
        self.names[function] = self.spy
        generated = {name: test for name, test in self.names.items() if is_hypothesis_test(test)}
        self.bodies = {name: test.hypothesis.inner_test for name, test in generated.items()}

    def search(self, law: Law) -> Failure | None:
        """The first example that breaks the law."""
        self.spy.kind, self.failure = law.kind, None
        if law.name not in self.bodies:
            return self._try(law, examples.frozen({}))
        saved = self.tapes / f"{law.function}.{law.name}" if self.tapes else None
        if saved and saved.exists():
            try:
                if examples.replay(pickle.loads(saved.read_bytes()), lambda example: self._run(law, example)):
                    return None
            except FAILURES:
                return self.failure
        tape: examples.Tape = []
        failure = self._generate(law, [Phase.generate], tape)
        if saved and not failure and not saved.exists():
            draft = saved.with_name(f"draft-{os.getpid()}")
            draft.write_bytes(pickle.dumps(tape))
            with suppress(OSError):  # Windows, if another worker has just saved the same and is reading it
                draft.replace(saved)
        return failure

    def shrink(self, law: Law, failure: Failure) -> tuple[Failure, bool]:
        """A smallest example, and whether it fails by itself, without any calls before it."""
        if not failure.arguments:
            return failure, self._alone(law, failure) is not None
        for fresh_each_time in [False, True] if law.kind == "purity" else [False]:
            self.spy.function = self.load()
            smaller = self._generate(law, [Phase.generate, Phase.shrink], [], fresh_each_time)
            if alone := smaller and self._alone(law, smaller):
                return alone, True
        alone = self._alone(law, failure)
        return alone or failure, alone is not None

    def _alone(self, law: Law, failure: Failure) -> Failure | None:
        self.spy.function = self.load()
        return self._try(law, failure.example)

    def _try(self, law: Law, example: bytes) -> Failure | None:
        self.failure = None
        with suppress(*FAILURES):
            self._run(law, example)
        return self.failure

    def _run(self, law: Law, example: bytes) -> None:
        test = self.names[law.name]
        self.spy.calls = []
        # Hypothesis gives every example the same random numbers, which could hide a tie broken at random.
        random.seed(zlib.crc32(example))
        try:
            self.bodies.get(law.name, test)(**pickle.loads(example))
        except UnsatisfiedAssumption:
            raise
        except (*FAILURES, Runaway) as error:
            self.failure = Failure(example, self.spy.calls, error)
            raise

    def _generate(
        self, law: Law, phases: Sequence[Phase], tape: examples.Tape, fresh_each_time: bool = False
    ) -> Failure | None:
        """Generated examples go first, since they shrink and the law's own @examples do not."""
        tries = count()

        def around(_body: Any, **arguments: Any) -> None:
            if self.failure and next(tries) == self.most_tries:
                raise _OutOfTries
            if fresh_each_time:
                self.spy.function = self.load()
            example = examples.frozen(arguments)
            examples.record(tape, example, lambda: self._run(law, example))

        test, self.failure = self.names[law.name], None
        for stage in (
            [phases, [Phase.explicit]] if hasattr(test, "hypothesis_explicit_examples") else [phases]
        ):
            examples.set_phases(test, stage)
            try:
                with examples.intercepted(test, around):
                    test()
            except (*FAILURES, _OutOfTries):
                if self.failure is None:
                    raise
                break
        return self.failure
