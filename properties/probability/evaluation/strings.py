"""Bounds on the weight of every string, which `linf` settles."""

from lfl.evaluator.definedness import require_defined_sets
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, finding, require
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.weights import with_weights
from lfl.kernel.checkers.weights.models import FiniteDistribution
from lfl.kernel.typed.terms import Term, make, number
from lfl.kernel.typed.types import NUMBER
from lfl.logic.terms import quantified
from lfl.properties.probability.evaluation.measures import BASIS, is_weight
from lfl.properties.probability.evaluation.weighted import measures, products
from lfl.properties.regular.evaluation.languages import regular

HANDLERS = Handlers()

_MIRRORED = {">": "<", ">=": "<="}
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def gap_in(ev: Evaluator, question: Question) -> tuple[list[Term], Term, Term]:
    """`forall w in D: prob(P, w) == prob(Q, w)`, or a bound on `prob(P, w)` or on `abs(prob(P, w) - prob(Q, w))`.

    It refutes the `exists` of the opposite bound. A domain that is not regular counts as all strings. The result has
    the one or two weights, their largest gap, and the comparison of that with the bound.
    """
    binders, body = quantified(question.term)
    stated = question.op == "forall"
    while body.op == "not":
        body, stated = body.args[0], not stated
    op = body.op if stated else _OPPOSITE.get(body.op, "")
    require(len(binders) == 1 and op in ("==", *_OPPOSITE), "the claim is not one comparison")
    string, domain = binders[0]
    op, (left, right) = _MIRRORED.get(op, op), body.args[:: -1 if op in _MIRRORED else 1]
    if op == "==":
        sides, op, right = [left, right], "<=", number(0)
    elif left.op == "abs" and [each.op for each in left.args[0].args] == ["prob", "neg"] and left.args[0].op == "add":
        sides = [left.args[0].args[0], left.args[0].args[1].args[0]]
    else:
        sides = [left]
    fixed = not right.free and all(is_weight(side, string) for side in sides)
    require(fixed, "the claim does not bound the weights of fixed automata or grammars from above")
    weighted = [with_weights(ev.value(side.args[0])) for side in sides]
    language = regular(ev, ev.value(domain))
    if language is None:
        require_defined_sets(ev, ev.value(domain))
    if language is not None and not all(ev.subset(each, language) for each in weighted):
        weighted = [products.within(each, language) for each in weighted]
    gap = ev.term_of(measures.linf(ev.find, *[*weighted, FiniteDistribution({})][:2]).size, NUMBER)
    return sides, gap, make(op, gap, right)


@HANDLERS.proof_rule("largest_gap", basis=BASIS)
def largest_gap(ev: Evaluator, question: Question) -> Finding:
    sides, gap, comparison = gap_in(ev, question)
    require(ev.holds(comparison), "some string reaches {gap}", gap=gap)
    subject = "weight of a string" if len(sides) == 1 else "difference between the weights of a string"
    return finding(question.op == "forall", "gap", f"the largest {subject} is {{gap}}", gap=gap)
