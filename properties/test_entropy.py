"""entropy(labels) says how mixed the labels are, in bits."""

from math import log2

import pytest
from hypothesis import given

from mlcheck import entropy
from mlcheck.strategies import label_lists

ROUNDING = 1e-9  # logarithms are not exact


@pytest.mark.mathematics
@given(labels=label_lists())
def test_entropy_adds_one_term_for_each_different_label(labels):
    """A label whose share is p adds p * log2(1 / p) bits, once, however many times it is in the list."""
    shares = [labels.count(label) / len(labels) for label in set(labels)]
    assert abs(entropy(labels) - sum(p * log2(1 / p) for p in shares)) <= ROUNDING


@pytest.mark.mathematics
@pytest.mark.corollary
@pytest.mark.claim("N27")
@given(labels=label_lists())
def test_only_certainty_has_no_entropy(labels):
    """When all the labels agree there is nothing left to find out."""
    assert (abs(entropy(labels)) <= ROUNDING) == (len(set(labels)) == 1)


@pytest.mark.mathematics
@pytest.mark.corollary
@pytest.mark.claim("N26")
@given(labels=label_lists())
def test_an_even_split_has_the_most_entropy(labels):
    """With k labels that is log2(k), so a fair coin has 1 bit. Three labels can have more."""
    even = sorted(set(labels))
    assert abs(entropy(even) - log2(len(even))) <= ROUNDING
    assert entropy(labels) <= log2(len(even)) + ROUNDING
