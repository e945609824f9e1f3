"""The comparison as a picture."""

import warnings
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure

from mlcheck.compare.lab import Comparison
from mlcheck.compare.report import loss_name
from mlcheck.compare.task import REGRESSION, Variable
from mlcheck.compare.wording import short, shown
from mlcheck.terminal import one_line

SAMPLES, GRID = 400, 120  # queries along a curve, and along each side of a map
MANY_ROWS = 500
MOST_LABELS = 20
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#8c564b", "#bcbd22", "#9467bd"]
TEST_COLOUR = "#d55e00"
SETS = [("train", "o", COLOURS[0]), ("validation", "s", COLOURS[1]), ("test", "^", TEST_COLOUR)]
BESIDE: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False, "fontsize": 9}


def _text(value: Any, width: int = 70) -> str:
    line = one_line(value) if isinstance(value, str) else shown(value)
    return line if len(line) <= width else line[: width - 3] + "..."


def _drawable(number: Any) -> float:
    return float(max(-(10**300), min(10**300, number)))


class Scale:
    """Where a variable's values go on an axis: amounts at their own value, and labels at 0, 1, 2..."""

    def __init__(self, variable: Variable, is_amount: bool) -> None:
        self.title = _text(variable.title)
        self.labels = {} if is_amount else {y: place for place, y in enumerate(sorted(set(variable.values)))}
        # Rows with one label are nudged apart, or they would hide each other.
        nudge, reach = Random(variable.name).uniform, 0 if is_amount else min(0.3, len(variable.values) / 400)
        self.points = [self(value) + nudge(-reach, reach) for value in variable.values]

    def __call__(self, value: Any) -> float:
        return self.labels[value] if self.labels else _drawable(value)

    def mark(self, axis: Any) -> None:
        axis.set_label_text(self.title)
        if named := list(self.labels)[:: 1 + len(self.labels) // MOST_LABELS]:
            axis.set_ticks(list(map(self, named)), [_text(label, 24) for label in named])

    def queries(self, count: int) -> tuple[list[Any], tuple[float, float]]:
        """Values at the middles of equal stretches of the axis, and the axis's two ends."""
        if self.labels:
            return list(self.labels), (-0.5, len(self.labels) - 0.5)
        margin = (max(self.points) - min(self.points)) / 16 or abs(self.points[0]) / 16 or 1
        low, high = min(self.points) - margin, max(self.points) + margin
        return [Fraction(low + (high - low) * (step + 0.5) / count) for step in range(count)], (low, high)


def _scatter(axes: Axes, lab: Comparison, across: Scale, up: Scale, colours: Sequence[Any] = ()) -> None:
    """Each set has its own marker, and its own colour unless the rows bring theirs."""
    style: dict[str, Any] = {"s": 45, "edgecolors": "white", "linewidths": 0.6}
    if len(across.points) > MANY_ROWS:
        style = {"s": 6, "alpha": 0.6, "linewidths": 0, "rasterized": True}
    for (name, marker, colour), places in zip(SETS, (lab.train, lab.validation, lab.test)):
        if places:
            xs, ys = ([scale.points[place] for place in places] for scale in (across, up))
            paint = [colours[place] for place in places] if colours else colour
            axes.scatter(xs, ys, color=paint, marker=marker, zorder=3, **style)
            axes.plot([], [], marker, color="0.4" if colours else colour, label=name)
    across.mark(axes.xaxis)
    up.mark(axes.yaxis)


def _draw_curves(axes: Axes, lab: Comparison) -> None:
    """Every model of an amount, but only the selected model of a label, since those would hide each other."""
    is_regression = lab.task.kind == REGRESSION
    across, up = Scale(lab.task.features[0], True), Scale(lab.task.target, is_regression)
    _scatter(axes, lab, across, up)
    if errors := lab.errors(MANY_ROWS // 10):
        xs, ys, said = zip(*[(across.points[place], up.points[place], up(y)) for place, y in errors])
        axes.vlines(xs, ys, said, color=TEST_COLOUR, linewidths=1, linestyles=":", label="test errors")
    queries, (left, right) = across.queries(SAMPLES)
    # Fixed before the curves are drawn, since a wild one would squash the rows flat.
    axes.margins(y=0.12)
    axes.set(xlim=(left, right), ylim=axes.get_ylim())
    axes.set_prop_cycle(color=["0.5", *COLOURS[2:]])
    for name in lab.fitted if is_regression else [lab.selected]:
        heights = [up(lab.fitted[name].predict((query,))) for query in queries]
        selected = {"color": "black", "linewidth": 2.2, "label": f"{name} (selected)"}
        style: dict[str, Any] = selected if name == lab.selected else {"linewidth": 1.1, "label": name}
        axes.plot(list(map(float, queries)), heights, **style)
    trained = [across.points[place] for place in lab.train]
    axes.axvspan(left, min(trained), color="0.92", zorder=0, label="extrapolation")
    axes.axvspan(max(trained), right, color="0.92", zorder=0)


def _draw_regions(axes: Axes, lab: Comparison) -> None:
    """The rows in the colours of their targets, over the colours that the selected model predicts."""
    across, up = (Scale(feature, feature.is_numeric) for feature in lab.task.features)
    target = Scale(lab.task.target, lab.task.kind == REGRESSION)
    palette = ListedColormap(COLOURS) if target.labels else matplotlib.colormaps["viridis"]
    ends = (-0.5, len(COLOURS) - 0.5) if target.labels else (min(target.points), max(target.points))
    norm = Normalize(*ends)
    (xs, x_ends), (ys, y_ends) = across.queries(GRID), up.queries(GRID)
    said = [[target(lab.fitted[lab.selected].predict((x, y))) for x in xs] for y in ys]
    image = axes.imshow(said, palette, norm, origin="lower", aspect="auto", extent=(*x_ends, *y_ends))
    image.set(interpolation="nearest", alpha=0.3 if target.labels else 0.7)
    for label, place in target.labels.items():
        # The space keeps a label such as _a, which matplotlib would leave out of the legend.
        axes.plot([], [], color=COLOURS[place], linewidth=7, label=f" {_text(label, 24)}")
    _scatter(axes, lab, across, up, list(palette(norm(target.points))))
    axes.set_title(f"background: {lab.selected} (selected)", loc="right", fontsize="small")
    if not target.labels:
        axes.figure.colorbar(image, location="bottom", label=target.title, aspect=50)


def _draw_scores(axes: Axes, lab: Comparison) -> None:
    series = {"validation (chooses)": lab.validation_loss, "test (retrospective)": lab.test_loss}
    for (label, losses), offset, (_, _, colour) in zip(series.items(), (-0.2, 0.2), SETS[1:]):
        places, widths = [place + offset for place in range(len(losses))], map(_drawable, losses.values())
        bars = axes.barh(places, list(widths), height=0.38, color=colour, label=label)
        axes.bar_label(bars, [short(loss, 3) for loss in losses.values()], padding=2, fontsize="small")
    names = [f"{name} (selected)" if name == lab.selected else name for name in lab.models]
    axes.set_yticks(range(len(names)), names)
    axes.invert_yaxis()
    axes.margins(x=0.12)
    axes.set_xlabel(_text(loss_name(lab)))


def _has_regions(lab: Comparison) -> bool:
    """Too many categories or labels cannot be told apart."""
    task = lab.task
    labels = [len(set(feature.values)) for feature in task.features if not feature.is_numeric]
    colours = 0 if task.kind == REGRESSION else len(set(task.target.values))
    return len(task.features) == 2 and max(labels, default=0) <= GRID and colours <= len(COLOURS)


def save(labs: Sequence[Comparison], path: Path) -> None:
    # A column called $cost$ is not a formula, and a font that lacks a letter is no cause for alarm.
    with matplotlib.rc_context({"text.parse_math": False, "text.usetex": False}), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        figure = Figure(figsize=(8.5, 4.2 * len(labs)), layout="constrained")
        for place, lab in enumerate(labs, 1):
            axes = figure.add_subplot(len(labs), 1, place)
            axes.spines[["top", "right"]].set_visible(False)
            axes.set_title(_text(f"{lab.task.kind.capitalize()}: {lab.task.target.name}", 45), loc="left")
            if lab.task.has_one_number:
                _draw_curves(axes, lab)
            else:
                (_draw_regions if _has_regions(lab) else _draw_scores)(axes, lab)
            axes.legend(**BESIDE)
        figure.savefig(path, dpi=110)
