"""Each rule about elasticity and limit points, with a near miss for each of its conditions."""

import pytest

from tests.support import check

DEFINITIONS = """
alphabet a b
class Below = { x in Nat | x < k } for k in Nat
class Above = { x in Nat | x > k } for k in Nat
class Few = { x in Nat | x < k } for k in Nat where k <= 700
class Sparse = { x in Nat | x < k or x == 2*k } for k in Nat
class Part = { x in Real | 0 <= x < t } for t in Real where 0 <= t <= 1
class Brief = { w in String | len(w) < k } for k in Nat
class Broken = { x in Nat | x < 10/k } for k in Nat
let Whole = Below union {Nat}
"""


def outcome(claim):
    return check(f"{DEFINITIONS}\nclaim {claim}", search=False)


@pytest.mark.parametrize(
    "claim",
    [
        "infinite_elasticity(Below) by sequences(n -> 3*n, n -> Below(3*n))",
        "infinite_elasticity(Below) by sequences(n -> n, n -> { x in Nat | x + 1 <= n })",
        "infinite_elasticity(Below) by sequences(n -> 2^n, n -> Below(2^n))",
        "infinite_elasticity(Below) by sequences(n -> n^2, n -> Below(n^2))",
        "infinite_elasticity(Part) by sequences(n -> n/(n + 1), n -> Part(1 - 1/(n + 1)))",
        "infinite_elasticity(Part) by sequences(n -> 1 - 1/3^n, n -> Part(1 - (1/3)^n))",
        "infinite_elasticity(Brief) by sequences(n -> word((ab)^n), n -> Brief(2*n))",
        "infinite_elasticity(Finite) by sequences(n -> word(b^n), n -> { w in /b*/ | len(w) < n })",
        "infinite_elasticity(SL[*]) by sequences(n -> word(b^n), n -> String - {word(b^n)})",
        "not finite_thickness(Below) by sequences(n -> n, n -> Below(n))",
        "limit_point(Whole, Nat) by limit(Nat, n -> Below(n))",
        "has_limit_point(Sparse union {Nat}) by limit(Nat, n -> Sparse(3^n))",
        "not identifiable(Regular) by limit(String, n -> Brief(n))",
        "not has_telltale(Whole, Nat) by limit(Nat, n -> Below(5*n))",
        "finite_elasticity(Above) by ramsey",
        "infinite_elasticity(Brief) by ramsey",
        "finite_thickness({ x in Real | x == s or x == s + 1 } for s, unused in Real) by ramsey",
        "not finite_thickness({s, t} for s, t in Real where 0 < s < t < 1) by ramsey",
        "has_limit_point(Whole) by ramsey",
        "not has_limit_point(Real - {t} for t in Real) by ramsey",
        "not limit_point(Whole, Below(3)) by ramsey",
        "not limit_point(Below, Nat) by ramsey",
        "finite_elasticity(unions(Above, Above)) by steps(finite_elasticity(Above) by ramsey, "
        "finite_elasticity(unions(Above, Above)) by wright)",
    ],
)
def test_accepted(claim):
    assert outcome(claim).verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("infinite_elasticity(Few) by sequences(n -> n, n -> Few(n))", "n = 701, L(n) = Few(701) is not a member"),
        ("infinite_elasticity(Few) by sequences(n -> n, n -> Below(n))", "n = 701, L(n) = Below(701) is not a member"),
        ("infinite_elasticity(Below) by sequences(n -> min(n, 90), n -> Below(n))", "n = 91, s(n) = 90 is in"),
        ("infinite_elasticity(Below) by sequences(n -> max(n, 2*n - 40), n -> Below(n))", "n = 41, s(41) = 42 is not"),
        ("infinite_elasticity(Below) by sequences(n -> n + 1/2, n -> Below(n))", "n = 0, s(0) = 1/2 is not"),
        ("infinite_elasticity(Below) by sequences(n -> if n == 9 then 1/0 else n, n -> Below(n))", "no value"),
        (
            "infinite_elasticity(Below) by sequences(n -> 2^n, n -> Below(min(2^n, 1000)))",
            "n = 10, s(10) = 1024 is not",
        ),
        ("infinite_elasticity(Brief) by sequences(n -> word((ab)^n), n -> Brief(n))", 'n = 1, s(1) = "ab" is not'),
        ("infinite_elasticity(Finite) by sequences(n -> word(b^n), n -> String - {word(b^n)})", "not a member"),
        ("infinite_elasticity(Part) by sequences(n -> 1/n, n -> Part(1))", "n = 0"),
        ("finite_elasticity(Below) by sequences(n -> n, n -> Below(n))", "the claim is false"),
        ("infinite_elasticity(Below union Broken) by sequences(n -> n, n -> Below(n))", "no value"),
        ("has_limit_point(Below) by limit(Nat, n -> Below(n))", "Nat is not a member"),
        ("has_limit_point(Few union {Nat}) by limit(Nat, n -> Below(n))", "n = 701"),
        ("has_limit_point(Whole) by limit(Nat, n -> Below(abs(n - 1)))", "n = 0, M(n) = Below(1) is not a proper"),
        ("has_limit_point(Whole) by limit(Below(80), n -> Below(n))", "n = 81, M(n) = Below(81) holds 80"),
        ("has_limit_point(Below union {Int}) by limit(Int, n -> Below(n))", "-1 is in Int and in no M(n)"),
        ("limit_point(Whole, Below(2)) by limit(Nat, n -> Below(n))", "the claim about Below(2)"),
        ("infinite_elasticity(Above) by ramsey", "the claim is false"),
        ("finite_thickness(Part) by ramsey", "the claim is false"),
        ("has_limit_point(Below) by ramsey", "the claim is false"),
        ("finite_elasticity(Above) by wright", "not such a union"),
        ("finite_thickness(unions(Above, Above)) by wright", "not such a union"),
        (
            "finite_elasticity(unions(Below, Below)) by steps(infinite_elasticity(Below) by ramsey, "
            "finite_elasticity(unions(Below, Below)) by wright)",
            "Below does not have finite elasticity",
        ),
    ],
)
def test_rejected(claim, reason):
    result = outcome(claim)
    assert result.verdict == "rejected"
    assert reason in result.text


def test_a_limit_of_uncountable_sets_says_nothing_about_texts():
    proof = "by limit(Part(1), n -> Part(1 - 1/2^n))"
    assert outcome(f"not identifiable(Part) {proof}").verdict == "unknown"


def test_real_members_that_can_grow_for_ever_may_have_a_limit():
    claim = "claim not has_limit_point({ x in Real | x > t } for t in Real) by ramsey"
    assert check(claim, search=False).verdict == "unknown"
