"""The Year 10 lesson's own program, under the contract's names.

That program takes rows as lists, fits all of a task's models at once, and keeps each as a dict for
its `predict` to read. It has no error rate, and its experiment is fixed to the lesson's rows.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from mlcheck.core.kinds import Model


def reject() -> None:
    from hypothesis import reject  # it is slow to import, and every command loads this file

    reject()


class LessonProgram:
    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names

    def _call(self, function: str, rows: list[Any], *before: Any, after: tuple[Any, ...] = ()) -> Any:
        """The rows become lists in place, so that a program which edits or keeps them still shows it."""
        rows[:] = [list(row) if isinstance(row, tuple) else row for row in rows]
        try:
            return self.names[function](*before, rows, *after)
        finally:
            rows[:] = [tuple(row) if isinstance(row, list) else row for row in rows]

    def _fit(self, function: str, name: str, train: list[Any]) -> Model:
        if function == "fit_regression" and name != "line" and len({x for x, _ in train}) == 1:
            reject()  # it refuses these rows for the line's sake, and so has no answer to judge
        fitted = {model["name"]: model for model in self._call(function, train)}[name]
        return lambda x: self.names["predict"](fitted, x)

    def _report(self, function: str, model: Model, rows: list[Any]) -> Any:
        """Its reports ask `predict` about one of its own dicts, so a law's model stands in for `predict`."""
        own, self.names["predict"] = self.names["predict"], lambda _, x: model(x)
        try:
            return self._call(function, rows, {"name": "given"})
        finally:
            self.names["predict"] = own

    def check_task(self, rows: list[Any], task: str) -> None:
        self._call("checked_pairs", rows, after=(task,))

    def fit_majority(self, train: list[Any]) -> Model:
        return self._fit("fit_classification", "majority", train)

    def fit_stump(self, train: list[Any]) -> Model:
        return self._fit("fit_classification", "stump", train)

    def fit_nearest(self, train: list[Any]) -> Model:
        are_flags = all(type(x) is int and type(y) is int and y <= 1 for x, y in train)
        if not are_flags and "fit_regression" not in self.names:
            reject()
        return self._fit("fit_classification" if are_flags else "fit_regression", "nearest", train)

    def fit_mean(self, train: list[Any]) -> Model:
        return self._fit("fit_regression", "mean", train)

    def fit_line(self, train: list[Any]) -> Model:
        return self._fit("fit_regression", "line", train)

    def confusion(self, model: Model, rows: list[Any]) -> tuple[Any, ...]:
        report = self._report("classification_report", model, rows)
        return tuple(report[count] for count in ("tp", "tn", "fp", "fn"))

    def accuracy(self, model: Model, rows: list[Any]) -> Any:
        return _number(self._report("classification_report", model, rows)["accuracy"])

    def mean_absolute_error(self, model: Model, rows: list[Any]) -> Any:
        return _number(self._report("regression_report", model, rows)["mae"])


def _number(score: Any) -> Any:
    """Its reports give scores as text, such as "1/2"."""
    if not isinstance(score, str):
        return score
    return float(score) if "." in score or "e" in score else Fraction(score)


PROVIDES = {
    "checked_pairs": ["check_task"],
    "fit_classification": ["fit_majority", "fit_stump", "fit_nearest"],
    "fit_regression": ["fit_mean", "fit_line"],
    "classification_report": ["confusion", "accuracy"],
    "regression_report": ["mean_absolute_error"],
}


def lesson_functions(names: dict[str, Any]) -> dict[str, Callable[..., Any]]:
    """Nothing, unless these are the names of a module in the lesson's shape."""
    if "predict" not in names or not names.keys() & {"fit_classification", "fit_regression"}:
        return {}
    # runpy gives a copy of a module's names, and the reports must see `predict` replaced.
    program = LessonProgram(getattr(names["predict"], "__globals__", names))
    return {name: getattr(program, name) for own in PROVIDES if own in names for name in PROVIDES[own]}
