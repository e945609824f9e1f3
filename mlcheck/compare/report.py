"""The lab's report, for the screen and as JSON."""

from fractions import Fraction
from typing import Any

from mlcheck.compare.lab import Comparison
from mlcheck.compare.limits import limits
from mlcheck.compare.task import REGRESSION, Variable
from mlcheck.compare.wording import short, shown, some_rows
from mlcheck.core.kinds import Number
from mlcheck.terminal import counted, heading, one_line, say, table

MOST_ERRORS = 10
MOST_CLASSES = 12
COUNTS = ("tp", "tn", "fp", "fn")


def loss_name(lab: Comparison) -> str:
    target = lab.task.target
    if lab.task.kind != REGRESSION:
        return "error rate"
    return f"mean absolute error, in {target.unit or f'the units of {target.name}'}"


def _row_counts(lab: Comparison) -> dict[str, int]:
    dropped = len(lab.task.dropped)
    sets = {"train": len(lab.train), "validation": len(lab.validation), "test": len(lab.test)}
    return {"read": len(lab.task.xs) + dropped, "dropped": dropped, **sets}


def _confusions(lab: Comparison, name: str) -> list[tuple[Any, tuple[int, ...]]]:
    """With many labels, only the selected model's counts, and only for the first few labels."""
    classes = lab.positive_classes()
    is_told = len(classes) == 1 or name == lab.selected
    return [(positive, lab.confusion(name, positive)) for positive in classes[:MOST_CLASSES] if is_told]


def _exact(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_exact, value))
    return str(value) if isinstance(value, int | Fraction) else value


def _candidate_json(lab: Comparison, name: str) -> dict[str, Any]:
    if name in lab.refusals:
        return {"name": name, "validation_loss": None, "test_loss": None, "refused": lab.refusals[name]}
    told = {
        "name": name,
        "validation_loss": str(lab.validation_loss[name]),
        "test_loss": str(lab.test_loss[name]),
        "learnt": lab.fitted[name].learnt,
        "parameters": {key: _exact(value) for key, value in lab.fitted[name].parameters.items()},
    }
    confusion = [
        {"positive": _exact(positive), **dict(zip(COUNTS, counts))}
        for positive, counts in _confusions(lab, name)
    ]
    return told | ({"test_confusion": confusion} if confusion else {})


def as_json(lab: Comparison) -> dict[str, Any]:
    task = lab.task
    return {
        "task": task.kind,
        "target": task.target.name,
        "unit": task.target.unit or None,
        "features": [feature.name for feature in task.features],
        "split": task.split.description,
        "folds": lab.folds,
        "rows": _row_counts(lab),
        "loss": lab.loss.__name__,
        "candidates": [_candidate_json(lab, name) for name in lab.candidates],
        "selected": lab.selected,
        "test_errors": [
            {
                "row": task.row_numbers[place],
                "target": _exact(task.target.values[place]),
                "prediction": _exact(said),
            }
            for place, said in lab.errors(MOST_ERRORS)
        ],
        "notes": task.notes,
        "limits": limits(lab),
    }


def _described(variable: Variable) -> str:
    if not variable.is_numeric:
        return f"{variable.name} ({counted(len(set(variable.values)), 'category', 'categories')})"
    return variable.title


def _show_set_up(lab: Comparison) -> None:
    task, rows = lab.task, _row_counts(lab)
    heading(f"{task.kind.capitalize()}: predicting {_described(task.target)}")
    say("  Features: ", one_line(", ".join(map(_described, task.features))))
    dropped = f" for a missing value ({some_rows(task.dropped)})" if task.dropped else ""
    say(f"  Rows:     {rows['read']:,} read, {rows['dropped']:,} dropped{dropped}")
    sets = f"{rows['train']:,} train, " + (f"{rows['validation']:,} validation, " if not lab.folds else "")
    say(f"  Split:    {sets}{rows['test']:,} test ({one_line(task.split.description)})")
    for note in task.notes:
        say("  Note:     ", one_line(note))
    heading("What each model learnt from the training rows")
    width = max(map(len, lab.candidates))
    for name in lab.candidates:
        told = f"refused: {lab.refusals[name]}" if name in lab.refusals else lab.fitted[name].learnt
        say(f"  {name:<{width}}  ", told.replace("\n", "\n" + " " * (width + 6)))


def _show_losses(lab: Comparison, title: str, losses: dict[str, Number]) -> None:
    def roles(name: str) -> str:
        return ", ".join(["baseline"] * (name == next(iter(losses))) + ["selected"] * (name == lab.selected))

    heading(f"{title}: {loss_name(lab)}")
    rows: Any = [[name, short(loss), (roles(name), "green")] for name, loss in losses.items()]
    table(["model", "loss", ""], rows)


def _show_scores(lab: Comparison) -> None:
    title = f"Cross-validation, {lab.folds} folds" if lab.folds else "Validation"
    _show_losses(lab, title, lab.validation_loss)
    frozen = ". The choice is frozen before any test row is scored."
    say("\n  Selected: ", (lab.selected, "bold green"), frozen)
    _show_losses(lab, "Test (retrospective: it cannot change the choice)", lab.test_loss)
    counts = [
        [name, shown(label), *map(str, four)] for name in lab.models for label, four in _confusions(lab, name)
    ]
    if counts:
        heading("Confusion counts on the test rows")
        table(["model", "positive class", *COUNTS], counts)


def _beside(number: Number, other: Number) -> str:
    """Short, but with enough digits to show how far it is from the other number."""
    shared_digits = len(str(abs(number // (number - other)))) if number != other else 16
    return short(number, digits=min(16, max(4, shared_digits + 2)))


def _show_errors(lab: Comparison) -> None:
    task, errors = lab.task, lab.errors(MOST_ERRORS)
    is_regression = task.kind == REGRESSION
    total = len(lab.test) if is_regression else int(lab.test_loss[lab.selected] * len(lab.test))
    which = f"the {'largest' if is_regression else 'first'} {len(errors)} of {total:,}"
    heading(f"Test errors of {lab.selected}: {which if total > len(errors) else counted(total, 'row')}")
    rows = []
    for place, said in errors:
        target = task.target.values[place]
        verdict = [_beside(said, target), short(target - said)] if is_regression else [shown(said)]
        rows.append([str(task.row_numbers[place]), *map(shown, task.xs[place]), shown(target), *verdict])
    if rows:
        names = [variable.name for variable in (*task.features, task.target)]
        table(["row", *names, "predicted", *["residual"] * is_regression], rows)


def show(lab: Comparison) -> None:
    _show_set_up(lab)
    _show_scores(lab)
    _show_errors(lab)
    heading("Limits")
    for limit in limits(lab):
        say("  - ", one_line(limit))
