"""The two built-in lessons, as one Lesson in two parts, and the choice between that and a teacher's."""

from pathlib import Path

import mlcheck
from mlcheck.lesson import Lesson, read_lesson
from mlcheck.lesson_program import PROVIDES, lesson_functions

HERE = Path(__file__).parent
PART_1 = (
    *("check_task", "fit_majority", "fit_stump", "fit_nearest", "fit_mean", "fit_line"),
    *("confusion", "accuracy", "error_rate", "mean_absolute_error", "run_experiment"),
)
PART_2 = tuple(name for name in mlcheck.__all__ if name not in PART_1)


def _folder(name: str) -> Path:
    """properties/ and worked_examples/ are inside the package in a wheel, and beside it in a checkout."""
    return HERE.parent / name if (HERE.parent / name).is_dir() else HERE.parent.with_name(name)


def _files(folder: Path, pattern: str = "*.py") -> tuple[Path, ...]:
    return tuple(sorted(folder.glob(pattern), key=lambda file: file.name))


LAWS = _folder("properties")
BUILT_IN = Lesson(
    module="mlcheck",
    folder=HERE,
    functions=PART_1 + PART_2,
    sources=_files(HERE.with_name("core")),
    laws=LAWS,
    mistakes=_files(HERE / "mistakes"),
    shared_laws=(LAWS / "test_every_function.py",),
    other_claims=(
        LAWS / "test_consequences.py",
        *_files(LAWS, "test_myths_*.py"),
        *_files(_folder("worked_examples"), "test_*.py"),
    ),
    parts={"part1": PART_1, "part2": PART_2},
    usual_part="part1",
    starter=HERE / "starter",
    tolerances=dict.fromkeys(PART_2, 1e-6) | {"entropy": 0, "information_gain": 0},  # these two are floats
    is_forgiving=True,
    has_one_answer=True,
    adapter=lesson_functions,
    adapted_names=tuple(PROVIDES),
)


def lesson_in(folder: Path | None) -> Lesson:
    return BUILT_IN if folder is None or folder.resolve() == HERE.resolve() else read_lesson(folder)
