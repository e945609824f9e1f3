"""The worker's side of `mlcheck check`: the verdict of each law on one file."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from mlcheck.marking import examples
from mlcheck.marking.blame import SHORT_INPUT
from mlcheck.marking.explanation import Explanation, Failure, explain, input_of
from mlcheck.marking.law_runner import QUICK, LawRunner
from mlcheck.marking.lesson_program import LessonProgram
from mlcheck.marking.pupil_file import Functions, Importer, written_functions
from mlcheck.marking.spy import Runaway
from mlcheck.marking.worker import Worker
from mlcheck.specification import laws_of


def judge(worker: Worker) -> None:
    examples.make_repeatable(worker.job["seed"])
    worker.contain()
    importer = Importer(worker.file)

    def load() -> Functions:
        worker.start("import")
        try:
            return written_functions(importer.fresh())
        except BaseException as error:
            worker.finish(importer.explain(error))

    written = load()
    for function in worker.units():
        if function in written:
            FunctionJudge(worker, function, load).run()


class FunctionJudge:
    def __init__(self, worker: Worker, function: str, load: Callable[[], Functions]) -> None:
        self.worker, self.function, self._load = worker, function, load
        self.laws = [law for law in laws_of(function) if law.kind not in worker.job["skipped_kinds"]]
        self.law = self.laws[0]
        # A new import for each function, so that its verdict does not depend on which others ran here.
        self.runner = LawRunner(function, self._implementation, Path(worker.job["shared"]))
        self.is_adapted = isinstance(getattr(self.runner.spy.function, "__self__", None), LessonProgram)
        if self.is_adapted:
            self.runner.tapes = None  # it turns down some examples, which changes those that follow
        worker.describe_input = lambda: input_of(call) if (call := self.runner.spy.running) else None

    def _implementation(self) -> Callable[..., Any]:
        implementation = self._load()[self.function]
        self._start()
        return implementation

    def _start(self) -> None:
        self.worker.start("law", function=self.function, law=self.law.name)

    def _send(self, status: str, **details: Any) -> None:
        self.worker.send(
            result={"function": self.function, "law": self.law.name, "status": status, **details}
        )

    def _send_broken(self, failure: Failure, alone: bool = True) -> Explanation:
        explanation = explain(self.law, failure, self.worker.file.parent)
        self._send("broken", alone=alone, adapted=self.is_adapted, **asdict(explanation))
        return explanation

    def _is_unwritten(self, failure: Failure) -> bool:
        errors = [call.error for call in failure.calls]
        return not self.runner.spy.has_answered and any(isinstance(e, NotImplementedError) for e in errors)

    def run(self) -> None:
        for law in self.laws:
            self.law = law
            self._start()
            try:
                failure = self.runner.search(self.law)
                if failure is None:
                    self._send("held")
                elif self._is_unwritten(failure):
                    return
                else:
                    self._send_broken(failure)  # this stands if the time runs out while shrinking
                    smallest, alone = self.runner.shrink(self.law, failure)
                    told = self._send_broken(smallest, alone)
                    if alone and len(told.counterexample) <= SHORT_INPUT:
                        self.runner.most_tries = QUICK  # the report will show this law, and no later one
            except Runaway:
                assert self.runner.failure
                self._send_broken(self.runner.failure)
                return
