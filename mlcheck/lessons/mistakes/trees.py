"""Mistakes in entropy, gain and ID3."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean, multimode
from typing import Any

from mlcheck import entropy, fit_tree, information_gain
from mlcheck.core import id3
from mlcheck.core.id3 import Split, splits_on_offer
from mlcheck.core.information import disorder, groups
from mlcheck.core.kinds import Model, Rows
from mlcheck.core.thresholds import best_threshold
from mlcheck.core.tree import Question, Tree
from mlcheck.lessons.mistakes.register import mistake


@mistake(entropy)
def entropy_is_not_in_bits(labels: Sequence[Any]) -> float:
    """Zero is zero in any unit. What should a fair coin give?"""
    return entropy(labels) * math.log(2)


@mistake(entropy)
def entropy_knows_only_two_labels(labels: Sequence[Any]) -> float:
    """Is one bit the most that there can be?"""
    return entropy([label == labels[0] for label in labels])


@mistake(entropy)
def entropy_ignores_the_shares(labels: Sequence[Any]) -> float:
    """Are all your labels equally common?"""
    return entropy(list(set(labels)))


@mistake(entropy, about_refusal=True)
def entropy_of_nothing_is_0(labels: Sequence[Any]) -> float:
    """Are no labels the same thing as labels that all agree?"""
    return entropy(labels or [0])


def _branches(rows: Rows, column: int) -> list[list[Any]]:
    return list(groups([y for _, y in rows], by=[x[column] for x, _ in rows]).values())


@mistake(information_gain)
def gain_weighs_branches_equally(rows: Rows, column: int) -> float:
    """Are your branches always the same size?"""
    return entropy([y for _, y in rows]) - fmean(map(entropy, _branches(rows, column)))


@mistake(information_gain)
def gain_is_the_entropy_left_over(rows: Rows, column: int) -> float:
    """Should a perfect question score high or low?"""
    return entropy([y for _, y in rows]) - information_gain(rows, column)


@mistake(information_gain)
def gain_always_asks_the_first_column(rows: Rows, column: int) -> float:
    """Does each argument make a difference in your tests?"""
    return information_gain(rows, 0)


@mistake(information_gain)
def gain_makes_only_two_branches(rows: Rows, column: int) -> float:
    """A column can have more than two values."""
    return information_gain([((int(x[column] == rows[0][0][column]),), y) for x, y in rows], 0)


def _grown_with(name: str, part: Any, train: Rows, max_depth: int | None) -> Tree:
    """A tree grown with one part of ID3 replaced."""
    right = vars(id3)[name]
    vars(id3)[name] = part
    try:
        return fit_tree(train, max_depth)
    finally:
        vars(id3)[name] = right


def _choosing(key: Callable[[Split], Any], train: Rows, max_depth: int | None) -> Tree:
    """A tree that takes the split with the smallest key((disorder, column, threshold))."""
    return _grown_with(
        "splits_on_offer", lambda rows: sorted(splits_on_offer(rows), key=key)[:1], train, max_depth
    )


@mistake(fit_tree)
def tree_prefers_last_column(train: Rows, max_depth: int | None = None) -> Model:
    """When two columns are equally good, only a new mix of values shows which was asked."""
    return _choosing(lambda split: (split[0], -split[1]), train, max_depth)


@mistake(fit_tree)
def tree_prefers_highest_threshold(train: Rows, max_depth: int | None = None) -> Model:
    """Two thresholds can be equally good. A full tree hides which came first."""

    def in_a_mirror(values: Sequence[Any], labels: Sequence[Any]) -> Any:
        left, threshold = best_threshold([-value for value in values], labels)
        return left, -threshold

    return _grown_with("best_threshold", in_a_mirror, train, max_depth)


@mistake(fit_tree)
def tree_asks_columns_in_order(train: Rows, max_depth: int | None = None) -> Model:
    """Is the most useful column always your first one?"""
    return _choosing(lambda split: (split[1], split[0]), train, max_depth)


@mistake(fit_tree)
def tree_stops_at_zero_gain(train: Rows, max_depth: int | None = None) -> Model:
    """A question can be useless alone and still be needed."""

    def gaining_splits(rows: Rows) -> list[Split]:
        return [
            split for split in splits_on_offer(rows) if split.disorder_left < disorder([y for _, y in rows])
        ]

    return _grown_with("splits_on_offer", gaining_splits, train, max_depth)


@mistake(fit_tree)
def tree_prefers_first_label_seen(train: Rows, max_depth: int | None = None) -> Model:
    """A leaf's vote can be level."""
    return _grown_with("majority", lambda labels: multimode(labels)[0], train, max_depth)


@mistake(fit_tree)
def tree_takes_depth_0_for_no_limit(train: Rows, max_depth: int | None = None) -> Model:
    """What is the smallest max_depth?"""
    return fit_tree(train, max_depth or None)


@mistake(fit_tree)
def tree_grows_one_level_too_deep(train: Rows, max_depth: int | None = None) -> Model:
    """Does max_depth ever really stop your trees?"""
    return fit_tree(train, max_depth and max_depth + 1)


@mistake(fit_tree)
def tree_sends_the_threshold_upwards(train: Rows, max_depth: int | None = None) -> Model:
    """No training row is ever on a threshold, but a query can be."""

    class Upwards(Question):
        def answer(self, x: Sequence[Any]) -> Any:
            return x[self.column] == self.threshold or super().answer(x)

    tree = fit_tree(train, max_depth)
    nodes = [node._replace(question=node.question and Upwards(*node.question)) for node in tree.nodes]
    return replace(tree, nodes=tuple(nodes)).__call__


@mistake(fit_tree)
def tree_answers_new_categories_from_the_root(train: Rows, max_depth: int | None = None) -> Model:
    """A category that was never seen can turn up deep in the tree."""
    tree = fit_tree(train, max_depth)
    nodes = [node._replace(label=tree.nodes[0].label) if node.question else node for node in tree.nodes]
    return replace(tree, nodes=tuple(nodes))
