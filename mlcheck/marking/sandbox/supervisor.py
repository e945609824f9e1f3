"""Runs a job's tasks in worker processes. When one has to be stopped, another carries on from there."""

import os
import re
import secrets
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from mlcheck.marking.sandbox import scratch
from mlcheck.marking.sandbox.messages import Assignment, Finished, Job, Message, Note, Ready, Stop
from mlcheck.marking.sandbox.process import POLL_SECONDS, Process
from mlcheck.terminal import progress
from mlcheck.usage import UsageError

M = TypeVar("M", bound=Message)
MOST_WORKERS_A_TASK = 4  # each pays for its own start
SHARED_MEMORY_MB = 400  # past this a task's workers take turns, so that all fit in an autograder's memory
MOST_STOPS_AT_ONE_STEP = 3


@dataclass
class Task:
    """Some units of work, and what came of them. One with files is a hand-in, and is confined."""

    units: list[str]
    files: scratch.Files | None = None
    messages: list[Message] = field(default_factory=list)
    stops: list[Stop] = field(default_factory=list)
    error: str | None = None  # why it could not be done at all

    def told(self, kind: type[M]) -> list[M]:
        return [message for message in self.messages if isinstance(message, kind)]

    def notes(self) -> list[str]:
        """In one order, whichever worker came to each first. Line 9 comes before line 10."""
        texts = {note.text for note in self.told(Note)}
        return sorted(texts, key=lambda text: re.sub(r"\d+", lambda digits: digits[0].zfill(9), text))


@dataclass
class _Lane:
    """The workers that, one after another, do a share of a task."""

    task: Task
    waiting: deque[str]
    all_lanes: list["_Lane"]
    stops: list[Stop] = field(default_factory=list)
    unit: str | None = None  # taken, and not yet finished
    megabytes: float = 0
    is_running: bool = False

    def is_behind_another(self) -> bool:
        return self is not next(lane for lane in self.all_lanes if lane.is_running)

    def next_unit(self) -> str | None:
        with suppress(IndexError):
            return self.waiting.popleft()
        return None


@dataclass
class _Supervisor:
    job: Job
    advance: Callable[[], None]
    cancelled: threading.Event = field(default_factory=threading.Event)

    def run(self, lane: _Lane) -> None:
        lane.is_running, is_finished = True, False
        try:
            while not (is_finished or lane.task.error or self.cancelled.is_set()):
                with TemporaryDirectory(prefix="mlcheck-", ignore_cleanup_errors=True) as home:
                    is_finished = self._run_worker(lane, Path(home).resolve())
        finally:
            lane.is_running, lane.megabytes = False, 0
            lane.task.stops += lane.stops

    def _run_worker(self, lane: _Lane, home: Path) -> bool:
        task = lane.task
        try:
            file = scratch.lay_out(task.files, home) if task.files else None
        except OSError as error:
            task.error = f"cannot read it: {error.strerror or error}"
            return True
        process = Process(Assignment(self.job, secrets.token_hex(8), task.units, file, lane.stops), home)
        try:
            why = self._follow(process, lane)
        finally:
            complaint, lane.megabytes = process.end(), 0
        if why is None:
            return True
        if not why:
            while lane.is_behind_another() and not self.cancelled.wait(POLL_SECONDS):
                pass
        elif process.step is None:
            raise UsageError(f"mlcheck's worker did not start: {complaint or 'it ' + why}")
        elif process.step.kind == "lesson":
            raise UsageError(f"{process.step.name} cannot be run: it {why}")
        else:
            lane.stops.append(Stop(process.step, why, process.seen))
            if sum(stop.step == process.step for stop in lane.stops) >= MOST_STOPS_AT_ONE_STEP:
                task.error = f"it {why}"
        return False

    def _follow(self, process: Process, lane: _Lane) -> str | None:
        """Why the worker must be stopped: "" if it is only to wait its turn, and None if it is done."""
        is_resuming = lane.unit is not None
        while not self.cancelled.is_set():
            match message := process.receive():
                case Finished(error=error):
                    if message.is_lessons_fault:
                        raise UsageError(error)
                    lane.task.error = lane.task.error or error
                    return None
                case Ready():
                    if not is_resuming:
                        if lane.unit is not None:
                            self.advance()
                        lane.unit = lane.next_unit()
                    is_resuming = False
                    process.tell(lane.unit)
                case Message():
                    lane.task.messages.append(message)
            if problem := process.problem():
                return problem
            lane.megabytes = process.megabytes
            if sum(each.megabytes for each in lane.all_lanes) > SHARED_MEMORY_MB and lane.is_behind_another():
                return ""
        return None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _stopping_as_for_ctrl_c() -> Iterator[None]:
    """Workers are in sessions of their own, so `kill` or a closed terminal would leave them running."""
    signals = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    fatal = [number for number in signals if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def supervise(job: Job, tasks: Sequence[Task], label: str, share: bool = True) -> None:
    """Fills in the tasks. With cores to spare, several workers share out the units of one."""
    workers = min(cores() // max(1, len(tasks)), MOST_WORKERS_A_TASK) if share else 1
    lanes: list[_Lane] = []
    for task in tasks:
        waiting, own = deque(task.units), list[_Lane]()
        own += [_Lane(task, waiting, own) for _ in range(max(1, min(workers, len(task.units))))]
        lanes += own
    with (
        _stopping_as_for_ctrl_c(),
        progress(label, sum(len(task.units) for task in tasks)) as advance,
        ThreadPoolExecutor(cores()) as pool,
    ):
        supervisor = _Supervisor(job, advance)
        try:
            for run in [pool.submit(supervisor.run, lane) for lane in lanes]:
                while not run.done():
                    with suppress(TimeoutError):
                        run.exception(timeout=0.2)  # on Windows, Ctrl-C cannot interrupt an endless wait
                run.result()
        finally:
            supervisor.cancelled.set()
