"""Sharing rows out between training, validation and test."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from mlcheck.compare.reading.columns import Column, folded
from mlcheck.core.information import groups
from mlcheck.usage import UsageError

SETS = ("train", "validation", "test")
SPELLINGS = {"training": "train", "testing": "test"} | dict.fromkeys(
    ["val", "valid", "validate"], "validation"
)


@dataclass
class Split:
    """Each set holds places in the list of complete rows, in the table's order."""

    train: list[int]
    validation: list[int]
    test: list[int]
    description: str
    bundles: list[list[int]]  # the rows that are not test rows, in the order for folds; none is broken up
    is_in_order: bool = False


def _from_column(column: Column, complete: list[int], group_of: Sequence[object], has_folds: bool) -> Split:
    set_called = {cell: SPELLINGS.get(folded(cell), folded(cell)) for cell in set(column.cells)}
    set_of = [set_called[column.cells[place]] for place in complete]
    first_set: dict[object, str] = {}
    for place, name, group in zip(complete, set_of, group_of):
        if name not in SETS:
            raise column.error_at(place, "should be train, validation or test")
        if first_set.setdefault(group, name) != name:
            raise column.error_at(
                place, f"parts this row from others of its group, which are in {first_set[group]}"
            )
    for name in ["test"] if has_folds else SETS:
        if name not in set_of:
            raise UsageError(f"column {column.name!r} has no complete {name} rows")
    train, validation, test = ([place for place, own in enumerate(set_of) if own == name] for name in SETS)
    kept = sorted(train + validation)
    bundles = list(groups(kept, by=[group_of[place] for place in kept]).values())
    return Split(train, validation, test, f"from column {column.name!r}", bundles)


def _sixty_twenty_twenty(group_of: Sequence[object], by_group: Column | None, options: Namespace) -> Split:
    bundles = list(groups(range(len(group_of)), by=group_of).values())
    if len(bundles) < len(SETS):
        things = "groups" if by_group else "complete rows"
        raise UsageError(
            f"training, validation and test need at least 3 {things}, and there are {len(bundles)}"
        )
    if not options.in_order:
        Random(options.seed).shuffle(bundles)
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
    description = "80/20, " if options.folds else "60/20/20, "
    description += "in the table's order" if options.in_order else f"shuffled with seed {options.seed}"
    description += f", keeping each {by_group.name!r} together" if by_group else ""
    return Split(train, validation, test, description, bundles, options.in_order)


def split_rows(
    complete: list[int], by_column: Column | None, by_group: Column | None, options: Namespace
) -> Split:
    group_of: Sequence[object] = complete
    if by_group:
        group_of = [folded(by_group.cells[place]) for place in complete]
        if "" in group_of:
            raise by_group.error_at(complete[group_of.index("")], "is empty, so the row has no group")
    if by_column:
        return _from_column(by_column, complete, group_of, bool(options.folds))
    return _sixty_twenty_twenty(group_of, by_group, options)
