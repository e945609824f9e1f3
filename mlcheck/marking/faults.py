"""A lesson's fault list: the mistakes and mutants that `grade` plants, each with a test that catches it."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field

from mlcheck.lesson import Lesson
from mlcheck.usage import UsageError

FORMAT = 1
MISTAKE, MUTANT = "mistake", "mutant"


@dataclass
class Fault:
    name: str
    kind: str
    function: str  # the exercise whose mark it counts towards
    reached_by: list[str]  # every exercise that can run the faulty code
    hint: str = ""
    input: str = ""
    test: str = ""
    # A mutant is a diff: in this file, from this line, the old lines become the new ones.
    file: str = ""
    line: int = 0
    old: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)


def write_faults(lesson: Lesson, faults: Sequence[Fault], left_out: Mapping[str, int]) -> None:
    """A fault to a line, so that a change is easy to read."""
    lines = [json.dumps({key: value for key, value in asdict(fault).items() if value}) for fault in faults]
    head = json.dumps({"format": FORMAT, "digest": lesson.digest(), "left_out": left_out}, indent=1)
    text = (
        head.removesuffix("\n}")
        + ',\n "faults": [\n'
        + ",\n".join(f"  {line}" for line in lines)
        + "\n ]\n}\n"
    )
    draft = lesson.fault_list.with_suffix(".new")
    draft.write_text(text, encoding="utf-8", newline="\n")
    draft.replace(lesson.fault_list)


def read_faults(lesson: Lesson) -> list[Fault]:
    path, advice = lesson.fault_list, f"run: mlcheck build {lesson.folder}"
    if not path.is_file():
        raise UsageError(f"there is no {path}; {advice}")
    try:
        document = json.loads(path.read_bytes())
        if document["format"] != FORMAT:
            raise UsageError(
                f"{path} is in format {document['format']}, which needs another version of mlcheck"
            )
        if document["digest"] != lesson.digest():
            raise UsageError(f"{path} is stale, as the lesson has changed since it was built; {advice}")
        return [Fault(**fields) for fields in document["faults"]]
    except (ValueError, LookupError, TypeError):
        raise UsageError(f"{path} is damaged; {advice}") from None


def is_fresh(lesson: Lesson) -> bool:
    try:
        read_faults(lesson)
    except UsageError:
        return False
    return True


def list_id(faults: Sequence[Fault]) -> str:
    """Marks can be compared when this is the same."""
    return f"{zlib.crc32(repr(faults).encode()):08x}"
