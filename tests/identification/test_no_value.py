"""A class gets no verdict if a set that it lists or names has no value."""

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
