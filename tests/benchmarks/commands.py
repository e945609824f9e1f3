"""The commands, as whole processes. Each job is (name, our time, peer, its time)."""

import random
import shutil
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from mlcheck.faults import MUTANT, faults_in
from mlcheck.specification import folder, law_file, laws_of

import mlcheck
from mlcheck.usage import FUNCTIONS, PARTS
from tests import corpus

PEERS = Path(__file__).with_name("peers")
PLAIN = PEERS / "plain_properties.py"
PART_1 = PARTS["part1"]


def timed(*arguments, runs=1, cwd=None):
    """The best time of `python ARGUMENTS`."""
    times = []
    for _ in range(runs):
        with TemporaryDirectory() as scratch:
            start = time.perf_counter()
            ran = subprocess.run(
                [sys.executable, *map(str, arguments)], cwd=cwd or scratch, capture_output=True
            )
            times.append(time.perf_counter() - start)
        assert ran.returncode in (0, 1) and b"Traceback" not in ran.stderr, ran
    return min(times)


def pytest_on(*paths):
    return timed("-m", "pytest", "-q", "-pno:cacheprovider", *paths, runs=2)


def write_class(place):
    """30 files of all Part 1. Two in three have one wrong function."""
    styles = cycle(sorted((corpus.FOLDER / "right").glob("part1_*.py")))
    for pupil, style in zip(range(30), styles):
        source = style.read_text(encoding="utf-8")
        if pupil % 3:
            function = random.choice(PART_1)
            shutil.copy(corpus.FOLDER / "wrong" / f"{function}.py", place / f"wrong_{function}.py")
            source += f"\nfrom wrong_{function} import {random.choice(list(corpus.wrong_variants(function)))} as {function}\n"
        (place / f"pupil_{pupil}.py").write_text(source, encoding="utf-8")


def check():
    plain, peer = pytest_on(PLAIN), "pytest on 7 plain properties"
    generated = sum(len(law.definition.args.args) > 0 for name in FUNCTIONS for law in laws_of(name))
    yield (
        "one generated law, on average",
        pytest_on(*map(law_file, FUNCTIONS)) / generated,
        "one plain property",
        plain / 7,
    )
    yield (
        "claims",
        timed("-m", "mlcheck", "claims"),
        "pytest on the same folders",
        pytest_on(folder("properties"), folder("worked_examples")),
    )
    right, command = corpus.FOLDER / "right" / "part1_beginner.py", ["-m", "mlcheck", "check"]
    yield "check, all Part 1, right", timed(*command, right, runs=2), peer, plain
    yield (
        "check, one right function, slowest of 11",
        max(timed(*command, right, "--only", name) for name in PART_1),
        peer,
        plain,
    )
    with TemporaryDirectory() as place:
        times = []
        for name in PART_1:
            source = (corpus.FOLDER / "wrong" / f"{name}.py").read_text(encoding="utf-8")
            Path(place, "wrong.py").write_text(
                f"{source}\n{name} = {random.choice(list(corpus.wrong_variants(name)))}", encoding="utf-8"
            )
            times.append(timed(*command, "wrong.py", cwd=place))
        yield "check, one wrong function, median of 11", median(times), peer, plain
        yield "check, one wrong function, slowest of 11", max(times), peer, plain
        write_class(Path(place))
        yield "check, a class of 30", timed(*command, "pupil_*.py", cwd=place), peer, plain
    for arguments in (["--help"], ["laws"], ["start", "lab"]):
        yield (
            arguments[0],
            timed("-m", "mlcheck", *arguments, runs=5),
            "python -c pass",
            timed("-c", "pass", runs=5),
        )


def mutmut_on(tests, shrink=True):
    """On just the mutants that `grade` counts."""
    mutants = [fault for fault in faults_in(PART_1) if fault.kind == MUTANT]
    files = sorted({fault.target.partition(":")[0].replace(".", "/") + ".py" for fault in mutants})
    with TemporaryDirectory() as place:
        shutil.copytree(Path(mlcheck.__file__).parent, Path(place, "mlcheck"))
        Path(place, "tests").mkdir()
        shutil.copy(tests, Path(place, "tests", "test_it.py"))
        if not shrink:
            shutil.copy(
                Path(__file__).parent.with_name("mutation_settings.py"), Path(place, "tests", "conftest.py")
            )
        Path(place, "pyproject.toml").write_text(
            f"[tool.mutmut]\nsource_paths = ['mlcheck']\nonly_mutate = {files}\n"
        )
        seconds = timed("-m", "mutmut", "run", *(fault.mutmut_name for fault in mutants), cwd=place)
        results = subprocess.run(
            [sys.executable, "-m", "mutmut", "results", "--all", "true"], cwd=place, capture_output=True
        )
        assert b"killed" in results.stdout
        return seconds


def grade():
    examples, command = folder("worked_examples") / "test_1_lab_lesson.py", ["-m", "mlcheck", "grade"]
    one_file = mutmut_on(examples)
    yield "grade, 20 example tests", timed(*command, examples, runs=3), "mutmut run", one_file
    ours = timed(*command, PLAIN)
    yield "grade, 7 plain properties", ours, "mutmut run", mutmut_on(PLAIN)
    yield "grade, 7 plain properties", ours, "mutmut run, with shrinking off", mutmut_on(PLAIN, shrink=False)
    with TemporaryDirectory() as place:
        for pupil in range(30):
            shutil.copy(examples, Path(place, f"test_{pupil}.py"))
        yield (
            "grade, a class of 30 example files",
            timed(*command, place),
            "30 times mutmut run",
            30 * one_file,
        )


def write_table(path, rows):
    lines = ["a,b,c,amount,label"]
    for _ in range(rows):
        a, b, c = (round(random.uniform(0, 100), 2) for _ in range(3))
        amount = 2 * a - b + random.gauss(0, 20)
        lines.append(f"{a},{b},{c},{amount:.1f},{'yes' if amount > 50 else 'no'}")
    path.write_text("\n".join(lines))


def compare():
    jobs = [
        ("regression", "amount", "a"),
        ("regression", "amount", "abc"),
        ("classification", "label", "abc"),
    ]
    with TemporaryDirectory() as place:
        for rows in (100, 10_000, 100_000):
            write_table(table := Path(place, "table.csv"), rows)
            for task, target, features in jobs:
                options = ["--task", task, "--target", target, *(f"--feature={name}" for name in features)]
                ours = timed("-m", "mlcheck", "compare", table, *options, runs=3)
                theirs = timed(PEERS / "pandas_compare.py", table, task, target, *features, runs=3)
                yield (
                    f"compare, {task} on {len(features)}, {rows:,} rows",
                    ours,
                    "pandas and scikit-learn",
                    theirs,
                )
