"""The part of `by angluin` that the evaluator does not decide: a given tell-tale, and unions with built-in classes.

A member *escapes* a class if some finite part of it is in no smaller member of that class. A union is identifiable if
it is countable, and each member of each operand escapes each operand.
"""

from contextlib import suppress
from itertools import product
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.definedness import require_defined_sets
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Note, note, require
from lfl.evaluator.listings import small_listing
from lfl.evaluator.theorems import Argument, Use
from lfl.evaluator.values import Combination
from lfl.kernel.limits import Unsettled
from lfl.properties.elasticity.evaluation.classes import is_finite, lies_in, operands
from lfl.properties.identification.evaluation.angluin import (
    escape_by_gaps,
    escape_by_merging,
    has_finite_members,
    is_telltale,
)
from lfl.properties.identification.evaluation.built_in import gaps_of
from lfl.properties.identification.evaluation.rivals import escapes
from lfl.properties.identification.implications import inclusion, joined, outsider

_MOST_LISTED = 200


def angluin(ev: Evaluator, question: Question, *sample: Any) -> Argument:
    if not sample:
        return by_operands(ev, question)[1]
    require(question.op == "has_telltale", "only a proof of `has_telltale` names a tell-tale")
    if refutation := outsider(ev, question):
        return refutation
    require_defined_sets(ev, *sample)
    found = is_telltale(ev, question.args[0], question.args[1], ev.as_set(*sample))
    require(found, "{D} is not a tell-tale", D=sample[0])
    return Argument([Use("_telltale_given", (*question.term.args, *question.hints))], found.notes)


def union_of(parts: list[Any]) -> Any:
    return parts[0] if len(parts) == 1 else Combination("union", tuple(parts))


def by_operands(ev: Evaluator, question: Question) -> tuple[bool, Argument]:
    """Whether the union is identifiable, and why."""
    (collection,), (whole,) = question.args, question.term.args
    parts = [each for each in operands(collection) if isinstance(each, Family)]
    if not all(lies_in(each, "ContextFree") for each in parts):
        raise Unsettled("the class is not known to be countable")
    uses, notes = list[Use](), dict[str, Note]()
    if others := [each for each in operands(collection) if not isinstance(each, Family)]:
        parts.append(own := union_of(others))
        if not ev.decide("identifiable", own):
            use = Use("identifiable_monotone", (ev.term_of(own), whole), denying=1)
            why = note("theorem", "the subclass {C} is not identifiable", C=own)
            return False, Argument([*inclusion(ev, own, collection), use], (why,))
        uses += [Use(each, (ev.term_of(own),)) for each in ("identifiable_countable", "_identifiable_escape")]
    for targets, rivals in product(parts, repeat=2):
        if isinstance(targets, Family) or isinstance(rivals, Family):
            steps, why = _all_escape(ev, targets, rivals)
            uses += steps
            notes[repr(why)] = why
    terms = list(map(ev.term_of, parts))
    counted, union = joined("countable_union", terms)
    uses += [use for each in terms for use in joined("_escape_both", terms, each)[0]]
    uses += [*joined("_both_escape", terms, union)[0], *counted, *inclusion(ev, collection, ev.value(union))]
    return True, Argument([*uses, Use("_escaping_identifiable", (whole, union))], tuple(notes.values()))


def _all_escape(ev: Evaluator, targets: Any, rivals: Any) -> tuple[list[Use], Note]:
    """One of the two classes is built in. With no steps, the evaluator sees for itself that each member escapes."""
    values = ev.term_of(targets), ev.term_of(rivals)
    if has_finite_members(ev, targets) is True:
        why = note("theorem", "each member of {C} is finite, and so is its own tell-tale", C=targets)
        return [Use("_finite_members_escape", values)], why
    if is_finite(ev, rivals):
        steps = [Use(each, values[1:]) for each in ("finite_class_thickness", "thickness_elasticity")]
        why = note("theorem", "{C} is finite, and one element rules out each smaller member of it", C=rivals)
        return [*steps, Use("_escape_finite_elasticity", values)], why
    if escape_by_merging(ev, targets, rivals) is True:
        return [], note("theorem", "each regular language has a sample that no smaller member of {C} holds", C=rivals)
    with suppress(Unsettled):
        listed = None if isinstance(targets, Family) else small_listing(ev, targets, _MOST_LISTED)
        each_escapes = listed is not None and all(escapes(ev, rivals, ev.as_set(each)) for each in listed)
        if each_escapes or escape_by_gaps(ev, targets, rivals) is True:
            template = "each member of {C} has a sample in no smaller member of {D}"
            if gaps_of(targets) is not None and gaps_of(rivals) is not None:
                template = "no member of {D} is a proper subset of one of {C}"
            return [], note("theorem", template, C=targets, D=rivals)
    if not isinstance(rivals, Family) and not ev.decide("infinite_elasticity", rivals):
        why = note("theorem", "{C} has finite elasticity, so a finite sample rules out its smaller members", C=rivals)
        return [Use("_escape_finite_elasticity", values)], why
    raise Unsettled("no theorem of lfl gives each member of this class a tell-tale")
