"""A class counts as finite only once its listing has been seen to end."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import check, verdict

CLASSES = """
class Prefixes = { x in Nat | x <= top } for base in {1, 2}, top in { j in Nat | j > base }
class Deep = { x in Nat | x <= top } for a in {0}, b in a..1, top in { j in Nat | j * b >= a }
class Few = { x in Nat | x <= top } for base in 1..3, top in 0..base
class Last = { x in Nat | x <= top } for base in 0..2, top in (if base == 2 then Nat else {0})
"""


@pytest.mark.parametrize("name", ["Prefixes", "Deep", "Last"])
@pytest.mark.parametrize(
    "claim",
    [
        "finite_elasticity(C)",
        "finite_thickness(C)",
        "identifiable(C union {Nat})",
        "not has_limit_point(C union {Nat})",
    ],
)
def test_an_infinite_dependent_domain_is_not_taken_for_finite(name, claim):
    claim = claim.replace("C", name)
    assert verdict(claim, CLASSES) == "refuted"
    assert verdict(f"{claim} by finiteness", CLASSES) == "rejected"


def test_a_finite_dependent_domain_is_finite():
    assert verdict("finite_elasticity(Few) by finiteness", CLASSES) == "proved"
    assert verdict("size(Few) == 4", CLASSES) == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        "(top for base in {3}, top in { j in Nat | j > base }) in NatSet",
        "{ (top for base in {3}, top in { j in Nat | j > base }) } in FiniteClass",
        "({top} for base in {3}, top in { j in Nat | j > base }) in FiniteClass",
    ],
)
def test_an_infinite_set_is_in_no_domain_of_finite_ones(claim):
    assert check(f"claim {claim}", seconds=3).verdict != "proved"


@given(st.integers(0, 4), st.integers(0, 3), st.integers(-2, 2))
def test_dependent_domains_are_listed_whole(last, step, shift):
    sums = {a + b + c for a in range(last + 1) for b in range(shift, step * a + 1) for c in range(b, a + 1)}
    written = f"(a + b + c for a in 0..{last}, b in {shift}..{step}*a, c in b..a)"
    assert verdict(f"size({written}) == {len(sums)}") == "proved"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("exists x in (k for n in 1..40, m in 1..n, k in 1..m): factorial(x) == 6", "proved"),
        ("exists x in (k for n in 0..3, k in (if n == 3 then Nat else 1..n)): factorial(x) == 2", "proved"),
        ("forall x in (k for n in 0..3, k in (if n == 3 then Nat else 1..n)): factorial(x) <= 2", "rejected"),
    ],
)
def test_evaluation_goes_through_a_dependent_family_as_far_as_it_can(claim, expected):
    assert verdict(f"{claim} by evaluation") == expected
