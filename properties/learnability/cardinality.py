"""Whether a set, a class or each of its members is finite, or countable."""

import math
from collections.abc import Callable, Sequence

from lfl.claims.meaning.formulas import meaning
from lfl.classes.families import Family
from lfl.evaluator.facts import Question
from lfl.evaluator.values import literal
from lfl.kernel import hol
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import Term, make
from lfl.kernel.typed.types import NUMBER
from lfl.properties.elasticity.evaluation.classes import built_ins, is_finite, lies_in
from lfl.properties.learnability.operands import Operand, built_in, operand, operands_of, prove_inclusion
from lfl.properties.learnability.parts import parts_of
from lfl.properties.learnability.scales import GAP, Scaling
from lfl.tactics.confirmation import Confirmation
from lfl.tactics.equalities import computed
from lfl.tactics.reasoning import defined, first, union

_FINITE_FROM_BOTH = {
    "union": "finite_union",
    "unions": "_finitely_many_unions",
    "intersections": "_finitely_many_intersections",
}


def finite(confirmation: Confirmation, question: Question) -> None:
    prove_size(Scaling(confirmation, question.term), question.term.args[1], question.expected)


def prove_size(scaling: Scaling, term: Term, is_small: bool = True, like: Term | None = None) -> int:
    """That the set is finite, or that it is not."""
    members, confirmation = scaling.of(term, like), scaling.confirmation
    atom = defined("finite", members)
    goal = atom if is_small else hol.make("not", atom)
    if (known := confirmation.place_of(goal)) is not None:
        return known

    def by_evaluation() -> int:
        return confirmation.record(computed(scaling.steps, goal))

    def by_size() -> int:
        comparison = make("<", make("size", term, type=NUMBER), literal(math.inf))
        fact = confirmation.prove(comparison if is_small else make("not", comparison))
        return scaling.follows(goal, fact, scaling.steps.step("unfold", atom))

    def by_scale() -> int:
        scale = scaling.scale_for(hol.make("set", members, data=members.type))
        return scaling.after_rewriting(
            goal, lambda e: scaling.use("_finite_by_scale", *scale, members) if e is atom else None
        )

    if not (term.type.is_class and is_small):
        return first(by_evaluation, by_scale, by_size)
    whole = operand(scaling, term, like)
    if isinstance(whole.value, Family):
        return by_size()
    ways = [lambda: _from_operands(scaling, whole, like), by_size]
    return first(*ways) if built_ins(whole.value) else first(by_evaluation, *ways, lambda: _by_parts(scaling, members))


def _superclasses(term: Term) -> Sequence[Term]:
    return term.args if term.op == "inter" else term.args[:1] if term.op in ("minus", "comprehension") else ()


def _from_operands(scaling: Scaling, whole: Operand, like: Term | None) -> int:
    term, like = whole.term, whole.term if like is None else like
    if term.op in _FINITE_FROM_BOTH:
        sets = [scaling.of(each, like) for each in term.args]
        for each in term.args:
            prove_size(scaling, each, like=like)
        if term.op == "union":
            return scaling.fact(defined("finite", scaling.joined("finite_union", sets)))
        return scaling.use(_FINITE_FROM_BOTH[term.op], *sets)
    for each in _superclasses(term):
        if is_finite(scaling.ev, scaling.value(each)):
            prove_size(scaling, each, like=like)
            scaling.included(whole.meaning, scaling.of(each, like))
            return scaling.use("finite_subset", whole.meaning, scaling.of(each, like))
    if term.op == "set":
        return scaling.fact(defined("finite", whole.meaning))
    raise Unsettled("the class is not made of finite ones")


def _by_parts(scaling: Scaling, collection: hol.Term) -> int:
    parts = parts_of(scaling, collection)
    for each in parts:
        scaling.use("_finitely_many_members", each.parameters, each.member)
    return scaling.use("finite_subset", collection, scaling.joined("finite_union", [each.members for each in parts]))


def countable(confirmation: Confirmation, question: Question) -> None:
    if question.expected:
        prove_countable(Scaling(confirmation, question.term), question.term.args[1])


def prove_countable(scaling: Scaling, term: Term) -> int:
    members = scaling.of(term)
    if members.type.args[0] == hol.STRING:
        return scaling.use("_countable_strings", members)
    if not term.type.is_class:
        return first(lambda: _within_scale(scaling, members), lambda: _as_finite(scaling, term))
    parts = operands_of(scaling, term)
    for each in parts:
        _countable_class(scaling, each, term)
    scaling.included(members, whole := scaling.joined("countable_union", [each.meaning for each in parts]))
    return scaling.use("countable_subset", members, whole)


def _as_finite(scaling: Scaling, term: Term, like: Term | None = None) -> int:
    prove_size(scaling, term, like=like)
    return scaling.use("finite_countable", scaling.of(term, like))


def _within_scale(scaling: Scaling, members: hol.Term) -> int:
    scale = scaling.scale_for(hol.make("set", members, data=members.type))
    scaling.use("_countable_by_scale", *scale)
    return scaling.use("countable_subset", members, scale.universe)


def _countable_class(scaling: Scaling, part: Operand, like: Term) -> int:
    if (known := scaling.confirmation.place_of(defined("countable", part.meaning))) is not None:
        return known
    if isinstance(part.value, Family):
        prove_inclusion(scaling, part.term, built_in(part.value, "ContextFree"))
        return scaling.use("_countable_context_free", part.strings, part.meaning)

    def by_parameters() -> int:
        parts = parts_of(scaling, part.meaning)
        for each in parts:
            scaling.use("_countable_by_scale", *scaling.scale_on(each.parameters))
            scaling.use("_countably_many_members", each.parameters, each.member)
        scaling.joined("countable_union", [each.members for each in parts])
        return scaling.use("countable_subset", part.meaning, union([each.members for each in parts]))

    def by_traces() -> int:
        return scaling.use("_countable_by_traces", *scaling.scale_for(part.meaning), part.meaning)

    def from_superclass(term: Term) -> Callable[[], int]:
        def prove() -> int:
            prove_countable(scaling, term)
            scaling.included(part.meaning, scaling.of(term))
            return scaling.use("countable_subset", part.meaning, scaling.of(term))

        return prove

    inherited = map(from_superclass, _superclasses(part.term))
    return first(by_parameters, *inherited, by_traces, lambda: _as_finite(scaling, part.term, like))


def has_countable_members(confirmation: Confirmation, question: Question) -> None:
    if question.expected:
        prove_countable_members(Scaling(confirmation, question.term), meaning(question.term).args[1])


def prove_countable_members(scaling: Scaling, collection: hol.Term) -> int:
    if collection.type.args[0].args[0] == hol.STRING:
        return scaling.use("_countable_languages", collection)

    def by_scale() -> int:
        scale = scaling.scale_for(collection)
        scaling.use("_countable_by_scale", *scale)
        return scaling.use("_countable_members", collection, scale.universe)

    def as_finite() -> int:
        return scaling.use("_finite_members_countable", collection)

    def by_operands() -> int:
        if collection.op != "apply" or collection is not union(collection.args[1:]):
            raise Unsettled("the class is no union")
        for each in collection.args[1:]:
            prove_countable_members(scaling, each)
        return scaling.use("_countable_members_union", *collection.args[1:])

    return first(by_scale, lambda: scaling.use("_spaced_members", collection, GAP), as_finite, by_operands)


def has_finite_members(confirmation: Confirmation, question: Question) -> None:
    scaling = Scaling(confirmation, question.term)
    whole = operand(scaling, question.term.args[1])
    if lies_in(whole.value, "Finite"):
        prove_inclusion(scaling, whole.term, built_in(whole.value, "Finite"))
        scaling.use("_finite_languages", whole.strings, whole.meaning)
    elif question.expected:
        scaling.decided(meaning(question.term))
