"""An honest comparison: training rows fit, validation rows choose, test rows only report."""

from collections.abc import Mapping

from mlcheck.core.kinds import Fit, Loss, Number, Rows
from mlcheck.core.rows import columns


def select(losses: Mapping[str, Number]) -> str:
    """The name with the lowest loss. `min` keeps the first of equals, which is the tie rule."""
    return min(losses, key=lambda name: losses[name])


def run_experiment(
    candidates: Mapping[str, Fit], loss: Loss, train: Rows, validation: Rows, test: Rows
) -> tuple[str, Number]:
    """Fit each candidate on train, and select the lowest loss on validation. Tie: the earlier candidate.

    Returns its name and the loss of that same model on test. Refuses no candidates.

    >>> from mlcheck import fit_line, fit_mean, mean_absolute_error
    >>> candidates = {"mean": fit_mean, "line": fit_line}
    >>> run_experiment(candidates, mean_absolute_error, [(0, 5), (1, 7)], [(2, 9)], [(4, 16)])
    ('line', Fraction(3, 1))
    """
    if not isinstance(candidates, Mapping) or not candidates:
        raise ValueError("the candidates must be a dict with at least one, such as {'mean': fit_mean}")
    for rows in (train, validation, test):
        columns(rows)
    # Each call gets its own list, in case a fit or a loss reorders what it is given.
    models = {name: fit(list(train)) for name, fit in candidates.items()}
    winner = select({name: loss(model, list(validation)) for name, model in models.items()})
    return winner, loss(models[winner], list(test))
