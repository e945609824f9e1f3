"""Listing what a folder or a zip holds. Nothing is unpacked to disk, and no link is followed."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from mlcheck.marking.handins import sources
from mlcheck.marking.handins.sources import Source

MB = 10**6
LARGEST_FILE, LARGEST_INNER_ZIP, MOST_UNPACKED = 50 * MB, 100 * MB, 2000 * MB
MOST_ENTRIES, DEEPEST_ZIP = 20_000, 3
LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv", "site-packages", "node_modules"}
# After `python -m venv .`, a pupil's work sits among these.
VENV = "pyvenv.cfg"
VENV_PARTS = {VENV, "bin", "scripts", "lib", "lib64", "include", "share", "etc", "cachedir.tag"}
A_LINK = "it is a link, which mlcheck does not follow"


@dataclass(eq=False)
class Entry:
    """A file. A folder or a zip also has an entry, with "" as its last part, so that an empty one is seen."""

    parts: tuple[str, ...]
    shown: str
    size: int = 0
    read: Callable[[], bytes] = bytes
    problem: str | None = None  # why it cannot be read

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def module(self) -> str:
        return sources.SUFFIX.sub("", self.name)

    @cached_property
    def source(self) -> Source | None:
        if self.module == self.name:
            return None
        largest = LARGEST_FILE if self.name.lower().endswith(".ipynb") else sources.LONGEST
        if self.problem or self.size > largest:
            return Source(error=self.problem or f"it is larger than {largest // MB} MB")
        try:
            return sources.read_source(self.name, self.read())
        except OSError as error:
            return Source(error=_unreadable(error))

    def at(self, *parts: str) -> "Entry":
        moved = replace(self, parts=parts)
        if "source" in vars(self) and moved.name == self.name:
            vars(moved)["source"] = self.source
        return moved


@dataclass
class _Allowance:
    entries: int = MOST_ENTRIES
    size: int = MOST_UNPACKED

    def spend(self, entries: int, size: int = 0) -> None:
        self.entries, self.size = self.entries - entries, self.size - size
        if self.entries < 0:
            raise OSError(f"it holds more than {MOST_ENTRIES:,} files")
        if self.size < 0:
            raise OSError(f"it unpacks to more than {MOST_UNPACKED // MB:,} MB")


def _unreadable(error: OSError) -> str:
    return f"it cannot be read: {error.strerror}" if error.strerror else str(error)


def _is_litter(name: str, is_in_venv: bool) -> bool:
    return (
        name.startswith((".", "~$")) or name.lower() in LITTER or (is_in_venv and name.lower() in VENV_PARTS)
    )


def _signs_of_a_tool(folder: str) -> list[str]:
    """A folder that holds one of these is litter."""
    return ["conda-meta", "mutmut-stats.json", *[VENV] * bool(re.search("(?i)env(?![a-z])", folder))]


@contextmanager
def _zip_errors() -> Iterator[None]:
    try:
        yield
    except OSError:
        raise
    except Exception as error:  # zipfile and its decompressors raise many kinds
        why = "it needs a password" if "password" in str(error) else f"it is a damaged zip ({error})"
        raise OSError(why) from None


@lru_cache(maxsize=4)
def _opened(archive: Path | Entry) -> ZipFile:
    return ZipFile(archive if isinstance(archive, Path) else BytesIO(archive.read()))


def _member(archive: Path | Entry, place: int) -> bytes:
    with _zip_errors():
        opened = _opened(archive)
        return opened.read(opened.infolist()[place])


def _unzipped(archive: Path | Entry, shown: str, depth: int, allowance: _Allowance) -> list[Entry]:
    with _zip_errors():
        members = _opened(archive).infolist()
    allowance.spend(len(members), sum(member.file_size for member in members))
    named = [
        tuple(part for part in re.split(r"[/\\]", m.filename) if part not in ("", ".", "..")) for m in members
    ]
    tools = {parts[:-1] for parts in named if parts[1:] and parts[-1] in _signs_of_a_tool(parts[-2])}
    venvs = {parts[:-1] for parts in named if parts[-1:] == (VENV,)}
    entries: list[Entry] = []
    for place, (member, parts) in enumerate(zip(members, named)):
        litter = (
            n
            for n, part in enumerate(parts)
            if _is_litter(part, parts[:n] in venvs) or parts[: n + 1] in tools
        )
        kept = next(litter, len(parts))
        label = "/".join([shown, *parts[:kept]])
        if kept < len(parts) or member.filename.endswith(("/", "\\")):
            kept -= bool(kept) and parts[:kept] in venvs
            entries += [Entry((*parts[:kept], ""), "/".join([shown, *parts[:kept]]))] * bool(kept)
        elif parts:
            problem = A_LINK if stat.S_ISLNK(member.external_attr >> 16) else None
            entry = Entry(parts, label, member.file_size, partial(_member, archive, place), problem)
            # Each pupil's zip has an allowance of its own, so that it cannot use up a classmate's.
            entries += _with_contents(entry, depth, allowance if depth > 1 else _Allowance())
    return entries


def _with_contents(entry: Entry, depth: int, allowance: _Allowance) -> list[Entry]:
    if entry.problem or not entry.name.lower().endswith(".zip"):
        return [entry]
    try:
        if depth >= DEEPEST_ZIP:
            raise OSError(f"it is a zip inside {DEEPEST_ZIP} others")
        if entry.size > LARGEST_INNER_ZIP:
            raise OSError(f"it is larger than {LARGEST_INNER_ZIP // MB} MB")
        inside = _unzipped(entry, entry.shown, depth + 1, allowance)
    except OSError as error:
        return [Entry((*entry.parts, ""), entry.shown, problem=_unreadable(error))]
    return [Entry((*entry.parts, ""), entry.shown), *(each.at(*entry.parts, *each.parts) for each in inside)]


def entry_for(path: Path, *parts: str) -> Entry:
    try:
        status = path.lstat()
    except OSError as error:
        return Entry(parts, str(path), problem=_unreadable(error))
    if (
        stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == 0xA0000003
    ):  # a Windows junction
        return Entry((*parts, "") if path.is_dir() else parts, str(path), problem=A_LINK)
    if stat.S_ISDIR(status.st_mode):
        return Entry((*parts, ""), str(path))
    problem = None if stat.S_ISREG(status.st_mode) else "it is not an ordinary file"
    return Entry(parts, str(path), status.st_size, path.read_bytes, problem)


def children(folder: Path, *parts: str) -> list[Entry]:
    names = sorted(os.listdir(folder))
    is_venv = VENV in names
    return [entry_for(folder / name, *parts, name) for name in names if not _is_litter(name, is_venv)]


def below(entry: Entry, allowance: _Allowance | None = None) -> list[Entry]:
    """The entry, and all that is inside it. Trouble in there becomes its problem, and nobody else's."""
    if entry.name or entry.problem:
        return _with_contents(entry, 1, _Allowance())
    if any(os.path.lexists(Path(entry.shown, name)) for name in _signs_of_a_tool(Path(entry.shown).name)):
        return []
    own = allowance or _Allowance()
    try:
        own.spend(len(inside := children(Path(entry.shown), *entry.parts[:-1])))
        if not inside and os.path.lexists(Path(entry.shown, VENV)):
            return []
        return [entry, *(each for child in inside for each in below(child, own))]
    except OSError as error:
        return [replace(entry, problem=_unreadable(error))]


def contents(download: Path) -> list[Entry]:
    """Of a folder or a zip."""
    if not download.is_dir():
        return _unzipped(download, str(download), 1, _Allowance())
    entries: list[Entry] = []
    for child in children(download):
        entries += below(child)
        if len(entries) > 5 * MOST_ENTRIES:
            raise OSError(f"it holds more than {5 * MOST_ENTRIES:,} files")
    return entries


def close_zips() -> None:
    _opened.cache_clear()
