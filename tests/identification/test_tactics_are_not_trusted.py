"""With every check of the tactics switched off, the kernel still refuses each wrong proof."""

import pytest

from lfl.evaluator.theorems import Use
from lfl.properties.elasticity import conditions
from lfl.properties.elasticity import tactics as elasticity
from lfl.properties.identification import gaps, implications, inheritance, operands, tactics
from tests.support import check

DEFINITIONS = """
alphabet a b
class Below = { x in Nat | x < k } for k in Nat
class Few = { x in Nat | x < k } for k in Nat where k <= 700
class Closed = { x in Nat | x < k or k == 0 } for k in Nat
class Above = { x in Nat | x > k } for k in Nat
class Hole = { x in Nat | x != k } for k in Nat
class Part = { x in Real | 0 <= x < t } for t in Real where 0 <= t <= 1
class Slopes = { (x, y) in Nat^2 | y <= t*x } for t in Real
class Unit = { x in Real | k <= x <= k + 1 } for k in Nat
let Whole = Below union {Nat}
let Holes = Hole union {Nat}
"""


@pytest.fixture(autouse=True)
def careless_tactics(monkeypatch):
    def passes(*args, **values):
        return True

    def evident(ev, inner, outer):
        return [Use("_evident_subclass", (ev.term_of(inner), ev.term_of(outer)))]

    checks = ("require", "require_member", "check_all", "need_countable_universe", "is_countable", "in_the_end")
    for module in (conditions, elasticity, gaps, implications, inheritance, operands, tactics):
        for name in (*checks, "holds_surely", "is_finite", "escape_by_gaps"):
            monkeypatch.setattr(module, name, passes, raising=False)
        monkeypatch.setattr(module, "inclusion", evident, raising=False)


def verdict(claim, **options):
    return check(f"{DEFINITIONS}\nclaim {claim}", search=False, **options).verdict


def after(lemma, claim, proof):
    return f"{claim} by steps({lemma}, {claim} by {proof})"


@pytest.mark.parametrize(
    "claim",
    [
        "infinite_elasticity(Whole) by sequences(n -> n, n -> Below(n))",
        "limit_point(Whole, Nat) by limit({ x in Int | x > -1 }, n -> Below(n))",
        "limit_point(Part, Part(1)) by limit(Part(1), n -> Part(1 - 1/2^n))",
        "not has_telltale(Holes, Nat) by rivals({ x in Int | x > -1 }, n -> Hole(n + 1))",
        "identifiable(Below union Above union {{1, 5}}) by steps(has_telltale(Below union Above union {{1, 5}}, {1, 5})"
        " by angluin, identifiable(Below union Above union {{1, 5}}) by telltales(k -> Below(k), k -> {k + 1, k + 2}))",
        "not identifiable(Regular) by gold(/a*/)",
        after("finite_elasticity(Above) by ramsey", "finite_elasticity(Above union Above union Above)", "wright"),
    ],
)
def test_a_right_proof_is_still_accepted(claim):
    assert verdict(claim) == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        "infinite_elasticity(Few) by sequences(n -> n, n -> Few(n))",
        "infinite_elasticity(Few) by sequences(n -> n, n -> Below(n))",
        "infinite_elasticity(Above) by sequences(n -> n, n -> Above(n))",
        "infinite_elasticity({Nat}) by sequences(n -> n, n -> Nat)",
        "infinite_elasticity(Co[0]) by sequences(n -> word(b^n), n -> { w in /b*/ | len(w) < n })",
        "has_limit_point(Below) by limit(Nat, n -> Below(n))",
        "has_limit_point(Below) by limit(Below(3), n -> Below(3))",
        "has_limit_point(Below) by limit(Below(3), n -> Below(n))",
        "limit_point(Below union {Int}, Int) by limit(Int, n -> Below(n))",
        "limit_point(Part, Part(1)) by limit(Part(1), n -> Part(1/2 - 1/2^(n + 1)))",
        "limit_point(Whole, Below(2)) by limit(Nat, n -> Below(n))",
        "not identifiable(Part) by limit(Part(1), n -> Part(1 - 1/2^n))",
        "not identifiable(Hole) by rivals(Nat, n -> Hole(n + 1))",
        "not identifiable({Nat}) by rivals(Nat, n -> Nat)",
        "not identifiable({Nat, Hole(30)}) by rivals(Nat, n -> Hole(30))",
        "not identifiable(Below) by rivals(Below(1), n -> Below(2))",
        "not has_telltale(Holes, Hole(0)) by rivals(Nat, n -> Hole(n + 1))",
        "not self_monitoring({Nat, Real}) by rivals(Nat, n -> Real)",
        "not self_monitoring({Nat}) by rivals(Below(1), n -> Nat)",
        "identifiable(Closed) by telltales(k -> {-1})",
        "identifiable(Closed) by telltales(k -> {0})",
        "identifiable(Closed) by telltales(k -> Closed(k))",
        "identifiable(Unit) by telltales(k -> Unit(k))",
        "identifiable(Slopes) by telltales(t -> {})",
        after("not has_telltale(Holes, Nat) by angluin", "identifiable(Holes)", "telltales(k -> {})"),
        "finite_thickness(Finite) by finiteness",
        "has_telltale(Whole, Nat) by angluin({0})",
        "has_telltale(Whole, Nat) by angluin(Nat)",
        "has_telltale(Whole, Nat) by angluin({-1})",
        "identifiable(Regular) by angluin",
        "identifiable(Co[4] union Co[5]) by angluin",
        'identifiable(Co[4] union over(["a"], Co[4]) union Cofinite) by angluin',
        after("identifiable({String}) by finiteness", "identifiable(Co[4] union {String})", "angluin"),
        after("identifiable({/a*/}) by finiteness", "identifiable(Finite union {/a*/})", "angluin"),
        "infinite_elasticity(Co[0]) by gaps",
        "not self_monitoring(Co[0]) by gaps",
        "not has_limit_point(Cofinite union Finite) by gaps",
        "has_telltale(SL[2], /(aa)*/) by finiteness",
        "not identifiable(SL[3]) by gold(String)",
        'limit_point(Regular, {"a"}) by gold({"a"})',
        "not identifiable(Finite) by gold(String)",
        'vc(Finite) == inf by gold(over(["c"], /c*/))',
        "limit_point(SP[*] union {/a+/}, /a+/) by gold(/a+/)",
        after("infinite_elasticity(Below) by ramsey", "finite_elasticity(unions(Below, Below))", "wright"),
        after("identifiable(Hole) by angluin", "identifiable(Holes)", "monotonicity(Hole)"),
        after("identifiable(Hole) by angluin", "not identifiable(Holes)", "monotonicity(Hole)"),
        after("not has_telltale(Below, Nat) by angluin", "not has_telltale(Whole, Nat)", "monotonicity(Below)"),
        after("not has_telltale(Below, Nat) by angluin", "not identifiable(Below)", "hierarchy(Nat)"),
        after("identifiable(Hole) by angluin", "(forall L in Holes: has_telltale(Hole, L))", "each_member"),
        after("has_limit_point(Whole) by ramsey", "(forall L in Whole: not limit_point(Whole, L))", "each_member"),
    ],
)
def test_a_wrong_proof_is_not(claim):
    assert verdict(claim, seconds=2) in ("rejected", "unknown")


@pytest.mark.parametrize(
    ("formula", "holds"),
    [
        ("omits_any(Co[2] union Finite, String, 2)", True),
        ("omits_any(Cofinite, String, 7)", True),
        ("omits_any(Co[2], String, 3)", False),
        ('omits_any(Co[2], over(["a", "b", "c"], String), 2)', False),
        ("has_cofinite_subsets(Regular, String)", True),
        ("has_cofinite_subsets(Co[2], String)", False),
        ("omits_at_most(Co[1] union Co[2], String, 2)", True),
        ("omits_at_most(Co[1] union Co[3], String, 2)", False),
        ("omits_at_most(Co[1] union Finite, String, 2)", False),
        ("omits_at_most(Co[1], /a*/, 2)", False),
        ("omits_finitely_many(Co[2], String)", True),
        ("omits_finitely_many(Regular, String)", False),
        ("omits_finitely_many(Cofinite, /a*/)", False),
        ("has_finite_subsets(Regular, /a*/)", True),
        ("has_finite_subsets(SL[2], /a*/)", False),
        ('has_finite_subsets(Regular, over(["c"], /c*/))', False),
        ("finitely_approximates(SP[*], /a*/)", True),
        ("finitely_approximates(SP[*], /a+/)", False),
        ("has_finite_members(Below)", True),
        ("has_finite_members(Closed)", False),
        ("has_countable_members(Whole)", True),
        ("has_countable_members(Part)", False),
        ("finite(SL[5] inter Regular)", True),
        ("finite(Regular - SL[5])", False),
    ],
)
def test_a_premise_is_granted_only_if_it_holds(formula, holds):
    assert (verdict(formula, seconds=30 if holds else 2) == "proved") == holds
