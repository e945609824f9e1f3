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

from mlcheck.faults import faults_in
from mlcheck.marking.law_runner import LawRunner
from mlcheck.marking.spy import Runaway
from mlcheck.specification import laws_of

import mlcheck
from mlcheck.marking import examples
from mlcheck.usage import FUNCTIONS
from tests import corpus
from tests.make_faults import implementation


def breaks(load, laws, tapes):
    runner = LawRunner(laws[0].function, load, tapes)
    try:
        return any(map(runner.search, laws))
    except Runaway:
        return True


def sweep(function, seed):
    """(group, name, was it misjudged) for each implementation of this function, and each of its laws."""
    warnings.simplefilter("ignore")
    examples.make_repeatable(seed)
    laws = laws_of(function)
    faulty = {("wrong", name): load for name, load in corpus.wrong_variants(function).items()}
    faulty |= {(fault.kind, fault.name): partial(implementation, fault) for fault in faults_in([function])}
    with TemporaryDirectory() as folder:
        broken = partial(breaks, tapes=Path(folder))
        assert not broken(lambda: getattr(mlcheck, function), laws)
        verdicts = [(*key, not broken(load, laws)) for key, load in faulty.items()]
        for kind, must_hold in [
            ("right", laws),
            ("floats", [law for law in laws if law.kind != "exactness"]),
        ]:
            for name, load in corpus.implementations(kind, function).items():
                verdicts.append((kind, f"{name}.{function}", broken(load, must_hold)))
        suspects = [*corpus.implementations("floats", function).values(), *faulty.values()]
        for law in laws:
            can_fail = any(broken(load, [law]) for load in suspects)
            verdicts.append(("laws that can fail", f"{function}.{law.name}", not can_fail))
    return verdicts


def main(seeds="20", *functions):
    jobs = list(product(functions or FUNCTIONS, range(int(seeds))))
    with ProcessPoolExecutor() as pool:
        verdicts = [verdict for some in pool.map(sweep, *zip(*jobs)) for verdict in some]
    misjudged = Counter((group, name) for group, name, is_misjudged in verdicts if is_misjudged)
    for group, count in Counter(group for group, _ in {verdict[:2] for verdict in verdicts}).items():
        sound = count - sum(kind == group for kind, _ in misjudged)
        print(f"{group}: {sound} of {count} on all {seeds} seeds")
    for (group, name), count in misjudged.items():
        print(f"failed on {count} seeds: {group} {name}")
    return bool(misjudged)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
