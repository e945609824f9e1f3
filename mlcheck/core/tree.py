"""Safe to skip: how a tree of any depth is stored, followed and printed. id3.py grows it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from mlcheck.core.kinds import Number
from mlcheck.core.rows import FEATURES, checked

later = partial


def written(value: Any) -> str:
    return repr(value) if isinstance(value, str) else str(value)


class Question(NamedTuple):
    """Which category is in this column? Or, with a threshold: is its number above that?"""

    column: int
    threshold: Number | None

    def answer(self, x: Sequence[Any]) -> Any:
        return x[self.column] if self.threshold is None else x[self.column] > self.threshold


class Node(NamedTuple):
    label: Any  # the majority of the training rows that came here
    question: Question | None = None  # a leaf has none
    branches: Mapping[Any, Any] = {}  # for each answer, a call put off until later, and then a node's place


@dataclass(frozen=True)
class Tree:
    """The nodes are a flat list, root first, so that nothing about a tree needs recursion."""

    nodes: tuple[Node, ...]
    questions: int
    leaves: int
    blank_x: tuple[Any, ...]  # shows which columns hold text and which hold numbers

    def __call__(self, x: Sequence[Any]) -> Any:
        x = checked(x, FEATURES, "x", like=[self.blank_x])
        node = self.nodes[0]
        while node.question and (answer := node.question.answer(x)) in node.branches:
            node = self.nodes[node.branches[answer]]
        return node.label

    def __str__(self) -> str:
        return self.rules([f"x[{column}]" for column in range(len(self.blank_x))])

    def rules(self, names: Sequence[str], show: Callable[[Any], str] = written) -> str:
        """The tree as indented rules, with these names for its columns and values written by `show`."""
        lines = []
        waiting = [(self.nodes[0], "always", "")]
        while waiting:
            node, condition, indent = waiting.pop()
            if node.question is None:
                lines.append(f"{condition}: predict {show(node.label)}")
                continue
            if node is not self.nodes[0]:
                lines.append(f"{condition}:")
            column, threshold = node.question
            for answer, place in sorted(node.branches.items(), reverse=True):
                sign, value = ("is", answer) if threshold is None else (">" if answer else "<=", threshold)
                condition = f"{indent}if {names[column]} {sign} {show(value)}"
                waiting.append((self.nodes[place], condition, indent + "  "))
        return "\n".join(lines)


def finished(root: Node, xs: Sequence[Sequence[Any]]) -> Tree:
    """Make every call that was put off. The list of nodes grows while it is read."""
    nodes = [root]
    for place, node in enumerate(nodes):
        places = {}
        for answer in sorted(node.branches):
            places[answer] = len(nodes)
            nodes.append(node.branches[answer]())
        nodes[place] = node._replace(branches=places)
    leaves = sum(node.question is None for node in nodes)
    blank_x = tuple("" if isinstance(value, str) else 0 for value in xs[0])
    return Tree(tuple(nodes), questions=len(nodes) - leaves, leaves=leaves, blank_x=blank_x)
