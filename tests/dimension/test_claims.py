"""Claims with no proof: search must find one, and it must pass when written out."""

import pytest

from tests.support import check, verdict

PLANE = "(x, y) in Real^2"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("members", "dimension"),
    [
        ("{ x in Real | -x > t } for t in Real", 1),
        ("{ x in Real | x >= 10^400 * t } for t in Real where t > 10^500", 1),
        ("{ x in Real | 5 <= x <= 6 and abs(x - c) < r } for c, r in Real", 2),
        ("{ x in Nat | a < x < b or x == c } for a, b, c in Nat", 4),
        ("{ x in Real | exists s in Real: 0 <= s <= 1 and x == a + 2*s } for a in Real", 2),
        ("{ x in Real | exists i in 1..5: a[i] < x < b[i] } for a, b in Real^5", 10),
        ("{ x in Real | (x - a) / (x^2 + 1) >= c } for a, c in Real", 2),
        (f"{{ {PLANE} | sqrt((x - p)^2 + (y - q)^2) < r }} for p, q, r in Real", 3),
        (f"{{ {PLANE} | 1 / (1 + exp(a*x + b*y)) > 1/2 }} for a, b in Real", 2),
        (f"{{ {PLANE} | ln(1 + (x - p)^2 + y^2) <= 0 }} for p in Real", 1),
        (f"{{ {PLANE} | s*x^2 + s*(y - q)^2 <= r }} for q, r, s in Real where s > 0", 2),
        (f"{{ {PLANE} | max(abs(x - p), abs(y - q)) > r }} for p, q, r in Real", 3),
        (f"{{ {PLANE} | a*x + b*y > c or d*x + e*y > f }} for a, b, c, d, e, f in Real", 5),
        (f"{{ {PLANE} | x <= p and y >= q and y <= m*x + c }} for p, q, m, c in Real where m > 0", 4),
        (f"{{ {PLANE} | exists i in 1..4: a[i]*x + b[i]*y > c[i] }} for a, b, c in Real^4", 9),
        (f"{{ {PLANE} | sqrt((x - p)^2 + y^2) < sqrt(x^2 + (y - q)^2) }} for p, q in Real", 3),
        ("{ x in Real | x > 0 and x^k > c } for k in 1..3, c in Real", 1),
        ("{ x in Nat | exists k in Nat: x == k*d } for d in 1..6", 2),
        ("{ x in Real^3 | x[i] > t } for i in 1..3, t in Real", 3),
        ("{ x in Real^11 | forall i in 1..11: a[i] < x[i] < b[i] } for a, b in Real^11", 22),
        ("{ x in Bool^3 | x[i] != x[j] } for i, j in 1..3", 2),
        ("{ x in Nat | x in S and x > 4 } for S in NatSet", "inf"),
        ("{ w in String | prefix(w, u) } for u in String", 1),
        ("{ x in Real | x > t } for t in Real where t^2 < 0", -1),
        ("{ x in Real | 1 / (1 + exp(w*x + b)) < 0.8 } for w, b in Real", 2),
        ("{ x in Real | x > 0 and a*ln(x) + b*x > c } for a, b, c in Real", 3),
        ("{ x in Real | x^2 == k } for k in 2..3", 1),
        ("{ x in {-1, 1}^12 | forall i in 1..12: s[i] * x[i] >= 0 } for s in {-1, 0, 1}^12", 12),
        ("{ x in Real^3 | dot(w, x) == c } for w in Real^3, c in Real where w != (0, 0, 0)", 3),
        ("{ x in Real | sum(c[i] * x^i for i in 1..11) > 1 } for c in Real^11", 11),
        ("{ x in Real | sum(c[i] * x^i for i in 1..9) != 1 } for c in Real^9", 9),
    ],
)
def test_the_dimension_is_found_however_the_class_is_written(members, dimension):
    assert verdict(f"vc(C) == {dimension}", f"alphabet a b\nclass C = {members}") == "proved"


CLASSES = """
alphabet a b
class Above = { x in Real | x > t } for t in Real
class Below = { x in Real | x < t } for t in Real
class Inner = { x in Real | 0 < x < t } for t in Real where t < 1
class Spans = { x in Real | a < x < b } for a, b in Real
class Sides = { (x, y) in Real^2 | a*x + b*y > c } for a, b, c in Real
class Round = { (x, y) in Real^2 | x^2 + y^2 < s } for s in Real
class Residues = { x in Nat | x % 3 == r } for r in Nat
class Pairs[n] = { x in 1..n | x == i or x == j } for i, j in 1..n
class Patterns[n] = { x in {0, 1}^n | forall i in 1..n: p[i] == 2 or x[i] == p[i] } for p in (0..3)^n
class Multiples = { x in Nat | x % m == 0 } for m in 1..40
class Frames = { (x, y) in Real^2 | a < x < b and c < y < d } for a, b, c, d in Real
class Signs = { x in Real^2 | (if dot(w, x) > c then 1 else -1) == -1 } for w in Real^2, c in Real
class Brief = { w in String | len(w) <= k } for k in Nat
class Any = { x in Nat | x in S } for S in NatSet
class Holding = { S in NatSet | k in S } for k in Nat
class Some[n, k] = { x in 1..n | s[x] } for s in Bool^n where sum((if s[i] then 1 else 0) for i in 1..n) == k
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "claim",
    [
        "vc(Above union Below) == 2",
        "vc(unions(Spans, Above)) == 3",
        "vc(Above inter Spans) == -1",
        "vc(OT[3]) == 2 and vc(OT[7]) == 6 and vc(HG[4]) == 3",
        "(1, -5, 0) in OT[3]((1, 2, 3)) and (1, -5, 0) not in OT[3]((2, 1, 3)) and (0, 0) not in HG[2]((1, 1))",
        "size(OT[4]) == 24 and size(Round) == inf",
        "not shatters(Spans, 1..3) and shatters(Spans, 1..2) and not shatters(Residues, {1/2})",
        "growth(Spans, 6) == 22 and growth(Sides, 5) == 22 and growth(Spans, 0) == 1",
        "growth(Pairs[3], 9) == 6",
        "growth(Signs, 4) == 14",
        "vc(Multiples) >= 2",
        "8 <= vc(unions(Frames, Frames)) <= 16",
        "size(Patterns[11]) == 3^11 + 1",
        "growth(Spans, 30) == 466 and growth(Above, 90) == 91",
        "forall x, y, z in Real: shatters(Spans, {x, y, z}) iff (x == y or y == z or x == z)",
        "forall x, y in Real: shatters(Above, {x, y}) implies x == y",
        "forall x in Real: shatters(Inner, {x}) iff 0 < x < 1",
        "not (forall x, y in Nat: shatters(Residues, {x, y}))",
        "size(Inner) == inf and size(Residues) == 4 and size(Brief) == inf and size(SL[*]) == inf",
        "littlestone(Inner) == inf and littlestone(Brief) == inf and littlestone(Residues) == 1",
        "littlestone(Pairs[5]) == 2 and teaching(Pairs[5]) == 4",
        "pac_learnable(Sides) and pac_learnable(DFA[40]) and not pac_learnable(Any)",
        "sample_size(Pairs[4], 1/10, 1/10) == 47",
        "sample_size(Above, 1/2, 1/2) == 76",
        "size(Some[25, 4]) == binom(25, 4) and littlestone(Some[25, 0]) == 0",
        "teaching(Above) == inf and teaching(Spans) == inf and teaching(Any) == inf and teaching(Finite) == inf",
        "shatters(Sides, {(0, 0), (1, sqrt(3)), (2, 0)}) and not shatters(Sides, {(0, 0), (1, sqrt(2)), (sqrt(2), 2)})",
        "shatters(Spans, {exp(1), ln(3)}) and shatters(Spans, {0, sqrt(2) + sqrt(3), sqrt(5 + 2*sqrt(6))})",
        "not shatters(Holding, {{-1}})",
        "sample_size(Any, 1/2, 1/2) == inf",
        'not shatters(Reversible[0], {"", "a", "aa"}) and shatters(Finite, {"", "a", "aa"})',
    ],
)
def test_true_claims_are_proved(claim):
    assert verdict(claim, CLASSES) == "proved"


@pytest.mark.parametrize("claim", ["vc(Spans) > 2", "vc(Sides) < 3", "growth(Spans, 3) == 8", "size(Residues) == 3"])
def test_false_claims_are_refuted(claim):
    assert verdict(claim, CLASSES) == "refuted"


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("sample_size(Above, 0, 1/2) > 0", "between 0 and 1"),
        ("sample_size(Pairs[0], 1/2, 1/2) > 0", "no member has no sample size"),
        ("growth(Above, -1) >= 0", "number of points"),
        ("shatters(Above, Nat)", "finite"),
    ],
)
def test_what_has_no_value_is_unknown(claim, cause):
    result = check(f"{CLASSES}claim {claim}")
    assert (result.verdict, cause in result.text) == ("unknown", True)


def test_points_that_are_variables_need_every_member_to_have_a_value():
    claim = "forall x in Real: x > 0 implies shatters(C, {x})"
    assert verdict(claim, "class C = { x in Real | x > 1/(t^2 + 1) - t } for t in Real") == "proved"
    assert verdict(claim, "class C = { x in Real | x > 1/t } for t in Real") == "unknown"


def test_points_that_are_variables_need_a_value_even_if_the_others_decide():
    assert verdict("forall x in Real: not shatters(Above, {0, 1, 1/(x^2 + 1)})", CLASSES) == "proved"
    assert verdict("forall x in Real: not shatters(Above, {0, 1, 1/x})", CLASSES, seconds=3) == "unknown"


def test_a_table_loses_no_member_to_a_quantifier_that_is_not_eliminated():
    """The members are {}, {2}, 0..2 and -2..2."""
    parameters = "for p in {0, 2}, q in -1..1 where p != q"
    classes = (
        f"class A = {{ x in -2..2 | p + q <= 0 or (exists k in Nat: k <= x + 2 and k % (p + q) <= x) }} {parameters}\n"
        f"class D = {{ x in -2..2 | x > p + q }} {parameters}"
    )
    assert verdict("size(A union D) == 4", classes) == "proved"
    assert verdict("size(A union D) <= 3 by table", classes, seconds=4) != "proved"


def test_a_class_that_divides_by_zero_has_no_dimension():
    assert verdict("vc(C) >= 0", "class C = { x in Real | t / x > 1 } for t in Real") == "unknown"


def test_a_refutation_names_the_labelling_and_each_bound_has_its_reason():
    assert check(f"{CLASSES}claim shatters(Spans, {{4, 5, 6}})").text == "no member holds 4, 6 and leaves out 5"
    assert check(f"{CLASSES}claim shatters(Above, 1..50)").text == "no member holds 1 and leaves out 2"
    assert check(f"{CLASSES}show vc(Spans)").text.split("\n") == [
        "2",
        "at least 2: shatters 0, 1",
        "at most 2: an intersection of 2 families of nested sets",
    ]
