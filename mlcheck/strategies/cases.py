"""What a strategy gives when it gives several things. Unpack one, or read its parts by name."""

from typing import Any, NamedTuple

from mlcheck.core.kinds import Fit, Loss, Model, Number
from mlcheck.strategies.menus import RowList


class Task(NamedTuple):
    rows: list[Any]
    task: Any


class Gap(NamedTuple):
    before: RowList
    after: RowList
    task: str


class Query(NamedTuple):
    train: RowList
    query: Any


class Predicted(NamedTuple):
    model: Model
    rows: RowList


class Split(NamedTuple):
    train: RowList
    validation: RowList
    test: RowList


class Experiment(NamedTuple):
    candidates: dict[str, Fit]
    loss: Loss
    train: RowList
    validation: RowList
    test: RowList


class Curve(NamedTuple):
    train: RowList
    degree: int
    query: Number


class FoldPlan(NamedTuple):
    rows: RowList
    k: int


class Validation(NamedTuple):
    fit: Fit
    loss: Loss
    rows: RowList
    k: int


class GainQuery(NamedTuple):
    rows: RowList
    column: int


class TreeTask(NamedTuple):
    train: RowList
    max_depth: int | None
    queries: list[tuple[Any, ...]]
