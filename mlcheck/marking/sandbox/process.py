"""One worker process, as its supervisor sees it."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryFile

import psutil

from mlcheck.marking.sandbox import scratch
from mlcheck.marking.sandbox.messages import Assignment, Finished, Message, Seen, Started, Step, decoded

MEMORY_LIMIT_MB = 512
STARTUP_SECONDS, LESSON_SECONDS = 120, 20
POLL_SECONDS = 0.02
LONGEST_MESSAGE = 2**22
DIED = "ended Python itself, by os._exit() or a crash"
GARBLED = "it wrote to the channel that mlcheck keeps for its results"


class Process:
    def __init__(self, assignment: Assignment, home: Path) -> None:
        self.step: Step | None = None
        self.seen, self.megabytes = Seen(), 0.0
        self._timeout, self._has_ended = assignment.job.timeout, False
        self._spent = self._cpu = 0.0
        self._clock = time.monotonic()
        self._errors = TemporaryFile()  # noqa: SIM115 (closed by `end`)
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-m", "mlcheck.marking.sandbox.worker"],
            cwd=assignment.file.parent if assignment.file else None,
            env=scratch.environment(home, is_confined=assignment.file is not None),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            start_new_session=True,
        )
        self._worker = psutil.Process(self._popen.pid)
        self._inbox: SimpleQueue[Message | None] = SimpleQueue()
        threading.Thread(target=self._listen, args=[assignment.token], daemon=True).start()
        self.tell(assignment)

    def _listen(self, token: str) -> None:
        assert self._popen.stdout
        with self._popen.stdout as pipe:
            while (line := pipe.readline(LONGEST_MESSAGE)) and (message := decoded(line, token)):
                self._inbox.put(message)
            is_cut_short = len(line) < LONGEST_MESSAGE and not line.endswith(b"\n")
            self._inbox.put(None if is_cut_short else Finished(GARBLED))

    def tell(self, order: object) -> None:
        assert self._popen.stdin
        with suppress(OSError):  # it has died, which `problem` will say
            pickle.dump(order, self._popen.stdin)
            self._popen.stdin.flush()

    def receive(self) -> Message | None:
        """Waits only a moment."""
        try:
            message = self._inbox.get(timeout=POLL_SECONDS)
        except Empty:
            return None
        match message:
            case None:
                self._has_ended = True
            case Started(pid=pid):
                with suppress(psutil.Error):
                    self._worker, self._cpu = psutil.Process(pid), 0.0
            case Step():
                self.step, self.seen, self._spent = message, Seen(), -1.0
            case Seen():
                self.seen = Seen(message.line or self.seen.line, message.input or self.seen.input)
            case _:
                return message
        return None

    def problem(self) -> str | None:
        """Time counts while the worker computes or waits, and not while it is paused or kept queueing."""
        now = time.monotonic()
        if self._has_ended or now - self._clock < POLL_SECONDS:
            return DIED if self._has_ended else None
        try:
            with self._worker.oneshot():
                cpu, status = sum(self._worker.cpu_times()[:2]), self._worker.status()
                self.megabytes = self._worker.memory_info().rss / 2**20
        except psutil.Error:
            return None
        # Only Linux tells a process that is queueing from one that is asleep.
        is_held_up = status != psutil.STATUS_SLEEPING if psutil.LINUX else status == psutil.STATUS_STOPPED
        used = cpu - self._cpu or (0 if is_held_up else min(now - self._clock, 5 * POLL_SECONDS))
        self._spent = (
            0 if self._spent < 0 else self._spent + used
        )  # the first interval began in an earlier step
        self._cpu, self._clock = cpu, now
        if self.megabytes > MEMORY_LIMIT_MB:
            return f"used more than {MEMORY_LIMIT_MB} MB of memory"
        limit = self._timeout if self.step else STARTUP_SECONDS
        if self.step and self.step.kind == "lesson":  # a short --timeout is meant for pupils' code
            limit = max(limit, LESSON_SECONDS)
        return f"timed out: still running after {limit:g} s" if self._spent > limit else None

    def end(self) -> str:
        """Kills the worker and any process that it started. Gives the last of what it wrote as it started."""
        if sys.platform == "win32":
            with suppress(psutil.Error):
                for member in psutil.Process(self._popen.pid).children(recursive=True):
                    member.kill()
                    member.wait()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._popen.pid, signal.SIGKILL)
        self._popen.kill()
        self._popen.wait()
        assert self._popen.stdin
        with suppress(OSError):
            self._popen.stdin.close()
        with self._errors as errors:
            errors.seek(0)
            return errors.read()[-500:].decode(errors="replace").strip()
