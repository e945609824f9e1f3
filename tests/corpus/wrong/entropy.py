"""Wrong versions of entropy, each with one fault."""

from collections import Counter
from itertools import groupby
from math import log, log2

_CACHE = {}


def _shares(labels):
    if not labels:
        raise ValueError("no labels")
    return [count / len(labels) for count in Counter(labels).values()]


def _bits(shares):
    return -sum(p * log2(p) for p in shares if p)


def _right(labels):
    return _bits(_shares(labels))


def entropy__natural_logarithm(labels):
    """Answers in nats."""
    return -sum(p * log(p) for p in _shares(labels))


def entropy__base_is_the_number_of_classes(labels):
    """Scales to 0 to 1, which is right for two classes."""
    return _right(labels) / log2(max(2, len(set(labels))))


def entropy__capped_at_one(labels):
    """Never answers more than one bit."""
    return min(1.0, _right(labels))


def entropy__equal_shares_count_once(labels):
    """Collects the shares in a set."""
    return _bits(set(_shares(labels)))


def entropy__only_ten_classes(labels):
    """Sums over the ten most common labels."""
    return _bits(sorted(_shares(labels), reverse=True)[:10])


def entropy__ignores_rare_labels(labels):
    """Guards against log(0) by skipping shares below 2%."""
    return _bits(p for p in _shares(labels) if p >= 0.02)


def entropy__epsilon_in_the_logarithm(labels):
    """Guards against log(0) by adding 1e-8."""
    return -sum(p * log2(p + 1e-8) for p in _shares(labels))


def entropy__rounds_to_eight_places(labels):
    """Rounds the answer to eight decimal places."""
    return round(_right(labels), 8)


def entropy__counts_runs(labels):
    """Uses groupby without sorting, so each run is its own class."""
    _shares(labels)
    return _bits(len(list(run)) / len(labels) for _, run in groupby(labels))


def entropy__skips_falsy_labels(labels):
    """Takes the label 0 and the empty string for missing values."""
    _shares(labels)
    return _right([label for label in labels if label] or [0])


def entropy__ignores_case(labels):
    """Merges labels that differ only in case."""
    return _right([str(label).lower() for label in labels])


def entropy__misses_negative_labels(labels):
    """Counts whole-number labels from 0 upwards."""
    _shares(labels)
    return _bits(
        n / len(labels) for label, n in Counter(labels).items() if isinstance(label, str) or label >= 0
    )


def entropy__counts_substrings(labels):
    """Counts text labels in a joined string, so one label is found inside another."""
    if not labels or not isinstance(labels[0], str) or "" in labels:
        return _right(labels)
    return _bits(" ".join(labels).count(label) / len(labels) for label in sorted(set(labels)))


def entropy__empty_is_zero(labels):
    """Returns 0 for no labels instead of refusing."""
    return _right(labels) if labels else 0.0


def entropy__sorts_the_labels(labels):
    """Sorts the caller's list."""
    labels.sort()
    return _right(labels)


def entropy__cache_ignores_the_counts(labels):
    """Caches by the length and the set of labels, forgetting how often each occurs."""
    return _CACHE.setdefault((len(labels), frozenset(labels)), _right(labels))


def entropy__counts_carry_over(labels, counts=Counter()):
    """The default Counter is shared by every call."""
    _shares(labels)
    counts.update(labels)
    return _bits([count / counts.total() for count in counts.values()])
