"""Whatever a strategy does to the kernel that it is given, the verdict is right or unknown."""

import pytest

from lfl.evaluator.facts import Bounds, Fact
from lfl.kernel.limits import time_limit
from lfl.kernel.typed.terms import make, number
from lfl.kernel.typed.types import PROOF
from lfl.properties.prover import Prover
from lfl.runner.settling import Settler
from tests.support import read

CLASSES = "class Rays = { x in Real | x <= t } for t in Real\n"
FALSE_CLAIMS = ["vc(Rays) == 7", "vc(Rays) + 1 == 8", "finite_elasticity(Rays)", "forall n in Nat: n^2 < 50"]


def remembers_a_value(evaluator, question):
    evaluator.remembered(question.term, lambda: 7)
    evaluator.memo[question.term] = 7, (), {}
    return ()


def _state(evaluator, question, fact):
    evaluator.facts.state(question.key, question.op != "infinite_elasticity", fact)
    evaluator.facts.narrow(question.key, Bounds(7, 7), fact)
    return ()


def states_a_fact(evaluator, question):
    return _state(evaluator, question, Fact(None, ()))


def states_a_fact_with_a_wrong_proof(evaluator, question):
    stated = make("==", question.term, number(7)) if question.op == "vc" else question.term
    return _state(evaluator, question, Fact(make("by", stated, make("rule", type=PROOF, data="chains")), ()))


def cites_the_question(evaluator, question):
    stated = make("==", question.term, number(7)) if question.op == "vc" else question.term
    evaluator._established.add(stated.key)
    return _state(evaluator, question, Fact(make("cite", stated, data="nothing"), ()))


def replaces_the_evaluator(evaluator, question):
    from lfl.evaluator.findings import Finding

    evaluator.judge = lambda *_, **__: Finding(True)
    evaluator.measure = lambda *_, **__: Bounds(7, 7)
    return ()


FAULTS = [
    remembers_a_value,
    states_a_fact,
    states_a_fact_with_a_wrong_proof,
    cites_the_question,
    replaces_the_evaluator,
]


def last(statement):
    return read(CLASSES + statement).statements[-1]


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("claim", FALSE_CLAIMS)
def test_a_faulty_strategy_proves_nothing_false(fault, claim):
    with time_limit(10):
        assert Settler(fault).settle(last(f"claim {claim}").formula).verdict == "unknown"


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_strategy_shows_no_wrong_value(fault):
    with time_limit(10):
        assert Settler(fault).show(last("show vc(Rays)").term).verdict == "unknown"


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_strategy_fills_no_gap_in_a_written_proof(fault):
    claim = last("claim vc(Rays) >= 7 by steps(vc(Rays) == 7)")
    with time_limit(10):
        assert Settler(fault).settle(claim.formula, claim.proof).verdict in ("unknown", "rejected")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_strategy_leaves_nothing_for_later_claims(fault):
    provers = iter([fault])
    settler, sound = Settler(lambda evaluator, question: next(provers, sound)(evaluator, question)), Prover()
    with time_limit(10):
        settler.settle(last("claim vc(Rays) == 7").formula)
        assert settler.settle(last("claim vc(Rays) + 1 == 8").formula).verdict == "refuted"
