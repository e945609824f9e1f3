"""From the PATH arguments to each pupil's hand-ins. Nobody vanishes, and nobody gets another's file."""

import glob
import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path

from mlcheck.marking.handins import listing
from mlcheck.marking.handins.listing import Entry
from mlcheck.marking.handins.names import Owner, owners
from mlcheck.marking.handins.work import HandIn, Wanted, hand_in, is_starter, source_of
from mlcheck.usage import UsageError

MOST_FILES = 2000
TEAMS_FOLDER = "Submitted files"  # beside it, "Working files" holds drafts
MARKBOOK = re.compile(r"(mark|grade)(s|ed|ing|book|sheet|list)?(?![a-z])", re.IGNORECASE)
Pupils = dict[Owner, list[Entry]]


def _by_pupil(entries: Sequence[Entry]) -> Pupils:
    """Each pupil's entries, under the names that the pupil gave them."""
    tops = {entry.parts[0]: len(entry.parts) == 1 for entry in entries}
    owner_of = owners([name for name in tops if tops[name]], [name for name in tops if not tops[name]])
    pupils: Pupils = {}
    for entry in entries:
        owner = owner_of[entry.parts[0]]
        pupils.setdefault(owner._replace(file=""), []).append(entry.at(owner.file, *entry.parts[1:]))
    return pupils


def _inside(entries: Sequence[Entry], folder: str) -> list[Entry]:
    return [entry.at(*entry.parts[1:]) for entry in entries if entry.parts[0] == folder and entry.parts[1]]


@dataclass
class Download:
    wanted: Wanted
    is_output: Callable[[Entry], bool]
    hand_ins: list[HandIn] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    _names: Counter[str] = field(default_factory=Counter)

    def _is_a_class(self, entries: Sequence[Entry]) -> bool:
        """Have two pupils written the same function? Drafts of the starter count as one pupil's."""
        written: dict[Owner | None, set[str]] = {}
        for owner, own in _by_pupil(entries).items():
            names = written.setdefault(None if not owner.is_stated and is_starter(own[0]) else owner, set())
            names.update(*map(self.wanted.exercises_in, own))
            names.update(["any work"] if owner.is_stated and any(map(self.wanted.is_it, own)) else [])
        return max(Counter(name for names in written.values() for name in names).values(), default=0) > 1

    def _unwrapped(self, entries: list[Entry], is_zip: bool) -> list[Entry]:
        """A download is often one folder, which holds the class, and perhaps a stray file beside it."""
        inner, left = entries, list[Entry]()
        while True:
            pupils = [own for owner, own in _by_pupil(inner).items() if owner.is_stated or own[0].source]
            folders = {entry.parts[0] for entry in inner if entry.parts[1:]}
            if not (TEAMS_FOLDER in folders or len(pupils) == len(folders) == 1):
                return entries
            top = TEAMS_FOLDER if TEAMS_FOLDER in folders else min(folders)
            left += [entry for entry in inner if entry.parts[0] != top and entry.name]
            inner = _inside(inner, top)
            if top == TEAMS_FOLDER or self._holds_pupils(inner, is_zip):
                self.passed_over += [entry.shown for entry in left]
                return inner

    def _holds_pupils(self, entries: Sequence[Entry], is_zip: bool) -> bool:
        pupils = _by_pupil(entries)
        if any(entry.parts[0] == TEAMS_FOLDER for entry in entries):
            return False
        with_work = sum(any(map(self.wanted.is_it, own)) for own in pupils.values())
        are_people = len(pupils) > 1 and all(owner.is_a_person for owner in pupils)
        return are_people or self._is_a_class(entries) or (is_zip and with_work > 1)

    def _name(self, owner: Owner) -> str:
        self._names[owner.pupil] += 1
        count = self._names[owner.pupil]
        return owner.pupil if count == 1 else f"{owner.pupil} ({owner.id if owner.id.isdigit() else count})"

    def _add(self, entry: Entry, pupil: str, companions: Sequence[Entry]) -> None:
        self.hand_ins.append(hand_in(entry, pupil, companions))
        if len(self.hand_ins) > MOST_FILES:
            raise UsageError(f"more than {MOST_FILES:,} files; name one class's folder")

    def _add_pupil(self, owner: Owner, own: list[Entry]) -> None:
        pupil, chosen = self._name(owner), self.wanted.chosen_from(own)
        others = [entry for entry in own if entry not in chosen and (entry.name or entry.problem)]
        for entry in chosen:
            self._add(entry, pupil, own)
        if chosen:
            self.passed_over += [entry.shown for entry in others]
            return
        found = [Path(e.shown).name + (f" ({e.problem})" if e.problem else "") for e in others]
        what = f"There is only {', '.join(found[:8])}{', ...' * (len(found) > 8)}" if found else "It is empty"
        place = os.path.commonpath([entry.shown for entry in own]) if len(own) > 1 else own[0].shown
        error = f"nothing to mark: no {'tests were' if self.wanted.tests else 'code was'} found. {what}"
        self.hand_ins.append(HandIn(place or own[0].shown, pupil, error=error))

    def _companions(self, entry: Entry, beside: Sequence[Entry], is_named: bool) -> list[Entry]:
        """For the only file to mark in a folder that shows no sign of being a class's."""
        is_own_folder = is_named or is_starter(entry)
        found, unused = [entry], [other for other in beside if other.shown != entry.shown]
        for user in found:
            text, imported = source_of(user).text.casefold(), {"conftest", *source_of(user).imports()}
            for other in list(unused):
                name = other.parts[0]
                if other.source:
                    is_used = not imported.isdisjoint([other.module, name]) and (
                        is_own_folder or not self.wanted.exercises_in(other)
                    )
                else:
                    # A teacher may well check one file in the folder where the markbook is kept.
                    is_named_data = re.search(rf"""["'/]{re.escape(name.casefold())}["'/]""", text)
                    is_used = is_own_folder and bool(name in imported or is_named_data)
                    is_used = is_used and not MARKBOOK.search(name) and not self.is_output(other)
                if is_used:
                    unused.remove(other)
                    found += listing.below(other) if not other.name else [other]
        return found

    def _add_loose(
        self, loose: Pupils, beside: Sequence[Entry], is_named: bool, is_forced: bool = False
    ) -> None:
        """Files that say nothing of whose they are. Each may be a different pupil's."""
        files = {own[0]: owner for owner, own in loose.items()}
        chosen = [
            e for e in files if is_forced or self.wanted.is_it(e) or self.wanted.might_be_it(e, list(files))
        ]
        self.passed_over += [entry.shown for entry in files if entry not in chosen]
        is_alone = len(chosen) == 1 and not self._is_a_class(beside)
        for entry in chosen:
            usable = beside if is_named else [other for other in beside if len(other.parts) == 1]
            self._add(
                entry, self._name(files[entry]), self._companions(entry, usable, is_named) if is_alone else []
            )

    def _is_one_pupils(self, pupils: Pupils, beside: Sequence[Entry]) -> bool:
        """Is it a started folder, with only such things as scratch.py, data/ and tests/ beside the work?"""
        loose = [own[0] for owner, own in pupils.items() if not owner.is_stated]
        others = [
            entry for own in pupils.values() for entry in own if not (entry in loose and is_starter(entry))
        ]
        return (
            any(entry.source and is_starter(entry) for entry in loose)
            and not any(owner.is_a_person for owner in pupils)
            and not any(map(self.wanted.exercises_in, others))
            and all(entry.parts[0] in ("test", "tests") for entry in filter(self.wanted.is_it, others))
            and not self._is_a_class(beside)
        )

    def _add_all(self, entries: list[Entry], beside: Sequence[Entry], is_named: bool = False) -> None:
        pupils = _by_pupil(entries)
        if self._is_one_pupils(pupils, beside):
            chosen = self.wanted.chosen_from(entries)
            self.passed_over += [entry.shown for entry in entries if entry.name and entry not in chosen]
            for entry in chosen:
                pupil = self._name(Owner(entry.module, "", entry.name, is_stated=False))
                self._add(entry, pupil, self._companions(entry, beside, is_named=True))
            return
        for owner, own in pupils.items():
            files = [entry for entry in own if entry.name]
            if files and all(map(self.is_output, files)):
                self.passed_over += [entry.shown for entry in files]
            elif owner.is_stated:
                self._add_pupil(owner, own)
        loose = {
            owner: own for owner, own in pupils.items() if not (owner.is_stated or self.is_output(own[0]))
        }
        self._add_loose(loose, beside, is_named)

    def add_download(self, path: Path, is_one_of_several: bool) -> None:
        try:
            entries = listing.contents(path) if not (is_one_of_several and path.is_symlink()) else []
        except OSError as error:
            if not is_one_of_several:
                raise UsageError(f"cannot read {path}: {error.strerror or error}") from None
            entries = []
        if is_one_of_several and not self._is_a_class(entries):  # as when a shell expands 10B/*
            self._add_all(listing.below(listing.entry_for(path, Path(os.path.abspath(path)).name)), [])
        else:
            entries = self._unwrapped(entries, is_zip=not path.is_dir())
            self._add_all(entries, entries)

    def add_files(self, files: Sequence[Path], pupil: str | None, is_only_one: bool) -> None:
        """Files of one folder that were named one by one."""
        entries, beside = [listing.entry_for(file, file.name) for file in files], []
        with suppress(OSError):
            beside = listing.children(files[0].parent)
        first = len(self.hand_ins)
        if is_only_one:
            ((owner, (entry,)),) = _by_pupil(entries).items()
            if owner.is_stated:
                self._add(entry, self._name(owner), _by_pupil(beside).get(owner, []))
            else:  # whatever it is called, it is meant to be Python
                entry = entry if entry.source else entry.at(f"{entry.name}.py")
                self._add_loose({owner: [entry]}, beside, is_named=True, is_forced=True)
        else:
            self._add_all(entries, beside, is_named=True)
        if pupil and not self._is_a_class(beside):
            name = self._name(next(iter(owners([], [pupil]).values())))
            self.hand_ins[first:] = [replace(each, pupil=name) for each in self.hand_ins[first:]]


def _expanded(argument: str) -> list[Path]:
    # Windows shells leave wildcards to the program.
    matches = [argument] if os.path.lexists(argument) else sorted(glob.glob(argument, recursive=True))
    if not matches:
        raise UsageError(f"there is no file or folder {argument}")
    return list(map(Path, matches))


def gather(arguments: Sequence[str], wanted: Wanted, is_output: Callable[[Entry], bool]) -> Download:
    listing.close_zips()
    paths = {Path(os.path.abspath(path)): path for argument in arguments for path in _expanded(argument)}
    paths = {whole: path for whole, path in paths.items() if paths.keys().isdisjoint(whole.parents)}
    download, by_folder = Download(wanted, is_output), dict[Path, list[Path]]()
    for whole, path in paths.items():
        if os.path.isdir(path) or path.suffix.lower() == ".zip":
            download.add_download(path, is_one_of_several=len(paths) > 1)
        else:
            by_folder.setdefault(whole.parent, []).append(path)
    # With 10B/*/my_lab.py, the pupils are the folders where the paths part.
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*[f.parts for f in by_folder]))))
    for folder, files in by_folder.items():
        download.add_files(files, next(iter(folder.parts[shared:]), None), is_only_one=len(paths) == 1)
    if not download.hand_ins:
        kind = "tests" if wanted.tests else "code to check"
        raise UsageError(f"found no {kind} in {', '.join(arguments)}: work is a .py, .py.txt or .ipynb file")
    download.hand_ins.sort(key=lambda each: each.pupil.casefold())
    return download
