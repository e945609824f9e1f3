"""Mistakes in the Year 10 lab's five fits."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from statistics import median, multimode
from typing import Any

from mlcheck import fit_line, fit_majority, fit_mean, fit_nearest, fit_stump
from mlcheck.core.baselines import Constant
from mlcheck.core.kinds import Model, Number, Rows
from mlcheck.core.line import Line
from mlcheck.core.stump import Stump
from mlcheck.lessons.mistakes.register import mistake

MEMORY: dict[str, Model] = {}


def without_repeats(rows: Rows) -> Rows:
    pairs = [tuple(row) for row in rows]
    return [pair for place, pair in enumerate(pairs) if pair not in pairs[:place]]


def sort_in_place(rows: Rows) -> None:
    if isinstance(rows, list):
        rows.sort(key=lambda row: row[0])


@mistake(fit_majority)
def majority_prefers_largest_label(train: Rows) -> Model:
    """What happens when the vote is level?"""
    return Constant(max(multimode(y for _, y in train)))


@mistake(fit_majority)
def majority_prefers_first_label_seen(train: Rows) -> Model:
    """In a level vote, should the order of the rows matter?"""
    return Constant(multimode(y for _, y in train)[0])


@mistake(fit_majority)
def majority_takes_the_smallest_label(train: Rows) -> Model:
    """Does each label get a turn at winning in your tests?"""
    return fit_majority([(0, y) for y in {y for _, y in train}])


@mistake(fit_majority)
def majority_takes_the_rarest_label(train: Rows) -> Model:
    """A level vote cannot tell most from least."""
    counts = Counter(y for _, y in train)
    return fit_majority([(0, y) for y in counts if counts[y] == min(counts.values())])


@mistake(fit_majority)
def majority_counts_repeated_rows_once(train: Rows) -> Model:
    """Two rows can be exactly alike. How many votes is that?"""
    return fit_majority(without_repeats(train))


@mistake(fit_majority, about_refusal=True)
def majority_of_nothing_is_0(train: Rows) -> Model:
    """Can there be a vote with no voters?"""
    return fit_majority(train or [(0, 0)])


def _best_cut(train: Rows, cuts: Iterable[int]) -> Stump:
    return Stump(min(cuts, key=lambda cut: sum((x >= cut) != y for x, y in train)))


def _cuts(train: Rows) -> list[int]:
    """Those on and just above each x, which are all that can matter."""
    return sorted({0, *(x + step for x, _ in train for step in (0, 1))})


@mistake(fit_stump)
def stump_prefers_largest_cut(train: Rows) -> Model:
    """Several cuts can be equally good. Which one is kept?"""
    return _best_cut(train, reversed(_cuts(train)))


@mistake(fit_stump)
def stump_tries_only_cuts_at_rows(train: Rows) -> Model:
    """Must the cut be at an x that some row has?"""
    return _best_cut(train, sorted({0, max(_cuts(train)), *(x for x, _ in train)}))


@mistake(fit_stump)
def stump_never_tries_cut_0(train: Rows) -> Model:
    """Can a stump say 1 everywhere?"""
    return _best_cut(train, sorted({1, *_cuts(train)} - {0}))


@mistake(fit_stump)
def stump_never_tries_cut_21(train: Rows) -> Model:
    """Can a stump say 0 for every count in the lab's range?"""
    return _best_cut(train, [cut for cut in _cuts(train) if cut != 21])


@mistake(fit_stump)
def stump_says_0_at_the_cut(train: Rows) -> Model:
    """Which side does the cut itself belong to?"""
    stump = fit_stump(train)
    return lambda x: stump(x) * (x != stump.cut)


@mistake(fit_stump)
def stump_cuts_just_above_the_last_0(train: Rows) -> Model:
    """Real labels are noisy. Does any of your tasks have no perfect cut?"""
    return Stump(max((x + 1 for x, y in train if y == 0), default=0))


@mistake(fit_stump)
def stump_stops_when_mistakes_rise(train: Rows) -> Model:
    """As the cut slides along, things can get worse before they get better."""
    best = 0
    for cut in _cuts(train):
        if _best_cut(train, [cut, best]).cut != cut:
            break
        best = _best_cut(train, [best, cut]).cut
    return Stump(best)


@mistake(fit_stump)
def stump_counts_repeated_rows_once(train: Rows) -> Model:
    """If a row is there twice, how many mistakes can it cause?"""
    return fit_stump(without_repeats(train))


@mistake(fit_stump)
def stump_sorts_the_callers_list(train: Rows) -> Model:
    """Look at your own list after the fit."""
    sort_in_place(train)
    return fit_stump(train)


@mistake(fit_stump, about_refusal=True)
def stump_of_nothing_cuts_at_0(train: Rows) -> Model:
    """With no rows, every cut makes no mistakes. Is that a model?"""
    return fit_stump(train or [(0, 1)])


def _neighbour(train: Rows, key: Callable[[Number, Number], Any]) -> Model:
    """Takes the earliest row with the smallest key(x, query)."""
    rows, right = [tuple(row) for row in train], fit_nearest(train)

    def model(query: Number) -> Any:
        right(query)
        return min(rows, key=lambda row: key(row[0], query))[1]

    return model


@mistake(fit_nearest)
def nearest_prefers_higher_x(train: Rows) -> Model:
    """Ask about a point exactly between two rows."""
    return _neighbour(train, lambda x, query: (abs(x - query), -x))


@mistake(fit_nearest)
def nearest_prefers_earlier_row_to_lower_x(train: Rows) -> Model:
    """There are two tie rules. Sorted rows cannot tell them apart."""
    return _neighbour(train, lambda x, query: abs(x - query))


@mistake(fit_nearest)
def nearest_prefers_later_row(train: Rows) -> Model:
    """Two rows can share an x and disagree."""
    return fit_nearest(train[::-1])


@mistake(fit_nearest)
def nearest_prefers_smaller_y(train: Rows) -> Model:
    """When rows share an x, is it their y that decides?"""
    return fit_nearest(sorted(train, key=lambda row: row[1] if isinstance(row[1], int | Fraction) else 0))


@mistake(fit_nearest)
def nearest_looks_only_downwards(train: Rows) -> Model:
    """The closest row can be on either side."""
    return _neighbour(train, lambda x, query: (x > query, abs(x - query)))


@mistake(fit_nearest)
def nearest_measures_in_floats(train: Rows) -> Model:
    """Floats are good at halves. Try a tie with other fractions."""
    return _neighbour(train, lambda x, query: (abs(float(x) - float(query)), x))


@mistake(fit_nearest)
def nearest_rounds_the_query_down(train: Rows) -> Model:
    """A query need not be a whole number."""
    return _neighbour(train, lambda x, query: (abs(x - query // 1), x))


@mistake(fit_nearest)
def nearest_keeps_the_callers_list(train: Rows) -> Model:
    """What if the list is edited after the fit?"""
    return lambda query: fit_nearest(train)(query)


@mistake(fit_nearest)
def nearest_shares_rows_between_models(train: Rows) -> Model:
    """Do any of your tests have two models in use at once?"""
    MEMORY["nearest"] = fit_nearest(train)
    return lambda query: MEMORY["nearest"](query)


@mistake(fit_nearest, about_refusal=True)
def nearest_refuses_nothing_too_late(train: Rows) -> Model:
    """When should a refusal come: at the fit, or at the first prediction?"""
    return fit_nearest(train) if train else lambda query: fit_nearest(train)(query)


@mistake(fit_mean)
def mean_is_the_median(train: Rows) -> Model:
    """Evenly spaced targets make several averages agree."""
    return Constant(median(Fraction(y) for _, y in train))


@mistake(fit_mean)
def mean_rounds_down(train: Rows) -> Model:
    """Does the total always divide evenly?"""
    return Constant(Fraction(sum(y for _, y in train) // len(train)))


@mistake(fit_mean)
def mean_is_a_float(train: Rows) -> Model:
    """8.0 == 8 in Python. Which means can a float not hold?"""
    return Constant(float(fit_mean(train).value))


@mistake(fit_mean)
def mean_counts_repeated_targets_once(train: Rows) -> Model:
    """Two rows can have the same y."""
    return fit_mean([(0, y) for y in {y for _, y in train}])


@mistake(fit_mean)
def mean_skips_zeros(train: Rows) -> Model:
    """One number is easily mistaken for a missing value."""
    return fit_mean([(x, y) for x, y in train if y] or train)


@mistake(fit_mean, about_refusal=True)
def mean_of_nothing_is_0(train: Rows) -> Model:
    """What is there to share out when there are no rows?"""
    return fit_mean(train or [(0, 0)])


def _through_the_means(train: Rows, slope: Fraction) -> Line:
    return Line(fit_mean([(x, y - slope * x) for x, y in train]).value, slope)


@mistake(fit_line)
def line_joins_the_end_points(train: Rows) -> Model:
    """Rows that lie on a perfect line let almost any method through."""
    return fit_line([min(train, key=lambda row: row[0]), max(train, key=lambda row: row[0])])


@mistake(fit_line)
def line_passes_through_the_first_row(train: Rows) -> Model:
    """Need the best line touch any of the rows?"""
    return _through_the_means(train[:1], fit_line(train).slope)


@mistake(fit_line)
def line_never_slopes_down(train: Rows) -> Model:
    """Does y always grow with x?"""
    return _through_the_means(train, abs(fit_line(train).slope))


@mistake(fit_line)
def line_rounds_its_slope(train: Rows) -> Model:
    """Are all your slopes tidy numbers?"""
    return _through_the_means(train, round(fit_line(train).slope, 2))


@mistake(fit_line)
def line_keeps_one_row_for_each_x(train: Rows) -> Model:
    """The same x can be measured twice."""
    return fit_line(list({row[0]: row for row in train}.values()))


@mistake(fit_line)
def line_never_predicts_below_0(train: Rows) -> Model:
    """Follow a line a long way. Does it stay sensible, and should it?"""
    line = fit_line(train)
    return lambda x: max(Fraction(0), line(x))


@mistake(fit_line)
def line_is_in_floats(train: Rows) -> Model:
    """2.0 == 2 in Python. Which slopes can a float not hold?"""
    in_floats: Any = [float(value) for value in vars(fit_line(train)).values()]
    return Line(*in_floats)


@mistake(fit_line, about_refusal=True)
def line_is_flat_for_one_x(train: Rows) -> Model:
    """Do two rows always fix a slope?"""
    mean = fit_mean(train).value
    is_upright = len(train) > 1 and all(x == train[0][0] for x, _ in train)
    return Line(mean, Fraction(0)) if is_upright else fit_line(train)
