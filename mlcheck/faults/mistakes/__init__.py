"""Misconceptions that pupils really have. Each one's docstring is the hint for a pupil who missed it."""

from mlcheck.faults.mistakes import bounds, curves, experiments, fits, scores, trees
from mlcheck.faults.mistakes.register import MEMORY, MISTAKES

__all__ = ["MEMORY", "MISTAKES", "bounds", "curves", "experiments", "fits", "scores", "trees"]
