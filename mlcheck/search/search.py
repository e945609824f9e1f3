"""Runs one @given test through the whole search, in place of Hypothesis's usual 100 examples."""

import inspect
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import pytest
from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument, Unsatisfiable, UnsatisfiedAssumption

from mlcheck import private
from mlcheck.search.dice import LoadedDice, NeedsHypothesis, Recipe, Rolls, nearby
from mlcheck.search.inputs import Arguments, Example, Inputs, copied, frozen, recipe_from, recipe_of
from mlcheck.search.plan import USUAL_EXAMPLES, Plan
from mlcheck.search.shrinking import MOST_TRIES, Shrinker, complexity

__tracebackhide__ = True
FEW_ROWS = 4
FAILURES = (Exception, pytest.fail.Exception)
# Whatever a test's own @settings say, a slow computer is no counterexample and no run affects the next.
REPEATABLE: dict[str, Any] = {
    "database": None,
    "deadline": None,
    "derandomize": False,
    "print_blob": False,
    "report_multiple_bugs": False,
    "suppress_health_check": list(HealthCheck),
    "verbosity": Verbosity.quiet,
}


@dataclass
class Failure:
    error: BaseException
    arguments: Arguments  # as they were before the test ran
    example: Example | None  # None if only Hypothesis could make them again
    trace: Any  # what `before_each` returned


class _Enough(BaseException):
    """Hypothesis lets this through."""


@seed(0)
@settings(settings.get_profile("default"), max_examples=1, phases=[Phase.generate], **REPEATABLE)
@given(nothing=st.none())
def _inside_hypothesis(works: list[Callable[[], None]], nothing: None) -> None:
    """`assume`, `note` and `event` work only while Hypothesis is running a test."""
    works.pop()()


def _samples(strategy: Any, plan: Plan) -> Recipe | None:
    values: list[Example | None] = []

    @seed(plan.seed)
    @settings(max_examples=USUAL_EXAMPLES, phases=[Phase.generate], **REPEATABLE)
    @given(strategy)
    def collect(value: Any) -> None:
        values.append(frozen({"value": value}))

    collect()
    return recipe_from(list(filter(None, values))) if all(values) else None


class Search:
    """Use `with search.in_place_of(item)` around pytest's call of a test, and then read the results."""

    def __init__(
        self,
        plan: Plan,
        before_each: Callable[[], Any] = lambda: None,
        only: Sequence[Example] | None = None,
    ) -> None:
        self.plan, self.before_each, self.only = plan, before_each, only
        self.small = self.others = 0
        self.failure: Failure | None = None
        self.tried: list[Example | None] = []  # for anyone who would replay them
        self.after_each: Callable[[Any], None] | None = None  # given what `before_each` returned

    @contextmanager
    def in_place_of(self, item: pytest.Function) -> Iterator[None]:
        self._whole, self._test = item.obj, item.function
        self._name = item.name

        def searched(**fixtures: Any) -> None:
            self._fixtures = fixtures
            self._search()
            if self.failure:
                raise self.failure.error

        if private.strategies_of(self._test):
            item.obj = searched
        try:
            yield
        finally:
            item.obj = self._whole

    def _try(self, run: Callable[..., Any], arguments: Arguments, example: Example | None) -> bool | None:
        """True if the test fails, False if it passes, and None if it turns the input down."""
        trace = self.before_each()
        shown = None if example else copied(arguments)
        try:
            run(**arguments)
        except FAILURES as error:
            if isinstance(error, UnsatisfiedAssumption):
                return None
            if isinstance(error, pytest.exit.Exception | pytest.xfail.Exception):
                raise
            self.failure = Failure(error, example() if example else shown or {}, example, trace)
            return True
        finally:
            if self.after_each:
                self.after_each(trace)
                self.tried.append(example)
        return False

    def _search(self) -> None:
        # Decorators around @given would be lost on the quick route.
        if not self._is_decorated() and ((inputs := self._inputs()) or self.only is not None):
            instance = [self._whole.__self__] if inspect.ismethod(self._whole) else []
            self._body = partial(self._test.hypothesis.inner_test, *instance, **self._fixtures)
            if self._without_hypothesis(inputs):
                if not self.failure and self.only is None:
                    self._explicit_examples()
                return
            self.small, self.others, self.failure, self.tried = 0, 0, None, [None]
        drawn_before = Recipe.times_drawn_by_hypothesis
        self._with_hypothesis(Phase.generate, self.plan.at_least)
        if not self.failure and self.plan.small and Recipe.times_drawn_by_hypothesis > drawn_before:
            # One of mlcheck's strategies is inside another, as with .filter(), so only Hypothesis can run it.
            self.others = 0
            self._with_hypothesis(Phase.generate, self._wide())
        if not self.failure:
            self._explicit_examples()

    def _is_decorated(self) -> bool:
        has_executor = any(
            hasattr(getattr(self._whole, "__self__", None), f"{stage}_example")
            for stage in ("setup", "execute", "teardown")
        )
        return has_executor or hasattr(getattr(self._test, "__wrapped__", None), "hypothesis")

    def _inputs(self) -> Inputs | None:
        strategies = private.strategies_of(self._test) or {}
        recipes = {name: recipe_of(strategy) for name, strategy in strategies.items()}
        if self.only is not None or not any(recipes.values()):
            return None
        if Phase.generate not in private.settings_of(self._test).phases:
            return None
        if self.plan.small and any(recipe and recipe.scope for recipe in recipes.values()):
            recipes = {name: recipes[name] or _samples(strategies[name], self.plan) for name in recipes}
        known = {name: recipe for name, recipe in recipes.items() if recipe}
        return Inputs(known, f"{self.plan.seed} {self._name}") if known.keys() == recipes.keys() else None

    def _wide(self) -> int:
        own: int = private.settings_of(self._test).max_examples
        planned = self.plan.wide if self.plan.wide and own == USUAL_EXAMPLES else own
        return max(planned, self.plan.at_least)

    def _without_hypothesis(self, inputs: Inputs | None) -> bool:
        """False if it turns out that the test needs Hypothesis after all."""
        errors: list[BaseException] = []

        def work() -> None:
            try:
                self._roll(inputs) if inputs else self._each(self.only or [])
            except BaseException as error:  # kept from Hypothesis, which would run it all again
                errors.append(error)

        _inside_hypothesis([work])
        if errors and not isinstance(errors[0], NeedsHypothesis):
            raise errors[0]
        if inputs and not (errors or self.failure or self.small or self.others):
            raise Unsatisfiable("assume() turned down every input")
        return not errors and not (self.failure and isinstance(self.failure.error, InvalidArgument))

    def _each(self, examples: Iterator[Example] | Sequence[Example]) -> int:
        accepted = 0
        for example in examples:
            accepted += (fails := self._try(self._body, example(), example)) is not None
            if fails:
                break
        return accepted

    def _roll(self, inputs: Inputs) -> None:
        if self.plan.small:
            self.small = self._each(inputs.small())
        if self.failure or not (rolls := self._first_to_fail(inputs, 100, self._wide())):
            return
        # Running out of memory is too slow to do a thousand times.
        if self.plan.shrink and self.failure and not isinstance(self.failure.error, MemoryError):
            tried = self.others
            rolls = self._shrink(inputs, rolls)
            if complexity(rolls)[0] > FEW_ROWS and (few := self._first_to_fail(inputs, FEW_ROWS, 2000)):
                self._shrink(inputs, few)
            self.others = tried

    def _first_to_fail(self, inputs: Inputs, most_rows: int, count: int) -> Rolls | None:
        fresh, rolls = inputs.dice(most_rows), Rolls()
        for turn in range(1, count + 1):
            dice = LoadedDice(nearby(rolls, fresh.random)) if rolls and turn % 6 == 0 else fresh
            rolls = dice.rolls = []
            fails = self._try(self._body, inputs.rolled(dice), inputs.again(rolls))
            self.others += fails is not None
            if fails:
                return rolls or [0]
        return None

    def _shrink(self, inputs: Inputs, rolls: Rolls) -> Rolls:
        def attempt(changed: Rolls) -> Rolls | None:
            dice, best = LoadedDice(changed), self.failure
            fails = self._try(self._body, inputs.rolled(dice), inputs.again(dice.rolls))
            if fails and complexity(dice.rolls) < complexity(shrinker.rolls):
                return dice.rolls
            self.failure = best
            return None

        shrinker = Shrinker(rolls, attempt)
        shrinker.run()
        return shrinker.rolls

    def _explicit_examples(self) -> None:
        if hasattr(self._test, "hypothesis_explicit_examples"):
            self._with_hypothesis(Phase.explicit, 0)

    def _with_hypothesis(self, phase: Phase, at_least: int) -> None:
        if phase not in private.settings_of(self._test).phases:
            return
        names, handle, tries = private.strategies_of(self._test) or {}, self._test.hypothesis, 0
        body = handle.inner_test

        def inner_test(*args: Any, **kwargs: Any) -> None:
            nonlocal tries
            if self.failure and (tries := tries + 1) > MOST_TRIES:
                raise _Enough
            arguments = {name: kwargs.pop(name) for name in names}
            example = frozen(arguments)
            # Hypothesis gives every example the same random numbers, which could hide a tie broken by chance.
            random.seed(self.others)
            earlier = self.failure
            fails = self._try(partial(body, *args, **kwargs), arguments, example)
            self.others += not (fails is None or fails or earlier)
            if fails is None:
                raise UnsatisfiedAssumption
            if fails and self.failure:
                raise self.failure.error

        handle.inner_test = inner_test
        try:
            with self._settled(phase, at_least):
                self._whole(**self._fixtures)
            self.failure = None  # an @example marked xfail is meant to fail
        except (*FAILURES, _Enough):
            if not self.failure:
                raise
        finally:
            handle.inner_test = body

    @contextmanager
    def _settled(self, phase: Phase, at_least: int) -> Iterator[None]:
        layers, own = [self._test], private.settings_of(self._test)
        while private.strategies_of(inner := getattr(layers[-1], "__wrapped__", None)):
            layers.append(inner)  # each decorator around @given has a copy of its settings
        phases = [phase, Phase.shrink] if self.plan.shrink else [phase]
        count = max(own.max_examples, at_least)
        settled = settings(own, phases=phases, max_examples=count, **REPEATABLE)
        for layer in layers:
            private.overrule_settings(seed(self.plan.seed)(layer), settled)
        try:
            yield
        finally:
            for layer in layers:
                private.overrule_settings(layer, own)
