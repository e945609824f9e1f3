"""The process in which a judge runs a user's code."""

import builtins
import gc
import os
import pickle
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from os import _exit as exit_now  # bound now, since a user's file may replace these
from pathlib import Path
from time import sleep
from typing import Any, NoReturn

from mlcheck.marking.running import blame, repeatable
from mlcheck.marking.sandbox.confinement import confine
from mlcheck.marking.sandbox.messages import Assignment, Finished, Message, Ready, Seen, Started, Step
from mlcheck.usage import UsageError

BEAT_SECONDS = 0.1


def _nobody_to_type(*prompt: Any) -> NoReturn:
    raise blame.NobodyToType


class Worker:
    """What a judge has: its job, and a way to tell the supervisor how it is going."""

    def __init__(self) -> None:
        self._orders, self._reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        assignment: Assignment = pickle.load(self._orders)
        self._token, self.all_units, self.stops = assignment.token, assignment.units, assignment.stops
        self.job: Any = assignment.job
        self.file = assignment.file or Path()
        self.folder: Path = self.file.parent if assignment.file else self.job.lesson.laws
        self.describe_input: Callable[[], str | None] = lambda: None
        self._is_confined, self._is_trusted = assignment.file is not None, True
        self._lock, self._steps = threading.RLock(), 0
        self.send(Started(os.getpid()))

    def send(self, message: Message) -> None:
        with self._lock:
            try:
                self._reports.write(message.encoded(self._token))
                self._reports.flush()
            except (OSError, ValueError):  # the supervisor has gone
                exit_now(1)

    def start(self, kind: str, name: str = "", unit: str = "") -> None:
        self._steps += 1
        self.send(Step(kind, name, unit))

    def stopped(self, kind: str) -> dict[str, str]:
        """Why each step of this kind had to be stopped, in earlier workers."""
        return {stop.step.name: f"it {stop.why}" for stop in self.stops if stop.step.kind == kind}

    def units(self) -> Iterator[str]:
        """The parts of the task that no other worker has taken."""
        while True:
            self.send(Ready())
            if (unit := pickle.load(self._orders)) is None:
                return
            yield unit

    def finish(self, error: str | None = None, is_lessons_fault: bool = False) -> NoReturn:
        self.send(Finished(error, is_lessons_fault and self._is_trusted))
        with suppress(Exception):
            self._orders.read()  # the supervisor can find a process's children only while it lives
        exit_now(0)  # without waiting for any threads that the file started

    def contain(self) -> None:
        """Call once the judge's own imports are done, before any of the user's code runs."""
        os.dup2(1, 2)
        builtins.input = _nobody_to_type
        sys.argv = [str(self.file)]
        repeatable.replace_entropy()
        gc.freeze()  # what exists by now need never be searched for garbage
        if self._is_confined:
            self._is_trusted = False
            confine(self.folder.parent, self.job.lesson.places(of_code=False))
        threading.Thread(target=self._beat, args=[threading.get_ident()], daemon=True).start()

    def _beat(self, main: int) -> None:
        """Keeps the supervisor told of where a slow step is, and notices if it has gone."""
        while True:
            steps, seen = self._steps, Seen()
            sleep(BEAT_SECONDS)
            if steps == self._steps:
                with suppress(Exception):
                    seen = Seen(
                        blame.line_running(sys._current_frames()[main], self.folder), self.describe_input()
                    )
            self.send(seen if steps == self._steps else Seen())


def main() -> None:
    if sys.platform == "linux":
        import_module("mlcheck.marking.sandbox.kernel").die_with_parent()
    gc.disable()  # importing makes no garbage worth finding
    worker = Worker()
    judge = import_module(worker.job.judge).judge
    gc.enable()
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True  # a teacher's folder stays as it was
    try:
        judge(worker)
    except UsageError as error:
        worker.finish(str(error), is_lessons_fault=True)
    except BaseException as error:
        worker.finish(f"it could not be marked: {blame.explained(error, Path(__file__).parents[2])}")
    worker.finish()


if __name__ == "__main__":
    main()
