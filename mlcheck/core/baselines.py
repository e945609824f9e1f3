"""Baselines: models that ignore x. A method has learnt something only if it beats them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from mlcheck.core.exact import mean
from mlcheck.core.kinds import Rows
from mlcheck.core.rows import LABEL, NUMBER, columns, smallest


@dataclass(frozen=True)
class Constant:
    """A model. Writing model(x) runs __call__."""

    value: Any

    def __call__(self, x: Any) -> Any:
        return self.value


def majority(labels: Iterable[Any]) -> Any:
    counts = Counter(labels)
    most = max(counts.values())
    return smallest([label for label in counts if counts[label] == most])


def fit_majority(train: Rows) -> Constant:
    """Return a model that predicts the most common label.

    Tie: the smallest label. Refuse an empty list.

    >>> fit_majority([(0, 1), (1, 0), (4, 1)])
    Constant(value=1)
    """
    _, labels = columns(train, y=LABEL)  # checks them, and splits them up
    return Constant(majority(labels))


def fit_mean(train: Rows) -> Constant:
    """Return a model that predicts the mean y. Refuse an empty list.

    >>> fit_mean([(0, 5), (1, 8)])
    Constant(value=Fraction(13, 2))
    """
    _, ys = columns(train, y=NUMBER)
    return Constant(mean(ys))
