"""Entropy and information gain."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from mlcheck.core.kinds import Rows
from mlcheck.core.logarithms import log, n_log_n
from mlcheck.core.rows import FEATURES, LABEL, check_column, check_some, columns


def groups(keys: Iterable[Any], items: Iterable[Any]) -> dict[Any, list[Any]]:
    """The items, gathered under their keys."""
    gathered = defaultdict(list)
    for key, item in zip(keys, items):
        gathered[key].append(item)
    return gathered


def disorder(labels: Sequence[Any], n_log_n: Callable[[int], int] = n_log_n) -> int:
    """Entropy times the number of labels: -sum(c * log(c / n)) is n log n - sum(c log c)."""
    return n_log_n(len(labels)) - sum(map(n_log_n, Counter(labels).values()))


def entropy(labels: Sequence[Any]) -> float:
    """How mixed the labels are, in bits: minus the sum of p * log2(p) over each label's share p.

    >>> entropy(["yes", "no"]), entropy(["yes", "yes"])
    (1.0, 0.0)
    """
    check_some(labels, "labels")
    check_column(labels, LABEL, "the label")
    return disorder(labels) / (len(labels) * log(2))


def information_gain(rows: Rows, column: int) -> float:
    """The entropy of the labels, less the size-weighted entropy of the branches, in bits.

    x is a tuple, and each distinct value of x[column] is one branch.

    >>> information_gain([(("sun", "cold"), "yes"), (("rain", "cold"), "no")], 0)
    1.0
    """
    xs, labels = columns(rows, x=FEATURES, y=LABEL)
    if type(column) is not int or not 0 <= column < len(xs[0]):
        raise ValueError(f"the column must be an int from 0 to {len(xs[0]) - 1}, not {column!r}")
    branches = groups((x[column] for x in xs), labels).values()
    return (disorder(labels) - sum(map(disorder, branches))) / (len(labels) * log(2))
