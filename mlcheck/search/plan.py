"""How hard to search. This imports nothing heavy, so that commands can read it."""

from collections.abc import Collection
from dataclasses import dataclass

KINDS = ("mathematics", "tie rule", "refusal", "purity", "exactness")
MARKERS = {
    "mathematics": "a law about the answer",
    "tie_rule": "a law about which of several equally good answers is chosen",
    "refusal": "a law about input that must be refused",
    "purity": "a law about what must not change",
    "exactness": "a law that floats break",
    "corollary": "a law that follows from others, and so gets a short search",
    "claim": "the ids of the lessons' claims that this test checks",
}
USUAL_EXAMPLES = 100  # Hypothesis's default
_WIDE = {"mathematics": 2000, "tie rule": 500, "refusal": 100, "purity": 40, "exactness": 200}


@dataclass(frozen=True)
class Plan:
    seed: int = 0
    small: bool = False  # try every small task?
    wide: int | None = None  # other inputs from mlcheck's strategies, unless the test sets max_examples
    at_least: int = 0  # inputs from any strategy
    shrink: bool = True


def kind_of(markers: Collection[str]) -> str:
    """The first marker that names a kind."""
    return next((kind for name in markers if (kind := name.replace("_", " ")) in KINDS), KINDS[0])


def plan_for(markers: Collection[str], seed: int, at_least: int = 0) -> Plan:
    if "corollary" in markers:
        return Plan(seed, False, USUAL_EXAMPLES, at_least)
    kind = kind_of(markers)
    return Plan(seed, kind in KINDS[:3], _WIDE[kind], at_least)


def extent(small: int, others: int) -> str:
    """What a law held for."""
    if not small:
        return f"{others:,} example{'s' * (others != 1)}"
    return f"all {small:,} small tasks, and {others:,} others"
