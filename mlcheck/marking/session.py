"""The steps that `check` and `grade` share: find the hand-ins, have them judged, and give the results."""

import json
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import Any, TypeVar

from mlcheck.marking.handins.download import Download, gather
from mlcheck.marking.handins.listing import Entry, close_zips
from mlcheck.marking.handins.work import Wanted
from mlcheck.marking.outputs import Outputs, is_sealed
from mlcheck.marking.results import Result
from mlcheck.marking.sandbox.messages import Job
from mlcheck.marking.sandbox.supervisor import Task, supervise
from mlcheck.terminal import heading, one_line, paragraph, say
from mlcheck.usage import UsageError

R = TypeVar("R", bound=Result)


def _is_output(entry: Entry) -> bool:
    with suppress(OSError):
        return not (entry.source or entry.problem) and 0 < entry.size < 10**6 and is_sealed(entry.read())
    return False


def labels(results: Sequence[Result]) -> list[str]:
    """For a class's table: the pupil, and the file too if there is more than one."""
    files = Counter(result.pupil for result in results)
    return [result.pupil + f" ({result.file})" * (files[result.pupil] > 1) for result in results]


class Marking:
    def __init__(self, options: Namespace, wanted: Wanted) -> None:
        self.options, self.outputs = options, Outputs(options, " (tests).txt" if wanted.tests else ".txt")
        self.outputs.check()
        try:
            self.download: Download = gather(options.paths, wanted, _is_output)
        except UsageError as error:
            self.outputs.refuse(str(error))
            raise
        self.hand_ins = self.download.hand_ins
        self.outputs.feedback_files(work.pupil for work in self.hand_ins)

    def judge(self, job: Job, units: list[str]) -> list[Task]:
        """A task for each hand-in, in the same order."""
        tasks = [Task(units, work.files) for work in self.hand_ins]
        supervise(job, [task for task, work in zip(tasks, self.hand_ins) if not work.error], "Marking")
        close_zips()
        return tasks

    def publish(
        self, results: Sequence[R], about: dict[str, Any], table: Callable[[Sequence[R]], None]
    ) -> int:
        """The screen comes first, so that a markbook left open in Excel does not lose the results."""
        try:
            if self.options.json:
                about |= {"seed": self.options.seed, "passed_over": self.download.passed_over}
                about |= {f"{name}_version": version(name) for name in ("mlcheck", "hypothesis", "pytest")}
                print(json.dumps(about | {"files": [result.as_json() for result in results]}, indent=2))
            else:
                table(results) if len(results) > 1 else results[0].report()
                self._list_the_rest(results if len(results) > 1 else [])
        finally:
            self.outputs.write(results)
        return 0 if all(result.is_fine() for result in results) else 1

    def _list_the_rest(self, results: Sequence[Result]) -> None:
        if noted := [result for result in results if result.error or result.remarks()]:
            heading("Notes")
        for result in noted:
            say("  ", (one_line(result.pupil), "bold"), (f" ({one_line(result.file)})", "dim"))
            for note in [*filter(None, [result.error]), *result.remarks()]:
                paragraph("    ", note)
        if self.download.passed_over:
            heading("Passed over")
        for name in self.download.passed_over:
            say("  ", one_line(name))
