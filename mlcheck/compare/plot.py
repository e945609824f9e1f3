"""The comparison as a picture."""

import warnings
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcheck.compare.lab import Comparison
from mlcheck.compare.numerals import in_full, short
from mlcheck.compare.report import loss_name
from mlcheck.compare.task import REGRESSION, Variable
from mlcheck.terminal import one_line

SAMPLES = 400
MANY_ROWS = 500
MOST_LABELS = 20
CURVE_COLOURS = ["#7f7f7f", "#009e73", "#cc79a7", "#56b4e9", "#8c564b", "#bcbd22", "#9467bd"]
SETS = [("train", "o", "#0072b2"), ("validation", "s", "#e69f00"), ("test", "^", "#d55e00")]


def _text(text: str, width: int = 70) -> str:
    line = one_line(text)
    return line if len(line) <= width else line[: width - 3] + "..."


def _title(variable: Variable) -> str:
    return _text(variable.name + f" ({variable.unit})" * (variable.unit not in variable.name))


def _drawable(number: Any) -> float:
    return float(max(-(10**300), min(10**300, number)))


def _heights(axes: Axes, lab: Comparison) -> Callable[[Any], float]:
    """Sets up the y axis, and gives the height on it of a target or a prediction."""
    target = lab.task.target
    axes.set_ylabel(_title(target))
    if lab.task.kind == REGRESSION:
        return _drawable
    height = {label: place for place, label in enumerate(sorted(set(target.values)))}
    named = list(height)[:: 1 + len(height) // MOST_LABELS]
    axes.set_yticks(
        [height[y] for y in named], [_text(y, 24) if isinstance(y, str) else in_full(y) for y in named]
    )
    return height.__getitem__


def _draw_rows(axes: Axes, lab: Comparison) -> None:
    (feature,), height = lab.task.features, _heights(axes, lab)
    xs, ys = list(map(float, feature.values)), list(map(height, lab.task.target.values))
    is_crowded = len(xs) > MANY_ROWS
    for (name, marker, colour), places in zip(SETS, (lab.train, lab.validation, lab.test)):
        if places:
            style: dict[str, Any] = {"s": 5, "alpha": 0.4, "rasterized": True} if is_crowded else {"s": 45}
            axes.scatter(
                [xs[p] for p in places],
                [ys[p] for p in places],
                marker=marker,
                color=colour,
                label=name,
                zorder=3,
                linewidths=0,
                **style,
            )
    errors = lab.errors(MANY_ROWS // 10)
    ends = [ys[place] for place, _ in errors], [height(said) for _, said in errors]
    axes.vlines(
        [xs[place] for place, _ in errors], *ends, color="#d55e00", linestyles=":", label="test errors"
    )
    # Fixed before the curves are drawn, since a wild one would squash the rows flat.
    axes.margins(0.06, 0.12)
    left, right = axes.set_xlim(axes.get_xlim())
    axes.set_ylim(axes.get_ylim())

    queries = [Fraction(left + (right - left) * step / SAMPLES) for step in range(SAMPLES + 1)]
    for place, (name, entry) in enumerate(lab.entries.items()):
        # Curves that say the same label would hide each other.
        apart = 0 if lab.task.kind == REGRESSION else 0.015 * (place - len(lab.entries) // 2)
        is_selected = name == lab.selected
        axes.plot(
            list(map(float, queries)),
            [height(entry.model((query,))) + apart for query in queries],
            color="black" if is_selected else CURVE_COLOURS[place % len(CURVE_COLOURS)],
            linewidth=2.2 if is_selected else 1.1,
            label=name + " (selected)" * is_selected,
        )
    trained = [xs[place] for place in lab.train]
    axes.axvspan(left, min(trained), color="0.92", zorder=0, label="extrapolation")
    axes.axvspan(max(trained), right, color="0.92", zorder=0)
    axes.set_xlabel(_title(feature))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize="small")


def _draw_scores(axes: Axes, lab: Comparison) -> None:
    entries = list(lab.entries.values())
    series = [
        ("validation (chooses)", -0.2, SETS[1][2], [entry.validation_loss for entry in entries]),
        ("test (retrospective)", 0.2, SETS[2][2], [entry.test_loss for entry in entries]),
    ]
    for label, offset, colour, losses in series:
        places = [place + offset for place in range(len(entries))]
        bars = axes.barh(places, list(map(_drawable, losses)), height=0.38, color=colour, label=label)
        axes.bar_label(bars, [short(loss, 3) for loss in losses], padding=2, fontsize="small")
    axes.set_yticks(
        range(len(entries)), [name + " (selected)" * (name == lab.selected) for name in lab.entries]
    )
    axes.invert_yaxis()
    axes.margins(x=0.12)
    axes.set_xlabel(_text(loss_name(lab)))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize="small")


def save(labs: Sequence[Comparison], path: Path) -> None:
    # A column called $cost$ is not a formula, and a font that lacks a letter is no cause for alarm.
    with matplotlib.rc_context({"text.parse_math": False, "text.usetex": False}), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        figure = Figure(figsize=(8.5, 3.8 * len(labs)), layout="constrained")
        for place, lab in enumerate(labs, 1):
            axes = figure.add_subplot(len(labs), 1, place)
            axes.spines[["top", "right"]].set_visible(False)
            axes.set_title(_text(f"{lab.task.kind.capitalize()}: {lab.task.target.name}"), loc="left")
            (_draw_rows if lab.task.has_one_number else _draw_scores)(axes, lab)
        figure.savefig(path, dpi=110)
