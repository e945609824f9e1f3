"""Running a faulty version of a function, which may never return."""

import signal
import threading
import time
from contextlib import nullcontext
from functools import partial
from typing import Any

from mlcheck.lesson import Function
from mlcheck.marking.faults import Fault
from mlcheck.marking.running.planting import Mutant, Planter


class Watchdog:
    """Interrupts a call that takes far longer than any right one. That is quicker than losing the worker."""

    def __init__(self) -> None:
        self.patience, self.slowest, self.has_barked = float("inf"), 0.0, False
        self._since: float | None = None
        signal.signal(signal.SIGINT, self._interrupt)
        threading.Thread(target=self._watch, daemon=True).start()

    def _is_overdue(self) -> bool:
        since = self._since
        return since is not None and time.process_time() - since > self.patience

    def _watch(self) -> None:
        while True:
            time.sleep(0.05)
            if self._is_overdue():
                signal.raise_signal(signal.SIGINT)

    def _interrupt(self, *details: Any) -> None:
        if self._is_overdue():
            self.has_barked, self._since = True, None
            raise TimeoutError

    def watching(self, planter: Planter, function: str, fault: Fault | None) -> Function:
        """A fresh version of the function with this fault, or with none."""
        version, right = planter.version(fault) if fault else None, planter.reference.functions[function]
        return partial(
            self._run, *((version, right) if isinstance(version, Mutant) else (None, version or right))
        )

    def _run(self, mutant: Mutant | None, function: Function, /, *args: Any, **kwargs: Any) -> Any:
        """The mutant is there only during the call, so that the laws' own use of the lesson is right."""
        if self.has_barked:
            raise TimeoutError
        if self._since is not None:  # a function that it was given has called back
            return function(*args, **kwargs)
        self._since = start = time.process_time()
        try:
            with mutant or nullcontext():
                answer = function(*args, **kwargs)
        finally:
            self._since, self.slowest = None, max(self.slowest, time.process_time() - start)
        return _Later(partial(self._run, mutant, answer), answer) if callable(answer) else answer


class _Later:
    """A returned function, which runs as the call that made it did."""

    def __init__(self, call: Function, function: Function) -> None:
        self._call, self._function = call, function

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._call(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._function, name)
