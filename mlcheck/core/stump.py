"""The decision stump: one cut on one count."""

from collections import defaultdict
from dataclasses import dataclass

from mlcheck.core.kinds import Number, Rows
from mlcheck.core.rows import COUNT, FLAG, columns, number


@dataclass(frozen=True)
class Stump:
    cut: int

    def __call__(self, x: Number) -> int:
        return int(number(x) >= self.cut)


def fit_stump(train: Rows) -> Stump:
    """Predict 1 when x >= cut, else 0, for the whole cut >= 0 with the fewest training mistakes.

    Tie: the smallest cut.

    >>> fit_stump([(0, 0), (1, 0), (4, 1), (5, 1)])
    Stump(cut=2)
    """
    # Cut 0 says 1 everywhere. Sliding it past a row mends a 0 and spoils a 1.
    mended_at: dict[int, int] = defaultdict(int)
    for x, y in zip(*columns(train, x=COUNT, y=FLAG)):
        mended_at[x] += 1 if y == 0 else -1

    cut = mended = most_mended = 0
    for x in sorted(mended_at):
        mended += mended_at[x]
        if mended > most_mended:
            cut, most_mended = x + 1, mended
    return Stump(cut)
