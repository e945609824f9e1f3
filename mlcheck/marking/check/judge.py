"""The worker's side of `mlcheck check`: the verdict of each law on one file."""

import gc
import linecache
import sys
from functools import partial

from mlcheck.lesson import Function
from mlcheck.marking.check import missing
from mlcheck.marking.check.examination import Examination
from mlcheck.marking.check.laws import Law, Laws
from mlcheck.marking.check.spy import Spy
from mlcheck.marking.check.steps import as_lines, needed_for, steps_of
from mlcheck.marking.check.verdicts import CheckJob, Listed, Unwritten
from mlcheck.marking.running.loader import Loader
from mlcheck.marking.running.repeatable import Surroundings, seed_generators, settle_hypothesis
from mlcheck.marking.running.suite import Suite, in_session
from mlcheck.marking.sandbox.messages import Note
from mlcheck.marking.sandbox.worker import Worker
from mlcheck.notation import Notation

MODULE = "pupil_file"  # its own name might be random.py, or have a space in it


def judge(worker: Worker) -> None:
    in_session(partial(_judge, worker))


def laws_for(worker: Worker, suite: Suite, functions: list[str]) -> Laws:
    settle_hypothesis()
    worker.start("lesson", str(worker.job.lesson.laws))
    laws = Laws(worker.job.lesson, suite, functions)
    worker.describe_input = _input_in_hand
    return laws


def _input_in_hand() -> str | None:
    if not ((spy := Spy.busy) and (call := spy.running)):
        return None
    inputs, _, _ = as_lines(needed_for(steps_of([call], spy)), Notation())
    return ", ".join(inputs)


def _judge(worker: Worker, suite: Suite) -> None:
    job: CheckJob = worker.job
    laws = laws_for(worker, suite, worker.all_units)
    worker.send(Listed([(law.function, law.name, law.kind) for each in laws.of.values() for law in each]))
    sys.modules.update(laws.spies.stand_ins)
    worker.contain()
    pupil = None if job.is_on_the_lesson else PupilFile(worker, laws)
    for function in worker.units():
        if pupil and not pupil.has(function):
            continue
        load = (
            partial(pupil.fresh, function)
            if pupil
            else partial(laws.spies.reference.functions.__getitem__, function)
        )
        examination = Examination(laws, function, load, job.seed, worker.folder, worker.file)
        examination.start = lambda law: worker.start(law.kind, law.name, law.function)
        for message in examination.verdicts(partial(_is_left_out, worker, laws.of[function])):
            worker.send(message)
            if pupil and isinstance(message, Unwritten):
                pupil.say_why_missing(function)
    worker.finish()


def _is_left_out(worker: Worker, laws: list[Law], law: Law) -> bool:
    """After a law has had to be stopped, so would its like. With no mathematics, the rest earn nothing."""
    stopped = {stop.step.kind for stop in worker.stops if stop.step.unit == law.function}
    last = max((place for place, each in enumerate(laws) if each.kind in stopped), default=-1)
    is_done = law.name in [each.name for each in laws[: last + 1]]
    return is_done or law.kind in worker.job.skipped_kinds or "mathematics" in stopped


class PupilFile:
    def __init__(self, worker: Worker, laws: Laws) -> None:
        self.worker, self.lesson, self.spies = worker, laws.lesson, laws.spies.of
        laws.spies.reference.make_way_for(worker.folder)
        self.loader = Loader(worker.folder)
        self.loader.skipped = never_ending = worker.stopped("import")
        self.loader.before_each = partial(worker.start, "import")
        laws_modules = [module for name, module in sys.modules.items() if name.startswith("test_")]
        self.surroundings = Surroundings(worker.folder, [*laws_modules, *laws.spies.stand_ins.values()])
        self._import()
        self.is_unused = True
        for note in self.loader.notes(never_ending):
            worker.send(Note(note))

    def _import(self) -> None:
        self.worker.start("import")
        self.functions: dict[str, Function] = {}
        self.loader.forget()
        self.surroundings.restore()
        gc.collect()
        seed_generators(self.worker.job.seed)
        names = vars(self.loader.load(self.worker.file, MODULE))
        # Whatever it has done to Python, pytest or mlcheck must not change its own examples.
        self.surroundings.restore_names()
        settle_hypothesis()
        self.adapted = self.lesson.adapter(names) if self.lesson.adapter else {}
        self.own = {name: names[name] for name in self.lesson.functions if name in names}
        self.functions = self.adapted | {name: f for name, f in self.own.items() if not isinstance(f, Spy)}

    def has(self, function: str) -> bool:
        if function not in self.functions:
            if function in self.own:
                self.worker.send(Note(f"{function} is the lesson's own, so it is not written."))
            self.say_why_missing(function)
            return False
        home = getattr(self.functions[function], "__module__", MODULE)
        if function in self.own and home not in (MODULE, "functools", "builtins", None):
            self.worker.send(Note(f"{function} comes from the module {home}."))
        return True

    def say_why_missing(self, function: str) -> None:
        source = "".join(linecache.getlines(str(self.worker.file)))
        for reason in missing.reasons(source, function, self.lesson.functions):
            self.worker.send(Note(reason))

    def fresh(self, function: str) -> Function:
        """So that a function's verdict does not depend on which others have run in this worker."""
        if not self.is_unused:
            self._import()
        self.is_unused = False
        self.spies[function].is_adapted = self.functions.get(function) is self.adapted.get(function)
        return self.functions[function]
