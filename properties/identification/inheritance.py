"""Tactics that pass a property on: to a weaker one, to a smaller or a larger class, or to each member."""

import math
from typing import Any

from lfl.evaluator.definedness import require_defined_sets
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question, fact_key
from lfl.evaluator.findings import Note, Rejected, note, require
from lfl.evaluator.theorems import Argument, Use
from lfl.properties.elasticity.evaluation.classes import is_finite, operands
from lfl.properties.elasticity.evaluation.countable import need_countable_universe
from lfl.properties.elasticity.evaluation.premises import is_finite_set
from lfl.properties.identification.evaluation.built_in import all_strings, includes_class, is_deletion_closed
from lfl.properties.identification.implications import (
    FLAWS,
    LEARNING,
    OF_THE_CLASS,
    following,
    inclusion,
    passed_on,
    premises,
)

# The theorem that passes each property to a subclass, and the place of the property among its premises.
_MONOTONE = {
    "finite_thickness": ("thickness_monotone", 1),
    "infinite_elasticity": ("elasticity_monotone", 1),
    "limit_point": ("limit_point_monotone", 1),
    "has_limit_point": ("has_limit_point_monotone", 1),
    "has_telltale": ("has_telltale_monotone", 2),
    "identifiable": ("identifiable_monotone", 1),
    "self_monitoring": ("self_monitoring_monotone", 1),
}


def _lemma(ev: Evaluator, op: str, *args: Any, well: bool) -> Argument | None:
    """A lemma that is already checked, and says that all is well or that it is not."""
    if fact_key(op, args) in ev.facts.truths and (found := ev.decide(op, *args)).holds == (well != (op in FLAWS)):
        return Argument([], found.notes)
    return None


def hierarchy(ev: Evaluator, question: Question, *given: Any) -> Argument:
    collection, op = question.args[0], question.op
    well = question.expected != (op in FLAWS)
    for member in question.args[1:] or map(ev.as_set, given):
        if well and op == "limit_point" and (lemma := _lemma(ev, "has_telltale", collection, member, well=True)):
            why = note("consequence", "a member with a tell-tale is no limit point")
            return Argument(following(ev, question, "has_telltale", True), (*(lemma.notes or ()), why))
        for start in ("limit_point",) if op in ("limit_point", "has_limit_point") else ("limit_point", "has_telltale"):
            if not well and (lemma := _lemma(ev, start, collection, member, well=False)):
                require(ev.contains(collection, member), "{L} is not a member of the class", L=member)
                return passed_on(ev, question, lemma, start, False, [member])
    for start in premises(op, well):
        if lemma := _lemma(ev, start, collection, well=well):
            if start in LEARNING:
                need_countable_universe(ev, collection)
            return passed_on(ev, question, lemma, start, well)
    raise Rejected(note("rejection", "no lemma before this one implies it"))


def monotonicity(ev: Evaluator, question: Question, given: Any) -> Argument:
    (collection, *member), other, op = question.args, ev.as_set(given), question.op
    well = question.expected != (op in FLAWS)
    inner, outer = (collection, other) if well else (other, collection)
    evident = inclusion(ev, inner, outer)
    require(bool(evident) or ev.subset(inner, outer), "{C} is not a subclass of {D}", C=inner, D=outer)
    for each in member:
        require(ev.contains(inner, each), "{L} is not a member of {C}", L=each, C=inner)
    found = ev.decide(op, other, *member)
    require(found.holds == question.expected, "the claim does not hold of {D}", D=other)
    theorem, place = _MONOTONE[op]
    use = Use(theorem, tuple(map(ev.term_of, (inner, outer, *member))), denying=None if well else place)
    passed = note("theorem", f"this is inherited from the {'super' if well else 'sub'}class {{D}}", D=other)
    return Argument([*evident, use], (passed, *found.notes))


def each_member(ev: Evaluator, question: Question) -> Argument:
    """For `forall` or `exists L in D`, over `has_telltale(C, L)` or `limit_point(C, L)` or the negation of one."""
    domain, (member, body) = ev.as_set(ev.value(question.term.args[0])), question.term.args[1].args
    asked = body.args[0] if body.op == "not" else body
    is_about_member = asked.op in OF_THE_CLASS and asked.args[1] is member and not asked.args[0].free
    require(is_about_member, "the formula is not `has_telltale(C, L)` or `limit_point(C, L)`, for one class C")
    collection, op = ev.as_set(ev.value(asked.args[0])), OF_THE_CLASS[asked.op]
    require_defined_sets(ev, domain)
    evident = inclusion(ev, domain, collection)
    require(bool(evident) or ev.subset(domain, collection), "{D} is not a subclass of {C}", C=collection, D=domain)
    found = ev.decide(op, collection)
    require(found.holds != (op in FLAWS), "some member of {C} may be an exception", C=collection)
    at_each = found.holds == (asked is body)
    require(at_each == (question.op == "forall"), "that takes a witness, as {D} may have no member", D=domain)
    theorem = "_no_member_is_a_limit" if op in FLAWS else "_each_member_has_a_telltale"
    return Argument([*evident, Use(theorem, (asked.args[0], question.term.args[0]))], found.notes)


def finiteness(ev: Evaluator, question: Question) -> Argument:
    collection = question.args[0]
    require(question.op != "self_monitoring", "a finite class need not have a self-monitoring learner")
    require(
        is_finite(ev, collection) or ev.measure("size", collection, cuts={math.inf: False}).is_finite,
        "the class is not known to be finite",
    )
    why = note("theorem", "the class has finitely many members")
    shown = Argument([Use("finite_class_thickness", question.term.args[:1])], (why,))
    return passed_on(ev, question, shown, "finite_thickness", True)


def gold(ev: Evaluator, question: Question, given: Any) -> Argument:
    collection, language, op = question.args[0], ev.as_set(given), question.op
    values, parts = (ev.term_of(collection), ev.term_of(language)), operands(collection)
    notes: tuple[Note, ...]
    if op != "vc" and any(is_deletion_closed(each) and ev.contains(each, language) for each in parts):
        template = "{L} is the union of its strings up to each length, which are members of SP[*]"
        uses, notes, chain = [], (note("limit", template, L=language),), list[Note]()
    else:
        wide = [each for each in parts if includes_class(each, "Finite")]
        require(bool(wide), "the class is not known to have every finite language")
        inside = any(ev.subset(language, all_strings(each)) for each in wide)
        require(inside, "{L} has a symbol that the alphabet of the class lacks", L=language)
        uses = [Use("finite_subsets_approximate", values)]
        notes = (note("theorem", "{L} is infinite, and each of its finite subsets is a member", L=language),)
        template = "so the member {L} is the union of a strictly growing chain of finite members"
        chain = [note("limit", template, L=language)]
    require(not is_finite_set(ev, language), "{L} is finite", L=language)
    if op == "vc":
        return Argument([Use("gold_dimension", values)], notes)
    if op in ("infinite_elasticity", "finite_thickness"):
        shown = Argument([*uses, Use("gold_elasticity", values)], notes)
        return passed_on(ev, question, shown, "infinite_elasticity", False)
    require(ev.contains(collection, language), "{L} is not a member of the class", L=language)
    shown = Argument([*uses, Use("gold_limit_point", values)], (*notes, *chain))
    return passed_on(ev, question, shown, "limit_point", False, [language])
