"""Are the laws sound and complete on every seed?

Run: python -m tests.benchmarks.sweep [SEEDS [FUNCTION...]]
"""

import sys
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import mlcheck
from mlcheck.faults import faults_in
from mlcheck.marking import examples
from mlcheck.marking.law_runner import LawRunner
from mlcheck.marking.spy import Runaway
from mlcheck.specification import laws_of
from mlcheck.usage import FUNCTIONS
from tests import corpus
from tests.make_faults import implementation


def first_broken(function, load, tapes, allow_floats=False):
    runner = LawRunner(function, load, tapes)
    for law in laws_of(function):
        try:
            if not (allow_floats and law.kind == "exactness") and runner.search(law):
                return law.name
        except Runaway:
            return law.name
    return None


def sweep(function, seed):
    """(group, name, was it misjudged) for each implementation of this function."""
    warnings.simplefilter("ignore")
    examples.make_repeatable(seed)
    verdicts = []
    with TemporaryDirectory() as folder:
        tapes = Path(folder)
        assert not first_broken(function, lambda: getattr(mlcheck, function), tapes)
        for kind in ("right", "floats"):
            for name, load in corpus.implementations(kind, function).items():
                broken = first_broken(function, load, tapes, allow_floats=kind == "floats")
                verdicts.append((kind, f"{name}.{function}", bool(broken)))
        for name, load in corpus.wrong_variants(function).items():
            verdicts.append(("wrong", name, not first_broken(function, load, tapes)))
        for fault in faults_in([function]):
            verdicts.append(
                (fault.kind, fault.name, not first_broken(function, partial(implementation, fault), tapes))
            )
    return verdicts


def main(seeds="20", *functions):
    jobs = list(product(functions or FUNCTIONS, range(int(seeds))))
    with ProcessPoolExecutor() as pool:
        verdicts = [verdict for some in pool.map(sweep, *zip(*jobs)) for verdict in some]
    misjudged = Counter((group, name) for group, name, is_misjudged in verdicts if is_misjudged)
    for group, count in Counter(group for group, _ in {verdict[:2] for verdict in verdicts}).items():
        sound = count - sum(kind == group for kind, _ in misjudged)
        print(f"{group}: {sound} of {count} judged rightly on all {seeds} seeds")
    for (group, name), count in misjudged.items():
        print(f"misjudged on {count} seeds: {group} {name}")
    return bool(misjudged)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
