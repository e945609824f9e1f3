"""Sharing rows out between training, validation and test."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from mlcheck.core.information import groups
from mlcheck.usage import UsageError

SETS = ("train", "validation", "test")
SPELLINGS = {
    "training": "train",
    "val": "validation",
    "valid": "validation",
    "validate": "validation",
    "testing": "test",
}


@dataclass
class Split:
    """Each set holds places in the list of complete rows, in the table's order."""

    train: list[int]
    validation: list[int]
    test: list[int]
    description: str
    bundles: list[list[int]]  # the rows that are not test rows, in the order for folds; none is broken up


def from_column(
    names: Sequence[str], group_of: Sequence[object], column: str, error: Callable[[int, str], UsageError]
) -> Split:
    set_of = [SPELLINGS.get(name, name) for name in names]
    first_set: dict[object, str] = {}
    for place, (name, group) in enumerate(zip(set_of, group_of)):
        if name not in SETS:
            raise error(place, "should be train, validation or test")
        if first_set.setdefault(group, name) != name:
            raise error(place, f"parts this row from others of its group, which are in {first_set[group]}")
    places = groups(range(len(set_of)), by=set_of)
    kept = [place for place, name in enumerate(set_of) if name != "test"]
    bundles = list(groups(kept, by=[group_of[place] for place in kept]).values())
    train, validation, test = (places.get(name, []) for name in SETS)
    return Split(train, validation, test, f"from column {column!r}", bundles)


def sixty_twenty_twenty(group_of: Sequence[object], seed: int | None, group_column: str | None) -> Split:
    """With no seed, the rows stay in order."""
    bundles = list(groups(range(len(group_of)), by=group_of).values())
    if len(bundles) < len(SETS):
        things = "groups" if group_column else "complete rows"
        raise UsageError(
            f"training, validation and test need at least 3 {things}, and there are {len(bundles)}"
        )
    if seed is not None:
        Random(seed).shuffle(bundles)
    waiting, fifth = list(bundles), round(len(group_of) / 5)

    def take(leaving: int) -> list[int]:
        taken = list(waiting.pop())
        while len(waiting) > leaving and len(taken) + len(waiting[-1]) / 2 <= fifth:
            taken += waiting.pop()
        return sorted(taken)

    test = take(leaving=2)
    del bundles[len(waiting) :]
    validation = take(leaving=1)
    train = sorted(place for bundle in waiting for place in bundle)
    description = "in the table's order" if seed is None else f"shuffled with seed {seed}"
    return Split(
        train,
        validation,
        test,
        description + f", keeping each {group_column!r} together" * bool(group_column),
        bundles,
    )
