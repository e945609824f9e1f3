"""A fitted decision tree: how it predicts and how it reads. id3.py grows it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from mlcheck.core.kinds import Number
from mlcheck.core.rows import FEATURES, check_value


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
    question: Question | None  # a leaf has none
    branches: Mapping[Any, int]  # for each answer, the place of the next node


@dataclass(frozen=True)
class Tree:
    """The nodes are a flat list, root first, so that no tree is too deep for Python's recursion limit."""

    nodes: tuple[Node, ...]
    questions: int
    leaves: int
    blank_x: tuple[Any, ...]  # shows which columns hold text and which hold numbers

    def __call__(self, x: Sequence[Any]) -> Any:
        check_value(x, FEATURES, "x", like=[self.blank_x])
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
            for answer, place in reversed(list(node.branches.items())):
                test = (
                    f"is {show(answer)}"
                    if threshold is None
                    else f"{'>' if answer else '<='} {show(threshold)}"
                )
                waiting.append((self.nodes[place], f"{indent}if {names[column]} {test}", indent + "  "))
        return "\n".join(lines)
