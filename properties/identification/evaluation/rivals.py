"""Rivals: members that hold a finite part of a set L, and are proper subsets of L.

A tell-tale is a finite part with no rival. The union of one from each operand is a tell-tale in a union of classes,
so each function here takes one operand.
"""

import math
from typing import TYPE_CHECKING, Any

from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Finding, finding
from lfl.evaluator.flat.classes import FlatClass, Part
from lfl.evaluator.procedures import satisfy, solution
from lfl.evaluator.values import Listed
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import Term, variable
from lfl.kernel.typed.types import INT
from lfl.logic import formulas as f
from lfl.properties.automatic.evaluation.operations import regular_language
from lfl.properties.elasticity.evaluation.classes import is_finite, lies_in
from lfl.properties.elasticity.evaluation.members import (
    always_rivalled,
    at_every_size,
    generic,
    includes,
    member_at,
    properly_includes,
    small,
    with_sets,
)
from lfl.properties.elasticity.evaluation.premises import is_finite_set
from lfl.properties.identification.evaluation.built_in import (
    FINITE_CLASSES,
    GAPS,
    all_strings,
    gaps_of,
    includes_class,
    is_deletion_closed,
)

if TYPE_CHECKING:
    from lfl.languages.regular import RegularLanguage

_MERGING = ("Reversible", "TailClosed")


def is_merging(family: Any) -> bool:
    """Whether the least member that holds a finite set is what the k-reversible learner makes of it."""
    return isinstance(family, Family) and family.name in _MERGING and None not in family.sizes


def _require_over(ev: Evaluator, family: Family, language: Any) -> None:
    if not ev.subset(language, all_strings(family)):
        raise Unsettled(f"the language has a symbol that the alphabet of {family} lacks")


def missing(ev: Evaluator, family: Family, language: Any) -> float:
    return all_strings(family).minus(regular_language(ev, language)).size()


def escapes(ev: Evaluator, operand: Any, target: Any) -> Finding:
    """Whether some finite part of the target has no rival in this class."""
    if is_finite(ev, operand):
        ev.rely(FINITE_CLASSES)
        template = "{C} is finite, and one element rules out each of its members that is a proper subset"
        return finding(True, "theorem", template, C=operand)
    if isinstance(operand, Family):
        return _escapes_built_in(ev, operand, target)
    flat, (whole,) = with_sets(ev, operand, target)
    for part in flat.parts:
        if solution(ev, always_rivalled(flat, whole, part)) is not None:
            template = "each finite subset of {L} is in a member {part} that is a proper subset of it"
            return finding(False, "rivals", template, L=target, part=generic(part))
    return finding(True, "telltale", "its elements up to some size are in no smaller member of {C}", C=operand)


def _escapes_built_in(ev: Evaluator, family: Family, language: Any) -> Finding:
    if is_finite_set(ev, language):
        return finding(True, "theorem", "a finite language is its own tell-tale")
    _require_over(ev, family, language)
    if includes_class(family, "Finite"):
        ev.rely("Gold's theorem")
        template = "{L} is infinite, and each of its finite subsets is itself in {C}"
        return finding(False, "theorem", template, L=language, C=family)
    if is_merging(family):
        # Either it is k-reversible and has a characteristic sample (Angluin 1982), or three of its strings force a
        # fourth that it lacks.
        regular_language(ev, language)
        ev.rely("Angluin's theorem on reversible languages")
        return finding(True, "theorem", "a regular language has a sample that no smaller member of {C} holds", C=family)
    if lies_in(family, "Cofinite"):
        ev.rely(GAPS)
        lacked, gaps = missing(ev, family, language), gaps_of(family)
        if lacked < (math.inf if gaps is None else gaps):
            template = "dropping long strings from {L} gives members of {C} that hold any finite subset of it"
            return finding(False, "theorem", template, L=language, C=family)
        return finding(True, "theorem", "no member of {C} is a proper subset of {L}", L=language, C=family)
    if is_deletion_closed(family):
        # The least member that holds a finite set is the finite set of its subsequences.
        ev.rely("closure under subsequences")
        closed = ev.contains(family, language).holds
        template = "the subsequences of a finite subset of {L} are a member of {C}, and " + ("" if closed else "not ")
        return finding(not closed, "theorem", template + "always inside it", L=language, C=family)
    raise Unsettled(f"no theorem of lfl says which languages have tell-tales in {family}")


def _beyond(flat: FlatClass, everything: Part, length: Term) -> Part:
    return everything._replace(member=f.all_of([everything.member, f.not_(small(flat.coordinates, length))]))


def includes_cofinite(ev: Evaluator, collection: Any, everything: "RegularLanguage") -> bool:
    """Whether some member holds all strings beyond some length."""
    (flat, (whole,)), m = with_sets(ev, collection, everything), variable("m", INT)
    holding = (f.all_of([part.valid, includes(flat, _beyond(flat, whole, m), part)]) for part in flat.parts)
    return any(satisfy(ev, each) is not None for each in holding)


def approaches_cofinite(ev: Evaluator, collection: Any, everything: "RegularLanguage") -> bool:
    """Whether members that all lack one string hold each finite set of strings beyond some length.

    If not, each cofinite language that lacks a string has a tell-tale among these members.
    """
    (flat, (whole,)), m, n = with_sets(ev, collection, everything), variable("m", INT), variable("n", INT)
    for part in flat.parts:
        close = f.all_of([part.valid, f.not_(part.member), includes(flat, _beyond(flat, whole, m), part, n)])
        if satisfy(ev, f.all_of([whole.member, at_every_size(n, f.exists(part.parameters, close))])) is not None:
            return True
    return False


def rival_of(ev: Evaluator, operand: Any, target: Any, sample: Any) -> Any:
    """A member that holds the sample, a finite subset of the target, and is a proper subset of it; or None."""
    if isinstance(operand, Family | frozenset | Listed):
        candidates = _candidates(ev, operand, target, sample) if isinstance(operand, Family) else ev.elements(operand)
        between = (
            each
            for each in map(ev.as_set, candidates or ())
            if ev.subset(sample, each) and ev.subset(each, target) and not ev.subset(target, each)
        )
        return next(between, None)
    flat, (whole, seen) = with_sets(ev, operand, target, sample)
    for part in flat.parts:
        between_formula = f.all_of([part.valid, includes(flat, seen, part), properly_includes(flat, part, whole)])
        if (found := solution(ev, between_formula, part.parameters)) is not None:
            return ev.as_set(ev.value(member_at(ev, part, found)))
    return None


def _candidates(ev: Evaluator, family: Family, target: Any, sample: Any) -> Any:
    """Members among which there is a rival, if the class has one."""
    from lfl.classes.enumerations import least_member, members
    from lfl.learners.regular import Reversible

    _require_over(ev, family, target)
    seen = regular_language(ev, sample)
    if includes_class(family, "Finite"):
        return [sample]
    if lies_in(family, "Cofinite"):
        ev.rely(GAPS)
        return _with_more_gaps(ev, family, target, seen)
    words = list(seen.words(family.alphabet))
    if is_merging(family):
        ev.rely("Angluin's theorem on reversible languages")
        return [Reversible(Family("Reversible", family.sizes, family.alphabet))(words)]
    if is_deletion_closed(family):
        family = Family("SP", (max(map(len, words), default=0) + 1,), family.alphabet)
    ev.rely("automata")
    least = least_member(family, words)
    return members(family) if least is None else [least]


def _with_more_gaps(ev: Evaluator, family: Family, target: Any, seen: "RegularLanguage") -> list["RegularLanguage"]:
    lacked, gaps = missing(ev, family, target), gaps_of(family)
    if lacked >= (math.inf if gaps is None else gaps):
        return []
    language = regular_language(ev, target)
    unseen = language.minus(seen).words(family.alphabet)
    return [language.minus(seen.from_words(next(unseen) for _ in range(1 if gaps is None else gaps - int(lacked))))]
