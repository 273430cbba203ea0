"""Formulas that speak of all members, all parameters or all indices at once."""

from functools import partial
from itertools import permutations

from lfl.claims.meaning.formulas import meaning
from lfl.evaluator.facts import Question
from lfl.kernel import hol
from lfl.kernel.hol.cases import fresh
from lfl.kernel.hol.values import LANGUAGE
from lfl.kernel.typed.terms import make, subterms, variable
from lfl.kernel.typed.types import LANGUAGES
from lfl.logic.builtins import names
from lfl.logic.terms import for_all
from lfl.properties.learnability.operands import prove_inclusion
from lfl.properties.learnability.scales import Scaling
from lfl.tactics.confirmation import Confirmation
from lfl.tactics.reasoning import OPERATIONS, Reasoning, defined, name_of

_OF_MEMBERS = ("telltale", "has_telltale")
_OF_CLASSES = ("identifiable", "finite_thickness", "infinite_elasticity", "has_limit_point")
_BUILT_IN = ("Finite", "Cofinite", "Co", "Regular", "SP")
_AT_EACH_INDEX = {
    **dict.fromkeys(("DFA", "SL", "SP", "TSL", "LT", "PT"), "_finite_at_each_index"),
    **dict.fromkeys(("Co", "Reversible"), "_identifiable_at_each_index"),
}


def is_cut_from(confirmation: Confirmation, question: Question) -> None:
    reasoning, goal = Reasoning(confirmation), meaning(question.term)
    reasoning.follows(goal, reasoning.included(goal.args[1], goal.args[2]), reasoning.steps.step("unfold", goal))


def of_operand(confirmation: Confirmation, question: Question) -> None:
    """An inclusion between a combination and one of its operands."""
    small, large = question.term.args
    is_evident = any(each.key is other.key for one, other in ((small, large), (large, small)) for each in one.args)
    if question.expected and is_evident:
        goal = meaning(question.term)
        Reasoning(confirmation).included(goal.args[1], goal.args[2])


def by_levels(confirmation: Confirmation, question: Question) -> None:
    """A quantified formula or an inclusion, with tell-tales or with members of built-in classes in it."""
    parts = list(subterms(question.term))
    classes = [each.args[1] for each in parts if each.op == "in" and each.args[0].free]
    classes += question.term.args[1:] if question.op == "subset" and question.term.args[0].op not in names() else ()
    has_members = any(part.op in _BUILT_IN for each in classes for part in subterms(each))
    if not has_members and not any(each.op in _OF_MEMBERS and each.free for each in parts):
        return
    scaling, atom = Scaling(confirmation, question.term), meaning(question.term)

    def spelt_out(term: hol.Term) -> int | None:
        is_operation = term.op == "apply" and name_of(term.args[0]) in OPERATIONS and term.args[1].type == LANGUAGE
        return (
            scaling.steps.step("unfold", term) if is_operation or (term is atom and question.op == "subset") else None
        )

    goal = atom if question.expected else hol.make("not", atom)
    scaling.after_rewriting(goal, spelt_out, partial(_with_sufficient_conditions, scaling))


def _with_sufficient_conditions(scaling: Scaling, goal: hol.Term) -> int:
    """Membership of `Regular` or `SP[*]` has no formula. Under one `forall`, a stronger condition stands for it."""
    if goal.op != "forall":
        return scaling.after_rewriting(goal, scaling.at_levels)
    step, body = scaling.steps.step, hol.apply(goal.args[0], x := fresh(goal.args[0].type.args[0]))
    facts, conditions = [], {}
    for atom in (
        each for each in hol.subterms(body.args[1]) if each.op == "apply" and each.free == {x} and not each.loose
    ):
        if name_of(atom.args[0]) == "Regular":
            values = atom.args[0].args[1], hol.function([x], body.args[0]), hol.function([x], atom.args[1])
            facts.append(step("instantiate", x, scaling.use("_regular_members", *values)))
            conditions[atom] = hol.TRUE
        elif name_of(atom.args[0]) == "_SP_any":
            facts.append(scaling.use("_short_strings_piecewise", atom.args[0].args[1], atom.args[1]))
            conditions[atom] = scaling.formula(facts[-1]).args[0]
    place = scaling.after_rewriting(hol.for_all(x, hol.replaced(body, conditions)), scaling.at_levels)
    if not facts:
        return place
    return step("generalise", x, scaling.follows(body, step("instantiate", x, place), *facts))


def at_each_index(confirmation: Confirmation, question: Question) -> None:
    """`forall k in Nat: identifiable(Co[k])`, by the theorems that do not depend on the index."""
    asked = [each.args[0] for each in subterms(question.term) if each.op in _OF_CLASSES and each.free]
    if question.op != "forall" or not question.expected or not any(each.op in _AT_EACH_INDEX for each in asked):
        return
    reasoning = Reasoning(confirmation)

    def proved(formula: hol.Term, guards: list[hol.Term]) -> int:
        """That the guards imply the formula."""
        step, claim = reasoning.steps.step, hol.make("implies", hol.make("and", *guards), formula)
        if formula.op == "forall":
            body = hol.apply(formula.args[0], x := fresh(formula.args[0].type.args[0]))
            inner = step("solve", body, proved(body.args[1], [*guards, body.args[0]]), step("assume", claim.args[0]))
            return step("discharge", claim.args[0], step("generalise", x, inner))
        facts = []
        for each in hol.subterms(formula):
            if (name := name_of(each)) in _AT_EACH_INDEX and not each.loose:
                facts.append(reasoning.fact(defined("_has_alphabet", each.args[1])))
                facts.append(reasoning.instance(_AT_EACH_INDEX[name], *each.args[1:], each))
        return reasoning.follows(claim, *facts)

    reasoning.follows(meaning(question.term), proved(meaning(question.term), []))


def with_unions(confirmation: Confirmation, question: Question) -> None:
    """Inclusion in, or of, the pairwise unions of two classes; or membership of them."""
    small, large = question.term.args
    if not question.expected or not any(each.op == "unions" for each in (small, large)):
        return
    if not any(part.op in names() and part.type == LANGUAGES and part.alphabet for part in subterms(question.term)):
        return
    scaling, goal = Scaling(confirmation, question.term), meaning(question.term)
    if small.op == "unions":
        a, b = variable("A", large.type.element), variable("B", large.type.element)
        confirmation.prove(for_all([(a, large), (b, large)], make("in", make("union", a, b, type=a.type), large)))
        for each in small.args:
            prove_inclusion(scaling, each, large)
        scaling.use("_unions_within", *(scaling.of(each) for each in (*small.args, large)))
        return
    for one, other in permutations(large.args):
        has_empty = make("in", make("set", type=other.type.element), other)
        enough = [make(question.op, small, one), make("or", has_empty, make(question.op, small, other))]
        if all(map(confirmation.holds, enough)):
            theorem = "_own_union" if question.op == "in" else "_within_unions"
            instance = scaling.instance(theorem, *map(scaling.of, (one, other, small)))
            scaling.follows(goal, instance, *map(confirmation.prove, enough))
            return
