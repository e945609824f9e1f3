"""The rows that the lessons work with, for the worked examples, the myths and your own worksheets.

The lab's figures are from MOOCsWiki's "Classification, regression and model selection - AI Year 10".
"""

from fractions import Fraction

from mlcheck import fit_line, fit_majority, fit_mean, fit_nearest, fit_stump
from mlcheck.core.kinds import Fit, Rows

# (count, flag)
FLAGS_TRAIN: Rows = [(0, 0), (1, 0), (4, 1), (5, 1)]
FLAGS_VALIDATION: Rows = [(2, 0), (3, 1)]
FLAGS_TEST: Rows = [(2, 1), (6, 0)]
CLASSIFIERS: dict[str, Fit] = {"majority": fit_majority, "stump": fit_stump, "nearest": fit_nearest}

# (distance, minutes)
MINUTES_TRAIN: Rows = [(0, 5), (1, 7), (2, 9), (3, 11)]
MINUTES_VALIDATION: Rows = [(Fraction(1, 2), 6), (Fraction(5, 2), 10)]
MINUTES_TEST: Rows = [(4, 16), (5, 14)]
REGRESSORS: dict[str, Fit] = {"mean": fit_mean, "line": fit_line, "nearest": fit_nearest}

# From the notes: ((first input, second input), output)
XOR: Rows = [((0, 0), 0), ((0, 1), 1), ((1, 0), 1), ((1, 1), 0)]
