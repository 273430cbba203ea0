"""The proofs about tell-tales that people write."""

from typing import Any

from lfl.kernel.elasticity.classes import is_discrete, point_of
from lfl.kernel.elasticity.conditions import NAT, Condition, check_all, counter, is_bounded, membership, within
from lfl.kernel.elasticity.implications import UNCOUNTABLE, flawed
from lfl.kernel.elasticity.proofs import first_terms, require_member
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Question
from lfl.kernel.findings import Finding, finding, note, require
from lfl.kernel.flat.classes import flat_class
from lfl.kernel.registry import proof_rule
from lfl.kernel.values import Described, Function
from lfl.logic.limits import Unsettled
from lfl.logic.terms import Term, apply, make, variable, variables_of


@proof_rule("rivals", object, Function)
def rivals(ev: Evaluator, question: Question, given: Any, others: Function) -> Finding:
    """Each finite subset of L has a largest magnitude or length n, and so lies in M(n)."""
    collection, target, n = question.args[0], ev.as_set(given), counter()
    require_member(ev, collection, target)
    point = point_of(ev, target)
    if not is_discrete(*variables_of(point)):
        raise Unsettled("`rivals` is checked only for sets of whole numbers, strings, or tuples of them")
    whole, rival = ev.term_of(target), others.at(n)
    x = variable("x", whole.type.element)
    shown = {"n": n, "M": rival, "L": whole}
    conditions = [
        membership(ev, collection, others, "M"),
        Condition([(n, NAT)], make("not", make("==", rival, whole)), "at n = {n}, M(n) = {M} is {L} itself", shown),
        Condition(
            [(n, NAT), (x, whole)],
            make("implies", within(x, point, n), make("in", x, rival)),
            "at n = {n}, M(n) = {M} lacks {x}, which is in {L}",
            {**shown, "x": x},
        ),
    ]
    template = "whatever finite part of {L} is seen, M(n) = {M} holds it for large n, and is another member"
    if question.op != "self_monitoring":
        outside = "at n = {n}, M(n) = {M} holds {x}, so it is not a subset of {L}"
        conditions.append(Condition([(n, NAT), (x, rival)], make("in", x, whole), outside, {**shown, "x": x}))
        template = "{L} has no tell-tale: each finite subset is in some M(n) = {M}, a smaller member"
    check_all(ev, conditions)
    notes = [note("rivals", template, L=whole, M=rival, chain=others.term)]
    if rival.free and rival.op == "member" and (start := first_terms(ev, others)):
        notes.append(note("first_terms", "M starts {terms}, ...", terms=start))
    return flawed(ev, question, target, *notes)


def _generic_member(family: Described, head: Term) -> tuple[list[tuple[Term, Term]], Term, Term]:
    """New variables for the parameters with their domains, the `where` condition on them, and their member."""
    binder = family.term.args[0]
    parameters = [variable(each.data, each.type) for each in binder.args[:-1]]
    *domains, where, body = apply(binder, *parameters).args
    member = make("member", head, *parameters, type=body.type) if head.type.name == "family" else body
    return list(zip(parameters, domains, strict=True)), where, member


@proof_rule("telltales", Function, basis="Angluin's theorem")
def telltales(ev: Evaluator, question: Question, samples: Function) -> Finding:
    """Countably many countable sets, each with a tell-tale, are identifiable (Angluin 1980)."""
    (family,) = question.args
    require(isinstance(family, Described) and family.op == "family", "`telltales` needs one class with parameters")
    flat = flat_class(ev, family)
    if not is_discrete(*flat.coordinates):
        raise Unsettled(UNCOUNTABLE)
    if not all(is_discrete(*part.parameters) for part in flat.parts):
        raise Unsettled("tell-tales prove nothing here: with real parameters there may be uncountably many members")
    binders, where, member = _generic_member(family, ev.term_of(family))
    others, other_where, other = _generic_member(family, ev.term_of(family))
    taken = len(samples.term.args) - 1
    require(taken in (1, len(binders)), "the class has {count} parameters", count=len(binders))
    sample = samples.at(*(parameter for parameter, _ in binders))
    shown = {"L": member, "D": sample}
    between = make("and", make("subset", sample, other), make("proper_subset", other, member))
    conditions = [
        Condition(binders, make("implies", where, make("subset", sample, member)), "{D} is not a subset of {L}", shown),
        Condition(
            [*binders, *others],
            make("not", make("and", where, other_where, between)),
            "{D} is no tell-tale of {L}: {M} holds it, and is a proper subset of {L}",
            {**shown, "M": other},
        ),
    ]
    if sample.op != "set":
        finite = make("implies", where, is_bounded(sample, flat.point))
        conditions.insert(1, Condition(binders, finite, "for {L}, the set {D} is infinite", shown))
    check_all(ev, conditions)
    return finding(True, "telltales", "{D} is a tell-tale of {L}, checked for all parameters", **shown)
