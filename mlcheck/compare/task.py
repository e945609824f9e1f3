"""What is to be predicted from what: the lesson's tasks, or one made from a table and the options."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mlcheck import lesson_rows as lab
from mlcheck.compare.reading.columns import Column
from mlcheck.compare.reading.figures import Figures
from mlcheck.compare.reading.numerals import COMMA, POINT
from mlcheck.compare.reading.sheet import read_sheet
from mlcheck.compare.reading.summaries import summary_rows
from mlcheck.compare.reading.table import Table
from mlcheck.compare.splitting import Split, split_rows
from mlcheck.core.exact import column_of
from mlcheck.usage import UsageError

CLASSIFICATION, REGRESSION = "classification", "regression"


@dataclass
class Variable:
    name: str
    unit: str
    is_numeric: bool
    values: list[Any]  # one for each complete row

    @property
    def title(self) -> str:
        return self.name if self.unit in self.name else f"{self.name} ({self.unit})"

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


def lessons_tasks() -> list[Task]:
    split = Split([0, 1, 2, 3], [4, 5], [6, 7], "the lesson's own", [[place] for place in range(6)])
    counts, flags = zip(*lab.FLAGS_TRAIN, *lab.FLAGS_VALIDATION, *lab.FLAGS_TEST)
    distances, minutes = zip(*lab.MINUTES_TRAIN, *lab.MINUTES_VALIDATION, *lab.MINUTES_TEST)
    count, flag = Variable("count", "", True, list(counts)), Variable("flag", "", True, list(flags))
    distance = Variable("distance", "", True, list(distances))
    time = Variable("time", "minutes", True, list(minutes))
    return [
        Task(CLASSIFICATION, flag, [count], range(1, 9), split),
        Task(REGRESSION, time, [distance], range(1, 9), split),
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


def _kind(asked: str | None, target: Column, first: int) -> str:
    if target.is_numeric and asked is None:
        raise UsageError(
            f"{target.name!r} holds numbers, and numbers can be codes or amounts. "
            "Codes, such as 0 for no and 1 for yes, are not amounts: for those add --task classification. "
            "For amounts, such as minutes, add --task regression"
        )
    if asked == REGRESSION and not target.is_numeric:
        raise target.error_at(first, "is a category, and regression needs a column of amounts")
    return asked or CLASSIFICATION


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

    chosen = {"point": POINT, "comma": COMMA, None: None}[options.decimal]
    inputs = [place_of["target"], *features]
    columns = table.read({*roles, *features}, categories)
    has_commas = {mark for place in inputs for mark in columns[place].marks} == {COMMA}
    likely_mark = chosen or (COMMA if has_commas else POINT)
    figures = [Figures(column, place in inputs, likely_mark) for place, column in columns.items()]
    summaries, notes = summary_rows(figures, options.skip_rows, options.keep_rows)
    table.notes += notes
    columns = {place: columns[place].without(summaries) for place in {*roles, *features}}
    used = [columns[place] for place in inputs]
    gaps = {place for c in used if c.missing for place, cell in enumerate(c.cells) if cell in c.missing}
    complete = [place for place in range(len(used[0].rows)) if place not in gaps]
    if not complete:
        emptiest = max(used, key=lambda column: sum(cell in column.missing for cell in column.cells))
        raise UsageError(f"no row has the target and every feature; look at column {emptiest.name!r}")

    # Semicolons are the mark of a spreadsheet in which 1.234 may well be over a thousand.
    assumed = set() if sheet.separator == ";" else {POINT}
    marks = {mark for column in used for mark in column.marks} or assumed
    amounts = {column: column.numbers(complete, marks, chosen) for column in used if column.is_numeric}
    kind = _kind(options.task, used[0], complete[0])
    by_role = {role: columns[place] for role, place in place_of.items()}
    split = split_rows(complete, by_role.get("split"), by_role.get("group"), options)

    def variable(column: Column) -> Variable:
        if column.is_numeric:
            return Variable(column.name, column.unit, True, amounts[column])
        trusted = [complete[place] for place in split.train + split.validation]
        values, notes = column.categories(complete, trusted)
        table.notes += notes
        return Variable(column.name, "", False, values)

    target, *variables = map(variable, used)
    numbers, dropped = ([used[0].rows[place] for place in places] for places in (complete, sorted(gaps)))
    return Task(kind, target, variables, numbers, split, dropped, table.notes)
