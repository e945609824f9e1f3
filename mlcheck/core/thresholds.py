"""Safe to skip: trying every threshold of a column in one sweep."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from mlcheck.core.exact import column_of
from mlcheck.core.kinds import Number
from mlcheck.core.logarithms import n_log_n


def best_threshold(values: Sequence[Number], labels: Sequence[Any]) -> tuple[int, Fraction]:
    """The least disorder that a midpoint leaves, and the lowest midpoint that leaves it.

    The rows cross from right to left one at a time, and only one label's counts change at each step.
    """
    column = column_of(values)
    tops, counts = column.tops, Counter(labels)
    left = dict.fromkeys(counts, 0)
    c_log_c = sum(map(n_log_n, counts.values()))  # over the labels' counts on both sides
    midpoints = []
    for moved, (row, next_row) in enumerate(pairwise(sorted(range(len(tops)), key=tops.__getitem__)), 1):
        label = labels[row]
        on_left = left[label] = left[label] + 1
        on_right = counts[label] - on_left
        c_log_c += n_log_n(on_left) - n_log_n(on_left - 1) + n_log_n(on_right) - n_log_n(on_right + 1)
        if tops[row] != tops[next_row]:
            disorder = n_log_n(moved) + n_log_n(len(tops) - moved) - c_log_c
            midpoints.append((disorder, tops[row] + tops[next_row]))
    disorder, doubled = min(midpoints)
    return disorder, Fraction(doubled, 2 * column.bottom)
