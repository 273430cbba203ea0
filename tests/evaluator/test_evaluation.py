from itertools import combinations

import pytest

from lfl.kernel.typed.terms import number, variable
from lfl.kernel.typed.types import INT
from lfl.logic import formulas as f
from lfl.logic.solver import Solver
from tests.support import check, check_all, verdict

DEFINITIONS = """
class Tails = { x in Real | x > t } for t in Real
class Gaps = { x in Real | a < x < b } for a, b in Real where a < b
class Steps[n] = { x in 1..n | x <= k } for k in 0..n
class Broken = { x in Real | x > 1/t } for t in Real
let Cube[n] = n^3
"""

TRUE = [
    "0 in { x in -1..1 | exists k in Int: x == k + 1 }",
    "0 in (-1..1) inter { x in Int | exists k in Int: x == 2*k }",
    "1 in (-1..1) - { x in Int | exists k in Int: x == 2*k }",
    "forall x in Real, m in Nat: 0 < x <= 1 implies (1 - x)^m <= exp(-x * m)",
    "0.3 - 0.1 == 1/5",
    "-9 % 4 == 3 and 5.5 % 2 == 1.5",
    "0^0 == 1 and 2^(-2) == 1/4 and 8^(1/3) == 2",
    "floor(-1/2) == -1 and ceil(-1/2) == 0 and abs(-3) == 3",
    "binom(4, 5) == 0 and factorial(5) == product(i for i in 1..5)",
    "sum(1 for i in 1..3, j in i..3) == 6",
    "sum(i for i in {1, 2} union (2..3)) == 6",
    "sum(i % 2 for i in 1..9 where i > 2) == 4",
    "max(3, 1/2, sqrt(10)) == sqrt(10) and min({4, 2}) == 2",
    "dot((1, 2), (3, 4)) == 11 and (5, 6)[2] == 6 and len((0,)) == 1",
    "inf + 1 == inf and 1/inf == 0 and -inf < 0 and inf not in Real",
    "2/3 ~= 0.666 and 2/3 ~= 0.667 and -2/3 ~= -0.67",
    "log2(10) ~= 3.3219 and sqrt(8) == 2*sqrt(2)",
    "root([-2, 0, 0, 1], 1, 2)^3 == 2",
    "1/0 == 1 or true",
    "if 1 < 2 then true else 1/0 == 1",
    "Cube[Cube[2]] == 512",
    "1..3 == {1, 2, 3} and 3..1 == {}",
    "{sqrt(4), sqrt(2), 2/sqrt(2)} == {2, sqrt(2)} and size({sqrt(2), 2/sqrt(2)}) == 1",
    "{1..2, {2, 1}} == { {1, 2} }",
    "size(Bool^70) == 2^70 and size(Steps[4]) == 5 and size(Nat^0) == 1",
    "size({ x in Int | x^2 <= 9 }) == 7",
    "size({ x in Real | 0 < x < 1/1000 }) == inf",
    "size({ x in Nat | x % 7 == 0 }) + 1 > 10^9",
    "{ x in Nat | x < 5 } in NatSet and Nat not in NatSet and {1/2} not in NatSet",
    "{ x in Nat | x^2 < 50 } in NatSet",
    "Nat < Int < Real",
    "Gaps(0, 1) not in Tails and Tails(0) not in Gaps and { x in Real | x^2 < 1 } in Gaps",
    "forall L, M in Tails: L inter M in Tails",
    "unions(Tails, Tails) == Tails",
    "forall x in Real: x != 0 implies 1/x != 0",
    "forall x in Real: x * (1/x) == 1 or x == 0",
    "forall x in Real: (if x > 0 then ln(x) else x - 1) < x",
    "forall v in Real^3, i in 1..3: min(v) <= v[i]",
    "forall n in 1..10^12: n^2 >= n",
    "forall x in Real: exists n in Nat: n > x",
    "4 in (2*k for k in Nat) and 5 not in (2*k for k in Nat)",
    "Tails(1) in unions(Tails, Gaps)",
    "forall x in Real: exists n in Int: n <= x < n + 1",
    "forall i, j in { k in Nat | k < 4 }: exists k in 0..3: (i + k) % 4 == j",
    "exists x in Real: x^3 == 2",
    "exists n in Nat: factorial(n) == 720",
]
FALSE = [
    "1/0 == 1 and false",
    "2/3 ~= 0.665",
    "1/2 ~= 0.4",
    "forall x in Real: 1/x > 0",
    "exists x in Real: x < 0 and sqrt(abs(x)) == 0",
    "exists n in Int: 2*n == 1",
    "{ x in Real | x in Nat } == { x in Real | x >= 0 }",
    "Gaps <= Tails",
    "forall L, M in Gaps: L union M in Gaps",
    "forall n in Nat: 2^n >= n^2",
    "forall i, j in { k in 1..3 | k > 0 }: i < 3 or j < 3",
    "(1, 2) in { (x, y) in Nat^2 | x > y }",
]
UNKNOWN = [
    ("0/0 == 0/0", "zero"),
    ("ln(0) < 0", "logarithm"),
    ("sqrt(-1) == sqrt(-1)", "square root"),
    ("0 * inf == 0", "inf"),
    ("5 % (-2) == -1", "modulus"),
    ("(1, 2)[3 - 3] == 1", "index"),
    ("max({}) == 0", "nothing"),
    ("0 in Gaps(1, 0)", "where"),
    ("1 in Steps[3](4)", "outside its domain"),
    ("Broken(0) == Broken(0)", "zero"),
    ("Broken <= Tails", "zero"),
    ("forall x in Real: x/x == 1", "x = 0"),
    ("forall x in Real: sqrt(x) >= 0", "square root"),
    ("forall t in Real: t not in Gaps(0, t)", "outside its parameters"),
    ("7^7^7^7 > 0", "digits"),
    ("root([0, -1, 0, 1], -2, 2) == 0", "exactly one"),
]


@pytest.mark.parametrize("claim", TRUE)
def test_true(claim):
    assert (verdict(claim, DEFINITIONS), verdict(f"not ({claim})", DEFINITIONS)) == ("proved", "refuted")


@pytest.mark.parametrize("claim", FALSE)
def test_false(claim):
    assert (verdict(claim, DEFINITIONS), verdict(f"not ({claim})", DEFINITIONS)) == ("refuted", "proved")


@pytest.mark.parametrize(("claim", "reason"), UNKNOWN)
def test_what_has_no_value_is_unknown_either_way(claim, reason):
    for result in check_all(f"{DEFINITIONS}claim {claim}\nclaim not ({claim})"):
        assert result.verdict == "unknown"
        assert reason in result.text


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        ("forall n in Nat: n^3 < 10^15", "fails at n = 100000\n"),
        ("forall m, n in Nat: m + n < 7 or m < 2", "fails at m = 2, n = 5"),
        ("forall n in Int: n^2 != 25", "fails at n = 5"),
        ("exists x in Real: x^2 == 3", "x = sqrt(3) (about 1.732051)"),
        ("{1} < {1, 2}", "2 is in {1, 2} but not in {1}"),
        ("3 in Tails(4)", "3 is not in Tails(4), as 3 > 4 is false"),
        ("forall x in Real: x < x implies false", "only because"),
        ("forall x in 1..3: x > 5 implies false", "only because"),
        ("{ x in Real | x < x } <= {1}", "only because"),
        ("forall x in {}: false", "empty"),
        ("finite_elasticity({ x in Nat | x < k } for k in Nat where k < 0)", "is empty"),
        ("identifiable({ x in Nat | x < k } for k in Nat where 2*k == 1)", "is empty"),
    ],
)
def test_explanations(claim, said):
    assert said in check(f"{DEFINITIONS}claim {claim}").text


def test_instances_never_prove_a_claim_about_every_number():
    result = check("claim forall n in Nat: factorial(n % 5) <= 24")
    assert result.verdict == "unknown"
    assert "no counterexample with n from 0 to" in result.text


def test_without_search_an_infinite_quantifier_needs_its_proof():
    with_rule = "claim exists n in Nat: forall x in Real: x^2 >= n by witness(0)\n"
    results = check_all(with_rule + "claim forall x in Real: x^2 >= 0", search=False)
    assert [each.verdict for each in results] == ["proved", "unknown"]


def test_definitions_that_double_take_linear_time():
    chain = "let a0 = 1\nlet p0 = 1 < 2\n" + "".join(
        f"let a{i + 1} = a{i} + a{i}\nlet p{i + 1} = p{i} iff p{i}\n" for i in range(100)
    )
    assert check(chain + "claim a100 == 2^100").verdict == "proved"
    assert check(chain + "claim p100").verdict == "proved"


def test_a_long_chain_is_not_nesting():
    assert check("claim " + " and ".join(f"{i} < {i + 1}" for i in range(3000))).verdict == "proved"


def test_show():
    results = check_all(
        f"{DEFINITIONS}show Steps[5](2)\nshow Tails(1/2)\nshow 9/20\nshow size({{ x in Int | x^2 < 5 }})"
    )
    assert [each.text.split("\n")[0] for each in results] == ["{1, 2}", "{ x in Real | x > 1/2 }", "0.45", "5"]


def test_the_solver_finds_the_same_model_whatever_earlier_claims_asked():
    def models():
        check("claim 1 < 2")
        numbers = [variable("x", INT) for _ in range(5)]
        distinct = [f.not_(f.equal(*pair)) for pair in combinations(numbers, 2)]
        solvers = (Solver(*distinct, f.equal(f.add(*numbers), number(total))) for total in range(20))
        return [(solver, [solver.solve()[each] for each in numbers]) for solver in solvers]

    first, second = models(), models()
    assert [values for _, values in first] == [values for _, values in second]


@pytest.mark.parametrize(
    ("claim", "why"),
    [
        ("inf - inf == 0", "inf - inf"),
        ("inf % 2 == 0", "remainder with inf"),
        ("forall n in 1..2: forall x in {0}^n: dot(x, (1, 2)) == 0", "different lengths"),
        ("forall x in Real^3, y in Real^2: dot(x, y) == dot(y, x)", "different lengths"),
        ("root([-2, 0, 1], 2, 1) > 0", "lower one first"),
        ("forall n in 1..3: (1, 2)[n] > 0", "past the end"),
        ('image(/a/, {"a": "a", reverse("a"): "aa"}) == /a/', "two values"),
        ("forall x in Real: x >= min(x + k for k in 1..0)", "of nothing"),
        ("forall x in Real: (if x > 0 then x + 1/0 else x + ln(0)) >= x", "no value"),
    ],
)
def test_what_has_no_value_is_named(claim, why):
    result = check(f"alphabet a\nclaim {claim}")
    assert (result.verdict, why in result.text) == ("unknown", True), result


@pytest.mark.parametrize("collection", ["{ w in String | w == reverse(w) }", "{ x in Nat | x < 0 * k } for k in Nat"])
def test_counting_is_only_for_sets_of_numbers(collection):
    result = check(f"alphabet a\nclaim size({collection}) >= 2 by counting")
    assert (result.verdict, "cannot be checked" in result.text) == ("unknown", True), result
