"""Which of a pupil's files to mark, and which others each may use."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile

from mlcheck.lesson import STARTER_MODULE, Lesson
from mlcheck.marking.handins.listing import LARGEST_FILE, MB, Entry
from mlcheck.marking.handins.sources import SUFFIX, Source

MOST_COMPANIONS, MOST_COPIED = 500, 100 * MB


@dataclass
class HandIn:
    file: str
    pupil: str
    files: dict[str, Callable[[], bytes]] = field(default_factory=dict)  # the one to mark comes first
    notes: list[str] = field(default_factory=list)
    error: str | None = None


def source_of(entry: Entry) -> Source:
    return entry.source or Source()


def is_starter(entry: Entry) -> bool:
    return STARTER_MODULE in entry.name.lower()


@dataclass(frozen=True)
class Wanted:
    """Code for a lesson, or tests. What a file defines says which it is, and not its name."""

    lesson: Lesson
    tests: bool

    def exercises_in(self, entry: Entry) -> set[str]:
        return source_of(entry).defines([*self.lesson.functions, *self.lesson.adapted_names])

    def _provided_by(self, entry: Entry, others: Sequence[Entry]) -> set[str]:
        """Its own exercises, and those that it takes from other files."""
        names = self.exercises_in(entry)
        if source_of(entry).has_tests() or entry.name.lower().startswith("test"):
            return names
        for module, words in source_of(entry).imports().items():
            names |= words & set(self.lesson.functions)
            if "*" in words:
                names |= {
                    name for other in others if other.module == module for name in self.exercises_in(other)
                }
        return names

    def is_it(self, entry: Entry) -> bool:
        return source_of(entry).has_tests() if self.tests else bool(self.exercises_in(entry))

    def might_be_it(self, entry: Entry, others: Sequence[Entry]) -> bool:
        """A file with nothing recognisable in it, whose owner should be told so."""
        if not entry.source or entry.module == "conftest" or entry.source.has_tests():
            return False
        if self.tests:
            return "test" in entry.name.lower() or (
                not self.exercises_in(entry) and "\nassert " in entry.source.text
            )
        is_imported = any(entry.module in source_of(each).imports() for each in others if each is not entry)
        return not (is_imported or entry.name.lower().startswith("test"))

    def chosen_from(self, own: Sequence[Entry]) -> list[Entry]:
        """From one pupil's files. Where one imports another's functions, only the fuller is marked."""
        if self.tests:
            chosen = list(filter(self.is_it, own))
        else:
            provided = {entry: self._provided_by(entry, own) for entry in own}
            ranked = sorted(own, key=lambda e: (-len(provided[e]), not is_starter(e), not self.is_it(e)))
            chosen = []
            for entry in filter(provided.__getitem__, ranked):
                fuller = [other for other in chosen if provided[entry] <= provided[other]]
                is_borrower = not self.is_it(entry)
                if not any(is_borrower or entry.module in source_of(other).imports() for other in fuller):
                    chosen.append(entry)
        doubtful = [entry for entry in own if self.might_be_it(entry, own)]
        return [e for e in own if e in chosen] or sorted(
            doubtful, key=lambda e: (not is_starter(e), -e.size)
        )[:1]


def _safe(parts: Sequence[str]) -> str:
    """A path that stays inside its folder on every system."""
    return "/".join(re.sub(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]|[. ]$', "_", part)[-80:] for part in parts)


def _shared(folder: Sequence[str], entry: Entry) -> int:
    """How many folders the two paths begin with in common."""
    return len(list(takewhile(bool, map(str.__eq__, folder, entry.parts[:-1]))))


def hand_in(entry: Entry, pupil: str, companions: Sequence[Entry]) -> HandIn:
    """The file, with its companions. Those above it are put beside it, where a project's tools would look."""
    source, folder = entry.source or Source(error="it is not a .py, .py.txt or .ipynb file"), entry.parts[:-1]
    work = HandIn(entry.shown, pupil, {}, list(source.notes), source.error)
    work.files[_safe([entry.name])] = partial(str.encode, source.text, errors="replace")
    texts = "\n".join(source_of(each).text for each in [entry, *companions])
    spellings = {name.casefold(): name for name in re.findall(r"""["']([^"'\n]{1,200})["']""", texts)}
    usable = [each for each in companions if each.name and not each.problem and each.size <= LARGEST_FILE]
    room = MOST_COPIED
    for each in sorted(usable, key=lambda e: (not e.source, -_shared(folder, e), e.size))[:MOST_COMPANIONS]:
        shared = _shared(folder, each)
        parts = each.parts[shared:]
        if (room := room - each.size) < 0:
            continue
        if each.name == "conftest.py" and shared < len(folder) and not parts[1:]:
            parts = (f"conftest_{len(folder) - shared}.py",)  # each folder above may have one
        if each.source:
            text = partial(str.encode, each.source.text, errors="replace")
            work.files.setdefault(_safe([*parts[:-1], SUFFIX.sub(".py", parts[-1])]), text)
        else:
            # Windows and macOS let a pupil write Data.csv for data.csv.
            for path in (
                _safe(parts),
                _safe(spellings.get(_safe(parts).casefold(), _safe(parts)).split("/")),
            ):
                work.files.setdefault(path, each.read)
            if shared == len(folder) - 1:  # as for Path(__file__).parent.parent / "data.csv"
                work.files.setdefault(f"../{_safe(parts)}", each.read)
    return work
