"""Training, validation and test rows, with candidates to compare on them."""

from fractions import Fraction

from mlcheck import stand_ins
from mlcheck.core.kinds import Fit, Loss
from mlcheck.search.dice import composite
from mlcheck.stand_ins import Always, mean_miss, mean_miss_minus_two, rows_wrong, weighted_miss
from mlcheck.strategies import small
from mlcheck.strategies.cases import Experiment, Split
from mlcheck.strategies.lab import DISTANCES, MINUTES
from mlcheck.strategies.menus import HAIR, Draw, Menu, draw_rows, pick, shuffled

# Neither alphabetical nor in order of length.
NAMES = ("b", "a", "c", "mean", "Line", "nearest", "g_2", "g_10", "A", "line", "stump", "z")
LEARNERS: list[Fit] = [stand_ins.fit_by_heart, stand_ins.fit_weighted_mean]
LOSSES: list[Loss] = [mean_miss, rows_wrong, weighted_miss, mean_miss_minus_two]
FITS: list[Menu] = [
    *[[Always(0), Always(1), Always(2), *LEARNERS]] * 2,
    *[[*LEARNERS, Always(3), Always(50), Always(100), Always(-1)]] * 2,
    *[[Always(value) for value in range(101)]] * 2,
    [Always(1 + Fraction(step, 10**7)) for step in range(5)],  # nearly tied
    [Always(10**12 + step) for step in range(5)],  # all hopeless
    [Always(step * 10**30) for step in (2, -1, 1, 3)],
]
FINE_FITS: list[Fit] = [Always(Fraction(1, 3) + step * HAIR) for step in range(5)]


def _split(draw: Draw, max_rows: int) -> Split:
    menus = [pick(draw, DISTANCES), pick(draw, MINUTES)]
    train, validation, test = [draw_rows(draw, menus, max_rows) for _ in range(3)]
    # Two sets can be alike without being the same.
    alike = [validation[-1], *validation[:-2], validation[-1]][: len(validation)]
    return Split(train, validation, pick(draw, [*[test] * 8, alike, train[::-1]]))


@composite(small.splits)
def splits(draw: Draw, max_rows: int = 100) -> Split:
    """(train, validation, test): regression rows from the same menus, so that they often share an x."""
    return _split(draw, max_rows)


@composite(small.experiments)
def experiments(draw: Draw, max_rows: int = 100, fine: bool = False) -> Experiment:
    """(candidates, loss, train, validation, test). With `fine`, floats cannot tell the losses apart."""
    menu = FINE_FITS if fine else pick(draw, FITS)
    fits = [fit for (fit,) in draw_rows(draw, [menu], max_rows=pick(draw, [4, 4, 4, len(NAMES)]))]
    return Experiment(dict(zip(NAMES, fits)), pick(draw, LOSSES), *_split(draw, max_rows))


@composite(small.tied_experiments)
def tied_experiments(draw: Draw) -> Experiment:
    """Experiments in which two candidates share the lowest validation loss, one too high and one too low."""
    train, validation, test = _split(draw, max_rows=5)
    target, miss = validation[0][1], pick(draw, [1, 0, 2, Fraction(1, 3)])
    worse = [Always(target + miss + extra) for extra in range(pick(draw, [0, 1, 2, 3, 10]))]
    fits = shuffled(draw, [Always(target - miss), Always(target + miss), *worse])
    candidates: dict[str, Fit] = dict(zip(shuffled(draw, NAMES), fits))
    return Experiment(candidates, pick(draw, LOSSES), train, [(x, target) for x, _ in validation], test)
