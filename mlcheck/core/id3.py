"""ID3: ask the question that leaves least disorder, then repeat in each branch.

Disorder is entropy times the number of rows. The less of it that a question
leaves in its branches, the higher that question's information gain.
"""

from typing import NamedTuple

from mlcheck.core.baselines import majority
from mlcheck.core.information import disorder, groups
from mlcheck.core.kinds import Number, Rows
from mlcheck.core.rows import COUNT, FEATURES, LABEL, checked, columns
from mlcheck.core.thresholds import best_threshold
from mlcheck.core.tree import Node, Question, Tree, finished, later


class Split(NamedTuple):
    disorder_left: int
    column: int
    threshold: Number | None  # a column of text needs none


def splits_on_offer(rows: Rows) -> list[Split]:
    """The best split of each column that has more than one value."""
    xs, labels = [x for x, _ in rows], [y for _, y in rows]
    splits = []
    for column, values in enumerate(zip(*xs)):  # zip(*xs) turns rows into columns
        if len(set(values)) == 1:
            continue
        if all(isinstance(value, str) for value in values):
            branches = groups(labels, by=values).values()
            splits.append(Split(sum(disorder(branch) for branch in branches), column, None))
        else:
            disorder_left, threshold = best_threshold(values, labels)
            splits.append(Split(disorder_left, column, threshold))
    return splits


def grow(rows: Rows, depth: int, max_depth: int | None) -> Node:
    labels = [y for _, y in rows]
    if len(set(labels)) == 1 or depth == max_depth:
        return Node(majority(labels))  # a leaf
    splits = splits_on_offer(rows)
    if not splits:
        return Node(majority(labels))

    best = min(splits, key=lambda split: split.disorder_left)  # of equals, min keeps the first
    question = Question(best.column, best.threshold)
    parts = groups(rows, by=[question.answer(x) for x, _ in rows])
    # Read later(grow, a, b, c) as grow(a, b, c). The call waits for finished(), below,
    # because Python allows only about 1000 calls inside one another.
    branches = {answer: later(grow, part, depth + 1, max_depth) for answer, part in parts.items()}
    return Node(majority(labels), question, branches)


def fit_tree(train: Rows, max_depth: int | None = None) -> Tree:
    """Return an ID3 tree as a model. x is a tuple of str and numbers.

    A column of str splits into a branch for each value seen at the node.
    A column of numbers splits in two at a midpoint of neighbouring values, with
    x <= threshold in the first branch, and may be used again lower down.
    A column with one value at the node offers no split.

    A node is a leaf when its labels agree, when no split is on offer, or at
    max_depth (0 is a single leaf). Otherwise it takes the highest information
    gain, even zero. Gains that are equal on paper are tied.
    Tie: the first column, then the lowest threshold.

    A leaf predicts its majority label, and so does a node that has no branch
    for a category. Tie: the smallest label. Refuse an empty list.

    >>> print(fit_tree([(("sun", 10), "no"), (("sun", 25), "yes")]))
    if x[1] <= 35/2: predict 'no'
    if x[1] > 35/2: predict 'yes'
    """
    xs, labels = columns(train, x=FEATURES, y=LABEL)  # checks them, and splits them up
    if max_depth is not None:
        max_depth = checked(max_depth, COUNT, "max_depth")
    return finished(grow(list(zip(xs, labels)), 0, max_depth), xs)
