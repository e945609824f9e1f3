"""ID3: ask the question that leaves the least disorder, then do the same in each branch.

While the tree grows, a row is one flat tuple (x[0], x[1], ..., label), and each column of numbers
is multiplied by a scale that makes its values and midpoints whole, and so quick to compare.
"""

from collections import Counter, deque
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from operator import itemgetter
from typing import Any

from mlcheck.core.baselines import majority
from mlcheck.core.exact import column_of
from mlcheck.core.information import disorder, groups
from mlcheck.core.kinds import Rows
from mlcheck.core.logarithms import n_log_n
from mlcheck.core.rows import COUNT, FEATURES, LABEL, check_value, columns
from mlcheck.core.tree import Node, Question, Tree

Split = tuple[int, int, Any]  # the disorder it leaves, its column and its threshold
label_of = itemgetter(-1)


def category_split(rows: Rows, column: int, table: list[int]) -> Split | None:
    branches = groups(map(itemgetter(column), rows), map(label_of, rows)).values()
    if len(branches) == 1:
        return None
    return sum(disorder(labels, table.__getitem__) for labels in branches), column, None


def threshold_split(rows: Rows, column: int, table: list[int], counts: Counter[Any]) -> Split | None:
    """The column's best threshold. Tie: the lowest.

    Move the rows from right to left one at a time. Only one label's counts change at each step.
    """
    best: Split | None = None
    size, left = len(rows), dict.fromkeys(counts, 0)
    c_log_c = sum(table[count] for count in counts.values())  # over both sides
    for moved, (row, next_row) in enumerate(pairwise(sorted(rows, key=itemgetter(column))), 1):
        label = row[-1]
        on_left = left[label] = left[label] + 1
        on_right = counts[label] - on_left
        c_log_c += table[on_left] - table[on_left - 1] + table[on_right] - table[on_right + 1]
        remaining = table[moved] + table[size - moved] - c_log_c
        if (best is None or remaining < best[0]) and row[column] != next_row[column]:
            best = remaining, column, (row[column] + next_row[column]) // 2
    return best


def splits_on_offer(rows: Rows, table: list[int]) -> list[Split]:
    """The best of each column. `table[n]` is n log n, worked out once for the whole tree."""
    counts = Counter(map(label_of, rows))
    splits = [
        category_split(rows, i, table) if isinstance(value, str) else threshold_split(rows, i, table, counts)
        for i, value in enumerate(rows[0][:-1])
    ]
    return [split for split in splits if split]


def best_split(rows: Rows, table: list[int]) -> Split | None:
    """Tuples compare from the left: least disorder, then first column."""
    return min(splits_on_offer(rows, table), default=None)


def scaled(values: Sequence[Any]) -> tuple[Sequence[Any], int | None]:
    if isinstance(values[0], str):
        return values, None
    tops, bottom = column_of(values)
    return [2 * top for top in tops], 2 * bottom


def fit_tree(train: Rows, max_depth: int | None = None) -> Tree:
    """Grow an ID3 tree, where x is a tuple of str and numbers.

    A column of str splits into a branch for each value seen at the node. A column of numbers
    splits at a midpoint of neighbouring values, with x <= threshold first, and may be used again.
    A node is a leaf when its labels agree, when no split is on offer, or at max_depth. Otherwise
    it takes the highest gain, even zero. Tie: the first column, then the lowest threshold.
    A leaf, or a node that meets a new category, predicts its majority. Tie: the smallest label.

    >>> print(fit_tree([(("sun", 10), "no"), (("sun", 25), "yes"), (("rain", 25), "no")]))
    if x[0] is 'rain': predict 'no'
    if x[0] is 'sun':
      if x[1] <= 35/2: predict 'no'
      if x[1] > 35/2: predict 'yes'
    """
    xs, labels = columns(train, x=FEATURES, y=LABEL)
    if max_depth is not None:
        check_value(max_depth, COUNT, "max_depth")
    features = [scaled(values) for values in zip(*xs)]
    table = [n_log_n(n) for n in range(len(train) + 1)]

    nodes: list[Node] = []
    waiting = deque([(list(zip(*[values for values, _ in features], labels)), 0)])
    while waiting:
        rows, depth = waiting.popleft()
        question, branches = None, {}
        is_mixed = len(set(map(label_of, rows))) > 1
        if is_mixed and depth != max_depth and (split := best_split(rows, table)):
            question = Question(*split[1:])
            for answer, part in sorted(groups(map(question.answer, rows), rows).items()):
                waiting.append((part, depth + 1))
                branches[answer] = len(nodes) + len(waiting)
            if question.threshold is not None:
                _, scale = features[question.column]
                question = Question(question.column, Fraction(question.threshold, scale))
        nodes.append(Node(majority(map(label_of, rows)), question, branches))

    leaves = sum(node.question is None for node in nodes)
    blank_x = tuple("" if isinstance(value, str) else 0 for value in xs[0])
    return Tree(tuple(nodes), questions=len(nodes) - leaves, leaves=leaves, blank_x=blank_x)
