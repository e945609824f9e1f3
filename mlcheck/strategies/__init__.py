"""Hypothesis strategies for the lessons' tasks. Use them to write laws of your own.

A law is only as strong as its examples, so ties, repeats, the bounds and 100-row tasks are common
here by construction. A strategy that gives several things gives a named tuple, to unpack.

Each is an ordinary `st.composite` strategy. Begin with lab.py; small.py lists their small tasks.
"""

from mlcheck.strategies.curves import (
    curves,
    dependent_tables,
    fold_plans,
    linear_tables,
    predicted_numbers,
    signed_tasks,
    validations,
)
from mlcheck.strategies.experiments import experiments, splits, tied_experiments
from mlcheck.strategies.lab import (
    classification_tasks,
    degenerate_tasks,
    neighbour_queries,
    neighbour_ties,
    one_x_tasks,
    predicted_amounts,
    predicted_flags,
    queries,
    regression_tasks,
    repeated_neighbours,
    scatter_plots,
    tasks,
    tasks_with_a_gap,
    tied_labels,
)
from mlcheck.strategies.trees import gain_queries, label_lists, tables, tied_trees, trees

__all__ = [
    "classification_tasks",
    "curves",
    "degenerate_tasks",
    "dependent_tables",
    "experiments",
    "fold_plans",
    "gain_queries",
    "label_lists",
    "linear_tables",
    "neighbour_queries",
    "neighbour_ties",
    "one_x_tasks",
    "predicted_amounts",
    "predicted_flags",
    "predicted_numbers",
    "queries",
    "regression_tasks",
    "repeated_neighbours",
    "scatter_plots",
    "signed_tasks",
    "splits",
    "tables",
    "tasks",
    "tasks_with_a_gap",
    "tied_experiments",
    "tied_labels",
    "tied_trees",
    "trees",
    "validations",
]
