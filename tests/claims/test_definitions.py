"""Definitions with parameters, the general domains, parts of texts, and arithmetic on tuples."""

import math
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lfl.advice.parsing import parse_statements
from lfl.claims.definitions import typed_definition
from lfl.claims.expressions import Checker
from lfl.claims.scope import Scope
from lfl.claims.syntax import Source
from lfl.kernel.typed.terms import make, number
from lfl.kernel.typed.types import BOOL, NUMBER, Type, class_of, function_of, set_of
from lfl.logic.describing import describe
from lfl.printing.printer import source
from lfl.runner.evaluators import new_evaluator
from tests.support import check, read, verdict

DEFINITIONS = """
alphabet a b
class Rays = { x in Real | x >= t } for t in Real
class Seg = { x in Nat | x < k } for k in Nat
class Below[n] = { x in 1..n | x < t } for t in 1..n
class Above[n] = { x in 1..n | x > t } for t in 1..n
class Span[m, n] = { m..n }
let Partial[n] = { {1/n} }
let tri(n in Nat) = if n == 0 then 0 else tri(n - 1) + n
let Phi(d, m in Nat) = if d == 0 or m == 0 then 1 else Phi(d, m - 1) + Phi(d - 1, m - 1)
let gcd(a, b in Nat) = if b == 0 then a else gcd(b, a % b)
let catalan(n in Nat) = if n == 0 then 1 else sum(catalan(i)*catalan(n - 1 - i) for i in 0..(n - 1))
let even(n in Nat) = n == 0 or not even(n - 1)
let upto(n in Nat) = { x in Nat | x == n or (n > 0 and x in upto(n - 1)) }
let rising(n in Nat) = if n > 5 then 0 else rising(2*n)
let stuck(n in Nat) = { x in Nat | x in stuck(n*n) }
let skipping(n in Nat) = if n == 0 then 0 else skipping(n - 2)
let guarded(n in Nat) = n == 100 or (if n == 0 then 1/0 == 1 else guarded(n - 1)) or n == 150
let sq(x in Real) = x*x
let half(n in Nat) = n/2
let gap(n in Nat, k in 0..n) = n - k
let at(f in Functions(Nat, Nat), x in Nat) = f(x)
let both(f in Functions(Nat^2, Nat)) = f(1, 2)
let others(L in powerset(String)) = String - L
let complements(C in Classes(Real)) = (Real - M for M in C)
let natural(C in Classes(Nat)) = C
let folded(C in Classes(Nat), n in Nat) = if n == 0 then C else unions(folded(C, n - 1), C)
let guess(phi in Learners(Nat), t in texts(Nat)) = phi(t)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("tri(1000) == 500500", "proved"),
        ("Phi(10, 40) == sum(binom(40, i) for i in 0..10)", "proved"),
        ("catalan(30) == binom(60, 30)/31", "proved"),
        ("even(300) and not even(301)", "proved"),
        ("upto(4) == 0..4", "proved"),
        ("guarded(120) and guarded(150)", "proved"),
        ("take(tri, 4) == [0, 1, 3, 6]", "proved"),
        ("forall n in Nat: tri(n) <= 20*n", "refuted"),
        ("forall x in Real: sq(x) >= 0", "proved"),
        ("forall x in Real: sq(x) >= x", "refuted"),
        ("forall x in Real: x in Nat implies 2*half(x) == x", "proved"),
        ("forall n in Nat, k in 0..n: gap(n, k) >= 0", "proved"),
        ("forall x in Nat: at(n -> n + 1, x) > x", "proved"),
        ("both((x, y) -> x + y) == 3", "proved"),
        ("others(/a*/) == /.*b.*/", "proved"),
        ("vc(complements(Rays)) == 1", "proved"),
        ("vc(folded(Seg, 1)) == 2", "refuted"),
        ("Seg in Classes(Nat) and Rays not in Classes(Nat)", "proved"),
        ("Nat in powerset(Nat) and NatSet <= powerset(Nat)", "proved"),
        ("size(Classes(1..3)) == 256 and size(powerset(Nat)) == inf", "proved"),
        ("vc(powerset(1..4)) == 4", "proved"),
        ("forall C, D in Classes(1..2): C <= D implies vc(C) <= vc(D)", "proved"),
        ("not (forall A in powerset(Nat): size(A) < inf) by witness(Nat)", "proved"),
        ("not (forall A in powerset(Nat): size(A) < inf) by witness(Int)", "rejected"),
        ("not (forall f in Functions(Nat, Nat): f(0) == 0) by witness(n -> n + 1)", "proved"),
        ("not (forall f in Functions(Nat, Nat): f(0) == 0) by witness(n -> 1 - n)", "rejected"),
        ("choice({2, 1 + 1}) == 2", "proved"),
        ("forall n in Nat: content(concat([n], [pause], [1])) == {1, n}", "proved"),
        ("forall n in Nat: concat([pause], [n])[2] == n", "proved"),
        ("{1, 2} in Below[*] and {2} not in Below[*] and 2..7 in Span[*]", "proved"),
        ("vc(Below[*]) == 1 and vc(Above[*]) == 2", "proved"),
        ("unions({ {1} }, { {2}, {} }, { {3} }) == { {1, 2, 3}, {1, 3} }", "proved"),
        ("forall v, w in Real^2, c in Real: c*(v - w) == v*c + -w*c", "proved"),
        ("forall v, w in Real^2: v - w == w - v", "refuted"),
    ],
)
def test_verdicts(claim, expected):
    assert verdict(claim, DEFINITIONS) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("claim", "why"),
    [
        ("tri(-1) == 0", "parameter n is outside"),
        ("gap(2, 3) == -1", "parameter k is outside"),
        ("skipping(101) == 0", "parameter n is outside"),
        ("at(n -> n - 1, 3) == 2", "parameter f is outside"),
        ("vc(natural(Rays)) == 1", "parameter C is outside"),
        ("rising(1) == 0", "does not fall"),
        ("0 in stuck(1)", "does not fall"),
        ("guarded(99)", "division by zero"),
        ("forall x in Real: 2*half(x) == x", "half has no value outside"),
        ("vc(({ x in Real | half(x) > t } for t in Real)) == 1", "half has no value outside"),
        ("guess(by_enumeration(Seg), [1]) == {0, 1}", "Learners(S)"),
        ("by_enumeration(natural(Seg))([1]) == {0, 1}", "in an order"),
        ("choice({1, 2}) == 1", "which element"),
        ("choice(1..0) == 1", "empty set"),
        ("[1, pause][2] == 1", "pause"),
        ("forall n in Nat: [n, pause][2] == n", "pause"),
        ("vc(Partial[*]) == 1", "division by zero"),
    ],
)
def test_what_has_no_value_or_no_known_one_is_unknown(claim, why):
    result = check(f"{DEFINITIONS}\nclaim {claim}", seconds=5)
    assert result.verdict == "unknown"
    assert why in result.text


@pytest.mark.parametrize(
    "false_claim",
    [
        "forall A in powerset(Nat): exists b in Nat: forall x in A: x < b",
        "powerset(Nat) == NatSet",
        "forall C in Classes(Nat): identifiable(C)",
        "identifiable(powerset(Nat))",
        "forall f in Functions(Nat, Nat): f(0) == 0",
        "forall phi in Learners(Nat), L in powerset(Nat): has_locking_sequence(phi, L)",
    ],
)
def test_a_general_domain_is_not_taken_for_its_finite_elements(false_claim):
    assert verdict(false_claim) in ("unknown", "refuted")


@settings(max_examples=20)
@given(st.integers(0, 10**6), st.integers(0, 10**6), st.integers(0, 6), st.integers(0, 60))
def test_recursion_agrees_with_python(a, b, d, m):
    phi = sum(math.comb(m, i) for i in range(d + 1))
    assert verdict(f"gcd({a}, {b}) == {math.gcd(a, b)} and Phi({d}, {m}) == {phi}", DEFINITIONS) == "proved"


def written(items):
    return "{" + ", ".join(map(str, items)) + "}"


@settings(max_examples=20)
@given(st.sets(st.integers(0, 5), max_size=4), st.sets(st.integers(0, 5), max_size=3))
def test_a_powerset_agrees_with_brute_force(base, other):
    subsets = [written(each) for size in range(len(base) + 1) for each in combinations(base, size)]
    whole = f"powerset({written(base)})"
    assert verdict(f"{whole} == {written(subsets)} and size({whole}) == {len(subsets)}") == "proved"
    assert verdict(f"{written(other)} in {whole}") == ("proved" if other <= base else "refuted")


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=2, max_size=4), st.integers(-3, 3))
def test_arithmetic_on_tuples_is_by_components(pairs, c):
    v, w = zip(*pairs, strict=True)
    assert verdict(f"{v} - ({c})*{w} + {w}/1 == {tuple(x - c * y + y for x, y in pairs)}") == "proved"


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        ("let f(x) = x", "needs a domain"),
        ("let f() = 1", "needs a domain"),
        ("let f(x in Nat, x in Nat) = x", "listed twice"),
        ("let f(x in 3) = x", "a domain must be a set"),
        ("let f(x in 0..y, y in Nat) = x", "unknown name y"),
        ("let f(x in {f(0)}) = x", "unknown name f"),
        ("let f(x in Real) = if x < 1 then 0 else f(x - 1)", "a parameter in Nat that falls"),
        ("let f(n in Nat) = if n > 9 then 0 else f(n + 1)", "a parameter in Nat that falls"),
        ("let f(m, n in Nat) = if m*n == 0 then 0 else f(m - 1, n) + f(m, n - 1)", "falls in every call"),
        ("let f(n in Nat) = if n == 0 then 0 else len(take(f, n))", "can only be called"),
        ("let f(n in Nat) = f(n - 1)", "does not call itself"),
        ("let f(n in Nat) = {f(n - 1)}", "values of one type"),
        ("let f(n in Nat) = if n == 0 then 0 else {f(n - 1)}", "like the other branch"),
        ("class C(k in Nat) = { x in Nat | x < k }", "lists its parameters last"),
        ("show tri[3]", "round brackets"),
        ("show tri + 1", "as in tri(n)"),
        ("show tri(1, 2)", "has 1 parameter"),
        ('show tri("a")', "must be a number"),
        ("show complements(Rays)(1)", "only a class defined with `for`"),
        ("show [1, 2][1, 2]", "one index"),
        ('show concat([1], ["a"])', "a list of numbers"),
        ("show (1, 2) + (1, 2, 3)", "a tuple of 2 numbers"),
        ("show (1, 2) + 1", "a tuple of 2 numbers"),
        ("show (1, 2)*(1, 2)", "dot(v, w)"),
        ("show 1/(1, 2)", "must be a number"),
        ('show 2*("a", 1)', "one of numbers"),
        ("claim forall n in Nat, v in Real^n: v + v == v", "its length"),
        ("let f[n] = n\nshow f[*]", "classes of a template"),
        ("show Span[1, *]", "all the indices"),
    ],
)
def test_a_mistake_is_explained(statement, advice):
    (problem,) = read(DEFINITIONS + statement).problems
    assert advice in problem.message


@pytest.mark.parametrize(
    ("name", "falling", "result"),
    [("sq", None, NUMBER), ("Phi", 1, NUMBER), ("gcd", 1, NUMBER), ("even", 0, BOOL), ("folded", 1, class_of(NUMBER))],
)
def test_the_falling_parameter_and_the_type_come_from_the_body(name, falling, result):
    definition = read(DEFINITIONS).scope[name]
    assert (definition.data, definition.type.args[-1]) == (("", falling), result)


@pytest.mark.parametrize("text", ["tri(3)", "vc(complements(Rays))", "vc(Below[*])", "Span[*]", "[1, pause][1]"])
def test_a_use_prints_as_it_was_written(text):
    (shown,) = read(f"{DEFINITIONS}show {text}").statements
    assert source(shown.term, shown.scope) == text


def test_a_library_definition_ranges_over_points_of_any_kind():
    point = Type("X")
    scope = Scope().define("X", make("universe", type=set_of(point)))
    (node,), _ = parse_statements(Source("library", "let holds(S in powerset(X), x in X) = x in S and {x} <= S"))
    definition = typed_definition(node, Checker(scope), "holds")
    assert definition.type == function_of((set_of(point), point), BOOL)
    assert describe(set_of(point)) == "a set of points of X"
    naturals = make("Nat", type=set_of(NUMBER))
    assert new_evaluator().holds(make("apply", definition, naturals, number(1)))
    assert not new_evaluator().holds(make("apply", definition, naturals, number(-1)))


@pytest.mark.parametrize(
    "claim",
    [
        "exists f in Functions(Nat, Int): f(POINT) == 5*POINT by witness(n -> 5*n)",
        "exists f in Functions(Nat^2, Int): f(POINT, 1) == POINT by witness((x, y) -> x*y)",
        "at(n -> n, POINT) == POINT",
        "forall k in Nat: at(n -> n, k + POINT) == k + POINT by decision",
        "Taken(n -> n) == {POINT}",
    ],
)
@pytest.mark.parametrize("point", ["1", "(-1)"])
def test_a_function_has_a_value_only_on_its_domain(claim, point):
    text = "let at(f in Functions(Nat, Int), k in Int) = f(k)\nclass Taken = {f(POINT)} for f in Functions(Nat, Int)\n"
    found = verdict(claim.replace("POINT", point), text.replace("POINT", point), seconds=2)
    assert found in (["proved"] if point == "1" else ["unknown", "rejected"])
