"""fit_tree(train, max_depth=None) grows an ID3 tree. `id3` below is its definition, done slowly."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import log2
from numbers import Rational
from operator import itemgetter
from statistics import multimode

import pytest
from hypothesis import assume, example, given, settings

from mlcheck import fit_tree
from mlcheck.strategies import label_lists, scatter_plots, tables, tied_trees, trees


def majority(rows):
    labels = sorted(y for _, y in rows)
    return max(labels, key=labels.count)


def branches(rows, question):
    parts = {}
    for x, y in rows:
        parts.setdefault(question(x), []).append((x, y))
    return parts


def entropy_left(rows, question):
    """The weighted entropy of the branches. The less there is, the higher the gain."""
    counts = [Counter(y for _, y in part) for part in branches(rows, question).values()]
    return sum(n * log2(count.total() / n) for count in counts for n in count.values()) / len(rows)


def questions(rows):
    """Every split on offer, in the order of the tie rule: by column, then by threshold."""
    for column in range(len(rows[0][0])):
        values = sorted({x[column] for x, _ in rows})
        if not isinstance(values[0], str):
            yield from (lambda x, i=column, t=Fraction(a + b, 2): x[i] <= t for a, b in pairwise(values))
        elif len(values) > 1:
            yield itemgetter(column)


def id3(rows, max_depth):
    label, on_offer = majority(rows), list(questions(rows))
    if len({y for _, y in rows}) == 1 or not on_offer or max_depth == 0:
        return lambda x: label
    left = [entropy_left(rows, question) for question in on_offer]
    best = [question for question, bits in zip(on_offer, left) if bits < min(left) + 1e-12]
    assume(len(best) == sum(bits <= min(left) + 1e-6 for bits in left))  # gains tie, or clearly differ
    deeper = None if max_depth is None else max_depth - 1
    below = {answer: id3(part, deeper) for answer, part in branches(rows, best[0]).items()}
    return lambda x: below[best[0](x)](x) if best[0](x) in below else label


def answers(tree, queries):
    return [tree(x) for x in queries]


def counted(*groups):
    """Rows from groups of (x, how many are labelled "no", how many "yes")."""
    return [(x, y) for x, noes, yeses in groups for y in ["no"] * noes + ["yes"] * yeses]


@pytest.mark.mathematics
@given(train=tables(max_rows=10))
def test_depth_0_is_a_single_leaf(train):
    """A leaf predicts a most common label. A max_depth of 0 is not the same as None."""
    labels = [y for _, y in train]
    assert answers(fit_tree(train, 0), [x for x, _ in train]) in [[y] * len(train) for y in multimode(labels)]


@pytest.mark.mathematics
@pytest.mark.claim("N20", "N23")
@given(train=tables(max_rows=24))
@example(train=[((0, 0), 0), ((0, 1), 1), ((1, 0), 1), ((1, 1), 0)])
@example(train=[((x,), x % 2) for x in range(70)])
@example(train=[((f"pupil {row}",), row % 2) for row in range(100)])
def test_a_full_tree_gets_every_consistent_row_right(train):
    """It splits until the labels agree, even at a gain of zero, and may ask about a number again."""
    rows = list(dict(train).items())
    tree = fit_tree(rows)
    assert [(x, tree(x)) for x, _ in rows] == rows


@pytest.mark.mathematics
@given(rows=scatter_plots(max_rows=2))
def test_numbers_split_at_the_midpoint(rows):
    """The threshold is halfway between neighbouring values, and x <= threshold is the first branch."""
    low, high = sorted(x for x, _ in rows)
    middle = Fraction(low + high, 2)
    tree = fit_tree([((high,), "high"), ((low,), "low")])
    assert answers(tree, [(middle,), (middle + Fraction(high - low, 1000),)]) == ["low", "high"]


@pytest.mark.mathematics
def test_every_midpoint_is_on_offer():
    """However many values there are, and even if it sets just one row apart."""
    for cut in (1, 2, 38, 63, 99):
        tree = fit_tree([((x,), int(x >= cut)) for x in range(100)], 1)
        assert answers(tree, [(cut - 1,), (cut,)]) == [0, 1]


@pytest.mark.mathematics
def test_every_column_is_on_offer():
    """However many there are. Here the useful ones are the last few, and the first of those is asked."""
    for first in range(12):
        tree = fit_tree([((0,) * 12, "no"), (tuple(int(i >= first) for i in range(12)), "yes")])
        assert tree(tuple(int(i == first) for i in range(12))) == "yes"


@pytest.mark.mathematics
@given(labels=label_lists(max_rows=10))
def test_a_new_category_gets_the_majority_of_its_node(labels):
    """There is no branch for it, so the node answers as if it were a leaf."""
    train = [(("abc"[row % 3],), label) for row, label in enumerate(labels)]
    assert fit_tree(train)(("new",)) in multimode(labels)


@pytest.mark.tie_rule
@given(labels=label_lists(max_rows=10))
def test_tied_labels_choose_the_smallest(labels):
    """A declared choice. Rows with the same x offer no split, so they end in one mixed leaf."""
    assert fit_tree([(("a", 0), label) for label in labels])(("a", 0)) == min(multimode(labels))


@pytest.mark.tie_rule
@given(case=trees(max_rows=8))
def test_tied_columns_choose_the_first(case):
    """A declared choice. So a later copy of a column is never asked about."""
    train, max_depth, queries = case
    with_copy = fit_tree([((*x, x[0]), y) for x, y in train], max_depth)
    ignoring_it = answers(fit_tree(train, max_depth), queries)
    assert answers(with_copy, [(*x, train[0][0][0]) for x in queries]) == ignoring_it


@pytest.mark.tie_rule
@given(rows=scatter_plots(max_rows=2))
def test_tied_thresholds_choose_the_lowest(rows):
    """A declared choice. With labels 1, 0, 1 in a row, cutting off either end gains the same."""
    first, second = (x for x, _ in rows)
    tree = fit_tree([((first,), 1), ((Fraction(first + second, 2),), 0), ((second,), 1)], 1)
    assert answers(tree, [(min(first, second),), (max(first, second),)]) == [1, 0]


@pytest.mark.mathematics
@settings(max_examples=200)
@given(case=trees())
@example(
    case=(
        counted((("a", "p"), 7, 9), (("a", "q"), 0, 7), (("b", "p"), 6, 0), (("b", "q"), 3, 4)),
        1,
        [("b", "q")],
    )
)
@example(case=([((y // 2, "abcd"[y]), y) for y in range(4)], 1, [(0, "b")]))  # 2 bits of gain beat 1
@example(case=([((x,), x % 2) for x in range(30)], 20, [(x,) for x in range(30)]))  # a deep limit
def test_every_node_asks_the_question_with_the_highest_gain(case):
    """Each node looks only at its own rows: their values, gains and majority. Gains within 1e-12 tie."""
    train, max_depth, queries = case
    expected = id3(train, max_depth)
    assert answers(fit_tree(train, max_depth), queries) == answers(expected, queries)


@pytest.mark.tie_rule
@settings(max_examples=200)
@given(case=tied_trees())
@example(case=([(("same", 7, a, b), a ^ b) for a in (0, 1) for b in (0, 1)], 2, [("same", 7, 0, 1)]))
@example(case=(counted((("p", "u"), 1, 1), (("q", "v"), 1, 2), (("q", "w"), 1, 2)), None, [("p", "v")]))
def test_equal_gains_tie_whatever_rounding_says(case):
    """Two sums that are equal on paper can differ in a float's last digit. The first column still wins."""
    train, max_depth, queries = case
    expected = id3(train, max_depth)
    assert answers(fit_tree(train, max_depth), queries) == answers(expected, queries)


@pytest.mark.refusal
@pytest.mark.claim("P1")
def test_no_rows_are_refused():
    """With no rows there is nothing to learn from, so any model would be made up."""
    with pytest.raises(ValueError):
        fit_tree([])


@pytest.mark.purity
@given(case=trees(max_rows=8))
def test_fitting_leaves_the_rows_unchanged(case):
    """The list belongs to the caller. Sort or edit a copy of it."""
    rows = list(case.train)
    answers(fit_tree(rows, case.max_depth), case.queries)
    assert rows == case.train


@pytest.mark.purity
@given(case=trees(max_rows=6), other=tables(max_rows=6))
def test_one_fit_never_affects_another(case, other):
    """What was learnt belongs in the model, not in a global, a class or a default argument."""
    tree = fit_tree(case.train, case.max_depth)
    before = answers(tree, case.queries)
    fit_tree(other)
    assert len(set(answers(fit_tree(case.train, 0), case.queries))) == 1
    assert answers(tree, case.queries) == before
    assert answers(fit_tree(case.train, case.max_depth), case.queries) == before


@pytest.mark.purity
@given(case=trees(max_rows=6))
def test_editing_the_list_changes_only_later_fits(case):
    """A model that keeps the caller's list, and not what it learnt, changes when that list does."""
    rows = list(case.train)
    tree = fit_tree(rows)
    rows[:] = [(x, "edited") for x, _ in rows]
    answers_of_the_earlier_model = answers(tree, case.queries)
    answers_of_a_later_model = answers(fit_tree(rows), case.queries)
    assert answers_of_the_earlier_model == answers(fit_tree(case.train), case.queries)
    assert set(answers_of_a_later_model) == {"edited"}


@pytest.mark.exactness
@given(case=trees(max_rows=6, fine=True))
def test_thresholds_and_labels_are_exact(case):
    """(a + b) / 2 makes a float from two ints, which cannot fall between very close or very large numbers."""
    train, max_depth, queries = case
    predictions = answers(fit_tree(train, max_depth), queries)
    assert all(isinstance(prediction, Rational | str) for prediction in predictions)
    assert predictions == answers(id3(train, max_depth), queries)
