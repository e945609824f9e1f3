"""fit_tree(train, max_depth=None) grows an ID3 tree, where x is a tuple of text and numbers.

A node asks a question about one column. For text it asks "which value?", with a branch for each value
at that node. For numbers it asks "is it at most this threshold?", halfway between neighbouring values.
It takes the question with the highest gain, even a gain of zero. Tie: the first column, then the lowest
threshold. A node is a leaf if its labels agree, if there is no question to ask, or at max_depth.
A leaf predicts its majority, as does a node that meets a new category. Tie: the smallest label.

Small laws come first. The last four compare your tree with `grow`, which is that rule done slowly.
"""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import log2
from numbers import Rational
from statistics import multimode
from typing import NamedTuple

import pytest
from hypothesis import assume, example, given, settings

from mlcheck import fit_tree
from mlcheck.strategies import label_lists, scatter_plots, tables, tied_trees, trees


@pytest.mark.mathematics
@pytest.mark.corollary
@given(train=tables(max_rows=10))
def test_depth_0_is_a_single_leaf(train):
    """A leaf predicts a most common label. A max_depth of 0 is not the same as None."""
    tree = fit_tree(train, 0)
    predictions = {tree(x) for x, _ in train}
    assert len(predictions) == 1
    assert predictions.pop() in multimode(y for _, y in train)  # the most common labels


@pytest.mark.mathematics
def test_no_path_asks_more_than_max_depth_questions():
    """Each yes-or-no question at most doubles the leaves. A branch has one question fewer left to ask."""
    for max_depth in (1, 2, 3, 4):
        train = [((x,), x) for x in range(2**max_depth + 1)]
        tree = fit_tree(train, max_depth)
        assert len({tree(x) for x, _ in train}) <= 2**max_depth


@pytest.mark.mathematics
@pytest.mark.claim("N20", "N23")
@settings(max_examples=200)
@given(train=tables(max_rows=24))
@example(train=[((x,), x % 2) for x in range(70)])  # 69 levels deep
@example(train=[((f"pupil {row}",), row % 2) for row in range(100)])  # 100 branches
def test_a_full_tree_gets_every_consistent_row_right(train):
    """It splits until the labels agree, even at a gain of zero, and may ask about a number again."""
    rows = list(dict(train).items())  # one row for each x
    tree = fit_tree(rows)
    assert [(x, tree(x)) for x, _ in rows] == rows


@pytest.mark.mathematics
@pytest.mark.corollary
@given(rows=scatter_plots(max_rows=2))
def test_numbers_split_at_the_midpoint(rows):
    """The threshold is halfway between neighbouring values, and x <= threshold is the first branch."""
    low, high = sorted(x for x, _ in rows)
    middle = Fraction(low + high, 2)
    tree = fit_tree([((high,), "high"), ((low,), "low")])
    assert tree((middle,)) == "low"
    assert tree((middle + Fraction(high - low, 1000),)) == "high"


@pytest.mark.mathematics
def test_every_midpoint_is_on_offer():
    """However many values there are, and even if it sets just one row apart."""
    for cut in (1, 2, 38, 63, 99):
        tree = fit_tree([((x,), int(x >= cut)) for x in range(100)], 1)
        assert [tree((cut - 1,)), tree((cut,))] == [0, 1]


@pytest.mark.mathematics
def test_every_column_is_on_offer():
    """However many there are. Here only one of the twelve is any use."""
    for useful in range(12):
        x = tuple(int(column == useful) for column in range(12))
        assert fit_tree([((0,) * 12, "no"), (x, "yes")])(x) == "yes"


@pytest.mark.mathematics
@pytest.mark.corollary
@given(labels=label_lists(max_rows=10))
def test_a_new_category_gets_the_majority_of_its_node(labels):
    """There is no branch for it, so the node answers as if it were a leaf."""
    train = [(("abc"[row % 3],), label) for row, label in enumerate(labels)]
    assert fit_tree(train)(("new",)) in multimode(labels)


@pytest.mark.tie_rule
@given(labels=label_lists(max_rows=10))
def test_tied_labels_choose_the_smallest(labels):
    """Rows with the same x offer no question, so they end in one mixed leaf."""
    assert fit_tree([(("a", 0), label) for label in labels])(("a", 0)) == min(multimode(labels))


@pytest.mark.tie_rule
def test_tied_columns_choose_the_first():
    """Either column alone would do here. Only an x on which they disagree shows which was asked."""
    assert fit_tree([((0, 0), "no"), ((1, 1), "yes")])((1, 0)) == "yes"
    assert fit_tree([(("a", 0), "no"), (("b", 1), "yes")])(("b", 0)) == "yes"
    assert fit_tree([((0, "a"), "no"), ((1, "b"), "yes")])((1, "a")) == "yes"


@pytest.mark.tie_rule
def test_tied_thresholds_choose_the_lowest():
    """With labels 1, 0, 1 in a row, cutting off either end gains the same."""
    tree = fit_tree([((0,), 1), ((1,), 0), ((2,), 1)], 1)
    assert [tree((0,)), tree((2,))] == [1, 0]


TIED, CLEARLY_APART = 1e-12, 1e-6  # differences between two gains, in bits


def questions(rows):
    """Each is (column, threshold), in the order of the tie rule. Text has no threshold."""
    first_x, found = rows[0][0], []
    for column in range(len(first_x)):
        values = sorted({x[column] for x, _ in rows})
        if not isinstance(values[0], str):
            found += [(column, Fraction(low + high, 2)) for low, high in pairwise(values)]  # neighbours
        elif len(values) > 1:
            found.append((column, None))
    return found


def reply(question, x):
    column, threshold = question
    return x[column] if threshold is None else x[column] <= threshold


def branches(question, rows):
    parts = {}
    for x, y in rows:
        parts.setdefault(reply(question, x), []).append((x, y))
    return parts


def entropy_left(question, rows):
    """The entropy of the branches, weighted by their sizes. The less is left, the higher the gain."""
    bits = 0
    for part in branches(question, rows).values():
        for count in Counter(y for _, y in part).values():
            bits += count / len(rows) * log2(len(part) / count)
    return bits


class Node(NamedTuple):
    labels: list  # the most common, smallest first
    questions: list  # those with the highest gain, in the order of the tie rule; none for a leaf
    below: dict  # the node for each reply to the first of those questions


def grow(rows, depth_left):
    labels = sorted(multimode(y for _, y in rows))
    on_offer = questions(rows)
    if len({y for _, y in rows}) == 1 or not on_offer or depth_left == 0:
        return Node(labels, [], {})
    entropies = [entropy_left(question, rows) for question in on_offer]
    least = min(entropies)
    gaps = [bits - least for bits in entropies]
    assume(not any(TIED < gap <= CLEARLY_APART for gap in gaps))  # skips a task that is too close to call
    best = [question for question, gap in zip(on_offer, gaps) if gap <= TIED]
    deeper = None if depth_left is None else depth_left - 1
    below = {answer: grow(part, deeper) for answer, part in branches(best[0], rows).items()}
    return Node(labels, best, below)


def path(node, x):
    """The nodes that x visits, from the root down."""
    if node.questions:
        answer = reply(node.questions[0], x)
        if answer in node.below:
            return [node, *path(node.below[answer], x)]
    return [node]


def predict(root, x):
    return path(root, x)[-1].labels[0]


def meets_no_tie(root, x):
    nodes = path(root, x)
    return all(len(node.questions) <= 1 for node in nodes) and len(nodes[-1].labels) == 1


@pytest.mark.mathematics
@settings(max_examples=1200)
@given(case=trees())
def test_every_node_asks_the_question_with_the_highest_gain(case):
    """Each node looks only at its own rows: their values, their gains and their majority."""
    train, max_depth, queries = case
    tree, root = fit_tree(train, max_depth), grow(train, max_depth)
    clear = [x for x in queries if meets_no_tie(root, x)]
    assert [tree(x) for x in clear] == [predict(root, x) for x in clear]


@pytest.mark.tie_rule
@given(case=trees())
@example(case=([((x,), x % 2) for x in range(30)], 20, [(x,) for x in range(30)]))  # a deep limit
def test_every_node_follows_the_tie_rules(case):
    """The first column, then the lowest threshold, then the smallest label, however deep the node is."""
    train, max_depth, queries = case
    tree, root = fit_tree(train, max_depth), grow(train, max_depth)
    assert [tree(x) for x in queries] == [predict(root, x) for x in queries]


@pytest.mark.tie_rule
@settings(max_examples=300)
@given(case=tied_trees())
def test_equal_gains_tie_whatever_rounding_says(case):
    """Two sums that are equal on paper can differ in a float's last digit. Gains within 1e-12 tie."""
    train, max_depth, queries = case
    tree, root = fit_tree(train, max_depth), grow(train, max_depth)
    assert [tree(x) for x in queries] == [predict(root, x) for x in queries]


@pytest.mark.exactness
@given(case=trees(max_rows=6, fine=True))
def test_thresholds_and_labels_are_exact(case):
    """(a + b) / 2 makes a float from two ints, which cannot fall between very close or very large numbers."""
    train, max_depth, queries = case
    tree, root = fit_tree(train, max_depth), grow(train, max_depth)
    for x in [x for x in queries if meets_no_tie(root, x)]:
        assert isinstance(tree(x), Rational | str)
        assert tree(x) == predict(root, x)
