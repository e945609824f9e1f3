"""The worker's side of `mlcheck claims`. A claim holds only if an assertion ran and none failed."""

from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from mlcheck.marking.check.laws import INPUTS_A_STEP
from mlcheck.marking.claims.findings import FAILED, HELD, REFUTED, SKIPPED, Claim, ClaimsJob, Titled, is_myth
from mlcheck.marking.running import blame
from mlcheck.marking.running.assertions import LEDGER
from mlcheck.marking.running.hidden import hidden_tests
from mlcheck.marking.running.loader import Loader, add_fixtures, remembered_source
from mlcheck.marking.running.reference import Reference
from mlcheck.marking.running.repeatable import seed_generators, settle_hypothesis
from mlcheck.marking.running.suite import Suite, claim_of, in_session, markers_of
from mlcheck.marking.sandbox.worker import Worker
from mlcheck.notation import listed
from mlcheck.search.plan import plan_for
from mlcheck.search.search import Search

IMPORTS = "the_file_can_be_imported"


def judge(worker: Worker) -> None:
    def work(suite: Suite) -> None:
        worker.start("lesson", str(worker.job.lesson.folder))
        Reference(worker.job.lesson)
        worker.contain()
        for file in worker.units():
            Worksheet(worker, suite, Path(file)).run()
        worker.finish()

    in_session(work, "--runxfail")  # a claim that is expected to fail is still false


class Worksheet:
    def __init__(self, worker: Worker, suite: Suite, file: Path) -> None:
        self.worker, self.suite, self.file, worker.folder = worker, suite, file, file.parent
        self.job: ClaimsJob = worker.job
        self.stops = {stop.step.name: stop for stop in worker.stops if stop.step.unit == str(file)}
        self.loader = Loader(file.parent, watch_assertions=True)
        self.loader.before_each = lambda line: worker.start("import", line, str(file))
        self.loader.skipped = self.stops

    def _fail(self, name: str, why: str) -> None:
        self.worker.send(Claim(str(self.file), name, FAILED, why))

    def run(self) -> None:
        try:
            self._run_claims(self._collect())
        except (SyntaxError, ValueError, OSError) as error:
            line = f" ({self.file.name}, line {error.lineno})" if isinstance(error, SyntaxError) else ""
            self._fail(IMPORTS, f"{type(error).__name__}: {getattr(error, 'msg', error)}{line}")
        finally:
            self.loader.forget()

    def _collect(self) -> list[pytest.Function]:
        settle_hypothesis()
        seed_generators(self.job.seed)
        module = self.loader.load(self.file, "test_worksheet")
        conftest = self.file.with_name("conftest.py")
        if conftest.is_file() and "fixture" in remembered_source(conftest):
            add_fixtures(module, self.loader.load(conftest, "conftest"))
        self.worker.send(
            Titled(str(self.file), (module.__doc__ or self.file.name).strip().partition("\n")[0])
        )
        never_ending = {
            name: f"it {stop.why}" for name, stop in self.stops.items() if stop.step.kind == "import"
        }
        if notes := self.loader.notes(never_ending):
            self._fail(IMPORTS, "\n".join(notes))
        return self.suite.collect(module)

    def _run_claims(self, items: list[pytest.Function]) -> None:
        claims: dict[str, list[pytest.Function]] = {}
        for item in items:
            claims.setdefault(claim_of(item), []).append(item)
        problems = {name: blame.summary(error) for name, error in self.suite.malformed.items()}
        problems |= dict(hidden_tests(remembered_source(self.file)))
        if not (claims or problems):
            self._fail("the_file_has_tests", "a test is a function whose name starts with test_")
        # An earlier worker has dealt with the claims before the last one that had to be stopped.
        names = list(claims)
        first = max((place for place, name in enumerate(names) if name in self.stops), default=0)
        for name, after in zip(names[first:], [*names[first + 1 :], None]):
            if stop := self.stops.get(name):
                self._fail(name, blame.with_line(f"it {stop.why}", stop.seen.line))
            else:
                claim = self._claim(name, claims[name], claims[after][0] if after else None)
                self._fail(name, problems.pop(name)) if name in problems else self.worker.send(claim)
        for name, why in problems.items():
            self._fail(name, why)

    def _claim(self, name: str, items: list[pytest.Function], after: pytest.Function | None) -> Claim:
        ids = [str(each) for mark in items[0].iter_markers("claim") for each in mark.args]
        claim, checks, inputs = Claim(str(self.file), name, HELD, ids=ids), 0, 0
        start = partial(self.worker.start, "test", name, str(self.file))

        def before_each() -> None:
            nonlocal inputs
            if (inputs := inputs + 1) % INPUTS_A_STEP == 0:
                start()

        for item, following in zip(items, [*items[1:], after]):
            start()
            search = Search(plan_for(markers_of(item), self.job.seed, self.job.examples), before_each)
            with redirect_stdout(blame.Printed()) as printed:
                ran = self.suite.run(item, following, search.in_place_of)
            checks += LEDGER.checks
            claim = replace(
                claim, small=claim.small + search.small, others=claim.others + max(search.others, 1)
            )
            if error := ran.error or (None if ran.is_skipped else LEDGER.failed):
                self.suite.tear_down(item, after)
                return self._broken(claim, item, search, error)
            if LEDGER.empty_check:
                self.suite.tear_down(item, after)
                return replace(claim, verdict=FAILED, detail=LEDGER.empty_check)
            if ran.is_skipped:
                claim = replace(claim, verdict=SKIPPED)
            elif is_myth(name):
                claim = replace(claim, detail=f"{claim.detail}\n{printed.getvalue()}".strip())
        if claim.verdict == SKIPPED:
            return claim
        if not checks:
            return replace(claim, verdict=FAILED, detail="it checks nothing: no assert was run")
        if is_myth(name) and hasattr(items[0].function, "hypothesis"):
            return replace(
                claim, verdict=FAILED, detail="no counterexample was found, so it may well be true"
            )
        return replace(claim, verdict=REFUTED) if is_myth(name) else claim

    def _broken(self, claim: Claim, item: pytest.Function, search: Search, error: BaseException) -> Claim:
        arguments = getattr(getattr(item, "callspec", None), "params", {}) | (
            search.failure.arguments if search.failure else {}
        )
        is_false = isinstance(error, AssertionError | pytest.fail.Exception)
        why = blame.summary(error) if is_false else blame.explained(error, self.file.parent)
        lines = [listed({name: value for name, value in arguments.items() if name != "data"}), why]
        # A myth that is stated as a law is refuted by a false assertion, and not by a crash.
        verdict = REFUTED if is_myth(claim.name) and search.failure and is_false else FAILED
        return replace(claim, verdict=verdict, detail="\n".join(filter(None, lines)))
