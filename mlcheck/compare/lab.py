"""The comparison itself: fit, select, and only then look at the test rows."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from heapq import nlargest
from typing import Any

import mlcheck
from mlcheck.compare.candidates import Fitted, candidates_for
from mlcheck.compare.task import REGRESSION, Task
from mlcheck.core.kinds import Model, Rows
from mlcheck.usage import UsageError

REFUSED = float("inf")  # the loss of a candidate that refuses the rows, so that it is never selected


class Comparison:
    """The core's functions see each row as (place, y), which lets a model remember its predictions."""

    def __init__(self, task: Task, folds: int | None, degree: int, with_trees: bool) -> None:
        self.task, self.folds, split = task, folds, task.split
        self.loss = mlcheck.mean_absolute_error if task.kind == REGRESSION else mlcheck.error_rate
        if folds is not None and not 2 <= folds <= len(split.bundles):
            most = f"{len(split.bundles):,}, the number of rows or groups outside the test set"
            raise UsageError(f"--folds must be from 2 to {most}")
        self.train = sorted(split.train + split.validation) if folds else split.train
        self.validation = [] if folds else split.validation
        self.test = split.test
        train = self._with_features(self._rows(self.train))
        self.candidates = candidates_for(task, train, degree, with_trees)
        self.fitted: dict[str, Fitted] = {}
        self.models: dict[str, Model] = {}  # from a place to its prediction
        self.refusals: dict[str, str] = {}
        self.validation_loss: dict[str, Any] = {}

    def _rows(self, places: Sequence[int]) -> Rows:
        return [(place, self.task.target.values[place]) for place in places]

    def _with_features(self, rows: Rows) -> Rows:
        return [(self.task.xs[place], y) for place, y in rows]

    def _by_place(self, fitted: Fitted) -> Model:
        return cache(lambda place: fitted.predict(self.task.xs[place]))

    def _cross_validated(self, name: str, k: int, advance: Callable[[], None]) -> Any:
        """To the folds, each bundle is one row, so related rows are held out together."""

        def unbundled(bundles: Rows) -> Rows:
            return self._rows(sorted(place for _, bundle in bundles for place in bundle))

        def fit(bundles: Rows) -> Model:
            advance()
            return self._by_place(self.candidates[name](self._with_features(unbundled(bundles))))

        def loss(model: Model, bundles: Rows) -> Any:
            return self.loss(model, unbundled(bundles))

        return mlcheck.cross_validate(fit, loss, list(enumerate(self.task.split.bundles)), k)

    def run(self, advance: Callable[[], None]) -> None:
        """Calls `advance` for each fit. To `run_experiment`, a candidate's name stands for its model."""
        train, test = self._rows(self.train), self._rows(self.test)
        validation = self._rows(self.validation) or train  # folds validate on the training rows

        def fit(name: str, rows: Rows) -> Any:
            advance()
            try:
                fitted = self.candidates[name](self._with_features(rows))
                if self.folds:
                    self.validation_loss[name] = self._cross_validated(name, self.folds, advance)
                self.fitted[name], self.models[name] = fitted, self._by_place(fitted)
            except ValueError as refusal:
                self.refusals[name] = str(refusal)
            return name

        def loss(name: Any, rows: Rows) -> Any:
            if name in self.refusals:
                return REFUSED
            if rows != validation:
                return self.loss(self.models[name], rows)
            if not self.folds:
                self.validation_loss[name] = self.loss(self.models[name], rows)
            return self.validation_loss[name]

        fits = {name: partial(fit, name) for name in self.candidates}
        self.selected, _ = mlcheck.run_experiment(fits, loss, train, validation, test)
        self.test_loss = {name: loss(name, test) for name in self.models}

    def positive_classes(self) -> list[Any]:
        """With two labels, the later one. With more, each in turn against the rest."""
        labels = [] if self.task.kind == REGRESSION else sorted(set(self.task.target.values))
        return labels[-1:] if len(labels) <= 2 else labels

    def confusion(self, name: str, positive: Any) -> tuple[int, int, int, int]:
        flags = [(place, int(y == positive)) for place, y in self._rows(self.test)]
        return mlcheck.confusion(lambda place: int(self.models[name](place) == positive), flags)

    def errors(self, most: int) -> list[tuple[int, Any]]:
        """The selected model's (place, prediction): its wrong labels, or its largest residuals."""
        targets = self.task.target.values
        pairs = [(place, self.models[self.selected](place)) for place in self.test]
        if self.task.kind != REGRESSION:
            return [(place, prediction) for place, prediction in pairs if prediction != targets[place]][:most]
        if len(pairs) <= most:
            return pairs
        return nlargest(most, pairs, key=lambda pair: abs(targets[pair[0]] - pair[1]))
