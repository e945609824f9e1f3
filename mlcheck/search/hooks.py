"""pytest hooks that put the search in place of Hypothesis's usual 100 examples."""

from collections.abc import Generator
from typing import Any

import pytest

from mlcheck.notation import listed
from mlcheck.search.plan import extent, plan_for
from mlcheck.search.search import Search


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, Any, Any]:
    __tracebackhide__ = True
    if not isinstance(item, pytest.Function):  # a doctest, say
        return (yield)
    seed = int(item.config.getoption("hypothesis_seed", None) or 0)
    search = Search(plan_for([mark.name for mark in item.iter_markers()], seed))
    try:
        with search.in_place_of(item):
            result = yield
    except BaseException as error:
        if search.failure:
            error.add_note(f"Counterexample: {listed(search.failure.arguments)}")
        raise
    item.user_properties.append(("searched", (search.small, search.others)))
    return result


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    passed = terminalreporter.stats.get("passed", [])
    counts = [count for report in passed for name, count in report.user_properties if name == "searched"]
    if exhaustive := [count for count in counts if count[0]]:
        small, others = map(sum, zip(*exhaustive))
        terminalreporter.write_line(f"Laws with small tasks held for {extent(small, others)}.")
