"""Making a counterexample smaller, by changing the rolls of the dice that made it."""

from collections.abc import Callable, Iterator

from mlcheck.search.dice import Rolls, Table

MOST_TRIES = 1000  # a count and not a time, so that reports repeat


def complexity(rolls: Rolls) -> tuple[int, int]:
    """The number of rows, and then how far along their menus the choices are."""
    rows = sum(len(roll) for roll in rolls if isinstance(roll, list))
    return rows, sum(roll if isinstance(roll, int) else sum(map(sum, roll)) for roll in rolls)


def _lower(place: int) -> list[int]:
    return sorted(lower for lower in {0, 1, place // 2, place - 1} if 0 <= lower < place)


def _stretches(length: int) -> Iterator[tuple[int, int]]:
    """The whole, its halves, their halves, and so on down to single rows. Each size runs from the end."""
    size = length
    while size:
        yield from ((max(0, stop - size), stop) for stop in range(length, 0, -size))
        size //= 2


class Shrinker:
    """`attempt` gives the rolls that it used, if they are simpler than the best so far and still fail."""

    def __init__(self, rolls: Rolls, attempt: Callable[[Rolls], Rolls | None]) -> None:
        self.rolls, self._attempt, self._tries = rolls, attempt, 0

    def run(self) -> None:
        before = None
        while self.rolls != before:
            before = self.rolls
            for simplify in (self._drop_rows, self._lower_choice, self._lower_cells):
                for at in range(len(self.rolls)):
                    simplify(at)

    def _accepts(self, at: int, roll: int | Table) -> bool:
        self._tries += 1
        simpler = self._tries <= MOST_TRIES and self._attempt([*self.rolls[:at], roll, *self.rolls[at + 1 :]])
        self.rolls = simpler or self.rolls
        return bool(simpler)

    def _table(self, at: int) -> Table:
        roll = self.rolls[at] if at < len(self.rolls) else 0
        return roll if isinstance(roll, list) else []

    def _drop_rows(self, at: int) -> None:
        for start, stop in _stretches(len(self._table(at))):
            if start < len(table := self._table(at)):
                self._accepts(at, table[:start] + table[stop:])

    def _lower_choice(self, at: int) -> None:
        if at < len(self.rolls) and isinstance(roll := self.rolls[at], int):
            any(self._accepts(at, place) for place in _lower(roll))

    def _lower_cells(self, at: int) -> None:
        for start, stop in _stretches(len(self._table(at))):
            for i in range(len(self._table(at)[0]) if start < len(self._table(at)) else 0):
                table = self._table(at)
                rows = table[start:stop]
                for place in _lower(max(row[i] for row in rows)):
                    lowered = [(*row[:i], min(row[i], place), *row[i + 1 :]) for row in rows]
                    if self._accepts(at, table[:start] + lowered + table[stop:]):
                        break
