"""The comparison itself: fit, select, and only then look at the test rows."""

from collections.abc import Callable
from dataclasses import dataclass, field
from heapq import nlargest
from typing import Any

import mlcheck
from mlcheck.compare.candidates import Candidate, Fitted, candidates_for
from mlcheck.compare.task import REGRESSION, Task
from mlcheck.core.kinds import Number, Rows
from mlcheck.usage import UsageError


@dataclass
class Entry:
    """A candidate that did not refuse the rows."""

    model: Fitted
    validation_loss: Number
    test_loss: Number = 0
    predictions: list[Any] = field(default_factory=list)  # on the test rows


class Comparison:
    def __init__(self, task: Task, folds: int | None, degree: int, with_trees: bool) -> None:
        self.task, self.folds = task, folds
        self.loss = mlcheck.mean_absolute_error if task.kind == REGRESSION else mlcheck.error_rate
        split = task.split
        if folds is not None and not 2 <= folds <= len(split.bundles):
            most = f"{len(split.bundles):,}, the number of rows or groups outside the test set"
            raise UsageError(f"--folds must be from 2 to {most}")
        self.train = sorted(split.train + split.validation) if folds else split.train
        self.validation = [] if folds else split.validation
        self.test = split.test
        self.candidates = candidates_for(task, task.rows(self.train), degree, with_trees)
        self.entries: dict[str, Entry] = {}
        self.refusals: dict[str, str] = {}
        self.selected = ""

    def _validated(self, fit: Candidate, advance: Callable[[], None]) -> Entry:
        model = fit(self.task.rows(self.train))
        advance()
        if not self.folds:
            return Entry(model, self.loss(model, self.task.rows(self.validation)))

        # To the folds, each bundle is one row, so related rows are held out together.
        def unbundled(bundles: Rows) -> Rows:
            return self.task.rows(sorted(place for _, bundle in bundles for place in bundle))

        def fold_loss(fold_model: Any, held_out: Rows) -> Number:
            advance()
            return self.loss(fold_model, unbundled(held_out))

        bundles = list(enumerate(self.task.split.bundles))
        return Entry(
            model, mlcheck.cross_validate(lambda train: fit(unbundled(train)), fold_loss, bundles, self.folds)
        )

    def steps(self) -> int:
        return len(self.candidates) * (2 + (self.folds or 0))

    def run(self, advance: Callable[[], None]) -> None:
        for name, fit in self.candidates.items():
            try:
                self.entries[name] = self._validated(fit, advance)
            except ValueError as refusal:
                self.refusals[name] = str(refusal)
        self.selected = min(self.entries, key=lambda name: self.entries[name].validation_loss)

        test = self.task.rows(self.test)
        for entry in self.entries.values():
            entry.predictions = [entry.model(x) for x, _ in test]
            entry.test_loss = self.loss(entry.predictions.__getitem__, list(enumerate(self.test_targets())))
            advance()

    def test_targets(self) -> list[Any]:
        return [self.task.target.values[place] for place in self.test]

    def positive_classes(self) -> list[Any]:
        """With two labels, the later one. With more, each in turn against the rest."""
        labels = [] if self.task.kind == REGRESSION else sorted(set(self.task.target.values))
        return labels[-1:] if len(labels) <= 2 else labels

    def confusion(self, name: str, positive: Any) -> tuple[int, int, int, int]:
        said = [int(prediction == positive) for prediction in self.entries[name].predictions]
        return mlcheck.confusion(
            said.__getitem__, [(i, int(y == positive)) for i, y in enumerate(self.test_targets())]
        )

    def errors(self, most: int) -> list[tuple[int, Any]]:
        """The selected model's (place, prediction): its wrong labels, or its largest residuals."""
        targets = self.task.target.values
        pairs = list(zip(self.test, self.entries[self.selected].predictions))
        if self.task.kind != REGRESSION:
            return [(place, prediction) for place, prediction in pairs if prediction != targets[place]][:most]
        return (
            pairs
            if len(pairs) <= most
            else nlargest(most, pairs, key=lambda pair: abs(targets[pair[0]] - pair[1]))
        )
