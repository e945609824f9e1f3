"""Exact versions of the methods in two school machine-learning lessons."""

from mlcheck.core.baselines import fit_majority, fit_mean
from mlcheck.core.cross_validation import cross_validate, folds
from mlcheck.core.experiment import run_experiment
from mlcheck.core.id3 import fit_tree
from mlcheck.core.information import entropy, information_gain
from mlcheck.core.least_squares import fit_linear, fit_polynomial
from mlcheck.core.line import fit_line
from mlcheck.core.nearest import fit_nearest
from mlcheck.core.scores import accuracy, confusion, error_rate, mean_absolute_error, mean_squared_error
from mlcheck.core.stump import fit_stump
from mlcheck.core.task import check_task

__all__ = [  # noqa: RUF022 (in the lessons' order, which reports follow)
    "check_task",
    "fit_majority",
    "fit_stump",
    "fit_nearest",
    "fit_mean",
    "fit_line",
    "confusion",
    "accuracy",
    "error_rate",
    "mean_absolute_error",
    "run_experiment",
    "mean_squared_error",
    "fit_polynomial",
    "fit_linear",
    "folds",
    "cross_validate",
    "entropy",
    "information_gain",
    "fit_tree",
]
