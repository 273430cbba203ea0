"""The logic confirms verdicts on elasticity and identification, and never their opposites."""

import pytest

from lfl.claims.meaning.formulas import meaning, statement
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.limits import Unsettled, time_limit
from lfl.properties.finders import CERTIFICATES
from lfl.runner.confirming import confirmed
from lfl.runner.evaluators import new_evaluator
from lfl.tactics.reasoning import defined
from tests.support import confirms, read

DEFINITIONS = """
alphabet a b
class Below = { x in Nat | x < k } for k in Nat
class Above = { x in Nat | x > k } for k in Nat
class Hole = { x in Nat | x != k } for k in Nat
class Bags = { x in Nat | x in S } for S in NatSet
class Mixed = { (x, y) in Nat^2 | x > k or y == j } for k, j in Nat
class Open = { x in Real | l < x < r } for l, r in Real
class Starts = { w in String | prefix(u, w) } for u in String
class Prefixes = { w in String | prefix(w, u) } for u in String
class Brief = { w in String | len(w) < k } for k in Nat
"""

DECIDED = [
    ("finite_elasticity(Mixed)", "ramsey"),
    ("finite_elasticity(Starts)", "ramsey"),
    ("infinite_elasticity(Open)", "ramsey"),
    ("infinite_elasticity(Prefixes)", "ramsey"),
    ("finite_thickness(Above)", "thickness"),
    ("not finite_thickness(Open)", "ramsey"),
    ("not has_limit_point(Hole union {Nat})", "ramsey"),
    ("limit_point(Bags union {Nat}, Nat)", "ramsey"),
    ("identifiable(Below union Above)", "angluin"),
    ("not identifiable(Hole union {Nat})", "angluin"),
    ("not self_monitoring(Above)", "angluin"),
    ("has_telltale(Co[1] union Co[2], String - {'a', 'b'})", "angluin"),
    ("not has_telltale(Co[1] union Co[2], String - {'a'})", "angluin"),
    ("not has_telltale(Regular, /a*/)", "angluin"),
    ("telltale(SL[2], /(ab)+/, {'abab'})", "angluin"),
    ("not telltale(SP[2], /a*b?/, {'ab'})", "angluin"),
]
WRITTEN = [
    "limit_point(Open, Open(0, 1)) by limit(Open(0, 1), n -> Open(1/(n + 3), 1 - 1/2^(n + 1)))",
    "infinite_elasticity(Below) by sequences(n -> 2^n, n -> Below(2^n))",
    "identifiable(Bags) by telltales(S -> Bags(S))",
    "finite_thickness(Starts) by thickness(w -> len(w))",
    "not identifiable(Regular) by limit(String, n -> Brief(n))",
    "vc(Co[2]) == 2 by gaps",
    "identifiable(Reversible[1] union Starts)",
    "identifiable(DFA[50])",
    "telltale(Above, Above(3), telltale_of(Above, Above(3)))",
    "forall k in Nat: has_telltale(Below, Below(k))",
    "forall k in Nat: identifiable(Co[k]) and finite_thickness(SL[k + 1])",
]


def last(text):
    program = read(f"{DEFINITIONS}\n{text}".replace("'", '"'))
    assert not program.problems, program.problems
    return program.statements[-1]


@pytest.mark.parametrize("claim", [*(f"{formula} by {rule}" for formula, rule in DECIDED), *WRITTEN])
def test_a_verdict_is_confirmed(claim):
    assert confirms(claim.replace("'", '"'), DEFINITIONS)


@pytest.mark.parametrize(
    "claim",
    [
        *(f"not ({formula}) by {rule}" for formula, rule in DECIDED),
        "identifiable(Below union {Nat}) by telltales(k -> Below(k))",
        "identifiable(Hole union {Nat} union Above) by telltales(k -> {}, k -> {k + 1})",
        "finite_thickness(Below) by thickness(x -> x)",
        "has_telltale(Below union {Nat}, Nat) by angluin({0, 1})",
        "forall k in Nat: finite_thickness(Co[k]) by decision",
    ],
)
def test_a_false_claim_is_not_confirmed_even_if_the_evaluator_were_to_accept_it(claim):
    stated, evaluator = last(f"claim {claim}"), new_evaluator()
    evaluator.start(stated.scope.alphabet)
    with pytest.raises(Unsettled), time_limit(30):
        confirmed(lambda: evaluator, stated.formula, stated.proof)


@pytest.mark.parametrize(
    ("collection", "is_regular"),
    [
        ("Starts union Brief", True),
        ("(Starts(u) - Brief(k) for u in String, k in Nat)", True),
        ("{{}, {a^n b^n | n >= 0}}", False),
        ("({a^n b^n | n >= k} for k in Nat)", False),
        ("({ w in String | exists v in String: w == concat(v, u, v) } for u in String)", False),
        ("({ w in String | exists n in Nat: len(w) == n * n + k } for k in Nat)", False),
    ],
)
def test_only_an_automatic_class_is_computed_to_have_regular_members(collection, is_regular):
    formula = defined("_has_regular_members", *(meaning(last(f"show {each}").term) for each in ("String", collection)))
    assert (Evaluation(statement, CERTIFICATES, deciding=True).known(formula) is True) == is_regular


def test_regular_members_must_keep_to_the_alphabet():
    formula = defined("_has_regular_members", *(meaning(last(f"show {each}").term) for each in ("/a*/", "Starts")))
    assert Evaluation(statement, CERTIFICATES, deciding=True).known(formula) is not True
