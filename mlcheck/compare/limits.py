"""What the data says about how far to trust the comparison."""

from collections.abc import Iterator

from mlcheck.compare.lab import Comparison
from mlcheck.compare.task import REGRESSION, Variable
from mlcheck.compare.wording import runs, short, shown, some_rows
from mlcheck.terminal import counted

FEW_TEST_ROWS = 30


def _outside_training(lab: Comparison, variable: Variable, as_numbers: bool) -> Iterator[str]:
    keys = variable.keys
    if as_numbers:
        low, high = min(lab.train, key=keys.__getitem__), max(lab.train, key=keys.__getitem__)
        places = [place for place in lab.test if not keys[low] <= keys[place] <= keys[high]]
        span = f"{shown(variable.values[low])} to {shown(variable.values[high])}"
        problem = f"Extrapolation: {variable.name} is outside the training range, {span},"
    else:
        known = {keys[place] for place in lab.train}
        places = [place for place in lab.test if keys[place] not in known]
        problem = f"New categories: {variable.name} has a value that no training row has"
    if places:
        rows = some_rows([lab.task.row_numbers[place] for place in places])
        yield f"{problem} in {len(places):,} of {counted(len(lab.test), 'test row')} ({rows})."


def _conflicts(lab: Comparison) -> Iterator[str]:
    targets, numbers = lab.task.target.values, lab.task.row_numbers
    first_with: dict[object, int] = {}
    for place, key in enumerate(zip(*[feature.keys for feature in lab.task.features])):
        first = first_with.setdefault(key, place)
        if first != place and targets[first] != targets[place]:
            x = lab.task.xs[place]
            yield (
                f"Equal features, different targets: rows {numbers[first]} and {numbers[place]} both have "
                f"{', '.join(map(shown, x))}, but {shown(targets[first])} and {shown(targets[place])}. "
                "No model of these features can get both right."
            )
            return


def _about_the_choice(lab: Comparison) -> Iterator[str]:
    if stump := lab.fitted.get("stump"):
        if len(said := set(map(lab.models["stump"], lab.train))) == 1:
            yield f"No cut helps the stump, which says {shown(said.pop())} for every training row."
        if stump.tied_cuts[0][0] != stump.tied_cuts[-1][1]:
            cuts = runs(stump.tied_cuts)
            listed = " and ".join(cuts[:5]) + " and more" * (len(cuts) > 5)
            yield f"Tied cuts: {listed} do equally well in training, so the tie rule chose."
    tied = [name for name, loss in lab.validation_loss.items() if loss == lab.validation_loss[lab.selected]]
    if len(tied) > 1:
        yield f"Tied candidates: {', '.join(tied)} share the best validation score. The earliest was taken."
    winners = lab.test_loss[lab.selected]
    if better := [f"{name} ({short(loss)})" for name, loss in lab.test_loss.items() if loss < winners]:
        yield (
            f"The winner lost on test: {lab.selected} ({short(winners)}) was beaten by "
            f"{', '.join(better)}. Switching now would need new test rows."
        )
    if lab.selected == next(iter(lab.candidates)):
        yield "Nothing beat the baseline on validation, so there is no sign that the features help."


def limits(lab: Comparison) -> list[str]:
    task, found = lab.task, []
    if len(lab.test) < FEW_TEST_ROWS:
        found.append(
            f"Very few test rows: with only {len(lab.test)}, another split could give quite another score."
        )
    for feature in task.features:
        found += _outside_training(lab, feature, feature.is_numeric)
    if task.kind != REGRESSION:
        found += _outside_training(lab, task.target, as_numbers=False)
    found += [*_conflicts(lab), *_about_the_choice(lab)]
    if lab.folds and task.split.is_in_order:
        found.append("Folds train on later rows as well as earlier ones, which flatters a forecast.")
    if task.dropped:
        found.append(f"Dropped rows: the {len(task.dropped):,} with missing values may differ from the rest.")
    return found or ["A good fit to these rows is no evidence of cause, or of how it would do elsewhere."]
