"""Checks on what a command was asked to do. A failed one ends in exit status 2."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path


class UsageError(Exception):
    """The call, the lesson or the table is unusable."""


def unknown(kind: str, name: str, known: Sequence[str]) -> UsageError:
    folded = {option.casefold(): option for option in known}
    closest = get_close_matches(name.casefold(), folded, n=1, cutoff=0.4)
    guess = f" Did you mean {folded[closest[0]]!r}?" if closest else ""
    return UsageError(f"there is no {kind} {name!r}.{guess} The {kind}s are: {', '.join(known)}")


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path]) -> None:
    """Refuse, before any work is done, an output that cannot be written or would replace a file in use."""
    taken = list(inputs)
    for output in filter(None, outputs):
        if not output.parent.is_dir():
            raise UsageError(f"cannot write {output}: there is no folder {output.parent}")
        if output.is_dir():
            raise UsageError(f"cannot write {output}: it is a folder")
        if output.suffix.lower() == ".py":
            raise UsageError(f"will not write results to {output}, which is the name of a Python file")
        for other in taken:
            both_exist = output.exists() and other.exists()
            if output.samefile(other) if both_exist else output.resolve() == other.resolve():
                raise UsageError(f"writing {output} would replace {other}; choose another name")
        taken.append(output)
