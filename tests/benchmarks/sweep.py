"""Are the laws sound and complete on every seed?

Run: python -m tests.benchmarks.sweep [SEEDS [FUNCTION...]]
"""

import sys
import time
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from itertools import product
from unittest.mock import patch

from mlcheck.lessons import BUILT_IN
from mlcheck.marking.build.watchdog import Watchdog
from mlcheck.marking.check import laws as laws_module
from mlcheck.marking.check.examination import Examination
from mlcheck.marking.check.laws import Laws
from mlcheck.marking.faults import read_faults
from mlcheck.marking.running.planting import Planter
from mlcheck.marking.running.suite import in_session
from mlcheck.search import shrinking
from mlcheck.search.plan import Plan
from tests import corpus

CAN_FAIL = "laws that can fail"


def judged(function, seed, suite):
    """(group, name, was it misjudged) for each version of this function, and each of its laws."""
    laws = Laws(BUILT_IN, suite, [function])
    planter, watchdog, own = Planter(laws.spies.reference), Watchdog(), laws.of[function]

    have_failed = set()

    def breaks(load, some):
        examination = Examination(laws, function, load, seed, BUILT_IN.folder)
        examination.spy.begin()
        for law in some:
            examination.reload()
            if examination.trial(law).failure or (law.kind == "exactness" and examination.spy.rounded):
                have_failed.add(law)
                return True
        return False

    def breaks_within(wide, load, law):
        plan = Plan(seed, small=wide > 400, wide=wide, shrink=False)
        with patch.object(laws_module, "plan_for", lambda markers, seed: plan):
            return breaks(load, [law])

    faulty = {("wrong", name): load for name, load in corpus.wrong_variants(function).items()}
    for fault in [fault for fault in read_faults(BUILT_IN) if fault.function == function]:
        faulty[fault.kind, fault.name] = partial(watchdog.watching, planter, function, fault)
    cheap_first = sorted(own, key=lambda law: law.kind not in ("refusal", "purity"))
    verdicts = [(*key, not breaks(load, cheap_first)) for key, load in faulty.items()]
    for kind, must_hold in [("right", own), ("floats", [law for law in own if law.kind != "exactness"])]:
        for name, load in corpus.implementations(kind, function).items():
            verdicts.append((kind, f"{name}.{function}", breaks(load, must_hold)))
    suspects = [*corpus.implementations("floats", function).values(), *faulty.values()]
    for law in own if seed == 0 else ():
        # Most suspects keep any one law, and the full search takes long to show that.
        is_shared = law.items[0].path in BUILT_IN.shared_laws
        tries = product(() if is_shared else (10, 100, 400, 2000), suspects)
        can_fail = law in have_failed or any(breaks_within(wide, load, law) for wide, load in tries)
        verdicts.append((CAN_FAIL, f"{law.items[0].path.stem}.{law.name}", not can_fail))
    return verdicts


def sweep(function, seed):
    warnings.simplefilter("ignore")
    shrinking.MOST_TRIES, start = 0, time.process_time()
    with redirect_stdout(StringIO()):
        verdicts = in_session(partial(judged, function, seed))
    print(f"{function}, seed {seed}: {time.process_time() - start:.0f} s", file=sys.stderr)
    return verdicts


def main(seeds="20", *functions):
    jobs = list(product(functions or BUILT_IN.functions, range(int(seeds))))
    with ProcessPoolExecutor() as pool:
        verdicts = [verdict for some in pool.map(sweep, *zip(*jobs)) for verdict in some]
    # A law that every function shares need fail for only one of them, which may not have been named.
    shared = tuple(f"{file.stem}." for file in BUILT_IN.shared_laws if functions)
    verdicts = [verdict for verdict in verdicts if not verdict[1].startswith(shared)]
    excused = {
        (group, name) for group, name, is_misjudged in verdicts if group == CAN_FAIL and not is_misjudged
    }
    misjudged = Counter(verdict[:2] for verdict in verdicts if verdict[2] and verdict[:2] not in excused)
    for group, count in sorted(Counter(group for group, _ in {verdict[:2] for verdict in verdicts}).items()):
        sound = count - sum(kind == group for kind, _ in misjudged)
        print(f"{group}: {sound} of {count} on all {seeds} seeds")
    for (group, name), count in misjudged.items():
        print(f"failed on {count} seeds: {group} {name}")
    return bool(misjudged)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
