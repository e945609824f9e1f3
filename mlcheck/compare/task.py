"""What is to be predicted from what: the lesson's tasks, or one made from a table and the options."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from mlcheck.compare import splitting
from mlcheck.compare.columns import Reader
from mlcheck.compare.numerals import COMMA, POINT
from mlcheck.compare.sheet import read_sheet
from mlcheck.compare.splitting import Split
from mlcheck.compare.table import Table, folded
from mlcheck.core.exact import column_of
from mlcheck.usage import UsageError

CLASSIFICATION, REGRESSION = "classification", "regression"


@dataclass
class Variable:
    name: str
    unit: str
    is_numeric: bool
    values: list[Any]  # one for each complete row

    @cached_property
    def keys(self) -> list[Any]:
        """They compare as the values do, and much faster than Fractions."""
        return column_of(self.values).tops if self.is_numeric else self.values


@dataclass
class Task:
    kind: str
    target: Variable
    features: list[Variable]
    row_numbers: Sequence[int]
    split: Split
    dropped: list[int] = field(default_factory=list)  # their row numbers
    notes: list[str] = field(default_factory=list)  # on how the table was read

    def __post_init__(self) -> None:
        self.has_one_number = len(self.features) == 1 and self.features[0].is_numeric
        self.xs = list(zip(*[feature.values for feature in self.features]))

    def rows(self, places: Sequence[int]) -> list[tuple[Any, Any]]:
        return [(self.xs[place], self.target.values[place]) for place in places]


def lessons_tasks() -> list[Task]:
    def task(kind: str, target: Variable, feature: Variable) -> Task:
        split = Split([0, 1, 2, 3], [4, 5], [6, 7], "the lesson's own", [[place] for place in range(6)])
        return Task(kind, target, [feature], range(1, 9), split)

    counts, distances = [0, 1, 4, 5, 2, 3, 2, 6], [0, 1, 2, 3, Fraction(1, 2), Fraction(5, 2), 4, 5]
    return [
        task(
            CLASSIFICATION,
            Variable("flag", "", True, [0, 0, 1, 1, 0, 1, 1, 0]),
            Variable("count", "", True, counts),
        ),
        task(
            REGRESSION,
            Variable("time", "minutes", True, [5, 7, 9, 11, 6, 10, 16, 14]),
            Variable("distance", "", True, distances),
        ),
    ]


def _feature_places(table: Table, options: Namespace, roles: dict[int, str]) -> list[int]:
    places = list(dict.fromkeys(map(table.place_of, options.feature)))
    for place in places:
        if place in roles and roles[place] != "group":
            raise UsageError(
                f"{table.names[place]!r} is the {roles[place]}, so as a feature it would leak the answer"
            )
    others = [place for place in table.named() if place not in roles]
    if not places and len(others) != 1:
        names = ", ".join(table.names[place] for place in others) or "none"
        raise UsageError(
            f"name each feature with --feature, choosing only those known before the target is. "
            f"The other columns are: {names}"
        )
    return places or others


def _kind(asked: str | None, target: Reader) -> str:
    name = target.column.name
    if target.is_numeric and asked is None:
        raise UsageError(
            f"{name!r} holds numbers, and numbers can be codes or amounts. "
            "Codes, such as 0 for no and 1 for yes, are not amounts: for those add --task classification. "
            "For amounts, such as minutes, add --task regression"
        )
    if asked == REGRESSION and not target.is_numeric:
        cell = next(cell for cell in target.column.cells if cell not in target.missing)
        raise target.error(cell, "is a category, and regression needs a column of amounts")
    return asked or CLASSIFICATION


def _split(
    options: Namespace, complete: list[int], by_column: Reader | None, by_group: Reader | None
) -> Split:
    group_of: Sequence[object] = complete
    if by_group:
        group_of = [folded(by_group.column.cells[place]) for place in complete]
        if "" in group_of:
            raise by_group.error_at(complete[group_of.index("")], "is empty, so the row has no group")
    if by_column is None:
        seed = None if options.in_order else options.seed
        split = splitting.sixty_twenty_twenty(group_of, seed, by_group.column.name if by_group else None)
        split.description = ("80/20, " if options.folds else "60/20/20, ") + split.description
        return split
    spelt = {cell: folded(cell) for cell in set(by_column.column.cells)}
    names = [spelt[by_column.column.cells[place]] for place in complete]
    split = splitting.from_column(
        names,
        group_of,
        by_column.column.name,
        lambda place, problem: by_column.error_at(complete[place], problem),
    )
    needed = {"test": split.test} | (
        {} if options.folds else {"train": split.train, "validation": split.validation}
    )
    for name, places in needed.items():
        if not places:
            raise UsageError(f"column {by_column.column.name!r} has no complete {name} rows")
    return split


def task_from_table(options: Namespace) -> Task:
    sheet = read_sheet(options.table)
    named = {"target": options.target, "split": options.split, "group": options.group}
    table = Table(sheet, [*filter(None, named.values()), *options.feature])
    if options.target is None:
        names = ", ".join(filter(None, table.names))
        raise UsageError(f"name the column to predict with --target. The columns are: {names}")
    place_of = {role: table.place_of(name) for role, name in named.items() if name is not None}
    roles = {place: role for role, place in place_of.items()}
    if len(roles) < len(place_of):
        raise UsageError("--target, --split and --group must name different columns")
    features = _feature_places(table, options, roles)
    categories = set(map(table.place_of, options.category)) | (roles.keys() - {place_of["target"], *features})

    numbers, columns = table.read(sorted({*roles, *features}))
    readers = {place: Reader(column, numbers, place in categories) for place, column in columns.items()}
    used = [readers[place] for place in (place_of["target"], *features)]
    gaps = {
        place for r in used if r.missing for place, cell in enumerate(r.column.cells) if cell in r.missing
    }
    complete = [place for place in range(len(numbers)) if place not in gaps]
    if not complete:
        emptiest = max(used, key=lambda reader: sum(cell in reader.missing for cell in reader.column.cells))
        raise UsageError(f"no row has the target and every feature; look at column {emptiest.column.name!r}")

    # Semicolons are the mark of a spreadsheet in which 1.234 may well be over a thousand.
    marks = {mark for reader in used for mark in reader.decimal_marks()} or (
        {POINT} if sheet.separator != ";" else set()
    )
    chosen = {"point": POINT, "comma": COMMA, None: None}[options.decimal]
    amounts = {reader: reader.numbers(complete, marks, chosen) for reader in used if reader.is_numeric}
    kind = _kind(options.task, used[0])
    split = _split(
        options,
        complete,
        *[readers[place_of[role]] if role in place_of else None for role in ("split", "group")],
    )

    def variable(reader: Reader) -> Variable:
        if reader.is_numeric:
            return Variable(reader.column.name, reader.column.unit, True, amounts[reader])
        values, notes = reader.categories(
            complete, [complete[place] for place in split.train + split.validation]
        )
        table.notes += notes
        return Variable(reader.column.name, "", False, values)

    target, *inputs = map(variable, used)
    dropped = [numbers[place] for place in sorted(gaps)]
    return Task(kind, target, inputs, [numbers[place] for place in complete], split, dropped, table.notes)
