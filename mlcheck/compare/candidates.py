"""The core's fits, adapted to a table's rows, whose x is always a tuple."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

import mlcheck
from mlcheck.compare.task import REGRESSION, Task
from mlcheck.compare.wording import short, shown
from mlcheck.core.exact import column_of
from mlcheck.core.kinds import Model, Number, Rows
from mlcheck.core.tree import Node, Question, Tree
from mlcheck.terminal import counted, one_line

MOST_LINEAR_COLUMNS = 60  # exact solving grows faster than the cube of this
MOST_RULES_SHOWN = 8  # leaves


class Fitted(NamedTuple):
    predict: Model
    learnt: str  # in words and short decimals
    parameters: dict[str, Any]
    tied_cuts: Sequence[tuple[int, int]] = ()  # a stump's best cuts, as spans (first, last)


Candidate = Callable[[Rows], Fitted]


def _single(train: Rows) -> Rows:
    return [(x[0], y) for x, y in train]


def _formula(coefficients: Sequence[Any], terms: Sequence[str]) -> str:
    constant, *weights = coefficients
    parts = [
        f" {'-' if weight < 0 else '+'} {short(abs(weight))} * {term}" for weight, term in zip(weights, terms)
    ]
    return short(constant) + "".join(parts)


def _mean(train: Rows) -> Fitted:
    model = mlcheck.fit_mean(train)
    return Fitted(model, f"always {short(model.value)}", {"value": model.value})


def _majority(train: Rows) -> Fitted:
    model = mlcheck.fit_majority(train)
    return Fitted(model, f"always {shown(model.value)}", {"value": model.value})


def _nearest(train: Rows) -> Fitted:
    model = mlcheck.fit_nearest(_single(train))
    return Fitted(lambda x: model(x[0]), f"keeps the {counted(len(train), 'training row')}", {})


def _line(name: str, train: Rows) -> Fitted:
    model = mlcheck.fit_line(_single(train))
    return Fitted(lambda x: model(x[0]), _formula([model.intercept, model.slope], [name]), vars(model))


def _polynomial(name: str, degree: int, train: Rows) -> Fitted:
    model = mlcheck.fit_polynomial(_single(train), degree)
    terms = [name, *(f"{name}^{power}" for power in range(2, degree + 1))]
    return Fitted(lambda x: model(x[0]), _formula(model.coefficients, terms), vars(model))


def _linear(names: Sequence[str], train: Rows) -> Fitted:
    """Each category in the training rows has an indicator column, but the constant covers the first."""
    terms: list[tuple[int, str | None]] = []
    for column, values in enumerate(zip(*[x for x, _ in train])):
        categories: Sequence[str | None] = sorted(set(values))[1:] if isinstance(values[0], str) else [None]
        terms += [(column, category) for category in categories]
    if len(terms) > MOST_LINEAR_COLUMNS:
        raise ValueError(f"it would need {len(terms)} columns, and the limit is {MOST_LINEAR_COLUMNS}")
    labels = [names[i] if category is None else f"({names[i]} is {category!r})" for i, category in terms]

    def encoded(x: Sequence[Any]) -> list[Number]:
        return [x[i] if category is None else int(x[i] == category) for i, category in terms]

    rows = [(encoded(x), y) for x, y in train]

    def is_refused(last_column: int) -> bool:
        try:
            mlcheck.fit_linear([(x[: last_column + 1], y) for x, y in rows])
        except ValueError:
            return True
        return False

    try:
        model = mlcheck.fit_linear(rows)
    except ValueError:
        culprit = labels[bisect_left(range(len(terms)), True, key=is_refused)]
        raise ValueError(f"{culprit} is constant, or follows from the columns before it") from None
    learnt = _formula(model.coefficients, labels)
    return Fitted(lambda x: model(encoded(x)), learnt, vars(model) | {"terms": labels})


def _tied_cuts(flags: Rows) -> list[tuple[int, int]]:
    """Cuts between the same two rows do equally well. Those past the last row count as one."""
    counts, xs = Counter(map(tuple, flags)), sorted({x for x, _ in flags})
    spans = zip([0] + [x + 1 for x in xs], [*xs, xs[-1] + 1])
    extra_mistakes = [0, *accumulate(counts[x, 1] - counts[x, 0] for x in xs)]
    fewest = min(extra_mistakes)
    return [span for span, extra in zip(spans, extra_mistakes) if extra == fewest]


def _stump(name: str, labels: Sequence[Any], train: Rows) -> Fitted:
    flags = [(x[0], labels.index(y)) for x, y in train]
    model, tied = mlcheck.fit_stump(flags), _tied_cuts(flags)
    learnt = f"{shown(labels[1])} when {name} >= {model.cut}, else {shown(labels[0])}"
    parameters = {"cut": model.cut, "largest_tied_cut": tied[-1][1]}
    return Fitted(lambda x: labels[model(x[0])], learnt, parameters, tied)


def _fit_tree(train: Rows, depth: int | None) -> Tree:
    """The same tree as fit_tree's, grown on whole numbers, which are much quicker than Fractions."""
    columns = dict(enumerate(zip(*[x for x, _ in train])))
    scaled = {i: column_of(values) for i, values in columns.items() if not isinstance(values[0], str)}
    xs = zip(*[scaled[i].tops if i in scaled else values for i, values in columns.items()])
    tree = mlcheck.fit_tree([(x, y) for x, (_, y) in zip(xs, train)], depth)
    nodes = list(tree.nodes)
    for place, (label, question, branches) in enumerate(nodes):
        if question and question.threshold is not None:
            threshold = Fraction(question.threshold, scaled[question.column].bottom)
            nodes[place] = Node(label, Question(question.column, threshold), branches)
    return replace(tree, nodes=tuple(nodes))


def _tree(names: Sequence[str], depth: int | None, train: Rows) -> Fitted:
    model = _fit_tree(train, depth)
    learnt = f"{counted(model.questions, 'question')}, {counted(model.leaves, 'leaf', 'leaves')}"
    if model.leaves <= MOST_RULES_SHOWN:
        learnt += "\n" + model.rules(names, shown)
    return Fitted(model, learnt, {"questions": model.questions, "leaves": model.leaves})


def candidates_for(task: Task, train: Rows, degree: int, with_trees: bool) -> dict[str, Candidate]:
    """The baseline comes first. Only `train` decides which candidates there are."""
    names = [one_line(feature.name) for feature in task.features]
    if task.kind == REGRESSION:
        if not task.has_one_number:
            return {"mean": _mean, "linear": partial(_linear, names)}
        curves = {
            f"polynomial_{power}": partial(_polynomial, names[0], power) for power in range(2, degree + 1)
        }
        return {"mean": _mean, "line": partial(_line, names[0]), "nearest": _nearest, **curves}

    candidates: dict[str, Candidate] = {"majority": _majority}
    if task.has_one_number:
        labels = sorted({y for _, y in train})
        if len(labels) == 2 and all(type(x[0]) is int and x[0] >= 0 for x, _ in train):
            candidates["stump"] = partial(_stump, names[0], labels)
        candidates["nearest"] = _nearest
    for depth in (1, 2, 3, None) if with_trees else ():
        candidates[f"tree_depth_{depth}" if depth else "tree_unlimited"] = partial(_tree, names, depth)
    return candidates
