"""Rules that pass a property on: to a weaker property, to a smaller or a larger class, or to each member."""

from typing import Any

from lfl.kernel.definedness import require_defined_sets
from lfl.kernel.elasticity.classes import operands, superclasses
from lfl.kernel.elasticity.countable import need_countable_universe
from lfl.kernel.elasticity.implications import FLAWS, HIERARCHY, LEARNING, concluded, flawed, flawless
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Question, fact_key
from lfl.kernel.findings import Finding, Rejected, note, require
from lfl.kernel.registry import proof_rule

# Each property of a class, when all is well, implies those after it. The links to and from `identifiable` need a
# countable universe.
CHAINS = (
    ("finite_thickness", "infinite_elasticity", "identifiable", "has_limit_point"),
    ("self_monitoring", "identifiable", "has_limit_point"),
)
OF_THE_CLASS = {"has_telltale": "identifiable", "limit_point": "has_limit_point"}


def premises(op: str, well: bool) -> list[str]:
    """The properties of a class that settle `op`, if they are all well or all flawed."""
    op = {"limit_point": "has_limit_point", "has_telltale": "has_limit_point"}.get(op, op) if well else op
    chains = [chain if well else chain[::-1] for chain in CHAINS if op in chain]
    return list(dict.fromkeys(each for chain in chains for each in chain[: chain.index(op)]))


def _known(ev: Evaluator, op: str, *args: Any, well: bool) -> Finding | None:
    """A lemma that is already checked, and says that all is well or that it is not."""
    if fact_key(op, args) in ev.facts.truths and (found := ev.decide(op, *args)).holds == (well != (op in FLAWS)):
        return found
    return None


@proof_rule("hierarchy", basis=HIERARCHY)
def hierarchy(ev: Evaluator, question: Question, *given: Any) -> Any:
    collection, op = question.args[0], question.op
    well = question.expected != (op in FLAWS)
    for member in question.args[1:] or map(ev.as_set, given):
        if well and op == "limit_point" and (found := _known(ev, "has_telltale", collection, member, well=True)):
            return Finding(False, (*found.notes, note("consequence", "a member with a tell-tale is no limit point")))
        if not well:
            found = _known(ev, "limit_point", collection, member, well=False)
            if found is None and op not in ("limit_point", "has_limit_point"):
                found = _known(ev, "has_telltale", collection, member, well=False)
            if found is not None:
                require(ev.contains(collection, member), "{L} is not a member of the class", L=member)
                return flawed(ev, question, member, *found.notes)
    stronger = premises(op, well) + ["has_limit_point"] * (well and op == "limit_point")
    for premise in stronger:
        if (found := _known(ev, premise, collection, well=well)) is not None:
            if premise in LEARNING or op in LEARNING:
                need_countable_universe(ev, collection)
            return flawless(ev, question, *found.notes) if well else concluded(question, False, *found.notes)
    raise Rejected(note("rejection", "no lemma before this one implies it"))


def _is_subclass(ev: Evaluator, inner: Any, outer: Any) -> Finding | bool:
    is_evident = outer in superclasses(ev, inner) or all(each in operands(outer) for each in operands(inner))
    return is_evident or ev.subset(inner, outer)


@proof_rule("monotonicity", basis="monotonicity")
def monotonicity(ev: Evaluator, question: Question, given: Any) -> Finding:
    """A witness of a flaw in a class is one in every class that includes it."""
    (collection, *member), other, op = question.args, ev.as_set(given), question.op
    well = question.expected != (op in FLAWS)
    inner, outer = (collection, other) if well else (other, collection)
    require(_is_subclass(ev, inner, outer), "{C} is not a subclass of {D}", C=inner, D=outer)
    for each in member:
        require(ev.contains(inner, each), "{L} is not a member of {C}", L=each, C=inner)
    found = ev.decide(op, other, *member)
    require(found.holds == question.expected, "the claim does not hold of {D}", D=other)
    passed = note("theorem", f"this is inherited from the {'super' if well else 'sub'}class {{D}}", D=other)
    return Finding(found.holds, (passed, *found.notes))


@proof_rule("each_member", basis=HIERARCHY)
def each_member(ev: Evaluator, question: Question) -> Finding:
    """For `forall` or `exists L in D`, over `has_telltale(C, L)` or `limit_point(C, L)` or the negation of one."""
    domain, (member, body) = ev.as_set(ev.value(question.term.args[0])), question.term.args[1].args
    asked = body.args[0] if body.op == "not" else body
    is_about_member = asked.op in OF_THE_CLASS and asked.args[1] is member and not asked.args[0].free
    require(is_about_member, "the formula is not `has_telltale(C, L)` or `limit_point(C, L)`, for one class C")
    collection, op = ev.as_set(ev.value(asked.args[0])), OF_THE_CLASS[asked.op]
    require_defined_sets(ev, domain)
    require(_is_subclass(ev, domain, collection), "{D} is not a subclass of {C}", C=collection, D=domain)
    found = ev.decide(op, collection)
    require(found.holds != (op in FLAWS), "some member of {C} may be an exception", C=collection)
    if op in LEARNING:
        need_countable_universe(ev, collection)
    at_each = found.holds == (asked is body)
    require(at_each == (question.op == "forall"), "that takes a witness, as {D} may have no member", D=domain)
    return Finding(at_each, found.notes)
