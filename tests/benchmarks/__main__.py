"""Times each function and command beside its peer. Run: python -m tests.benchmarks [SECTION...]"""

import sys

from tests.benchmarks import commands, functions

SECTIONS = {
    "functions": functions.beside_peers,
    "growth": functions.growth,
    "check": commands.check,
    "classes": commands.classes,
    "grade": commands.grade,
    "compare": commands.compare,
}


def duration(seconds):
    size, unit = next(
        (size, unit)
        for size, unit in [(1, "s"), (1e-3, "ms"), (1e-6, "us")]
        if seconds >= size or unit == "us"
    )
    return f"{float(f'{seconds / size:.3g}'):g} {unit}"


for section in sys.argv[1:] or SECTIONS:
    print(f"\n## {section}\n\n| Job | mlcheck | Beside | Its time | Ratio |\n|---|---|---|---|---|")
    for job, ours, peer, theirs in SECTIONS[section]():
        print(
            f"| {job} | {duration(ours)} | {peer} | {duration(theirs)} | {float(f'{theirs / ours:.3g}'):g} |",
            flush=True,
        )
