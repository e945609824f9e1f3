"""An honest comparison: training rows fit, validation rows choose, test rows only report."""

from collections.abc import Mapping

from mlcheck.core.kinds import Fit, Loss, Number, Rows
from mlcheck.core.rows import columns, plain


def run_experiment(
    candidates: Mapping[str, Fit], loss: Loss, train: Rows, validation: Rows, test: Rows
) -> tuple[str, Number]:
    """Return (the winner's name, the loss of that same model on test).

    candidates is a dict from name to fit function. Fit each on train alone. The
    winner has the lowest loss(model, validation). Tie: the earlier candidate.
    Refuse no candidates, and an empty list of rows. Let a refusal by a fit or
    by loss pass up.

    >>> from mlcheck import fit_line, fit_mean, mean_absolute_error
    >>> candidates = {"mean": fit_mean, "line": fit_line}
    >>> run_experiment(candidates, mean_absolute_error, [(0, 5), (1, 7)], [(2, 9)], [(4, 16)])
    ('line', Fraction(3, 1))
    """
    if not isinstance(candidates, Mapping) or not candidates:
        raise ValueError("the candidates must be a dict with at least one, such as {'mean': fit_mean}")
    for rows in (train, validation, test):
        columns(rows)  # only to check them
    # Each call gets its own list, in case a fit or a loss reorders what it is given.
    models = {name: fit(list(train)) for name, fit in candidates.items()}
    # plain() changes only NumPy's integers, into Python's.
    losses = {name: plain(loss(model, list(validation))) for name, model in models.items()}
    winner = min(losses, key=lambda name: losses[name])  # of equals, min keeps the first
    return winner, plain(loss(models[winner], list(test)))
