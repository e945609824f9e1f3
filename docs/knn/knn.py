"""k nearest neighbours, and two ways to score a classifier."""

from fractions import Fraction


def fit_knn(train, k=3):
    """Return a model that predicts the commonest label, 0 or 1, of the k rows closest to x.

    Equally close rows: the earlier row. A level vote: 0. Refuse k outside 1 to len(train).
    """
    if not 1 <= k <= len(train):
        raise ValueError("k must be from 1 to the number of rows")
    rows = list(train)

    def model(query):
        closest = sorted(rows, key=lambda row: abs(row[0] - query))[:k]
        return int(2 * sum(y for _, y in closest) > k)

    return model


def precision(model, rows):
    """Of the rows where the model says 1, the share that really are 1. Refuse if there are none."""
    return _share_of_1s([y for x, y in rows if model(x) == 1])


def recall(model, rows):
    """Of the rows that really are 1, the share where the model says 1. Refuse if there are none."""
    return _share_of_1s([model(x) for x, y in rows if y == 1])


def _share_of_1s(flags):
    if not flags:
        raise ValueError("there is nothing to take a share of")
    return Fraction(sum(flags), len(flags))
