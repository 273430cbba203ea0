"""Each rule with a proof that holds, and with a near miss for each thing that it checks. No search takes part."""

import pytest

from tests.support import check

CLASSES = """
class Above = { x in Real | x > t } for t in Real
class Spans = { x in Real | a <= x <= b } for a, b in Real
class Whole = { x in Int | a <= x <= b } for a, b in Int where a <= b
class Short = { x in 1..3 | x >= t } for t in Real
class One = { x in Real | x == t } for t in Real
class Void = { x in Real | x > t } for t in Real where t != t
class Quadrants = { (x, y) in Real^2 | x <= p and y <= q } for p, q in Real
class Sides = { (x, y) in Real^2 | a*x + b*y > c } for a, b, c in Real
class Under = { (x, y) in Real^2 | a*x + b*y > c } for a, b, c in Real where b > 0
class Level = { (x, y) in Real^2 | a*x + b*y > c } for a, b, c in Real where b >= 0
class Tilted = { x in Real | x*a + 1 >= 0 and on } for a in Real, on in Bool where a >= 0
class Corners = { (x, y) in Real^2 | a*x + b*y > c and d*x + e*y > f } for a, b, c, d, e, f in Real
class Solid = { (x, y, z) in Real^3 | a*x + b*y > c and d*x + e*z > f } for a, b, c, d, e, f in Real
class Twins = { (x, y) in Real^2 | a*x + b*y == c and d*x + e*y > f } for a, b, c, d, e, f in Real
class Tiles = { (x, y) in Real^2 | p <= x <= p + s and q <= y <= q + s } for p, q, s in Real
class Cuts = { x in Real^3 | x[i] > t } for i in 1..3, t in Real
class Waves = { x in Real | floor(x*t) % 2 == 0 } for t in Real
class Bits = { x in 1..4 | s[x] } for s in Bool^4
class Up = { x in Nat | x <= k } for k in Nat
class Any = { x in Nat | x in S } for S in NatSet
class Even = { x in Nat | x in S and x % 2 == 0 } for S in NatSet
class Tied = { d in Int^2 | (d[1] > 0 and (r[2] < r[1] implies d[2] == 0))
  or (d[2] > 0 and (r[1] < r[2] implies d[1] == 0)) }
  for r in (1..2)^2
class Growing = { x in Real | a*exp(x) > b } for a, b in Real
class Logged = { x in Real | x > 0 and ln(x*a) < b } for a, b in Real where a > 0
class Bells = { x in Real | exp(-(x - c)^2) >= h } for c, h in Real
class Steps = { x in 1..10^9 | x <= t } for t in 1..10^9
class Spare = { x in 1..10^9 | x <= t } for t in -5..10^9
class Beyond = { x in 1..10^9 | x <= t } for t in 1..(10^9 + 1)
class Lone = { x in Nat | x + 1 == k } for k in Nat
class Both = { (x, y) in Real^2 | (x <= p and y <= q) or (x >= r and y >= s) } for p, q, r, s in Real
class Flats = { (x, y) in Real^2 | a*x + b*y == c } for a, b, c in Real where a != 0 or b != 0
class AllFlats = { (x, y) in Real^2 | a*x + b*y == c } for a, b, c in Real
class Picks[n, v] = { x in (1..v)^n | forall i in 1..n: x[i] != h[i] and x[i] != g[i] } for g, h in (0..v)^n
class Lopsided = { x in (1..2)^2 | x[1] != g and x[1] != h and x[2] <= k } for g, h, k in 0..2
class Open = { (x, y) in Nat^2 | x <= 1 and x != g and y != h } for g, h in Nat
class Proper = { (x, y) in Real^2 | a*x + b*y > c } for a, b, c in Real where a != 0 or b != 0
class Origin = { x in Real | a*x == 0 and on } for a in Real, on in Bool where a > 0
class Signs = { x in Real | a*x >= 0 } for a in Real
class Flipped = { x in Real | x > t iff on } for t in Real, on in Bool
class Leaning = { (x, y) in Real^2 | x <= p and y >= q } for p, q in Real
class Row = { (x, y) in Real^2 | y == 0 and a <= x <= b } for a, b in Real
class Column = { (x, y) in Real^2 | x == 0 and a <= y <= b } for a, b in Real
class Pole = { x in Real | x != c and 1/(x - c) > 1 } for c in Real
class Nearer = { x in Real | 1/(1 + (x - c)^2) > 1/(1 + (x - d)^2) } for c, d in Real
let Near = { t in Real | -1 < t < 0 }
alphabet a b
"""

HOLD = [
    "vc(Spans) >= 2 by points({3, 7/2})",
    "vc(Spans) >= 0 by points({})",
    "littlestone(Spans) >= 2 by points({0, 1})",
    "growth(Spans, 3) >= 7 by points({0, 1, 2})",
    "vc(Even) == inf by points({ x in Nat | x % 4 == 0 })",
    'vc(SL[2]) >= 2 by points({"a", "b"})',
    'vc(DFA[2]) >= 2 by points({"", "a"})',
    "shatters(Spans, {0}) by points({0, 1})",
    "vc(Above) >= 1 by parameters({0}, [-1, 0])",
    "vc(unions(One, One)) >= 2 by parameters({0, 1}, [(0, 1), (0, 0), (1, 1), (2, 2)])",
    "vc(One union Above) >= 1 by parameters({0}, [(0, 0, 9), (1, 0, 9)])",
    "growth(Whole, 2) >= 3 by parameters({0, 1}, [(0, 0), (0, 1), (5, 5)])",
    "vc(Quadrants) >= 2 by members([(1, 0), (0, 1)], y -> Quadrants(if y[1] then 1 else 0, if y[2] then 1 else 0))",
    "not shatters(Spans, {1, 2, 3}) by omitted({1, 3})",
    "vc(Above) <= 1 by missing([true, false])",
    "vc(One) <= 1 by missing([true, true])",
    "vc(Void) == -1 by missing([])",
    "vc(Quadrants) <= 2 by grouped(true, [true, true, true])",
    "vc(Sides) <= 3 by orientations([true, false, true, false], [true, false, false, true], [true, false, true, true], "
    "[true, true, false, true])",
    "vc(Spans) <= 2 by chains",
    "vc(Sides) <= 3 by rank",
    "vc(Under) <= 2 by rank",
    "vc(Flats) <= 2 by rank",
    "vc(Picks[3, 2]) <= 3 and vc(Picks[2, 3]) <= 4 by attributes",
    "vc(Both) <= 13 by operands",
    "vc(Tiles) <= 4 by monotone([true, false, true])",
    "vc(Corners) <= 5 by polygon",
    "vc(OT[4]) <= 3 by rankings",
    "vc(Cuts) <= 3 by subclasses",
    "vc(Tiles) < inf by comparisons",
    "vc(Bits) <= 4 by descriptions",
    "vc(Short) <= 3 by descriptions",
    "vc(DFA[2]) <= 6 by descriptions",
    "vc(SL[3]) == 14 by features",
    "vc(DFA[2]) <= 4 by halving",
    "teaching(Short) == 2 by table",
    "growth(Spans, 5) <= 16 by steps(vc(Spans) <= 2 by chains, growth(Spans, 5) <= 16 by sauer)",
    "growth(Sides, 5) <= 22 by cover",
    "growth(Above, 3) <= 4 by placements",
    "littlestone(One) == 1 by unfolding",
    "teaching(Up) == 2 by unfolding",
    "teaching(Short) == 2 and littlestone(Short) == 2 by unfolding",
    "growth(Quadrants, 3) == 7 by unfolding",
    "littlestone(Up) == inf by ladder(n -> n + 1, n -> Up(n))",
    "size(One) == inf by distinct(n -> n, n -> One(n))",
    "vc(Spans) >= 1 by steps(vc(One) >= 1 by points({0}), vc(Spans) >= 1 by subclass(One))",
    "vc(One) <= 2 by steps(vc(Spans) <= 2 by chains, vc(One) <= 2 by superclass(Spans))",
    "vc(Spans) >= 2 by points({sqrt(2), sqrt(3)})",
    "vc(Whole) >= 1 by points({sqrt(3 + 2*sqrt(2)) - sqrt(2)})",
    "vc(Growing) >= 2 by parameters({0, 1}, [(0, 0), (1, 0), (1, 2), (-1, -exp(1))])",
    "vc(Logged) <= 1 by chains",
    "not shatters(Pole, {0, 5}) by omitted({0, 5})",
    "vc(Bells) <= 2 by rank",
    "size(Steps) == 10^9 by one_to_one",
    "size(Spare) == 10^9 + 1 by one_to_one",
    "teaching(Above) == inf by approached(Above(0), Near, t -> Above(-t))",
    "teaching(Lone) == inf by approached(Lone(0), Nat, t -> Lone(t + 1))",
]

MISS = [
    "vc(Spans) >= 3 by points({0, 1, 2})",
    "vc(Spans) >= 2 by points({1, 2/2})",
    "vc(Whole) >= 1 by points({1/2})",
    "vc(Short) >= 1 by points({4})",
    "vc(Void) >= 0 by points({})",
    "growth(Spans, 2) >= 7 by points({0, 1, 2})",
    "growth(Spans, 3) >= 8 by points({0, 1, 2})",
    "growth(Short, 2) >= 3 by points({3, 4})",
    "vc(Even) == inf by points(Nat)",
    "vc(Up) == inf by points(Nat)",
    "vc(Above) >= 1 by members([pause], y -> Above(0))",
    "vc(Above) >= 1 by members([0], (y, z) -> Above(if y then -1 else 0))",
    "vc(Above) <= 1 by missing([true, pause])",
    "vc(Void) >= 0 by members([], y -> Void(0))",
    "not shatters(Spans, {1, 2, 3}) by omitted({1, 3, 9})",
    "vc(One) <= 3 by steps(size(One) == inf by distinct(n -> n, n -> One(n)), vc(One) <= 3 by halving)",
    "vc(Any) == inf by points(1..70)",
    "vc(Any) == inf by points({ x in Nat | x < 10^9 })",
    'vc(SL[2]) >= 2 by points({"aa", "aaa"})',
    'vc(DFA[1]) >= 2 by points({"", "a"})',
    "shatters(Spans, {0, 1, 2}) by points({0, 1})",
    "vc(Above) >= 1 by parameters({0}, [0, 1])",
    "vc(Whole) >= 1 by parameters({0}, [(0, 0), (1, 0)])",
    "vc(Whole) >= 1 by parameters({0}, [(0, 0), (1/2, 1)])",
    "vc(Whole) >= 1 by parameters({0}, [0, 1])",
    "vc(One union Above) >= 1 by parameters({0}, [(0, 0, 9), (2, 0, 9)])",
    "vc(Short) >= 1 by parameters({4}, [0, 5])",
    "vc(Quadrants) >= 2 by members([(1, 0), (0, 1)], y -> Quadrants(if y[1] then 1 else 0, 1))",
    "vc(Whole) >= 1 by members([0], y -> Whole(if y[1] then 0 else 1, 0))",
    "vc(One) >= 2 by members([0, 1], y -> Spans(if y[1] then 0 else 1, if y[2] then 1 else 0))",
    "vc(Above) >= 2 by members([0, 0], y -> Above(if y[1] then -1 else 0))",
    "not shatters(Spans, {1, 2, 3}) by omitted({1, 2})",
    "not shatters(Spans, {1, 2}) by omitted({0, 2})",
    "vc(Above) <= 1 by missing([false, true])",
    "vc(Above) <= 0 by missing([true, false])",
    "vc(Above) <= 1 by missing([true, false], [true])",
    "vc(Above) == -1 by missing([])",
    "vc(Tiles) <= 2 by grouped(true, [true, true, true])",
    "vc(Sides) <= 3 by orientations([true, false, true, false])",
    "vc(Solid) <= 3 by orientations([true, false, true, false])",
    "vc(Spans) <= 1 by chains",
    "vc(Sides) <= 3 by chains",
    "vc(Sides) <= 2 by rank",
    "vc(Level) <= 2 by rank",
    "vc(Spans) <= 2 by rank",
    "vc(AllFlats) <= 2 by rank",
    "vc(Proper) <= 2 by rank",
    "vc(Origin) <= 0 by rank",
    "vc(Nearer) <= 1 by rank",
    "vc(Picks[3, 2]) <= 2 by attributes",
    "vc(Picks[2, 3]) <= 3 by attributes",
    "vc(Lopsided) <= 1 by attributes",
    "vc(Open) <= 9 by attributes",
    "vc(Both) <= 12 by operands",
    "vc(Waves) < inf by operands",
    "vc(Flipped) <= 1 by operands",
    "vc(Flipped) <= 1 by comparisons",
    "vc(Tiles) <= 3 by monotone([true, false, true])",
    "vc(Quadrants) <= 1 by monotone([false, true])",
    "vc(Leaning) <= 1 by monotone([false, true])",
    "vc(Row) <= 1 by monotone([false, true])",
    "vc(Column) <= 1 by monotone([false, true])",
    "vc(Spans) <= 4 by monotone([true, false, true])",
    "vc(Cuts) <= 9 by monotone([true, false, true, false])",
    "vc(Tilted) <= 0 by rank",
    "vc(Corners) <= 4 by polygon",
    "vc(Solid) <= 5 by polygon",
    "vc(Twins) <= 5 by polygon",
    "vc(OT[4]) <= 2 by rankings",
    "vc(Tied) <= 1 by rankings",
    "vc(Cuts) <= 2 by subclasses",
    "vc(Spans) <= 2 by subclasses",
    "vc(Waves) < inf by comparisons",
    "vc(Bits) <= 3 by descriptions",
    "vc(Up) <= 9 by descriptions",
    "vc(SL[3]) == 13 by features",
    "vc(DFA[2]) == 4 by features",
    "vc(DFA[2]) <= 3 by halving",
    "teaching(Short) == 1 by table",
    "growth(Spans, 5) <= 15 by steps(vc(Spans) <= 2 by chains, growth(Spans, 5) <= 15 by sauer)",
    "growth(Sides, 5) <= 21 by cover",
    "growth(Spans, 3) <= 8 by cover",
    "growth(Signs, 2) <= 2 by cover",
    "growth(One, 3) <= 8 by cover",
    "growth(Above, 3) <= 3 by placements",
    "growth(Short, 4) <= 3 by placements",
    "growth(Short, 4) <= 3 by unfolding",
    "littlestone(Up) <= 3 by unfolding",
    "teaching(Up) <= 1 by unfolding",
    "littlestone(Up) == inf by ladder(n -> n, n -> Up(n))",
    "littlestone(Even) == inf by ladder(n -> n + 1, n -> Up(n))",
    "size(Short) == inf by distinct(n -> n, n -> Short(n))",
    "size(Short) == inf by distinct(n -> n, n -> One(n))",
    'size(One) == inf by distinct(n -> "a", n -> One(n))',
    "vc(One) >= 2 by steps(vc(Spans) >= 2 by points({0, 1}), vc(One) >= 2 by subclass(Spans))",
    "vc(Spans) <= 1 by steps(vc(Above) <= 1 by chains, vc(Spans) <= 1 by superclass(Above))",
    "vc(Whole) >= 1 by points({sqrt(2)})",
    "not shatters(Spans, {sqrt(2) + sqrt(3), sqrt(5 + 2*sqrt(6))}) by omitted({sqrt(2) + sqrt(3)})",
    "vc(Growing) >= 2 by parameters({0, 1}, [(0, 0), (1, 0), (1, exp(1)), (-1, -2)])",
    "vc(Bells) <= 1 by rank",
    "size(Spare) == 10^9 + 6 by one_to_one",
    "size(Beyond) >= 10^9 by one_to_one",
    "size(1..10^9) == 10^9 by one_to_one",
    "teaching(Above) == inf by approached(Above(0), Near, t -> Above(t))",
    "teaching(Above) == inf by approached(Above(0), Near, t -> Above(1 - t))",
    "teaching(Above) == inf by approached(Above(0), Near, t -> Above(0))",
    "teaching(Above) == inf by approached(Above(0), { t in Real | t < t }, t -> Above(-t))",
    "teaching(Above) == inf by approached(Above(0), { t in Real | -1 < t <= 0 }, t -> Above(-t))",
    "teaching(One) == inf by approached({}, Nat, t -> One(t))",
    "teaching(Up) == inf by approached(Up(0), Nat, t -> {0, t + 2})",
    "teaching(Whole) == inf by approached(Whole(0, 0), Nat, t -> Whole(t + 1, t + 1))",
]


@pytest.mark.parametrize("claim", HOLD)
def test_a_right_proof_is_accepted(claim):
    result = check(f"{CLASSES}claim {claim}", search=False)
    assert result.verdict == "proved", result.text


@pytest.mark.parametrize("claim", MISS)
def test_a_near_miss_is_rejected(claim):
    result = check(f"{CLASSES}claim {claim}", search=False)
    assert result.verdict == "rejected", result.text


@pytest.mark.parametrize(
    "claim",
    [
        "teaching(Start union {Nat} union Other) == inf by approached(Nat, Nat, t -> Start(t))",
        "littlestone(Start union Other) == inf by ladder(n -> n, n -> Start(n))",
        "vc(Start union Other) >= 1 by steps(vc(Start) >= 1 by points({0}),"
        " vc(Start union Other) >= 1 by subclass(Start))",
        "size(Start union Other) == inf by distinct(n -> n, n -> Start(n))",
        "vc(Start union Other) >= 1 by members([0], y -> Start(if y[1] then 1 else 0))",
    ],
)
@pytest.mark.parametrize(("divisor", "expected"), [("t + 1", "proved"), ("t - 7", "rejected")])
def test_members_that_a_proof_does_not_name_need_a_value(claim, divisor, expected):
    start = "class Start = { x in Nat | x < t } for t in Nat"
    other = f"class Other = {{ x in Nat | x < 1/({divisor}) }} for t in Nat"
    assert check(f"{start}\n{other}\nclaim {claim}", search=False).verdict == expected


@pytest.mark.parametrize(
    "claim",
    [
        "vc(Any) >= 1 by parameters({0}, [{0}, {}])",
        "vc(Above) >= 1 by parameters(Nat, [0, 1])",
        "not shatters(Above, Nat) by omitted({0})",
        "not shatters(Above, {0, 1}) by omitted(Nat)",
        "size(Near) >= 1 by sauer",
        "size(Near) == inf by distinct(n -> n, n -> -1/(n + 2))",
        "vc(Regular) < inf by descriptions",
        "vc(SL[1]) <= 9 by chains",
    ],
)
def test_a_rule_says_when_it_does_not_cover_a_kind_of_class_or_set(claim):
    result = check(f"{CLASSES}claim {claim}", search=False)
    assert (result.verdict, "cannot be checked for this kind" in result.text) == ("unknown", True), result.text
