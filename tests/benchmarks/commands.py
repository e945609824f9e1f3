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

import mlcheck
from mlcheck.lesson import parsed
from mlcheck.lessons import BUILT_IN, PART_1
from mlcheck.marking.faults import MUTANT, read_faults
from mlcheck.marking.running.planting import definition_at
from tests import corpus

ROOT, PEERS = Path(__file__).parents[2], Path(__file__).with_name("peers")
PLAIN = PEERS / "plain_properties.py"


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


def write_class(place, size=30):
    """A folder for each pupil, with all of Part 1. Two in three have one wrong function."""
    styles = cycle(sorted((corpus.FOLDER / "right").glob("part1_*.py")))
    for pupil, style in zip(range(size), styles):
        (folder := place / f"pupil_{pupil}").mkdir(parents=True)
        source = style.read_text(encoding="utf-8")
        if pupil % 3:
            function = random.choice(PART_1)
            shutil.copy(corpus.FOLDER / "wrong" / f"{function}.py", folder / "slips.py")
            source += (
                f"\nfrom slips import {random.choice(list(corpus.wrong_variants(function)))} as {function}\n"
            )
        (folder / "my_lab.py").write_text(source, encoding="utf-8")


def check():
    plain, peer = pytest_on(PLAIN), "pytest on 7 plain properties"
    claims = pytest_on(ROOT / "properties", ROOT / "worked_examples")
    yield "claims", timed("-m", "mlcheck", "claims"), "pytest on the same folders", claims
    right, command = corpus.FOLDER / "right" / "part1_beginner.py", ["-m", "mlcheck", "check"]
    yield "check, all Part 1, right", timed(*command, right, runs=2), peer, plain
    times = [timed(*command, right, "--only", name) for name in PART_1]
    yield "check, one right function, median of 11", median(times), peer, plain
    yield "check, one right function, slowest of 11", max(times), peer, plain
    with TemporaryDirectory() as place:
        times = []
        for name in PART_1:
            source = (corpus.FOLDER / "wrong" / f"{name}.py").read_text(encoding="utf-8")
            variant = random.choice(list(corpus.wrong_variants(name)))
            Path(place, "wrong.py").write_text(f"{source}\n{name} = {variant}", encoding="utf-8")
            times.append(timed(*command, "wrong.py", "--only", name, cwd=place))
        yield "check, one wrong function, median of 11", median(times), peer, plain
        yield "check, one wrong function, slowest of 11", max(times), peer, plain
        write_class(Path(place, "class"))
        yield "check, a class of 30", timed(*command, "class", cwd=place), peer, plain


def classes():
    with TemporaryDirectory() as place:
        times = []
        for size in (30, 300):
            write_class(Path(place, str(size)), size)
            times.append(timed("-m", "mlcheck", "check", size, "--only", "confusion", cwd=place))
        yield "check, one function, 30 files", times[0], "300 files", times[1]


def mutmut_name(fault):
    names = [node.name for node in definition_at(parsed(ROOT / "mlcheck" / "core" / fault.file), fault.line)]
    function = f"x_{names[0]}" if len(names) == 1 else "\u01c1".join(["x", *names])
    return f"mlcheck.core.{Path(fault.file).stem}.{function}__mutmut_{fault.name.rpartition('_')[2]}"


def mutmut_on(tests):
    """On just the mutants that `grade` counts."""
    mutants = [fault for fault in read_faults(BUILT_IN) if fault.kind == MUTANT and fault.function in PART_1]
    files = sorted({f"mlcheck/core/{fault.file}" for fault in mutants})
    with TemporaryDirectory() as place:
        shutil.copytree(Path(mlcheck.__file__).parent, Path(place, "mlcheck"))
        Path(place, "tests").mkdir()
        shutil.copy(tests, Path(place, "tests", "test_it.py"))
        settings = f"[tool.mutmut]\nsource_paths = ['mlcheck']\nonly_mutate = {files}\n"
        Path(place, "pyproject.toml").write_text(settings)
        seconds = timed("-m", "mutmut", "run", *map(mutmut_name, mutants), cwd=place)
        command = [sys.executable, "-m", "mutmut", "results", "--all", "true"]
        assert b"killed" in subprocess.run(command, cwd=place, capture_output=True).stdout
        return seconds


def grade():
    examples, command = ROOT / "worked_examples" / "test_1_lab_lesson.py", ["-m", "mlcheck", "grade"]
    one_file = mutmut_on(examples)
    yield "grade, 20 example tests", timed(*command, examples, runs=3), "mutmut run", one_file
    yield "grade, 7 plain properties", timed(*command, PLAIN), "mutmut run", mutmut_on(PLAIN)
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
