"""entropy(labels) says how mixed the labels are, in bits."""

from math import log2

import pytest
from hypothesis import example, given

from mlcheck import entropy
from mlcheck.strategies import label_lists


def near(bits):
    """Logarithms are not exact, so allow for rounding."""
    return pytest.approx(bits, rel=0, abs=1e-9)


@pytest.mark.mathematics
@pytest.mark.claim("N27")
@given(labels=label_lists())
def test_only_certainty_has_no_entropy(labels):
    """When all the labels agree there is nothing left to find out."""
    assert entropy([labels[0]] * len(labels)) == near(0)
    assert (entropy(labels) == near(0)) == (len(set(labels)) == 1)


@pytest.mark.mathematics
@pytest.mark.claim("N26")
@given(labels=label_lists())
def test_an_even_split_has_the_most_entropy(labels):
    """With k labels that is log2(k), so a fair coin has 1 bit. Three labels can have more."""
    even = sorted(set(labels))
    assert entropy(even) == near(log2(len(even)))
    assert entropy(labels) <= log2(len(even)) + 1e-9


@pytest.mark.mathematics
@given(labels=label_lists())
@example(labels=[0] * 99 + [1])
@example(labels=list(range(100)))
def test_entropy_is_the_average_surprise(labels):
    """A label whose share is p brings log2(1 / p) bits of surprise. Even the rarest label counts."""
    surprises = [log2(len(labels) / labels.count(label)) for label in labels]
    assert entropy(labels) == near(sum(surprises) / len(labels))


@pytest.mark.refusal
def test_no_labels_are_refused():
    """With no labels there are no shares."""
    with pytest.raises(ValueError):
        entropy([])


@pytest.mark.purity
@given(labels=label_lists(max_rows=10))
def test_measuring_leaves_the_labels_unchanged(labels):
    """The list belongs to the caller. Sort or edit a copy of it."""
    given_labels = list(labels)
    entropy(given_labels)
    assert given_labels == labels


@pytest.mark.purity
@given(labels=label_lists(max_rows=6), other=label_lists(max_rows=6))
def test_one_call_never_affects_another(labels, other):
    """Start afresh at each call: counts and remembered answers must not carry over."""
    edited = list(labels)
    first = entropy(edited)
    edited[:] = other
    assert entropy(edited) == near(entropy(other))
    assert entropy(labels) == near(first)
