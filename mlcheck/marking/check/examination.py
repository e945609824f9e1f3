"""Tries each of a function's laws on one version of it."""

import ast
import linecache
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from mlcheck.lesson import Function
from mlcheck.marking.check.explanation import Explainer
from mlcheck.marking.check.laws import Law, Laws, Trial
from mlcheck.marking.check.missing import is_stub
from mlcheck.marking.check.spy import NotWritten, Spy
from mlcheck.marking.check.steps import Comparison
from mlcheck.marking.check.verdicts import CRASH, UNREPEATABLE, Unwritten, Verdict
from mlcheck.marking.running import blame
from mlcheck.marking.running.repeatable import seed_generators
from mlcheck.marking.sandbox.messages import Message, Note


def _is_untouched_stub(function: str, error: BaseException) -> bool:
    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    stubs = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef) and node.name == function]
    return any(is_stub(stub) and stub.body[-1].lineno == line for stub in stubs)


@dataclass
class Examination:
    laws: Laws
    function: str
    load: Callable[[], Function]  # freshly imported, if that is possible
    seed: int
    folder: Path
    file: Path | None = None
    start: Callable[[Law], None] = lambda law: None  # restarts the clock

    def __post_init__(self) -> None:
        self.spy: Spy = self.laws.spies.of[self.function]
        self.comparison = Comparison(self.spy, self.reload)
        self._law: Law | None = None

    def reload(self) -> Function:
        self.spy.function = None
        self.spy.function = function = self.load()
        if self._law:
            self.start(self._law)
        return function

    def trial(self, law: Law, afresh: bool = False) -> Trial:
        self._law = law
        seed_generators(self.seed)
        trial = self.laws.run(law, self.seed, lambda: self.start(law), self.reload if afresh else None)
        if trial.failure and isinstance(trial.failure.error, NotWritten | KeyboardInterrupt):
            raise trial.failure.error
        return trial

    def verdicts(self, left_out: Callable[[Law], bool] = lambda law: False) -> Iterator[Message]:
        self.spy.begin()
        try:
            self.reload()
            yield from self._verdicts(left_out)
        except NotWritten as reason:
            yield Unwritten(self.function)
            (why,) = reason.args
            if isinstance(why, str):
                yield Note(f"{why}.")
            elif not _is_untouched_stub(self.function, why):
                yield Note(
                    blame.with_line(
                        f"{self.function} still raises NotImplementedError", blame.line_of(why, self.folder)
                    )
                )
        else:
            if self.spy.borrowed:
                yield Note(
                    f"{self.function} borrows the lesson's own {', '.join(sorted(self.spy.borrowed))}."
                )
        finally:
            self.spy.function = None

    def _verdicts(self, left_out: Callable[[Law], bool]) -> Iterator[Verdict]:
        explainer = Explainer(self.laws.lesson, self.comparison, self.folder, self.file)
        if verdict := self._collect_again():
            yield verdict
            return
        is_wrong = False
        for law in [law for law in self.laws.of[self.function] if not left_out(law)]:
            if law.kind == "purity":  # thousands of earlier calls can bury the effect of one more
                self.reload()
            trial = self.trial(law)
            examples = trial.small + trial.others
            # A law that has never yet met this version says nothing about it.
            status = "held" if examples and self.spy.has_run else "skipped"
            verdict = Verdict(law.name, law.function, law.kind, status, examples, trial.small)
            if trial.failure:
                yield replace(verdict, status="broken")  # this stands if explaining it goes wrong
                verdict = self._explained(explainer, law, trial, verdict)
                # A crash on one call says nothing about purity or exactness.
                if is_wrong and verdict.rank == CRASH and law.kind in ("purity", "exactness"):
                    verdict = Verdict(law.name, law.function, law.kind)
                is_wrong |= law.kind == "mathematics"
            elif (
                law.kind == "exactness" and self.spy.rounded
            ):  # another law met an answer that was only close
                found = self.comparison.first_difference([self.spy.rounded], exactly=True)
                verdict = replace(verdict, status="broken", hint=law.why)
                verdict = explainer.of_difference(found, verdict, {}) if found else verdict
            yield verdict

    def _explained(self, explainer: Explainer, law: Law, trial: Trial, verdict: Verdict) -> Verdict:
        explained = explainer.explain(law, trial, verdict)
        if (
            explained.rank == UNREPEATABLE
            and law.kind == "purity"
            and (clean := self.trial(law, afresh=True)).failure
        ):
            return explainer.explain(law, clean, verdict)
        return explained

    def _collect_again(self) -> Verdict | None:
        """A file of laws that calls the function as it is imported must be imported with this version."""
        if self.function not in self.laws.called_at_import:
            return None
        law = self.laws.of[self.function][0]
        self.start(law)
        try:
            self.laws.collect(self.function)
        except (Exception, pytest.fail.Exception) as error:
            line = blame.line_of(error, self.folder)
            got = blame.summary(error, self.folder)
            return Verdict(
                law.name, law.function, law.kind, "broken", 1, counterexample="none", got=got, line=line
            )
        return None
