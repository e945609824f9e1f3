"""The laws themselves. `python -m tests.benchmarks.sweep` tries them on every fault."""

import ast
import re
from functools import partial
from pathlib import Path

import pytest
from mlcheck.faults.mistakes import MISTAKES
from mlcheck.specification import KINDS, folder, laws_of

from mlcheck.usage import FUNCTIONS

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


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_functions_laws_have_reasons_and_cover_each_kind(function):
    laws = laws_of(function)
    kinds = [law.kind.replace(" ", "_") for law in laws]
    assert {"mathematics", "refusal", "purity"} <= set(kinds) <= set(KINDS)
    assert kinds.count("exactness") == (function not in ("check_task", "entropy", "information_gain"))
    assert all(law.why for law in laws)
    assert not [law.name for law in laws for node in ast.walk(law.definition) if isinstance(node, ast.If)]


@pytest.mark.parametrize("name", TIE_FAULTS)
def test_generated_examples_alone_catch_a_wrong_tie_rule_on_20_of_20_seeds(name):
    from hypothesis import Phase, seed
    from mlcheck.marking.examples import set_phases
    from mlcheck.marking.law_runner import LawRunner

    mistake = MISTAKES[name]
    law = LawRunner(mistake.function, partial(getattr, mistake, "faulty"), None).names[TIE_FAULTS[name]]
    set_phases(law, [Phase.generate])
    for start in range(20):
        with pytest.raises(AssertionError):
            seed(start)(law)()


def test_every_claim_is_tested_or_explained():
    sources = [
        path.read_text() for name in ("properties", "worked_examples") for path in folder(name).glob("*.py")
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
