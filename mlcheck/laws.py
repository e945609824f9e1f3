"""`mlcheck laws`: show the specification."""

import sys
from argparse import Namespace

from rich.console import Console

from mlcheck.specification import law_file, laws_of, sentence
from mlcheck.terminal import heading, say
from mlcheck.usage import FUNCTIONS, unknown


def run(options: Namespace) -> int:
    if options.function is None:
        _list_all()
    elif options.function.lower() in FUNCTIONS:
        _show_source(options.function.lower())
    else:
        raise unknown("function", options.function, FUNCTIONS)
    return 0


def _list_all() -> None:
    for function in FUNCTIONS:
        heading(function)
        for law in laws_of(function):
            say((f"  {law.kind:<12} ", "dim"), sentence(law.name))
    say("\nTo read one function's laws in full: mlcheck laws fit_stump")


def _show_source(function: str) -> None:
    source = law_file(function).read_text(encoding="utf-8")
    if sys.stdout.isatty():
        from rich.syntax import Syntax

        Console().print(Syntax(source, "python", theme="ansi_dark", word_wrap=True))
    else:
        print(source, end="")
