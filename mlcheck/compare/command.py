"""`mlcheck compare`: run the lab on a table, or on the lesson's two tasks."""

import gc
import json
import sys
from argparse import Namespace
from importlib.util import find_spec

from mlcheck.compare import report
from mlcheck.compare.lab import Comparison
from mlcheck.compare.task import REGRESSION, Task, lessons_tasks, task_from_table
from mlcheck.terminal import progress
from mlcheck.usage import UsageError, check_outputs

HIGHEST_DEGREE = 20
MOST_FITTED_ROWS = 5_000_000  # over all the folds
TABLE_OPTIONS = (
    "target",
    "feature",
    "category",
    "decimal",
    "skip_rows",
    "keep_rows",
    "split",
    "group",
    "in_order",
)


def _check(options: Namespace) -> None:
    if options.table is None:
        for name in TABLE_OPTIONS:
            if getattr(options, name):
                raise UsageError(f"--{name.replace('_', '-')} needs a TABLE")
    if options.split and options.in_order:
        raise UsageError("--split and --in-order are two ways to split the rows; choose one")
    if not 1 <= options.degree <= HIGHEST_DEGREE:
        raise UsageError(f"--degree must be from 1 to {HIGHEST_DEGREE}")
    if options.plot and options.plot.suffix.lower() not in (".png", ".svg"):
        raise UsageError(f"the plot's name must end in .png or .svg, not {options.plot}")
    if options.plot and not find_spec("matplotlib"):
        raise UsageError("--plot needs matplotlib: install it, or install mlcheck with its `plot` extra")
    check_outputs([options.plot], filter(None, [options.table]))


def _tasks(options: Namespace) -> list[Task]:
    if options.table is None:
        tasks = [task for task in lessons_tasks() if options.task in (None, task.kind)]
    else:
        with progress("Reading", None):
            tasks = [task_from_table(options)]
    if options.degree > 1 and not any(task.kind == REGRESSION and task.has_one_number for task in tasks):
        raise UsageError("--degree is for regression on one numeric feature")
    rows = len(tasks[0].xs)
    if options.folds and options.folds <= rows and options.folds * rows > MOST_FITTED_ROWS:
        raise UsageError(f"with {rows:,} rows, the limit is {MOST_FITTED_ROWS // rows} folds")
    return tasks


def run(options: Namespace) -> int:
    _check(options)
    sys.set_int_max_str_digits(0)  # an exact loss can be a very long fraction
    gc.disable()  # nothing here makes cycles, and searching a large table for them is slow
    try:
        labs = [
            Comparison(task, options.folds, options.degree, with_trees=bool(options.table))
            for task in _tasks(options)
        ]
        with progress(
            "Comparing", sum(len(lab.candidates) for lab in labs) * (1 + (options.folds or 0))
        ) as advance:
            for lab in labs:
                lab.run(advance)
        _publish(labs, options)
    finally:
        gc.freeze()  # or the whole table would be searched as soon as collection is back on
        gc.enable()
    return 0


def _publish(labs: list[Comparison], options: Namespace) -> None:
    """Each output is made even if the other fails, as the screen's does when piped to `head`."""
    try:
        if options.json:
            documents = [report.as_json(lab) for lab in labs]
            print(json.dumps(documents[0] if len(labs) == 1 else {"tasks": documents}, indent=2))
        else:
            for lab in labs:
                report.show(lab)
    finally:
        if options.plot:
            from mlcheck.compare import plot

            plot.save(labs, options.plot)
