"""The process that runs a pupil's file. It guards against accidents, not attacks."""

import faulthandler
import json
import os
import random
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

BEAT_SECONDS = 0.1
exit_now, sleep = os._exit, time.sleep  # a pupil's file, or a test in it, may replace them


class Worker:
    """What a judge has: its job, and a way to tell the supervisor how it is going."""

    def __init__(self, home: Path) -> None:
        self.job: dict[str, Any] = json.loads((home / "job.json").read_text())
        self.file = Path(self.job["file"])
        self.describe_input: Callable[[], str | None] = lambda: None
        self._events = (home / "events").open("ab", buffering=0)
        self._stacks = (home / "stacks").open("ab", buffering=0)
        self._lock = threading.Lock()
        self.send(pid=os.getpid())

    def send(self, **event: Any) -> None:
        with self._lock:
            self._events.write(json.dumps(event).encode() + b"\n")

    def start(self, step: str, **details: Any) -> None:
        """Restart the clock, and say what to blame if it runs out."""
        self._stacks.truncate(0)
        self.send(start={"step": step, **details})

    def units(self) -> Iterator[str]:
        """The parts of the job that no other worker on this file has taken."""
        for unit in self.job["units"]:
            try:
                Path(self.job["claims"], unit).touch(exist_ok=False)
            except FileExistsError:
                continue
            self.send(claimed=unit)
            yield unit

    def finish(self, error: str | None = None) -> NoReturn:
        if error:
            self.send(error=error)
        self.send(end=True)
        if sys.platform == "win32":
            sleep(1)  # the supervisor can find a process's children only while it lives
        exit_now(0)  # without waiting for any threads that the file started

    def contain(self) -> None:
        """Call once the judge's own imports are done, before any of the pupil's code runs."""
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
        warnings.simplefilter("ignore")
        faulthandler.enable(self._stacks)
        os._exit = self._exit_showing_where
        threading.Thread(target=self._beat, daemon=True).start()
        _limit_resources()
        _seed_unseeded_generators(self.job["seed"], str(self.file.parent))
        sys.argv = [str(self.file)]
        sys.path.append(str(self.file.parent))  # last, so that it never hides a standard module

    def _exit_showing_where(self, status: int) -> NoReturn:
        faulthandler.dump_traceback(self._stacks)
        exit_now(status)

    def _beat(self) -> None:
        """Keep a note of where the code is, and do not outlive the supervisor."""
        while True:
            # This fires only if one long operation, such as 10**10**9, keeps this thread from running.
            faulthandler.dump_traceback_later(4 * BEAT_SECONDS, file=self._stacks)
            sleep(BEAT_SECONDS)
            faulthandler.dump_traceback(self._stacks)
            if described := self.describe_input():
                self.send(input=described)
            if not import_module("psutil").pid_exists(self.job["supervisor"]):
                exit_now(1)


def _limit_resources() -> None:
    """For sudden demands. The supervisor watches gradual growth, on every system."""
    if sys.platform != "win32":
        import resource

        for limit, size in [
            (resource.RLIMIT_DATA, 1500),
            (resource.RLIMIT_FSIZE, 100),
            (resource.RLIMIT_CORE, 0),
        ]:
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (size * 2**20, size * 2**20))


def _seed_unseeded_generators(seed: int, folder: str) -> None:
    """`random.Random()` and `random.seed()` would otherwise give other marks on every run."""
    usual = random.Random.seed

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        if a is None:
            caller = sys._getframe(2 if sys._getframe(1).f_globals is vars(random) else 1)
            a = random.getrandbits(64) if caller.f_code.co_filename.startswith(folder) else None
        usual(self, a, version)

    random.Random.seed = seed_repeatably  # type: ignore[method-assign]
    random.seed = random._inst.seed
    vars(random)["_urandom"] = random.randbytes  # where `secrets`, and so NumPy, gets its seeds
    random.seed(seed)


if __name__ == "__main__":
    worker = Worker(Path(sys.argv[1]))
    import_module(worker.job["judge"]).judge(worker)
    worker.finish()
