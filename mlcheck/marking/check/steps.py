"""The calls that a law made, as a few lines of Python that can be run again, cut down and shown."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NamedTuple

from mlcheck.lesson import Function
from mlcheck.marking.check.answers import Reader
from mlcheck.marking.check.spy import Call, Returned, Spy
from mlcheck.marking.running.blame import Printed
from mlcheck.notation import Notation
from mlcheck.search.inputs import EDITABLE, copied

MOST_CUTS = 40


@dataclass(frozen=True)
class Name:
    text: str


@dataclass(eq=False)
class Step:
    """`name = value`, or with `is_edit`, `name[:] = value`, or with a callee, `name = callee(arguments)`."""

    name: str
    value: Any = None
    is_edit: bool = False
    callee: str | None = None
    arguments: list[tuple[str | None, Any]] = field(default_factory=list)  # each with its keyword
    call: Call | None = None
    stem: str = ""  # the name, less any number that sets it apart

    def uses(self) -> set[str]:
        names = {value.text for _, value in self.arguments if isinstance(value, Name)}
        return names | {self.callee} if self.callee else {self.name} if self.is_edit else set()

    def expression(self, notation: Notation) -> str:
        written = [
            f"{keyword}=" * bool(keyword) + (value.text if isinstance(value, Name) else notation.of(value))
            for keyword, value in self.arguments
        ]
        return f"{self.callee}({', '.join(written)})" if self.callee else notation.of(self.value)


def _unused(stem: str, taken: Collection[str]) -> str:
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem}_{n}") not in taken)


def steps_of(calls: Sequence[Call], spy: Spy) -> list[Step]:
    steps: list[Step] = []
    name_of: dict[int, str] = {}  # of a call, or of an object that the law kept hold of
    parameters = [p.name for p in spy.__signature__.parameters.values() if p.kind < p.VAR_POSITIONAL]

    def unused(stem: str) -> str:
        return _unused(stem, {spy.__name__, *(step.name for step in steps)})

    def add(call: Call) -> None:
        if call.parent and id(call.parent) not in name_of:
            add(call.parent)
        steps.extend(
            Step(name_of[id(each)], value, True) for each, value in call.edits if id(each) in name_of
        )
        step = Step("", callee=name_of[id(call.parent)] if call.parent else spy.__name__, call=call)
        given = [*((None, value) for value in call.arguments), *call.keywords.items()]
        for place, (keyword, value) in enumerate(given):
            original = call.objects[place] if call.objects else value
            if id(original) in name_of:
                value = Name(name_of[id(original)])
            elif not call.parent or type(value) in EDITABLE:
                stem = keyword or (
                    parameters[place] if not call.parent and place < len(parameters) else "value"
                )
                steps.append(Step(unused(stem), value, stem=stem))
                name_of.update({id(original): steps[-1].name} if type(value) in EDITABLE else {})
                value = Name(steps[-1].name)
            step.arguments.append((keyword, value))
        step.stem = "model" if isinstance(call.returned, Returned) else "answer"
        step.name = name_of[id(call)] = unused(step.stem)
        name_of.update({id(call.returned): step.name} if call.returned is not None else {})
        steps.append(step)

    for call in calls:
        add(call)
    return steps


class Seen(NamedTuple):
    """What came of one call."""

    answer: Any = None
    error: BaseException | None = None
    variables: dict[str, Any] = {}  # noqa: RUF012 (never edited)


def run(steps: Sequence[Step], name: str, function: Function) -> tuple[dict[Step, Seen], str]:
    """What each call gives with this version of the function, and what it prints."""
    names: dict[str, Any] = {name: function}
    seen = {}
    with redirect_stdout(Printed()) as printed:
        for step in steps:
            if step.callee:
                try:
                    given = [(k, names[v.text] if isinstance(v, Name) else v) for k, v in step.arguments]
                    named = {keyword: value for keyword, value in given if keyword}
                    answer = names[step.callee](*(value for keyword, value in given if not keyword), **named)
                    editable = {key: copied(value) for key, value in names.items() if type(value) in EDITABLE}
                    names[step.name], seen[step] = answer, Seen(copied(answer), None, editable)
                except BaseException as error:
                    seen[step] = Seen(error=error)
            elif not step.is_edit:
                names[step.name] = copied(step.value)
            elif type(names.get(step.name)) is type(step.value):
                target = names[step.name]
                target.clear()
                (target.update if isinstance(target, dict | set) else target.extend)(copied(step.value))
    return seen, printed.getvalue()


@dataclass
class Difference:
    """The first way in which a version differs from the right function. The last step shows it."""

    steps: list[Step]
    right: Seen
    got: Seen
    variable: str | None = None  # one that the call changed, if the difference is not in its answer
    printed: str = ""
    is_repeatable: bool = True  # from a fresh import, with these steps alone


def needed_for(steps: Sequence[Step], also: str | None = None) -> list[Step]:
    """The last step, with only those that set the names that it uses."""
    needed, names = [steps[-1]], steps[-1].uses() | {also or ""}
    for step in reversed(steps[:-1]):
        if step.name in names:
            needed.insert(0, step)
            names |= step.uses()
    return needed


@dataclass
class Comparison:
    spy: Spy
    load: Callable[[], Function]  # the version under test, freshly imported

    def _differences(self, steps: list[Step], seen: dict[Step, Seen], exactly: bool) -> Iterator[Difference]:
        reader = Reader(self.spy.reader.is_forgiving, self.spy.tolerance)
        rights, _ = run(steps, self.spy.__name__, self.spy.right)
        for place, step in enumerate(steps, 1):
            if step in seen:
                right, got = rights[step], seen[step]
                if right.error or got.error:
                    is_same = bool(right.error) and isinstance(got.error, type(right.error))
                else:
                    is_same = (
                        callable(got.answer)
                        if callable(right.answer)
                        else reader.is_same(got.answer, right.answer, exactly)
                    )
                if not is_same:
                    yield Difference(steps[:place], right, got)
                for name in got.variables.keys() & right.variables.keys() if self.spy.shares else ():
                    if not reader.is_same(got.variables[name], right.variables[name], exactly):
                        yield Difference(steps[:place], right, got, name)

    def _afresh(self, steps: list[Step], exactly: bool) -> Iterator[Difference]:
        seen, printed = run(steps, self.spy.__name__, self.load())
        for difference in self._differences(steps, seen, exactly):
            difference.printed = printed
            yield difference

    def first_difference(
        self, calls: Sequence[Call], exactly: bool, crashes_only: bool = False
    ) -> Difference | None:
        steps = steps_of(calls, self.spy)
        recorded = {step: Seen(step.call.answer, step.call.error) for step in steps if step.call}

        def first(differences: Iterator[Difference]) -> Difference | None:
            return next((each for each in differences if not crashes_only or is_crash(each)), None)

        if found := first(self._afresh(steps, exactly)):
            return renumbered(self._shortest(found, exactly))
        if found := first(self._differences(steps, recorded, exactly)):
            return renumbered(replace(found, steps=needed_for(found.steps), is_repeatable=False))
        return None

    def repeats(self, steps: list[Step]) -> bool:
        """Do these steps, on a fresh import, give what they gave to the law?"""
        seen, _ = run(steps, self.spy.__name__, self.load())
        given = [(step.call, seen[step]) for step in steps if step.call]
        # A function that Hypothesis made up cannot be called again once its example is over.
        is_comparable = not any(callable(step.value) for step in steps)
        return not is_comparable or all(
            (type(call.error), Notation().of(call.answer)) == (type(now.error), Notation().of(now.answer))
            for call, now in given
        )

    def _shortest(self, found: Difference, exactly: bool) -> Difference:
        def again(steps: list[Step]) -> Difference | None:
            alike = (
                d for d in self._afresh(steps, exactly) if (d.steps, d.variable) == (steps, found.variable)
            )
            return next((each for each in alike if bool(each.right.error) == bool(found.right.error)), None)

        if shortest := again(needed_for(found.steps, found.variable)):
            return shortest
        for step in found.steps[-2::-1][:MOST_CUTS]:
            rest = [other for other in found.steps if other is not step]
            if step.is_edit or all(step.name not in {*other.uses(), found.variable} for other in rest):
                found = again(rest) or found
        return found


def is_crash(difference: Difference) -> bool:
    """An error, or nothing, or no function, where the right version gives an answer."""
    right, got = difference.right, difference.got
    if right.error or difference.variable:
        return False
    is_missing = got.answer is None and right.answer is not None
    return bool(got.error) or is_missing or (callable(right.answer) and not callable(got.answer))


def renumbered(found: Difference) -> Difference:
    """With the gaps closed, so that there is no train_3 without a train."""
    new: dict[str, str] = {}
    for step in found.steps:
        new.setdefault(step.name, _unused(step.stem, new.values()) if step.stem else step.name)

    def moved(step: Step) -> Step:
        arguments = [(key, Name(new[v.text]) if isinstance(v, Name) else v) for key, v in step.arguments]
        return replace(
            step, name=new[step.name], callee=new.get(step.callee or "", step.callee), arguments=arguments
        )

    def seen(each: Seen) -> Seen:
        return each._replace(
            variables={new[name]: each.variables[name] for name in each.variables if name in new}
        )

    steps, variable = list(map(moved, found.steps)), new.get(found.variable or "")
    return replace(found, steps=steps, variable=variable, right=seen(found.right), got=seen(found.got))


def as_lines(steps: Sequence[Step], notation: Notation) -> tuple[list[str], list[str], str]:
    """The lines that set the inputs, those that act on them, and the last step as an expression."""
    *earlier, last = steps
    inputs = [f"{s.name} = {s.expression(notation)}" for s in earlier if not (s.callee or s.is_edit)]
    acts = [step for step in earlier if step.callee or step.is_edit]
    expression = last.expression(notation)
    if len(acts) == 1 and acts[0].name == last.callee:
        return inputs, [], acts[0].expression(notation) + expression.removeprefix(last.callee)
    lines = []
    for step in acts:
        name, value = step.name, step.expression(notation)
        if step.is_edit:
            is_list = isinstance(step.value, list | bytearray)
            lines.append(f"{name}[:] = {value}" if is_list else f"{name}.clear(); {name}.update({value})")
        elif step.call and step.call.error:
            notation.imports.add("from contextlib import suppress")
            lines.append(f"with suppress(Exception): {value}")
        else:
            is_used = step.call and step.call.returned is not None
            lines.append(f"{name} = {value}" if is_used else value)
    return inputs, lines, expression
