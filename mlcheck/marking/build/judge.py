"""The worker's side of `mlcheck build`: do the laws catch each fault, and with what test?"""

import sys
from collections.abc import Iterator
from functools import partial
from inspect import getdoc
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from mlcheck.marking.build import witnesses
from mlcheck.marking.build.findings import CRASHES, KEPT, NO_WITNESS, SURVIVED, BuildJob, Declared, Tried
from mlcheck.marking.build.watchdog import Watchdog
from mlcheck.marking.check.examination import Examination
from mlcheck.marking.check.judge import laws_for
from mlcheck.marking.check.laws import Law, Trial
from mlcheck.marking.check.steps import as_lines, is_crash
from mlcheck.marking.check.verdicts import sentence
from mlcheck.marking.faults import MUTANT, Fault
from mlcheck.marking.grade.runner import Runner
from mlcheck.marking.running.loader import compiled_tests, new_module
from mlcheck.marking.running.planting import Planter
from mlcheck.marking.running.suite import Suite, in_session
from mlcheck.marking.sandbox.worker import Worker
from mlcheck.notation import Notation, listed

SHORTEST_PATIENCE, SHORT_INPUT = 0.5, 250  # seconds, and characters


def judge(worker: Worker) -> None:
    in_session(lambda suite: Builder(worker, suite).run())


class Builder:
    def __init__(self, worker: Worker, suite: Suite) -> None:
        self.worker, self.suite = worker, suite
        self.job: BuildJob = worker.job
        self.laws = laws_for(worker, suite, list(self.job.lesson.functions))
        self.planter = Planter(self.laws.spies.reference)
        self.watchdog, self._patience, self._numbers = Watchdog(), dict[str, float](), count()

    def run(self) -> None:
        mistakes = self.planter.mistakes.items()
        self.worker.send(
            Declared([(n, f, " ".join((getdoc(wrong) or "").split())) for n, (f, wrong) in mistakes])
        )
        self.worker.contain()
        faults = {fault.name: fault for fault in self.job.faults}
        for name in self.worker.units():
            is_lost = any(stop.step.unit == name for stop in self.worker.stops)
            self.worker.send(Tried(name, CRASHES) if is_lost else self._try(faults[name]))
        self.worker.finish()

    def _examination(self, function: str, fault: Fault | None, label: str) -> Examination:
        load = partial(self.watchdog.watching, self.planter, function, fault)
        examination = Examination(self.laws, function, load, self.job.seed, self.job.lesson.folder)
        examination.start = lambda law: self.worker.start("fault", law.name, label)
        return examination

    def _failures(self, examination: Examination) -> Iterator[tuple[Law, Trial]]:
        examination.spy.begin()
        try:
            for law in self.laws.of[examination.function]:
                examination.reload()
                if (trial := examination.trial(law)).failure:
                    yield law, trial
        finally:
            examination.spy.function = None

    def _try(self, fault: Fault) -> Tried:
        tried = Tried(fault.name, SURVIVED)
        for function in sorted(fault.reached_by, key=lambda name: name != fault.function):
            if function not in self._patience:
                self.watchdog.patience, self.watchdog.slowest, self.watchdog.has_barked = (
                    float("inf"),
                    0,
                    False,
                )
                list(self._failures(self._examination(function, None, fault.name)))
                self._patience[function] = max(SHORTEST_PATIENCE, 20 * self.watchdog.slowest)
            self.watchdog.patience, self.watchdog.has_barked = self._patience[function], False
            try:
                examination = self._examination(function, fault, fault.name)
                for law, trial in self._failures(examination):
                    found = self._witnessed(fault, law, trial, examination)
                    if found.fate == CRASHES or (found.fate == KEPT and len(found.input) <= SHORT_INPUT):
                        return tried if tried.fate == KEPT and found.fate == CRASHES else found
                    tried = tried if tried.fate == KEPT else found
            except Exception:  # it cannot even be defined, as with a default value that fails
                return Tried(fault.name, CRASHES)
            if tried.fate == KEPT:
                break
        return tried

    def _witnessed(self, fault: Fault, law: Law, trial: Trial, examination: Examination) -> Tried:
        assert trial.failure
        lesson, calls = self.job.lesson, trial.failure.trace or []
        found = examination.comparison.first_difference(
            calls, law.kind == "exactness", not lesson.has_one_answer
        )
        # A test with no assertion would catch such a mutant, so it would make a poor mark.
        if self.watchdog.has_barked or (fault.kind == MUTANT and found and is_crash(found)):
            return Tried(fault.name, CRASHES)
        shown, tests = (
            listed(trial.failure.arguments),
            witnesses.from_law(law, trial.failure.arguments, fault.name, lesson),
        )
        if lesson.has_one_answer:
            shown = ", ".join(as_lines(found.steps, Notation())[0]) if found else ""
            tests = witnesses.from_difference(found, fault.name, law.function, lesson) if found else iter(())
        faulty, examination.spy.function = examination.spy.function, None
        test = next((test for test in tests if self._is_witness(test, fault)), "")
        examination.spy.function = faulty
        return Tried(fault.name, KEPT if test else NO_WITNESS, law.function, sentence(law.name), shown, test)

    def _is_witness(self, source: str, fault: Fault) -> bool:
        """Run as `grade` will run it, it must pass on the lesson and fail on the fault."""
        runner, failures = Runner(self.suite, self.planter, self.job.seed), []
        with TemporaryDirectory() as folder, self.planter.reference.installed(self.planter.stand_ins):
            (file := Path(folder, f"test_{next(self._numbers)}.py")).write_text(source, encoding="utf-8")
            for version in (None, self.planter.version(fault)):
                with self.planter.planted(fault.function, version):
                    try:
                        exec(compiled_tests(file), vars(module := new_module(file.stem, file)))
                        failures.append(
                            [bool(runner.run(item, None).error) for item in self.suite.collect(module)]
                        )
                    except Exception:
                        failures.append([True])
            sys.modules.pop(file.stem, None)
        return bool(failures[0]) and not any(failures[0]) and any(failures[1])
