"""Whose is this? The names that learning platforms give to what is directly inside a download."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from mlcheck.lesson import STARTER_MODULE

MOODLE = re.compile(r"(?P<pupil>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
# Canvas adds -1 to a file that is handed in again.
CANVAS = re.compile(r"(?P<pupil>.+?)(?:_late)?_(?P<id>\d+)_(?:\d{3,}|text|link)_?(?P<file>.*)", re.IGNORECASE)
ENDING = re.compile(r"(\.py)?\.[A-Za-z]\w{0,4}$")


class Owner(NamedTuple):
    pupil: str
    id: str  # tells apart two pupils of one name
    file: str  # what the pupil called it
    is_stated: bool  # or is the name all that there is to go on?

    @property
    def is_a_person(self) -> bool:
        """As far as a name can say. A project's own folders have names such as src and data."""
        return self.is_stated and not (self.pupil == self.id and self.pupil[:1].islower())


def _signs_of_a_file(side: str, times_seen: int) -> tuple[int, ...]:
    """The strongest sign comes first. A pupil hands in a few files, but a whole class shares a title."""
    is_one_word = bool(re.fullmatch(r"[a-z]\S*|\S*_\S*", side))
    return STARTER_MODULE in side.lower(), times_seen > 4, is_one_word, times_seen, side[:1].islower()


def owners(files: Collection[str], folders: Collection[str]) -> dict[str, Owner]:
    stems = {name: ENDING.sub("", name) for name in files}
    sides = Counter(side for stem in stems.values() for side in stem.split(" - "))
    found = {}
    for name in [*files, *folders]:
        stem = stems.get(name) or re.sub(r"(?i)\.zip$", "", name)
        found[name] = Owner(stem, name, name, is_stated=name not in stems)
        if named := MOODLE.fullmatch(name) or CANVAS.fullmatch(name):
            file = re.sub(r"-\d+(?=\.)", "", named["file"]) if named.re is CANVAS else named["file"]
            found[name] = Owner(named["pupil"], named["id"], file or name, True)
        elif " - " in stem and (name in stems or stem != name):
            # Google Classroom puts the pupil first, and Google Forms last.
            (first, _, rest), (start, _, last) = stem.partition(" - "), stem.rpartition(" - ")
            is_last = _signs_of_a_file(first, sides[first]) > _signs_of_a_file(last, sides[last])
            pupil, file = (re.sub(r" ?\(\d+\)$", "", last), start) if is_last else (first, rest)
            found[name] = Owner(pupil, "", file + name.removeprefix(stem), True)
    return found
