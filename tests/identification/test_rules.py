"""Each rule about tell-tales, with a near miss for each of its conditions."""

import pytest

from lfl.runner.evaluators import new_evaluator
from tests.support import check, read

DEFINITIONS = """
alphabet a b
class Below = { x in Nat | x < k } for k in Nat where k > 0
class Above = { x in Nat | x > k } for k in Nat
class Span = { x in Int | l <= x <= r } for l, r in Int where l <= r
class Hole = { x in Nat | x != k } for k in Nat
class Starts = { w in String | prefix(u, w) } for u in String
class Floors = {floor(t)} for t in Real
class Rays = { x in Real | x > k } for k in Nat
class Slopes = { (x, y) in Nat^2 | y <= t*x } for t in Real
class Open = { x in Real | l < x < r } for l, r in Real
class Lengths = { w in String | len(w) < k } for k in Nat
class Times = { x in Nat | x > 0 and x % k == 0 } for k in Nat where k > 0
let Whole = Below union {Nat}
let Holes = Hole union {Nat}
"""


def outcome(claim):
    return check(f"{DEFINITIONS}\nclaim {claim}", search=False)


def after(lemma, claim, proof):
    return f"{claim} by steps({lemma}, {claim} by {proof})"


def each_member(lemma, claim):
    return after(lemma, f"({claim})", "each_member")


NO_LIMIT = "not has_limit_point(Holes) by ramsey"
FOUR_GAPS = 'String - { "", "a", "b", "bb"'
NO_TELLTALE = "not has_telltale(Holes, Nat) by angluin"


@pytest.mark.parametrize(
    "claim",
    [
        "identifiable(Below) by telltales(k -> {k - 1})",
        "identifiable(Span) by telltales((l, r) -> {l, r})",
        "identifiable(Above) by telltales(k -> { x in Above(k) | x < k + 5 })",
        'identifiable(Starts) by telltales(u -> {concat(u, "a"), concat(u, "b")})',
        "identifiable(Below union Span) by telltales(k -> {0, k - 1}, (l, r) -> {l, r})",
        "has_telltale(Above, Above(1)) by angluin({2})",
        "not identifiable(Holes) by rivals(Nat, n -> Hole(n + 1))",
        "not self_monitoring(Below) by rivals(Below(1), n -> Below(2))",
        "not identifiable(Cofinite) by rivals(String, n -> String - {word(b^(n + 1))})",
        "identifiable(Above union Below) by angluin",
        "identifiable(Reversible[1] union SP[2]) by angluin",
        "not telltale(Above, Above(1), {3}) by angluin",
        "finite_thickness(Above) by thickness",
        "not finite_thickness(Hole) by thickness",
        "finite_thickness(Times) by thickness(x -> x)",
        "finite_thickness(Starts) by thickness(w -> len(w))",
        each_member("identifiable(Finite) by angluin", "forall L in Finite: has_telltale(Finite, L)"),
        each_member(NO_LIMIT, "not (exists L in Holes - Hole: limit_point(Holes, L))"),
        "finite_thickness(TSL[4]) by finiteness",
        "not identifiable(PT[*]) by gold(/b*/)",
        "vc(Finite) == inf by gold(/b*/)",
        "vc(Co[3] union Co[8]) == 8 by gaps",
        "infinite_elasticity(Co[8]) by gaps",
        'vc(Co[2]) >= 2 by points({"", "ba"})',
        "not has_limit_point(Cofinite) by gaps",
        "vc(SP[*] union Co[1]) == inf by subsequences",
        "identifiable(Floors) by telltales(t -> {floor(t)})",
        "(Lengths <= LT[*]) by between(Finite)",
        f"not identifiable(Co[4] union Co[5]) by rivals({FOUR_GAPS} }}, n -> {FOUR_GAPS}, word(b^(n + 3)) }})",
        "limit_point(Open, Open(0, 1)) by limit(Open(0, 1), n -> Open(1/(n + 3), 1 - 1/2^(n + 1)))",
        after(NO_TELLTALE, "not identifiable(Holes)", "hierarchy(Nat)"),
        after("finite_thickness(Above) by thickness", "identifiable(Above)", "hierarchy"),
        after("not identifiable(Holes) by angluin", "infinite_elasticity(Holes)", "hierarchy"),
        after("not identifiable(Holes) by angluin", "not identifiable(Holes union Above)", "monotonicity(Holes)"),
        after("identifiable(SL[9]) by finiteness", "identifiable(SL[2])", "monotonicity(SL[9])"),
    ],
)
def test_accepted(claim):
    assert outcome(claim).verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("identifiable(Below) by telltales(k -> {k})", "{1} is not a subset of Below(1)"),
        ("identifiable(Above) by telltales(k -> Above(k))", "infinite"),
        ("identifiable(Below) by telltales(k -> {min(k - 1, 60)})", "{60} is no tell-tale of Below(62)"),
        ("identifiable(Span) by telltales((l, r) -> {l})", "no tell-tale of Span(0, 1)"),
        ('identifiable(Starts) by telltales(u -> {concat(u, "a")})', 'Starts("a") holds it'),
        ("identifiable(Below union Span) by telltales(k -> {k - 1}, (l, r) -> {l, r})", "Span(1, 1) holds it"),
        ("identifiable(Below) by telltales(k -> {k - 1}, k -> {0})", "one function for each"),
        (after(NO_TELLTALE, "identifiable(Holes)", "telltales(k -> {})"), "Nat has no tell-tale"),
        ("identifiable(Finite) by telltales(k -> {})", "needs classes with parameters"),
        ("has_telltale(Above, Above(1)) by angluin({3})", "not a tell-tale"),
        ("not identifiable(Hole) by rivals(Nat, n -> Hole(n + 1))", "Nat is not a member"),
        ("not identifiable(Holes) by rivals(Nat, n -> Below(n + 2))", "n = 0, M(n) = Below(2) is not a member"),
        ("not identifiable(Holes) by rivals(Nat, n -> Nat)", "Nat itself"),
        ("not identifiable(Holes) by rivals(Nat, n -> Hole(30))", "n = 30, M(n) = Hole(30) lacks 30"),
        (
            "not identifiable(Span union {Int}) by rivals(Int, n -> Span(-9, n))",
            "n = 10, M(n) = Span(-9, 10) lacks -10",
        ),
        ("not identifiable(Below) by rivals(Below(1), n -> Below(2))", "not a subset"),
        ("not has_telltale(Holes, Hole(0)) by rivals(Nat, n -> Hole(n + 1))", "the claim about Hole(0)"),
        ("identifiable(Whole) by angluin", "the claim is false"),
        ("finite_thickness(Below) by thickness", "the claim is false"),
        ("finite_thickness(Times) by thickness(x -> x - 1)", "parameters pass"),
        ("finite_thickness(Below) by thickness(x -> 10^9 * x)", "parameters pass"),
        ("finite_thickness(Above) by thickness(x -> x + 0/(x - 4))", "parameters pass"),
        ("finite_thickness(Above) by thickness(x -> 1/0)", "no value"),
        ("self_monitoring(SL[2]) by finiteness", "need not"),
        (each_member(NO_LIMIT, "forall L in Holes: not limit_point(Holes, Nat)"), "for one class"),
        (each_member(NO_LIMIT, "forall L in Holes: not limit_point(Below union {L}, L)"), "for one class"),
        (each_member(NO_LIMIT, "forall L in Holes: 0 in L"), "for one class"),
        (each_member(NO_LIMIT, "exists L in Holes - Holes: not limit_point(Holes, L)"), "takes a witness"),
        (each_member("identifiable(Hole) by angluin", "forall L in Holes: has_telltale(Hole, L)"), "not a subclass"),
        (
            each_member("has_limit_point(Whole) by ramsey", "forall L in Whole: limit_point(Whole, L)"),
            "may be an exception",
        ),
        ("has_telltale(SL[2], /(aa)*/) by finiteness", "not a member"),
        ("not identifiable(SL[3]) by gold(String)", "every finite language"),
        ('not identifiable(Regular) by gold({"a"})', "is finite"),
        ("not identifiable(Finite) by gold(String)", "not a member"),
        ('vc(Finite) == inf by gold(over(["c"], /c*/))', "symbol"),
        ("vc(Co[3] union Finite) == 3 by gaps", "stops short"),
        ('vc(Co[2]) >= 3 by points({"", "a", "b"})', "not shattered"),
        ("vc(Co[2]) == inf by points(/a*/)", "not shattered"),
        ("identifiable(Above) by angluin({1})", "only a proof of `has_telltale`"),
        (
            after("infinite_elasticity(Finite) by gold(String)", "not has_limit_point(Cofinite union Finite)", "gaps"),
            "Finite may have an endless chain",
        ),
        (
            after("not has_telltale(Below, Nat) by angluin", "not has_telltale(Whole, Nat)", "monotonicity(Below)"),
            "Nat is not a member of Below",
        ),
        ("infinite_elasticity(Co[0]) by gaps", "single member"),
        ("infinite_elasticity(SL[2]) by gaps", "no operand"),
        ("limit_point(SP[*], /a?/) by gold(/a?/)", "is finite"),
        ("limit_point(SP[*] union {/a+/}, /a+/) by gold(/a+/)", "every finite language"),
        ("vc(SP[9]) == inf by subsequences", "no operand"),
        ("(Starts <= LT[*]) by between(Finite)", "Starts is not included in Finite"),
        ("(Lengths <= Starts) by between(Lengths)", "Lengths is not included in Starts"),
        (
            f"not identifiable(Co[4] union Co[5]) by rivals({FOUR_GAPS} }}, n -> {FOUR_GAPS}, word(b^n) }})",
            "at n = 0",
        ),
        ("limit_point(Open, Open(0, 1)) by limit(Open(0, 1), n -> Open(0, 0.9 - 1/(n + 2)))", "in no M(n)"),
        ("identifiable(Above) by hierarchy", "no lemma"),
        (after("identifiable(Below) by angluin", "finite_elasticity(Below)", "hierarchy"), "no lemma"),
        (after(NO_TELLTALE, "has_limit_point(Holes)", "hierarchy(Nat)"), "no lemma"),
        (after("not has_telltale(Below, Nat) by angluin", "not identifiable(Below)", "hierarchy(Nat)"), "not a member"),
        (after("not has_limit_point(Holes) by ramsey", "has_telltale(Holes, Nat)", "hierarchy"), "no lemma"),
        (after("identifiable(Hole) by angluin", "identifiable(Holes)", "monotonicity(Hole)"), "not a subclass"),
        (after("identifiable(Hole) by angluin", "not identifiable(Holes)", "monotonicity(Hole)"), "does not hold"),
    ],
)
def test_rejected(claim, reason):
    result = outcome(claim)
    assert result.verdict == "rejected"
    assert reason in result.text


@pytest.mark.parametrize(
    "claim",
    [
        "identifiable(Slopes) by telltales(t -> {})",
        after(
            "identifiable(Finite) by angluin", "identifiable({ L in Finite | 1/size(L) > 0 })", "monotonicity(Finite)"
        ),
        "not self_monitoring({Nat, Real}) by rivals(Nat, n -> Real)",
        "vc(SP[*] inter Finite) == 1 by subsequences",
        "(forall k in Nat: identifiable(SL[k])) by decision",
        "(forall k in Nat: identifiable(TailClosed[k])) by decision",
        "identifiable(Rays) by telltales(k -> {k + 1})",
        after("finite_elasticity(Rays) by ramsey", "identifiable(Rays)", "hierarchy"),
        "identifiable(TailClosed[0]) by angluin",
        "identifiable(SL[*]) by finiteness",
        "finite_thickness(Below) by thickness(x -> inf)",
        "finite_thickness({ x in Nat | x > 1/t } for t in Real where 0 < t < 1) by thickness(x -> 1)",
        each_member("identifiable(Hole) by angluin", "forall L in { M in Hole | 1/min(M) > 0 }: has_telltale(Hole, L)"),
    ],
)
def test_a_side_condition_that_is_not_known_gives_no_proof(claim):
    assert outcome(claim).verdict in ("unknown", "rejected")


def test_a_proof_written_for_other_parameters_is_rejected():
    other = "class Triple = {p, q, r} for p, q, r in Nat\nclaim identifiable(Triple) by telltales((p, q, r) -> {p})"
    *_, donor, claim = read(f"{DEFINITIONS}\n{other}\nclaim identifiable(Span)").statements
    assert new_evaluator().settle(claim.formula, donor.proof).verdict == "rejected"


def test_over_one_symbol_the_piecewise_languages_are_nested():
    assert check("alphabet a\nclaim vc(SP[*]) == 1 by subsequences", search=False).verdict == "proved"


def test_an_explanation_keeps_the_index_of_the_proof():
    result = outcome("not identifiable(Regular) by limit(/a*/, k -> {a^n | n <= k})")
    assert "M(k) = {a^n | n <= k}" in result.text


def test_points_that_are_too_many_to_list_say_nothing_of_growth():
    assert outcome("growth(Co[7], 1) >= 3 by points(/a*/)").verdict == "unknown"
