"""What the data says about how far to trust the comparison."""

from collections.abc import Iterator, Sequence

from mlcheck.compare.candidates import shown
from mlcheck.compare.lab import Comparison
from mlcheck.compare.numerals import short
from mlcheck.compare.task import REGRESSION, Variable
from mlcheck.terminal import counted

FEW_TEST_ROWS = 30


def some_rows(numbers: Sequence[int]) -> str:
    listed = ", ".join(map(str, numbers[:8])) + f" and {len(numbers) - 8:,} more" * (len(numbers) > 8)
    return f"row{'s' * (len(numbers) > 1)} {listed}"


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
    winner = lab.entries[lab.selected]
    if "stump" in lab.entries:
        stump = lab.entries["stump"].model
        cut, largest = stump.exactly.values()
        if len({stump(x) for x, _ in lab.task.rows(lab.train)}) == 1:
            yield f"No cut helps the stump, which can only say {shown(stump((cut,)))} for the higher counts."
        if cut != largest:
            yield f"Tied cuts: {cut} and {largest} do equally well in training, so the tie rule chose."
    tied = [name for name, entry in lab.entries.items() if entry.validation_loss == winner.validation_loss]
    if len(tied) > 1:
        yield f"Tied candidates: {', '.join(tied)} share the best validation score. The earliest was taken."
    better = [
        f"{name} ({short(e.test_loss)})" for name, e in lab.entries.items() if e.test_loss < winner.test_loss
    ]
    if better:
        yield (
            f"The winner lost on test: {lab.selected} ({short(winner.test_loss)}) was beaten by "
            f"{', '.join(better)}. Switching now would need new test rows."
        )
    if lab.selected == next(iter(lab.entries)):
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
    if lab.folds and "order" in task.split.description:
        found.append("Folds train on later rows as well as earlier ones, which flatters a forecast.")
    if task.dropped:
        found.append(f"Dropped rows: the {len(task.dropped):,} with missing values may differ from the rest.")
    return found or ["A good fit to these rows is no evidence of cause, or of how it would do elsewhere."]
