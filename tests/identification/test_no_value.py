"""A claim gets no verdict if its class lists or names a set with no value, or if it asks about one."""

import pytest

from tests.support import verdict


@pytest.mark.parametrize(
    "collection",
    [
        "{ { x in Nat | 1/(x + SHIFT) > 0 }, Nat }",
        "{ L in SL[2] | L <= { w in String | len(w) > 0 or 1/SHIFT > 0 } }",
        "{ L in Reversible[0] | L <= { w in String | len(w) > 0 or 1/SHIFT > 0 } }",
    ],
)
@pytest.mark.parametrize(("shift", "expected"), [("1", "proved"), ("0", "unknown")])
def test_identifiable(collection, shift, expected):
    assert verdict(f"identifiable({collection.replace('SHIFT', shift)})", "alphabet a b") == expected


@pytest.mark.parametrize(
    ("claim", "otherwise"),
    [
        ("not limit_point({Nat}, GAP)", "unknown"),
        ("not has_telltale({Nat}, GAP)", "unknown"),
        ("telltale({Nat}, Nat, GAP)", "unknown"),
        ("forall k in Nat: telltale({Nat}, Nat, GAP union {k})", "unknown"),
        ("forall k in Nat: not telltale({Nat}, GAP union {k}, {})", "unknown"),
        ("has_telltale({Nat}, Nat) by angluin(GAP)", "rejected"),
    ],
)
def test_a_member_or_a_telltale(claim, otherwise):
    for shift, expected in (("1", "proved"), ("0", otherwise)):
        assert verdict(claim, f"let GAP = {{ x in Nat | x < 3 and 1/(x + {shift}) > 0 }}") == expected
