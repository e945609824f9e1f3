"""`mlcheck claims`: run the laws, myths and worked examples through pytest, and list each verdict."""

import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from io import StringIO
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent
from typing import Any

import pytest

from mlcheck.marking import examples
from mlcheck.marking.supervisor import cores
from mlcheck.specification import KINDS, folder, law_file, sentence
from mlcheck.terminal import counted, heading, progress, say
from mlcheck.usage import FUNCTIONS, UsageError

HELD, REFUTED, FAILED, SKIPPED = "held", "refuted", "FAILED", "skipped"
COLOURS = {HELD: "green", REFUTED: "green", FAILED: "bold red", SKIPPED: "yellow"}


@dataclass
class Claim:
    """One test, with all its parameters."""

    name: str
    ids: Sequence[str] = ()
    verdict: str = SKIPPED
    examples: int = 0
    detail: str = ""  # a myth's counterexample, or why the test failed


@dataclass
class Topic:
    """One file's claims. This is a pytest plugin."""

    title: str
    claims: dict[str, Claim] = field(default_factory=dict)

    def pytest_configure(self, config: pytest.Config) -> None:
        for marker in (*KINDS, "claim"):
            config.addinivalue_line("markers", marker)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.claims[report.nodeid] = Claim(
                "the_file_can_be_imported", verdict=FAILED, detail=_reason(report)
            )

    def _claim(self, item: pytest.Function) -> Claim:
        ids = [claim_id for mark in item.iter_markers("claim") for claim_id in mark.args]
        return self.claims.setdefault(item.nodeid.partition("[")[0], Claim(item.originalname, ids))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Function) -> Generator[None, None, None]:
        claim = self._claim(item)

        def count(body: Callable[..., None], *args: Any, **kwargs: Any) -> None:
            body(*args, **kwargs)
            claim.examples += 1

        is_generated = hasattr(item.function, "hypothesis")
        claim.examples += not is_generated
        with examples.intercepted(item.function, count) if is_generated else nullcontext():
            return (yield)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Function) -> Generator[None, Any, Any]:
        report = yield
        claim = self._claim(item)
        self.title = (item.module.__doc__ or self.title).strip().partition("\n")[0]
        if report.failed:
            claim.verdict, claim.detail = FAILED, _reason(report)
        elif report.when == "call" and report.passed and claim.verdict != FAILED:
            is_myth = claim.name.startswith("test_myth_")
            claim.verdict, claim.detail = (REFUTED, report.capstdout.strip()) if is_myth else (HELD, "")
        return report


def _reason(report: pytest.TestReport | pytest.CollectReport) -> str:
    lines = report.longreprtext.splitlines()
    return "\n".join(line[1:].strip() for line in lines if line.startswith("E ")) or report.longreprtext


def _run_file(file: Path, scratch: str) -> Topic:
    os.environ |= {"HYPOTHESIS_STORAGE_DIRECTORY": scratch, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    os.environ.pop("PYTEST_ADDOPTS", None)
    sys.dont_write_bytecode = True  # a teacher's folder stays as it was
    examples.make_repeatable(0, shrink=True)
    sys.path.append(str(file.parent))
    topic = Topic(file.name)
    options = ["-c", str(Path(scratch, "pytest.ini")), "--rootdir", str(file.parent), "--noconftest"]
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()) as errors:
        pytest.main(
            [
                str(file),
                *options,
                "--import-mode=importlib",
                "-pno:cacheprovider",
                "-pno:unraisableexception",
            ],
            plugins=[topic],
        )
    sys.modules.pop(file.stem, None)  # the next file may have the same name
    if not topic.claims:
        topic.claims[""] = Claim("the_file_has_tests", verdict=FAILED, detail=errors.getvalue().strip())
    return topic


def _own_files() -> list[Path]:
    laws = [law_file(function) for function in FUNCTIONS]
    others = sorted(set(folder("properties").glob("test_*.py")) - set(laws))
    return [*sorted(folder("worked_examples").glob("test_*.py")), *laws, *others]


def _run_all(files: Sequence[Path]) -> list[Topic]:
    # A forked process would inherit any of these files that is already imported, with its settings.
    fresh = get_context("spawn")
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(min(cores(), len(files), 8), fresh) as pool:
        Path(scratch, "pytest.ini").touch()
        runs = [pool.submit(_run_file, file.resolve(), scratch) for file in files]
        try:
            with progress("Checking claims", len(files)) as advance:
                for _ in as_completed(runs):
                    advance()
        finally:
            pool.shutdown(cancel_futures=True)
    return [run.result() for run in runs]


def run(options: Namespace) -> int:
    for path in options.paths:
        if not (path.is_file() and path.suffix == ".py"):
            raise UsageError(f"there is no Python file {path}")
    topics = _run_all(options.paths or _own_files())
    for topic in topics:
        heading(topic.title)
        for claim in topic.claims.values():
            is_myth = claim.name.startswith("test_myth_")
            notes = [*claim.ids, *([] if is_myth else [counted(claim.examples, "example")])]
            verdict = (f"  {claim.verdict:<8} ", COLOURS[claim.verdict])
            say(
                verdict,
                "Myth: " * is_myth,
                sentence(claim.name),
                (f" ({', '.join(notes)})" * bool(notes), "dim"),
            )
            if claim.detail:
                say(indent(claim.detail, " " * 13))
    verdicts = Counter(claim.verdict for topic in topics for claim in topic.claims.values())
    tally = f"{counted(verdicts[HELD], 'claim')} held, {counted(verdicts[REFUTED], 'myth')} refuted"
    heading(
        f"{tally}, {verdicts[FAILED]} failed"
        + f", {verdicts[SKIPPED]} skipped" * bool(verdicts[SKIPPED])
        + "."
    )
    return 1 if verdicts[FAILED] else 0
