"""Wrong versions of accuracy, each with one fault."""

from fractions import Fraction

_BY_ROWS = {}
_BY_ID = {}


def _hits(model, rows):
    if not rows:
        raise ValueError("no rows")
    return [model(x) == y for x, y in rows]


def _mean(values):
    return Fraction(sum(values), len(values))


def _score(model, rows):
    return _mean(_hits(model, rows))


def accuracy__percentage(model, rows):
    """Runs from 0 to 100."""
    return 100 * _score(model, rows)


def accuracy__returns_float(model, rows):
    """Divides with /."""
    return sum(_hits(model, rows)) / len(rows)


def accuracy__fraction_of_float(model, rows):
    """Divides as floats and only then makes a Fraction."""
    return Fraction(sum(_hits(model, rows)) / len(rows))


def accuracy__rounds_to_four_places(model, rows):
    """Rounds the share to four decimal places."""
    return round(_score(model, rows), 4)


def accuracy__limits_denominator(model, rows):
    """Tidies the share to a denominator of at most 50."""
    return _score(model, rows).limit_denominator(50)


def accuracy__balances_classes(model, rows):
    """Averages the accuracy within each class."""
    _hits(model, rows)
    labels = {y for _, y in rows}
    return _mean([_score(model, [row for row in rows if row[1] == label]) for label in labels])


def accuracy__ignores_true_negatives(model, rows):
    """Tests the label for truth, so a correct 0 earns nothing."""
    return _mean([hit and y for hit, (_, y) in zip(_hits(model, rows), rows)])


def accuracy__better_of_model_and_opposite(model, rows):
    """Never reports less than a half."""
    score = _score(model, rows)
    return max(score, 1 - score)


def accuracy__drops_duplicate_rows(model, rows):
    """Counts repeated rows once."""
    return _score(model, set(map(tuple, rows)))


def accuracy__looks_label_up_by_x(model, rows):
    """Judges every row by the last label seen at its x."""
    labels = dict(rows)
    return _score(model, [(x, labels[x]) for x, _ in rows])


def accuracy__mean_of_batches(model, rows):
    """Averages batches of 32 rows as if they were all the same size."""
    hits = _hits(model, rows)
    return _mean([_mean(hits[i : i + 32]) for i in range(0, len(hits), 32)])


def accuracy__skips_x_20(model, rows):
    """Gives no credit at x = 20, which range(20) leaves out."""
    return _mean([hit and x in range(20) for hit, (x, _) in zip(_hits(model, rows), rows)])


def accuracy__refuses_no_hits(model, rows):
    """Guards the numerator instead of the denominator."""
    right = sum(model(x) == y for x, y in rows)
    if not right:
        raise ValueError("no rows")
    return Fraction(right, len(rows))


def accuracy__empty_scores_zero(model, rows):
    """Returns 0 for no rows."""
    return _score(model, rows) if rows else 0


def accuracy__empty_fails_assert(model, rows):
    """Raises AssertionError for no rows."""
    assert rows
    return _score(model, rows)


def accuracy__removes_wrong_rows(model, rows):
    """Filters the caller's list down to the rows predicted correctly."""
    hits = _hits(model, rows)
    rows[:] = [row for row, hit in zip(rows, hits) if hit]
    return Fraction(len(rows), len(hits))


def accuracy__cache_ignores_model(model, rows):
    """Caches the score on the rows alone."""
    return _BY_ROWS.setdefault(tuple(map(tuple, rows)), _score(model, rows))


def accuracy__cache_ignores_rows(model, rows):
    """Repeats its last score when given the same model again."""
    score = _score(model, rows)
    if _BY_ID.get("model") is not model:
        _BY_ID.update(model=model, score=score)
    return _BY_ID["score"]
