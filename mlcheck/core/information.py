"""Entropy and information gain."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from mlcheck.core.kinds import Rows
from mlcheck.core.logarithms import log, n_log_n
from mlcheck.core.rows import FEATURES, LABEL, check_some, checked_column, columns, plain


def groups(items: Iterable[Any], by: Iterable[Any]) -> dict[Any, list[Any]]:
    """Gather the items: groups("abc", by=[1, 2, 1]) is {1: ["a", "c"], 2: ["b"]}."""
    gathered = defaultdict(list)
    for item, key in zip(items, by):
        gathered[key].append(item)
    return gathered


def disorder(labels: Sequence[Any]) -> int:
    """How mixed the labels are: their entropy times their number, n.

    If the labels' counts are c, that comes to n log n - sum(c log c). This log
    counts in tiny whole units, so that equal gains tie exactly. Dividing by
    log(2) turns those units into bits.
    """
    return n_log_n(len(labels)) - sum(n_log_n(count) for count in Counter(labels).values())


def entropy(labels: Sequence[Any]) -> float:
    """Return how mixed the labels are, in bits. Refuse an empty list.

    That is minus the sum of p * log2(p), where p is each label's share.

    >>> entropy(["yes", "no"]), entropy(["yes", "yes"])
    (1.0, 0.0)
    """
    check_some(labels, "labels")
    labels = checked_column(labels, LABEL, "the label")
    return disorder(labels) / (len(labels) * log(2))


def information_gain(rows: Rows, column: int) -> float:
    """Return the labels' entropy less the branches' mean entropy, in bits.

    x is a tuple, and each distinct value of x[column] is one branch. The mean
    weighs each branch by its number of rows. Refuse an empty list.

    >>> information_gain([(("sun", "cold"), "yes"), (("rain", "cold"), "no")], 0)
    1.0
    """
    xs, labels = columns(rows, x=FEATURES, y=LABEL)
    if type(plain(column)) is not int or not 0 <= column < len(xs[0]):
        raise ValueError(f"the column must be an int from 0 to {len(xs[0]) - 1}, not {column!r}")
    branches = groups(labels, by=[x[column] for x in xs]).values()
    disorder_left = sum(disorder(branch) for branch in branches)
    return (disorder(labels) - disorder_left) / (len(labels) * log(2))
