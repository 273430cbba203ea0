"""Each tactic, broken on purpose. A false claim is then `unknown` or `rejected`, and a true one is never refuted."""

import pytest

from lfl.claims.meaning.formulas import meaning
from lfl.evaluator.theorems import Argument, Use
from lfl.kernel import hol
from lfl.kernel.hol.rules import Step
from lfl.kernel.limits import time_limit
from lfl.kernel.typed.terms import make, variable
from lfl.properties import tactics as rule_tactics
from lfl.runner.settling import Settler
from lfl.tactics import derivation, ground, instances, matching, products, unfolding, written
from tests.support import check, read

HEAD = "let tri(n in Nat) = if n == 0 then 0 else tri(n - 1) + n\nclaim unproved: forall n in Nat: tri(n) == 0\n"
FALSE_CLAIMS = [
    "forall n in Nat: tri(n) <= 20*n by induction(n)",
    "forall n in Nat: tri(n) < 1 by steps(unproved)",
    "forall A, B in powerset(Nat): A <= B by steps(subset_transitive(A, A, B))",
    "forall x in Real, A in powerset(Real): x*x >= x by steps(forall y in Real: y >= 1)",
]


def settled(text):
    claim = read(text).statements[-1]
    with time_limit(20):
        return Settler().settle(claim.formula, claim.proof, claim.scope.alphabet).verdict


def found_by(steps):
    return instances, "derive", lambda built, facts, goal: instances.Found(steps(built, facts, goal), [])


def forged(steps):
    return derivation.Derivation, "proof", lambda self, last: steps(self.formula(last))


def from_a_contradiction(built, facts, goal):
    return built.step("solve", goal, built.step("assume", hol.FALSE))


def assuming_the_claim(self, formula, proof, context):
    return written.Proved(self.derivation.step("assume", meaning(formula)), lambda: proof)


def proving_something_else(self, formula, proof, context):
    return written.Proved(self.derivation.step("solve", hol.TRUE), lambda: proof)


def assuming_the_lemma(self, formula, proof, context):
    return self.derivation.step("assume", meaning(formula, context.env)), list


def citing_anything(self, lemma, context):
    return context.given(self.derivation.step("assume", meaning(lemma.args[0]))), list


def a_false_truth(terms, model):
    return hol.function([hol.variable("x", hol.REAL)], hol.FALSE), hol.make("tuple", hol.number(0))


ANY_GOAL = found_by(lambda built, facts, goal: built.step("solve", goal, *facts))
LIES = {
    "any goal follows": [ANY_GOAL],
    "from a contradiction": [found_by(from_a_contradiction)],
    "the claim is assumed": [(written.Elaboration, "prove", assuming_the_claim)],
    "something else is proved": [(written.Elaboration, "prove", proving_something_else)],
    "a lemma is assumed": [(written.Elaboration, "_lemma_proved", assuming_the_lemma)],
    "any claim may be cited": [(written.Elaboration, "_citation", citing_anything)],
    "no model is ever found": [(ground.Ground, "contradiction", lambda self: [])],
    "a false truth of arithmetic": [(products, "broken_truth", a_false_truth)],
    "wrong uses are unfolded": [(unfolding, "_collected", lambda total: hol.number(0))],
    "wrong terms are computed": [(unfolding, "computable_facts", lambda term: (hol.TRUE,))],
    "values of the wrong type": [(matching.Matcher, "matches", lambda *_: [matching.Match(hol.TRUE, hol.TRUE, 0)])],
    "no steps": [ANY_GOAL, forged(lambda goal: [])],
    "a step rests on itself": [ANY_GOAL, forged(lambda goal: [Step("solve", (0,), goal)])],
    "an invented theorem": [ANY_GOAL, forged(lambda goal: [Step("theorem", (), goal, "invented")])],
}


@pytest.mark.parametrize("name", LIES)
def test_a_lying_tactic_proves_no_false_claim(name, monkeypatch):
    monkeypatch.setattr(instances, "MOST_WORK", 3000)
    for lie in LIES[name]:
        monkeypatch.setattr(*lie)
    try:
        assert {settled(f"{HEAD}claim {each}") for each in FALSE_CLAIMS} <= {"unknown", "rejected"}
    finally:
        unfolding.simplified.cache_clear()


def test_a_lying_tactic_refutes_no_true_claim(monkeypatch):
    monkeypatch.setattr(*ANY_GOAL)
    claim = read("claim forall A, B in powerset(Nat): A <= B and B <= A implies A == B").statements[-1]
    with time_limit(20):
        assert Settler(lambda evaluator, question: ()).settle(claim.formula).verdict in ("proved", "unknown")


def term(text):
    return read(f"show {text}").statements[-1].term


def use(theorem, *values, **options):
    return Use(theorem, tuple(map(term, values)), **options)


WIDE, NARROW = "(0..k for k in Nat)", "(0..2*k for k in Nat)"
INCLUSION, BOUND = f"{WIDE} <= {NARROW} by between({WIDE})", "vc({ {}, {1} }) <= 0 by halving"
ARGUMENTS = {
    "no theorem": (INCLUSION, list),
    "an invented theorem": (INCLUSION, lambda: [use("invented", WIDE, NARROW)]),
    "a definition for a theorem": (INCLUSION, lambda: [use("_subset", WIDE, NARROW)]),
    "a false first premise": (INCLUSION, lambda: [use("subset_transitive", WIDE, NARROW, NARROW)]),
    "a false last premise": (INCLUSION, lambda: [use("subset_transitive", WIDE, WIDE, NARROW)]),
    "another conclusion": (INCLUSION, lambda: [use("subset_transitive", NARROW, NARROW, WIDE)]),
    "too few values": (INCLUSION, lambda: [use("subset_transitive", WIDE, NARROW)]),
    "too many values": (INCLUSION, lambda: [use("subset_transitive", WIDE, WIDE, WIDE, NARROW)]),
    "a value of another kind": (INCLUSION, lambda: [use("subset_transitive", WIDE, "3", NARROW)]),
    "a free variable": (
        INCLUSION,
        lambda: [Use("subset_transitive", (term(WIDE), variable("C", term(WIDE).type), term(NARROW)))],
    ),
    "a false formula": (INCLUSION, lambda: [make("subset", term(WIDE), term(NARROW))]),
    "a false formula about numbers": ("1 < 0 and " + INCLUSION, lambda: [term("1 < 0")]),
    "a bound on another class": (BOUND, lambda: [use("vc_below_size", "{ {} }"), term("size({ {} }) == 1")]),
    "an order the wrong way round": (
        BOUND,
        lambda: [term("vc({ {} }) <= 0"), use("vc_monotone", "{ {} }", "{ {}, {1} }")],
    ),
}


@pytest.mark.parametrize("name", ARGUMENTS)
def test_a_lying_rule_proves_no_false_claim(name, monkeypatch):
    claim, uses = ARGUMENTS[name]
    monkeypatch.setattr(rule_tactics, "tactic", lambda rule: lambda *_: Argument(uses()))
    assert settled(f"claim {claim}") in ("unknown", "rejected")


@pytest.mark.parametrize(("middle", "expected"), [(NARROW, "proved"), ("{ {0} }", "rejected")])
def test_the_rule_is_the_tactic_that_is_put_in(middle, expected, monkeypatch):
    uses = [use("subset_transitive", NARROW, middle, WIDE)]
    monkeypatch.setattr(rule_tactics, "tactic", lambda rule: lambda *_: Argument(uses))
    assert settled(f"claim {NARROW} <= {WIDE} by between({WIDE})") == expected


def test_a_value_outside_its_domain_is_rejected(monkeypatch):
    """Outside Nat, the theorem would put the dimension of the empty class below -1."""
    uses = [use("halving_bound", "{ {1} } - { {1} }", "-1")]
    monkeypatch.setattr(rule_tactics, "tactic", lambda rule: lambda *_: Argument(uses))
    assert "-1 is not in Nat" in check(f"claim {BOUND}", search=False).text
