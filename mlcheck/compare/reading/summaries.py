"""Rows that sum up other rows, and must not be fitted.

Such a row gives itself away by its numbers, which are a statistic of the rows above or below it. An ordinary
row can match by luck, so each match is given a rough chance of being luck, which decides what is done.
"""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import repeat
from typing import NamedTuple

from mlcheck.compare.reading.figures import ALIKE, ANNOUNCED, UNLIKE, Figures
from mlcheck.compare.wording import runs, some_rows
from mlcheck.usage import UsageError

LEAVE_OUT, ASK, MENTION = 1 / 10_000, 1 / 300, 1 / 100  # chances of luck
UNUSUAL = 1 / 20  # the chance that an ordinary row has one odd feature
MISMATCH = 10  # how far each number that does not match counts against those that do
RARITY = {"median": 2, "lowest": 3, "highest": 2, "range": 10, "count": 10}  # beside the mean, on its own
END = 10  # the most rows at either end that are held against every statistic
LONGEST_UNLABELLED_GROUP = 200


class Finding(NamedTuple):
    chance: float
    reason: str = ""
    covered: Sequence[int] = ()  # the places of the rows that it sums up
    is_sure: bool = False


class Search:
    """`findings` holds the rows that may be summaries. The user has already settled `skipped` and `kept`."""

    def __init__(self, columns: Sequence[Figures], skipped: Collection[int], kept: Collection[int]) -> None:
        self.columns, self.kept, places = columns, kept, range(len(columns[0].cells))
        self.findings = dict.fromkeys(skipped, Finding(0, is_sure=True))
        weights = [map(column.labels().get, column.cells, repeat(ALIKE)) for column in columns]
        self.labels, self._has_found_one = list(map(min, *weights)), False
        self._scan(places)
        self._scan(places[::-1])
        rest = [place for place in places if not self._is_likely(place)]
        for place in {*rest[:2], *rest[-2:]}:
            if self.labels[place] != ALIKE and self._is_complete(place):
                self._look_for_oddities(place, [other for other in rest if other != place])
        # A row beyond a summary, which takes no account of it, may be a summary of some other kind.
        counted = {place for one in self.findings.values() if one.is_sure for place in one.covered}
        beyond = Finding(ASK, "is not counted in the summary of", sorted(counted))
        for place in filter(self._is_complete, set(rest) - counted if counted else []):
            self._record(place, beyond)

    def _is_likely(self, place: int) -> bool:
        return place in self.findings and self.findings[place].chance <= ASK

    def _numbers(self, place: int) -> dict[Figures, float]:
        return {column: value for column in self.columns if (value := column.values[place]) is not None}

    def _is_complete(self, place: int) -> bool:
        """If not, it is never fitted, but dropped or refused with a message of its own."""
        used = [(c.cells[place], c) for c in self.columns if c.is_used]
        return all(cell in c.exact if c.exact else cell not in c.column.missing for cell, c in used)

    def _has_word_for_number(self, place: int) -> bool:
        cells = [(str(c.cells[place]), c.column.missing) for c in self.columns if c.is_used and c.exact]
        return any(cell[:1].isalpha() and cell not in missing for cell, missing in cells)

    def _record(self, place: int, finding: Finding) -> None:
        best = self.findings.get(place, Finding(MENTION))
        if place not in self.kept and (finding.is_sure, -finding.chance) > (best.is_sure, -best.chance):
            self.findings[place] = finding

    def _scan(self, order: range) -> None:
        """Hold each row against the group of rows just passed and, near the end, against all of them."""
        start, group = 0, order[:0]
        stop = max((turn + 1 for turn, place in enumerate(order) if not self._is_likely(place)), default=0)
        for turn, place in enumerate(order[:stop]):
            follows_one, to_go = start == turn > 0, stop - turn
            group = group if follows_one else order[start:turn]
            is_cheap = len(group) <= LONGEST_UNLABELLED_GROUP or to_go == 1
            if group and not self._is_likely(place) and (is_cheap or self.labels[place] != ALIKE):
                reach = END if self.labels[place] <= UNLIKE else 3
                in_full = (follows_one or to_go <= reach) and self.labels[place] != ALIKE
                # The further from the end, the more rows get a try at luck. But summaries come together.
                tries = UNUSUAL if follows_one and to_go <= END else min(to_go, END) ** 2
                following = order[turn + 1] if to_go > 3 else None
                self._look_for_matches(place, group, in_full, tries, following)
                if in_full and start and to_go <= END:
                    passed = [other for other in order[:turn] if not self._is_likely(other)]
                    self._look_for_matches(place, passed, in_full, tries, following)
            if self._is_likely(place):
                start, self._has_found_one = turn + 1, True

    def _look_for_matches(
        self, place: int, span: Sequence[int], in_full: bool, tries: float, following: int | None
    ) -> None:
        """Which statistics of the span are the row's numbers, to the digits that they show?"""
        numbers, matches = self._numbers(place), defaultdict[str, dict[Figures, float]](dict)
        for column, value in numbers.items():
            tolerance = column.unit(place) / 2 + abs(value) / 10**9
            for name, figure in column.statistics(span, in_full).items():
                if abs(value - figure) <= tolerance:
                    matches[name][column] = column.luck(place, value)
        for name, lucks in matches.items():
            # A pupil may be just average, or share the top mark, and 3 is 0 + 1 + 2 in any steady rise.
            # What no ordinary row does is to tower over the next, or to have more decimals than its column.
            towers = following is None or any(abs(numbers[c]) > abs(c.values[following] or 0) for c in lucks)
            is_total = name == "sum" and len(span) > 1 and towers
            is_finer = name == "mean" and any(column.unit(place) < column.usual_unit for column in lucks)
            if is_total:  # a row of totals often has means for what cannot be added
                lucks = matches.get("mean", {}) | lucks
            label, wrong, is_complete = self.labels[place], numbers.keys() - lucks, self._is_complete(place)
            chance = math.prod(lucks.values()) * MISMATCH ** len(wrong) * label
            if is_total or is_finer:
                chance *= min(tries, 1 / 5 if self._has_found_one else 1)
            else:
                chance *= tries * RARITY.get(name, 1) if tries >= 1 else tries
            is_telling = is_total or is_finer or label == ANNOUNCED or tries < 1
            is_sure = chance <= LEAVE_OUT and (is_telling or not is_complete)
            is_sure |= chance <= MENTION and self._has_word_for_number(place)
            is_sure &= label == ANNOUNCED or not any(column.is_used for column in wrong)
            is_sure &= len(span) > 2 and label != ALIKE
            is_suspect = is_telling and len(span) > 2 if label == ALIKE else is_telling or len(span) > 1
            if is_sure or (is_complete and is_suspect):
                self._record(place, Finding(chance, f"holds the {name} of", span, is_sure))

    def _look_for_oddities(self, place: int, others: Sequence[int]) -> None:
        """A row at one end may be no statistic and still no data: a stale total, or the marks on offer."""
        label, numbers, signs = self.labels[place], self._numbers(place), Counter[str]()
        for column, value in numbers.items():
            rest = {other: known for other in others if (known := column.values[other]) is not None}
            if len(rest) > 3 and column.column.counts[column.cells[place]] <= 1 + len(rest) / 4:
                is_round = value % 5 == 0 or (place < others[0] and label <= UNLIKE)
                signs["holds nearly the sum of"] += math.isclose(value, sum(rest.values()), rel_tol=1 / 4)
                signs["may hold the full marks for"] += is_round and value >= max(rest.values())
                if (unit := column.unit(place)) < column.usual_unit:
                    as_fine = sum(column.unit(other) <= unit for other in rest)
                    signs["has more decimals than most of"] += as_fine < min(4, len(rest) / 4)
        for reason, count in (+signs).items():
            chance = label * UNUSUAL**count * MISMATCH ** (len(numbers) - count)
            self._record(place, Finding(chance, reason, others))
        if label == ANNOUNCED:
            self._record(place, Finding(label, "is labelled as a summary of", others))


def _places(text: str, numbers: Sequence[int]) -> set[int]:
    """The rows named by text such as 2,14-16."""
    places: set[int] = set()
    for part in text.replace(",", " ").split():
        match = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)
        first, last = map(int, match.groups(match[1])) if match else (0, 0)
        if not (named := range(bisect_left(numbers, first), bisect_right(numbers, last))):
            raise UsageError(f"{part!r} names no row of data; number rows as a spreadsheet does: 2,14-16")
        places.update(named)
    return places


def summary_rows(columns: Sequence[Figures], skip: str, keep: str) -> tuple[set[int], list[str]]:
    """The places of the rows to leave out, and notes that say so. Where there is doubt, it asks."""
    numbers = columns[0].column.rows
    skipped, kept = _places(skip, numbers), _places(keep, numbers)
    if skipped & kept:
        raise UsageError(f"row {numbers[min(skipped & kept)]} is in both --skip-rows and --keep-rows")
    findings = Search(columns, skipped, kept).findings
    found = sorted(findings.keys() - skipped)

    def described(place: int) -> str:
        words = [str(c.cells[place]) for c in columns if c.values[place] is None and c.cells[place]]
        label = f" ({', '.join(words)[:60]!r})" if words else ""
        covered = some_rows(sorted(numbers[other] for other in findings[place].covered))
        return f"{numbers[place]}{label} {findings[place].reason} {covered}"

    def listed(places: Sequence[int]) -> str:
        return ",".join(runs([(numbers[place], numbers[place]) for place in places], "-"))

    if doubts := [place for place in found if findings[place].chance <= ASK and not findings[place].is_sure]:
        suspects = [place for place in doubts if findings[place].chance < ASK]
        raise UsageError(
            f"row {'; row '.join(map(described, (suspects or doubts)[:4]))}. Only data may be fitted, so add "
            f"--skip-rows {listed(suspects) or 'ROWS'} to leave out summaries, "
            f"or --keep-rows {listed(doubts)} if this is real data"
        )
    notes = [f"Left out by --skip-rows: {some_rows(sorted(numbers[p] for p in skipped))}."] * bool(skipped)
    for place in found:
        fate = "and was left out as a summary" if findings[place].is_sure else "but was kept as data"
        notes.append(f"Row {described(place)}, {fate}.")
    return {place for place, finding in findings.items() if finding.is_sure}, notes
