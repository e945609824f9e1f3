"""Running a strategy's own function on dice, in place of Hypothesis.

Hypothesis takes longer to make an input than a law takes to run on it. Dice make thousands cheaply,
and keep their rolls, so that an input can be made again or made smaller.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial, wraps
from inspect import signature
from random import Random
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from hypothesis import strategies as st

P = ParamSpec("P")
T = TypeVar("T")
Table = list[tuple[int, ...]]  # for each row, the place of each cell in its menu
Rolls = list[int | Table]
Scope = Callable[[], Iterable[Any]]


class NeedsHypothesis(BaseException):
    """Something drew from a strategy that only Hypothesis can run."""


@cache
def _listed(scope: Scope) -> list[Any]:
    return list(scope())


def _rows_of(task: Any) -> list[Any]:
    parts = task if isinstance(task, tuple) else [task]
    return next((part for part in parts if isinstance(part, list)), [])


@dataclass
class Recipe:
    build: Callable[[Any], Any]
    scope: Scope | None = None
    max_rows: int = 100
    times_drawn_by_hypothesis = 0

    @cached_property
    def small(self) -> list[Any]:
        """Every small task, smallest first."""
        tasks = _listed(self.scope) if self.scope else []
        return tasks if self.max_rows >= 4 else [t for t in tasks if len(_rows_of(t)) <= self.max_rows]


def composite(
    small: Scope | None = None,
) -> Callable[[Callable[Concatenate[Any, P], T]], Callable[P, st.SearchStrategy[T]]]:
    """`st.composite`, which also remembers the function and lists its small tasks."""

    def decorate(build: Callable[Concatenate[Any, P], T]) -> Callable[P, st.SearchStrategy[T]]:
        parameters = list(signature(build).parameters.values())[1:]
        public = signature(build).replace(parameters=parameters, return_annotation=st.SearchStrategy)

        @wraps(build)
        @cache
        def make(*args: P.args, **kwargs: P.kwargs) -> Any:
            options = public.bind(*args, **kwargs).arguments
            # Small tasks are in whole numbers, so they have nothing to add to a `fine` strategy.
            scope = None if options.get("fine") else small
            strategy: Any = _drawn(partial(build, **options))
            strategy.recipe = Recipe(partial(build, **options), scope, options.get("max_rows", 100))
            return strategy

        vars(make)["__signature__"] = public
        return cast(Callable[P, st.SearchStrategy[T]], make)

    return decorate


@st.composite
def _drawn(draw: st.DrawFn, build: Callable[[Any], T]) -> T:
    Recipe.times_drawn_by_hypothesis += 1
    return build(draw)


class Dice:
    """Makes new rolls. It also stands in for the `data` of st.data()."""

    def __init__(self, random: Random, most_rows: int = 100) -> None:
        self.random, self.most_rows = random, most_rows
        self.rolls: Rolls = []
        self._deck: list[int] = []

    def __call__(self, strategy: Any) -> Any:
        if not hasattr(strategy, "recipe"):
            raise NeedsHypothesis
        return strategy.recipe.build(self)

    def draw(self, strategy: Any, label: str | None = None) -> Any:
        return self(strategy)

    def place(self, length: int) -> int:
        place = int(self.random.random() * length)
        self.rolls.append(place)
        return place

    def table(self, lengths: Sequence[int], sizes: Sequence[int], least: int, most: int) -> Table:
        # Sizes are dealt like cards, so that every one of them turns up.
        self._deck = self._deck or self.random.sample(sizes, len(sizes))
        size, most = self._deck.pop(), max(least, min(most, self.most_rows))
        size = max(size, least) if size <= most else least + size % (most - least + 1)
        table = list(zip(*[self.random.choices(range(length), k=size) for length in lengths]))
        self.rolls.append(table)
        return table


class LoadedDice(Dice):
    """Gives these rolls again. One that no longer fits becomes the nearest that does."""

    def __init__(self, rolls: Rolls) -> None:
        self.rolls, self._waiting = [], iter(rolls)

    def place(self, length: int) -> int:
        roll = next(self._waiting, 0)
        place = min(roll, length - 1) if isinstance(roll, int) else 0
        self.rolls.append(place)
        return place

    def table(self, lengths: Sequence[int], sizes: Sequence[int], least: int, most: int) -> Table:
        roll, blank = next(self._waiting, 0), (0,) * len(lengths)
        rows = [] if isinstance(roll, int) else roll[:most]
        rows += [blank] * (least - len(rows))
        highest = [length - 1 for length in lengths]
        table = [tuple(map(min, row + blank, highest)) for row in rows]
        self.rolls.append(table)
        return table


def nearby(rolls: Rolls, random: Random) -> Rolls:
    """The same rolls but for a change or two. Code that remembers too much takes one for the other."""
    rolls, weights = list(rolls), [5 if isinstance(roll, list) else 1 for roll in rolls]
    for at in random.choices(range(len(rolls)), weights, k=random.randint(1, 2)):
        roll = rolls[at]
        if isinstance(roll, int):
            rolls[at] = abs(roll + random.choice((-1, 1, 2)))
            continue
        place, (*start, last) = random.randrange(len(roll)), random.choice(roll)
        changed = (*roll[place][:-1], abs(roll[place][-1] + random.choice((-2, -1, 1, 2))))
        edits = [[changed], [changed], [roll[place], (*start, last + 1)], [(*start, last)], []]
        rolls[at] = (roll[:place] + random.choice(edits) + roll[place + 1 :]) or roll
    return rolls
