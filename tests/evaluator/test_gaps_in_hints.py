"""A hint must have a value at each index and point, also where the proof does not depend on it."""

import pytest

from tests.support import check

CLASSES = """
class Finals = { x in Nat | x >= k } for k in Nat
let Sets = NatSet union {Nat}
"""

# Whether M(n) holds 3*n + 1 makes no difference to any of these proofs.
MEMBERS = "n -> {x in Nat | x <= 3*n or (x == 3*n + 1 and CONDITION)}"
PROOFS = {
    "rivals": f"not identifiable(Sets) by rivals(Nat, {MEMBERS})",
    "limit": f"has_limit_point(Sets) by limit(Nat, {MEMBERS})",
    "sequences": f"infinite_elasticity(Sets) by sequences(n -> 3*n + 2, {MEMBERS})",
    "ladder": f"littlestone(Sets) == inf by ladder(n -> 3*n + 2, {MEMBERS})",
    "distinct": f"size(Sets) == inf by distinct(n -> 3*n + 2, {MEMBERS})",
    "telltales": "identifiable(Finals) by telltales(n -> {x in Nat | x == n or (x == n + 1 and CONDITION)})",
}
DISTINGUISHED = "Equal not in Regular by distinguishing"
CONVERGES = "identifies(highest, Below) by convergence"


@pytest.mark.parametrize("rule", PROOFS)
@pytest.mark.parametrize(("index", "verdict"), [("40 - n", "rejected"), ("40 + n", "proved")])
def test_a_gap_in_a_hint_rejects_the_proof(rule, index, verdict):
    proof = PROOFS[rule].replace("CONDITION", f"0 in Finals({index})")
    result = check(f"{CLASSES}claim {proof}", search=False)
    assert result.verdict == verdict, result.text
    assert ("no value" in result.text) == (verdict == "rejected")


def test_a_telltale_needs_a_value_only_at_the_parameters_of_members():
    family = "class C = { x in Nat | x >= k } for k in Nat where k != 3\n"
    proof = "telltales(k -> {x in Nat | x == k or (x == k + 1 and 1/(k - 3) > 0)})"
    assert check(f"{family}claim identifiable(C) by {proof}", search=False).verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("Equal not in Regular by separating(n -> word(a^(n*n/n)), n -> word(b^n))", "rejected"),
        (f"{DISTINGUISHED}(n -> word(a^n), (i, j) -> word(a^(i-j)), (i, j) -> word(b^j))", "rejected"),
        (f"{DISTINGUISHED}(n -> word(a^n), (i, j) -> word(a^(j-i)), (i, j) -> word(b^j))", "proved"),
        (f"{CONVERGES}((L, n) -> Below(n) <= L and 1/n > 0, (L, n, x) -> x < n, (L, n) -> -n)", "rejected"),
        (f"{CONVERGES}((L, n) -> Below(n) <= L, (L, n, x) -> x < n, (L, n) -> {{x in L | 1/x > 0}})", "rejected"),
    ],
)
def test_strings_and_invariants_need_a_value_where_the_rule_uses_them(claim, verdict):
    definitions = """alphabet a b
let Equal = {a^n b^n | n >= 0}
class Below = { x in Nat | x < n } for n in Nat
let highest = iterative(Below, 0, (n, x) -> max(n, x + 1))
"""
    assert check(f"{definitions}claim {claim}", search=False).verdict == verdict
