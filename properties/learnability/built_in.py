"""Which built-in classes meet the premises of the theorems on finite and cofinite languages."""

from lfl.claims.meaning.formulas import meaning
from lfl.classes.families import Family
from lfl.evaluator.facts import Question
from lfl.kernel import hol
from lfl.kernel.typed.terms import Term, make
from lfl.properties.elasticity.evaluation.classes import lies_in
from lfl.properties.identification.evaluation.built_in import all_strings, gaps_of, includes_class, is_deletion_closed
from lfl.properties.learnability.operands import (
    built_in,
    includes,
    operand,
    operands_of,
    prove_inclusion,
    some_operand,
)
from lfl.properties.learnability.scales import Scaling
from lfl.tactics.confirmation import Confirmation
from lfl.tactics.equalities import respelt
from lfl.tactics.reasoning import first


def _conclude(confirmation: Confirmation, question: Question, place: int) -> None:
    """The question may spell the strings over the alphabet in another way."""
    confirmation.record(respelt(confirmation.steps, place, meaning(question.term)))


def prove_finite_subsets(scaling: Scaling, collection: Term, language: Term) -> int:
    given = scaling.value(language)
    wide = some_operand(
        scaling, collection, lambda each: includes_class(each, "Finite") and scaling.ev.subset(given, all_strings(each))
    )
    whole = includes(scaling, collection, wide, "Finite")
    return scaling.use("_has_finite_languages", wide.strings, scaling.of(language), whole)


def prove_approximation(scaling: Scaling, collection: Term, language: Term) -> int:
    def by_subsets() -> int:
        prove_finite_subsets(scaling, collection, language)
        return scaling.use("finite_subsets_approximate", scaling.of(collection), scaling.of(language))

    def by_subsequences() -> int:
        given = scaling.value(language)
        part = some_operand(scaling, collection, lambda e: is_deletion_closed(e) and scaling.ev.contains(e, given))
        scaling.confirmation.prove(make("in", language, part.term))
        scaling.included(part.meaning, whole := scaling.of(collection))
        return scaling.use("_subsequences_approximate", part.strings, scaling.of(language), whole)

    return first(by_subsets, by_subsequences)


def has_finite_subsets(confirmation: Confirmation, question: Question) -> None:
    prove_finite_subsets(Scaling(confirmation, question.term), *question.term.args[1:])


def finitely_approximates(confirmation: Confirmation, question: Question) -> None:
    prove_approximation(Scaling(confirmation, question.term), *question.term.args[1:])


def omits_any(confirmation: Confirmation, question: Question) -> None:
    """Also `has_cofinite_subsets`, which has no count."""
    scaling, (collection, strings, *count) = Scaling(confirmation, question.term), question.term.args[1:]
    counts, given = tuple(map(scaling.ev.value, count)), scaling.value(strings)

    def fits(family: Family) -> bool:
        is_wide = includes_class(family, "Cofinite") or (gaps_of(family),) == counts
        return is_wide and scaling.ev.equal(all_strings(family), given).holds

    part, whole = some_operand(scaling, collection, fits), scaling.of(collection)
    if (gaps_of(part.value),) == counts:
        scaling.included(part.meaning, whole)
        place = scaling.use("_omits_in_co", part.strings, whole, part.meaning.args[2])
    else:
        place = scaling.use("_omits_in_cofinite", part.strings, includes(scaling, collection, part, "Cofinite"))
        place = scaling.use("_omits_any_number", whole, part.strings, hol.number(*counts)) if counts else place
    _conclude(confirmation, question, place)


def omits_at_most(confirmation: Confirmation, question: Question) -> None:
    scaling, count = Scaling(confirmation, question.term), meaning(question.term).args[3]
    parts = operands_of(scaling, question.term.args[1])
    if all(gaps_of(each.value) is not None for each in parts):
        for each in parts:
            scaling.use("_co_omits_few", each.strings, each.meaning.args[2], count)
        whole = scaling.joined("_union_omits_few", [each.meaning for each in parts], parts[0].strings, count)
        known = hol.apply(meaning(question.term).args[0], whole, parts[0].strings, count)
        _conclude(confirmation, question, scaling.fact(known))


def omits_finitely_many(confirmation: Confirmation, question: Question) -> None:
    scaling = Scaling(confirmation, question.term)
    if lies_in((part := operand(scaling, question.term.args[1])).value, "Cofinite"):
        prove_inclusion(scaling, part.term, built_in(part.value, "Cofinite"))
        _conclude(confirmation, question, scaling.use("_cofinite_omits", part.strings, part.meaning))


def substitutable(confirmation: Confirmation, question: Question) -> None:
    """`identifiable`, of the context-free languages in `Substitutable[k, l]`."""
    (collection,) = question.term.args
    for each in collection.args if collection.op == "inter" and question.expected else ():
        if each.op == "Substitutable":
            scaling = Scaling(confirmation, question.term)
            known = scaling.formula(scaling.use("substitutable_identifiable", *scaling.of(each).args[1:])).args[1]
            scaling.included(scaling.of(collection), known)
            scaling.use("identifiable_monotone", scaling.of(collection), known)
