"""Every use of a private API of Hypothesis or mutmut. tests/test_private.py has a test for each."""

from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any


def strategies_of(test: Any) -> dict[str, Any] | None:
    """What @given was given, by parameter. Hypothesis has no public way to ask.

    None for any other test, and for the failing stub that a mismatched @given makes.
    """
    return test.hypothesis._given_kwargs if hasattr(test, "_hypothesis_internal_use_seed") else None


def settings_of(test: Any) -> Any:
    """The settings that a @given test will run with. Hypothesis has no public way to ask."""
    return test._hypothesis_internal_use_settings


def overrule_settings(test: Any, settings: Any) -> None:
    """A second @settings is an error, and a test's own deadline would tie its verdict to the machine."""
    test._hypothesis_internal_use_settings = settings


def ignore_local_constants() -> None:
    """Hypothesis tries the numbers written in loaded files, so a pupil's file would choose its examples."""
    from hypothesis.internal.conjecture import providers
    from hypothesis.internal.constants_ast import Constants

    none = Constants()
    providers._get_local_constants = lambda: none


def mutated_sources(source: str) -> Iterator[str]:
    """The source with each of mutmut's edits in turn. mutmut's only public interface is its command."""
    # It reads its settings from the current folder, and stops if there are none.
    with TemporaryDirectory() as folder, chdir(folder):
        Path("setup.cfg").write_text("[mutmut]\nsource_paths = lesson.py", encoding="utf-8")
        from mutmut.mutation.file_mutation import create_mutations

        module, mutations, *_ = create_mutations("lesson.py", source)
    for mutation in mutations:
        if mutation.contained_by_top_level_function:
            mutated: Any = module.deep_replace(mutation.original_node, mutation.mutated_node)
            yield mutated.code
