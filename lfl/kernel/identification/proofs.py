"""The proofs about tell-tales that people write."""

from typing import Any

from lfl.kernel.definedness import require_defined_hint
from lfl.kernel.elasticity.classes import is_discrete, operands, point_of
from lfl.kernel.elasticity.conditions import Condition, check_all, counter, is_bounded, membership, within
from lfl.kernel.elasticity.countable import REAL_PARAMETERS, has_countably_many_members, need_countable_universe
from lfl.kernel.elasticity.implications import flawed
from lfl.kernel.elasticity.proofs import require_member
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Question
from lfl.kernel.findings import Finding, evidence, require
from lfl.kernel.flat.classes import flat_class
from lfl.kernel.registry import proof_rule
from lfl.kernel.values import Described, Function, Listed
from lfl.logic.limits import Unsettled
from lfl.logic.terms import NAT, Term, apply, make, variable, variables_of


@proof_rule("rivals", object, Function)
def rivals(ev: Evaluator, question: Question, given: Any, others: Function) -> Finding:
    """Each finite subset of L has a largest magnitude or length n, and so lies in M(n)."""
    collection, target, n = question.args[0], ev.as_set(given), counter()
    require_member(ev, collection, target)
    point = point_of(ev, target)
    if not is_discrete(*variables_of(point)):
        raise Unsettled("`rivals` is checked only for sets of whole numbers, strings, or tuples of them")
    if question.op == "self_monitoring":
        need_countable_universe(ev, collection)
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
    if inside := question.op != "self_monitoring":
        outside = "at n = {n}, M(n) = {M} holds {x}, so it is not a subset of {L}"
        conditions.append(Condition([(n, NAT), (x, rival)], make("in", x, whole), outside, {**shown, "x": x}))
    check_all(ev, conditions)
    require_defined_hint(ev, rival, [(n, NAT)])
    return flawed(ev, question, target, evidence("elasticity.rivals", L=whole, others=others, inside=inside))


def _generic_member(family: Described, head: Term) -> tuple[list[tuple[Term, Term]], Term, Term]:
    """New variables for the parameters with their domains, the `where` condition on them, and their member."""
    binder = family.term.args[0]
    parameters = [variable(each.data, each.type) for each in binder.args[:-1]]
    *domains, where, body = apply(binder, *parameters).args
    member = make("member", head, *parameters, type=body.type) if head.type.name == "family" else body
    return list(zip(parameters, domains, strict=True)), where, member


def has_parameters(operand: Any) -> bool:
    return isinstance(operand, Described) and operand.op == "family"


def is_listed(operand: Any) -> bool:
    return isinstance(operand, frozenset | Listed)


@proof_rule("telltales", basis="Angluin's theorem")
def telltales(ev: Evaluator, question: Question, *samples: Function) -> Finding:
    """Countably many countable sets, each with a tell-tale, are identifiable (Angluin 1980).

    A union takes one function for each operand with parameters. The members that it lists need lemmas.
    """
    (collection,) = question.args
    parts = operands(collection)
    families = [each for each in parts if not is_listed(each)]
    require(all(map(has_parameters, families)), "`telltales` needs classes with parameters, or a union of such")
    require(len(samples) == len(families), "give one function for each of {C}", C=families)
    need_countable_universe(ev, collection)
    if not all(has_countably_many_members(flat_class(ev, each)) for each in families):
        raise Unsettled(REAL_PARAMETERS)
    notes = []
    for family, sample in zip(families, samples, strict=True):
        conditions = telltale_conditions(ev, collection, family, sample)
        check_all(ev, conditions)
        _require_defined_samples(ev, family, sample)
        notes.append(evidence("elasticity.telltales", **conditions[0].shown))
    for member in (each for part in parts if is_listed(part) for each in ev.elements(part) or ()):
        found = ev.decide("has_telltale", collection, ev.as_set(member))
        require(found, "{L} has no tell-tale", L=member)
        notes += found.notes
    return Finding(True, tuple(notes))


def _require_defined_samples(ev: Evaluator, family: Described, samples: Function) -> None:
    """Each sample is shown to lie in its member, so a gap can only be there. That also gives strings an alphabet."""
    *parameters, parts = family.term.args[0].args
    *domains, where, member = parts.args
    inside = make("inter", member, samples.at(*parameters), type=member.type.plain)
    require_defined_hint(ev, inside, list(zip(parameters, domains, strict=True)), where)


def telltale_conditions(ev: Evaluator, collection: Any, family: Any, samples: Function) -> list[Condition]:
    """Each member of the family has its sample as a tell-tale in the whole class."""
    binders, where, member = _generic_member(family, ev.term_of(family))
    require(len(samples.term.args) - 1 in (1, len(binders)), "the class has {count} parameters", count=len(binders))
    sample, other = samples.at(*(parameter for parameter, _ in binders)), variable("M", member.type.plain)
    shown = {"L": member, "D": sample}
    between = make("and", where, make("subset", sample, other), make("proper_subset", other, member))
    conditions = [
        Condition(binders, make("implies", where, make("subset", sample, member)), "{D} is not a subset of {L}", shown),
        Condition(
            [*binders, (other, ev.term_of(collection))],
            make("not", between),
            "{D} is no tell-tale of {L}: {M} holds it, and is a proper subset of {L}",
            {**shown, "M": other},
        ),
    ]
    if sample.op != "set":
        finite = make("implies", where, is_bounded(sample, flat_class(ev, collection).point))
        conditions.insert(1, Condition(binders, finite, "for {L}, the set {D} is infinite", shown))
    return conditions
