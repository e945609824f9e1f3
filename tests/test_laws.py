"""The laws themselves. `python -m tests.benchmarks.sweep` tries them on every fault."""

import ast
import re
import runpy
from pathlib import Path

import pytest

import mlcheck
from mlcheck.lesson import parsed
from mlcheck.lessons import BUILT_IN
from mlcheck.marking.running.reference import Reference
from tests.test_search import searched

ROOT = Path(__file__).parent.parent
TIE_FAULTS = {
    "majority_prefers_largest_label": "test_ties_choose_the_smallest_label",
    "majority_prefers_first_label_seen": "test_ties_choose_the_smallest_label",
    "stump_prefers_largest_cut": "test_ties_choose_the_smallest_cut",
    "stump_tries_only_cuts_at_rows": "test_ties_choose_the_smallest_cut",
    "nearest_prefers_higher_x": "test_ties_choose_the_lower_feature",
    "nearest_prefers_earlier_row_to_lower_x": "test_ties_choose_the_lower_feature",
    "nearest_measures_in_floats": "test_ties_choose_the_lower_feature",
    "nearest_prefers_later_row": "test_equal_features_choose_the_earlier_row",
    "nearest_prefers_smaller_y": "test_equal_features_choose_the_earlier_row",
    "experiment_prefers_later_candidate": "test_ties_choose_the_earlier_candidate",
    "experiment_breaks_ties_on_test_rows": "test_selection_is_independent_of_test_data",
    "tree_prefers_last_column": "test_tied_columns_choose_the_first",
    "tree_prefers_highest_threshold": "test_tied_thresholds_choose_the_lowest",
}


@pytest.mark.parametrize("function", BUILT_IN.functions)
def test_a_functions_laws_have_a_kind_a_reason_and_no_branch(function):
    body = parsed(BUILT_IN.law_file(function)).body
    laws = [node for node in body if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")]
    kinds = [law.decorator_list[0].attr for law in laws]
    assert {"mathematics"} <= set(kinds) <= {"mathematics", "tie_rule", "refusal", "purity", "exactness"}
    assert kinds.count("exactness") == (function not in ("check_task", "entropy", "information_gain"))
    assert all(map(ast.get_docstring, laws))
    assert not [law.name for law in laws for node in ast.walk(law) if isinstance(node, ast.If)]


def test_every_function_is_in_the_table_of_shared_laws():
    table = runpy.run_path(str(BUILT_IN.shared_laws[0]))["INPUTS"]
    assert [function.__name__ for function in table] == list(BUILT_IN.functions) == mlcheck.__all__


@pytest.mark.parametrize("name", TIE_FAULTS)
def test_the_law_named_for_it_catches_a_wrong_tie_rule(name):
    function, wrong = Reference(BUILT_IN).mistakes()[name]
    names = {}
    exec(BUILT_IN.law_file(function).read_text(encoding="utf-8"), names)
    names[function] = wrong
    if hasattr(law := names[TIE_FAULTS[name]], "hypothesis"):
        assert all(searched(law, seed, "tie_rule").failure for seed in range(3))
    else:
        with pytest.raises(AssertionError):
            law()


def test_every_claim_is_tested_or_explained():
    sources = [
        path.read_text() for name in ("properties", "worked_examples") for path in ROOT.glob(f"{name}/*.py")
    ]
    tested = set(re.findall(r"[LNP]\d+", " ".join(re.findall(r"mark\.claim\(.*", "".join(sources)))))
    page = (ROOT / "docs" / "claims.md").read_text(encoding="utf-8")
    explained = set(
        re.findall(r"\b[LNP]\d+", page.split("## Claims that no test checks")[1].split("\n## ")[0])
    )
    every = {
        f"{letter}{n + 1}" for letter, count in {"L": 63, "N": 38, "P": 11}.items() for n in range(count)
    }
    assert every - tested == explained - tested
    assert tested <= every
