"""The inputs of one @given test, when they can be made without Hypothesis."""

import io
import pickle
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import product
from math import prod
from random import Random
from typing import Any

from mlcheck.search.dice import Dice, LoadedDice, Recipe, Rolls

Arguments = dict[str, Any]
Example = Callable[[], Arguments]  # makes them afresh, since the code under test may edit them
MOST_COMBINATIONS = 20_000
DATA = Recipe(lambda dice: dice)
EDITABLE = frozenset({list, dict, set, bytearray})


def copied(value: Any) -> Any:
    """A copy of the parts that can be edited, far quicker than deepcopy. Plain tuples are shared."""
    kind = type(value)
    if kind is list:
        if EDITABLE.isdisjoint(map(type, value)):
            return value.copy()
        return [copied(item) for item in value]
    if kind is dict:
        return {key: copied(item) if type(item) in EDITABLE else item for key, item in value.items()}
    if kind in EDITABLE:
        return value.copy()
    return value._make(map(copied, value)) if hasattr(kind, "_make") else value


class _DataPickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """Called for everything but Python's basic types."""
        maker = value if hasattr(value, "__qualname__") else type(value)
        if str(maker.__module__).startswith("mlcheck.") or maker in (Fraction, Decimal, complex, range):
            return NotImplemented
        raise pickle.PicklingError(f"{maker} is not plain data")


def frozen(arguments: Arguments) -> Example | None:
    """None for anything that might behave differently when it is made again."""
    buffer = io.BytesIO()
    try:
        _DataPickler(buffer).dump(arguments)
    except Exception:
        return None
    return partial(pickle.loads, buffer.getvalue())


def recipe_of(strategy: Any) -> Recipe | None:
    return getattr(strategy, "recipe", None) or (DATA if repr(strategy) == "data()" else None)


def recipe_from(values: list[Example]) -> Recipe:
    """For some other strategy, of which Hypothesis has made these samples."""
    return Recipe(
        lambda dice: values[dice.place(len(values))]()["value"], lambda: [made()["value"] for made in values]
    )


class Inputs:
    def __init__(self, recipes: dict[str, Recipe], seed: str) -> None:
        self.recipes, self.seed = recipes, seed

    def rolled(self, dice: Dice) -> Arguments:
        return {name: recipe.build(dice) for name, recipe in self.recipes.items()}

    def again(self, rolls: Rolls) -> Example:
        return lambda: self.rolled(LoadedDice(rolls))

    def dice(self, most_rows: int = 100) -> Dice:
        return Dice(Random(f"{self.seed} {most_rows}"), most_rows)

    def small(self) -> Iterator[Example]:
        """Every combination, if there are few enough. If not, the other arguments are picked at random."""
        names = sorted(self.recipes, key=lambda name: -len(self.recipes[name].small))
        scopes = [self.recipes[name].small for name in names]
        combinations: Iterator[tuple[Any, ...]] = product(*scopes)
        if prod(map(len, scopes)) > MOST_COMBINATIONS:
            random = Random(self.seed)
            combinations = ((task, *map(random.choice, scopes[1:])) for task in scopes[0])
        order = [(name, names.index(name)) for name in self.recipes]
        return (partial(_arguments, order, values) for values in combinations)


def _arguments(order: list[tuple[str, int]], values: tuple[Any, ...]) -> Arguments:
    return {name: copied(values[place]) for name, place in order}
