"""Rows at the foot of a table that sum up the others, and must not be fitted."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from mlcheck.compare.numerals import TooLarge, readings, value_of
from mlcheck.compare.sheet import Cell

FEWEST_ADDED = 4  # among fewer rows, one may be the sum of the rest by chance
SUMMARY = re.compile(
    r"((grand|class|group|overall|sub)\W?)?(totals?|sum|mean|average|avg|median|minimum|maximum|sd)\W*",
    re.IGNORECASE,
)


def _ends_in_its_sum(cells: Sequence[Cell]) -> bool:
    found = [next(iter(readings(cell).values()), None) for cell in cells]
    with suppress(TooLarge):
        values = [value_of(reading) for reading in found if reading]
        return bool(found[-1]) and len(values) > FEWEST_ADDED and sum(values[:-1]) == values[-1] != 0
    return False


def summary_rows(labels: Sequence[Cell], rows: Sequence[Sequence[Cell]]) -> Iterator[int]:
    """Their places, last first. `labels` is the first column, and `rows` holds the columns in use."""
    extremes = {"min", "max"}  # either alone may be a pupil's name
    has_extremes = extremes <= {str(label).lower() for label in labels[-10:]}
    for place in reversed(range(len(labels))):
        label = labels[place]
        if all(cell in ("", label) for cell in rows[place]):  # a footnote, dropped later for its gaps
            continue
        if labels.count(label) > 1:
            return
        is_bare_total = label == "" and any(map(_ends_in_its_sum, zip(*rows[: place + 1])))
        is_extreme = has_extremes and str(label).lower() in extremes
        if not (is_bare_total or is_extreme or SUMMARY.fullmatch(str(label))):
            return
        yield place
