"""Runs a judge on each file in worker processes, and stops those that hang or eat memory.

A worker appends events to a file: "start" before each step that runs a pupil's code, "result" for
what it found, and "end". When it has to be stopped, the supervisor adds a "stopped" event for the
step under way and starts another worker, which carries on with the work that nobody has claimed.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

import psutil

from mlcheck.marking import blame, scratch
from mlcheck.terminal import progress

Event = dict[str, Any]
DIED = "ended Python itself, by os._exit() or a crash"
MEMORY_LIMIT_MB = 512
STARTUP_SECONDS = 120
POLL_SECONDS = 0.03
MOST_WORKERS_A_FILE = 4  # each pays for its own start, and all must fit in an autograder's memory


@dataclass
class Outcome:
    results: list[Event] = field(default_factory=list)
    stopped: list[Event] = field(default_factory=list)
    error: str | None = None  # why the file cannot be run at all


class Watch:
    """Follows one worker process."""

    def __init__(self, process: subprocess.Popen[bytes], timeout: float) -> None:
        self.process, self.timeout = process, timeout
        self.worker = psutil.Process(process.pid)
        self.step: Event | None = None
        self.ended = False
        self.spent = self.cpu = 0.0
        self.clock = time.monotonic()

    def take(self, event: Event) -> None:
        if "pid" in event:  # a virtual environment's python.exe only launches the real one
            with suppress(psutil.Error):
                self.worker, self.cpu = psutil.Process(event["pid"]), 0.0
        elif "start" in event:
            self.step, self.spent = event["start"], -1.0
        elif "input" in event and self.step:
            self.step["input"] = event["input"]
        elif "end" in event:
            self.ended = True

    def problem(self) -> str | None:
        """Time counts while the worker computes or waits, and not while a busy machine holds it up."""
        try:
            with self.worker.oneshot():
                cpu, memory = sum(self.worker.cpu_times()[:2]), self.worker.memory_info().rss
                is_queueing = psutil.LINUX and self.worker.status() == psutil.STATUS_RUNNING
        except psutil.Error:
            return None
        now = time.monotonic()
        used = cpu - self.cpu or (0 if is_queueing else now - self.clock)
        self.spent = 0 if self.spent < 0 else self.spent + used  # the first interval began in an earlier step
        self.cpu, self.clock = cpu, now
        if memory > MEMORY_LIMIT_MB * 2**20:
            return f"used more than {MEMORY_LIMIT_MB} MB of memory"
        if self.spent > (self.timeout if self.step else STARTUP_SECONDS):
            return f"timed out: still running after {self.timeout:g} s"
        return None

    def kill(self) -> None:
        """The worker, and any process that the pupil's code started."""
        family = []
        with suppress(psutil.Error):
            family = (
                psutil.Process(self.process.pid).children(recursive=True)
                if self.process.poll() is None
                else []
            )
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()


@dataclass
class Supervisor:
    job: Event
    root: Path
    advance: Callable[[], None]
    cancelled: threading.Event = field(default_factory=threading.Event)

    def judge(self, file: Path, claims: Path, outcome: Outcome) -> None:
        stopped: list[Event] = []
        while outcome.error is None and not self.cancelled.is_set():
            with TemporaryDirectory(dir=self.root, ignore_cleanup_errors=True) as home:
                stop = self._run_worker(file, claims, Path(home), stopped, outcome)
            if stop is None:
                break
            if stop["step"] == "import" or any(stop["key"] == earlier["key"] for earlier in stopped):
                outcome.error = blame.with_line(f"importing it {stop['why']}", stop["line"])
            stopped.append(stop)
        outcome.stopped += stopped

    def _run_worker(
        self, file: Path, claims: Path, home: Path, stopped: list[Event], outcome: Outcome
    ) -> Event | None:
        """The step that had to be stopped, if any."""
        try:
            copy = scratch.copy_with_neighbours(file, home / "work")
        except OSError as error:
            outcome.error = f"cannot read it: {error.strerror or error}"
            return None
        job = {"file": str(copy), "claims": str(claims), "shared": str(self.root), "stopped": stopped}
        (home / "job.json").write_text(json.dumps(self.job | job | {"supervisor": os.getpid()}))
        with (home / "events").open("w+b") as events, (home / "stacks").open("ab") as stacks:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "mlcheck.marking.worker", str(home)],
                cwd=copy.parent,
                env=scratch.environment(home),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=stacks,
                start_new_session=True,
            )
            watch = Watch(process, self.job["timeout"])
            try:
                why = self._follow(watch, events, outcome)
            finally:
                watch.kill()
        if why is None:
            return None
        dumps = (home / "stacks").read_text(errors="replace")
        if watch.step is None:
            outcome.error = f"mlcheck's worker did not start: {dumps[-500:].strip() or why}"
            return None
        line = blame.last_seen(dumps, copy.parent, looping=why != DIED)
        return {"key": dict(watch.step, input=None), **watch.step, "why": why, "line": line}

    def _follow(self, watch: Watch, events: Any, outcome: Outcome) -> str | None:
        """Why the worker has to be stopped, or None when its work is over."""
        unread = b""
        while not self.cancelled.wait(POLL_SECONDS):
            has_died = watch.process.poll() is not None
            *lines, unread = (unread + events.read()).split(b"\n")
            for event in map(json.loads, lines):
                watch.take(event)
                if "result" in event:
                    outcome.results.append(event["result"])
                elif "error" in event:
                    outcome.error = event["error"]
                elif "claimed" in event:
                    self.advance()
            if watch.ended:
                return None
            if problem := DIED if has_died else watch.problem():
                return problem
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


def supervise(files: Sequence[Path], job: Event) -> list[Outcome]:
    """Run job["judge"] on each file. With cores to spare, workers share out one file's job["units"]."""
    sharing = max(1, min(cores() // len(files), MOST_WORKERS_A_FILE, len(job["units"])))
    outcomes = [Outcome() for _ in files]
    with (
        _stopping_as_for_ctrl_c(),
        TemporaryDirectory(prefix="mlcheck-", ignore_cleanup_errors=True) as root,
        progress("Marking", len(files) * len(job["units"])) as advance,
        ThreadPoolExecutor(cores()) as pool,
    ):
        supervisor = Supervisor(job, Path(root).resolve(), advance)
        try:
            tasks = []
            for file, outcome in zip(files, outcomes):
                claims = Path(mkdtemp(dir=root))
                tasks += [pool.submit(supervisor.judge, file, claims, outcome) for _ in range(sharing)]
            for task in tasks:
                while not task.done():
                    with suppress(TimeoutError):
                        task.exception(timeout=0.2)  # on Windows, Ctrl-C cannot interrupt an endless wait
                task.result()
        finally:
            supervisor.cancelled.set()
    return outcomes
