"""Angluin's condition (1980): countably many countable sets are identifiable exactly when each has a tell-tale.

For a self-monitoring learner, each member needs a finite subset that no other member holds (Mukouchi 1992).
"""

from contextlib import suppress
from itertools import product
from typing import Any

from lfl.classes.families import Family
from lfl.kernel.definedness import require_defined_sets
from lfl.kernel.elasticity.classes import is_finite, lies_in, not_a_member, operands, union_of
from lfl.kernel.elasticity.countable import REAL_PARAMETERS, has_countably_many_members, need_countable_universe
from lfl.kernel.elasticity.members import always_rivalled, generic, is_infinite, member_at
from lfl.kernel.elasticity.premises import is_finite_set
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Question
from lfl.kernel.findings import Finding, Note, finding, note, require
from lfl.kernel.flat.classes import FlatClass, flat_class
from lfl.kernel.identification.built_in import FINITE_CLASSES, GAPS, all_strings, gaps_of, is_described
from lfl.kernel.identification.rivals import (
    approaches_cofinite,
    escapes,
    includes_cofinite,
    is_merging,
    rival_of,
)
from lfl.kernel.listings import small_listing
from lfl.kernel.procedures import satisfy, solution
from lfl.kernel.registry import proof_rule
from lfl.logic import formulas as f
from lfl.logic.limits import TooLarge, Unsettled, check_deadline

_MOST_LISTED = 200


@proof_rule("angluin")
def angluin(ev: Evaluator, question: Question, *sample: Any) -> Finding:
    collection = question.args[0]
    require(not sample or question.op == "has_telltale", "only a proof of `has_telltale` names a tell-tale")
    if question.op in ("has_telltale", "telltale"):
        if (outsider := not_a_member(ev, question)) is not None:
            return outsider
        if sample:
            require_defined_sets(ev, *sample)
            found = _is_telltale(ev, collection, question.args[1], ev.as_set(*sample))
            require(found, "{D} is not a tell-tale", D=sample[0])
            return found
        return (_has_telltale if question.op == "has_telltale" else _is_telltale)(ev, *question.args)
    need_countable_universe(ev, collection)
    ev.rely("Mukouchi's theorem" if question.op == "self_monitoring" else "Angluin's theorem")
    parts, inside = operands(collection), question.op == "identifiable"
    built_in = [each for each in parts if isinstance(each, Family)]
    if not inside or (len(built_in) < len(parts) and all(map(is_described, built_in))):
        try:
            flat = flat_class(ev, collection)
            return ev.remembered(("angluin", flat, inside), lambda: _by_formula(ev, flat, inside))
        except TooLarge:
            if not (inside and built_in):
                raise
    return _by_theorems(ev, built_in, [each for each in parts if not isinstance(each, Family)])


def _has_telltale(ev: Evaluator, collection: Any, target: Any) -> Finding:
    notes: list[Note] = []
    doubt = None
    for each in operands(collection):
        try:
            found = escapes(ev, each, target)
        except Unsettled as error:
            check_deadline()
            doubt = error
            continue
        if not found:
            return found
        notes += found.notes
    if doubt:
        raise doubt
    return Finding(True, tuple(notes))


def _is_telltale(ev: Evaluator, collection: Any, target: Any, sample: Any) -> Finding:
    if not (inside := ev.subset(sample, target)):
        return Finding(False, (note("telltale", "{D} is not a subset of {L}", D=sample, L=target), *inside.notes))
    if not is_finite_set(ev, sample):
        return finding(False, "telltale", "{D} is infinite", D=sample)
    for each in () if sample == target else operands(collection):
        if (rival := rival_of(ev, each, target, sample)) is not None:
            template = "the member {M} holds {D} and is a proper subset of {L}"
            return finding(False, "rival", template, M=rival, D=sample, L=target)
    return finding(
        True, "telltale", "{D} is a tell-tale of {L}: no member that holds it is a proper subset", D=sample, L=target
    )


def _by_formula(ev: Evaluator, flat: FlatClass, inside: bool) -> Finding:
    for targets, rivals in product(flat.parts, repeat=2):
        formula = f.all_of([targets.valid, always_rivalled(flat, targets, rivals, inside)])
        if (found := solution(ev, formula, targets.parameters)) is not None:
            template = "each finite subset of the member {L} is in another member {part}" + " inside it" * inside
            return finding(False, "rivals", template, L=member_at(ev, targets, found), part=generic(rivals))
    if inside and not has_countably_many_members(flat):
        raise Unsettled(REAL_PARAMETERS)
    template = f"each member's elements up to some size are in no {'smaller' if inside else 'other'} member"
    return finding(True, "telltale", template)


def _by_theorems(ev: Evaluator, built_in: list[Family], others: list[Any]) -> Finding:
    """Each member of each operand escapes the rivals in each operand."""
    if not all(lies_in(each, "ContextFree") for each in built_in):
        raise Unsettled("the class is not known to be countable")
    own = [union_of(others)] if others else []
    notes = []
    if own and not ev.decide("identifiable", *own):
        return finding(False, "theorem", "the subclass {C} is not identifiable", C=own[0])
    for targets, rivals in product([*built_in, *own], repeat=2):
        if isinstance(targets, Family) or isinstance(rivals, Family):
            notes.append(_all_escape(ev, targets, rivals))
    return Finding(True, tuple({repr(each): each for each in notes}.values()))


def _all_escape(ev: Evaluator, targets: Any, rivals: Any) -> Note:
    if has_finite_members(ev, targets):
        return note("theorem", "each member of {C} is finite, and so is its own tell-tale", C=targets)
    if is_finite(ev, rivals):
        ev.rely(FINITE_CLASSES)
        return note("theorem", "{C} is finite, and one element rules out each smaller member of it", C=rivals)
    if is_merging(rivals) and ev.subset(targets, Family("Regular", (), rivals.alphabet)):
        ev.rely("Angluin's theorem on reversible languages")
        return note("theorem", "each regular language has a sample that no smaller member of {C} holds", C=rivals)
    lacked, fewer = gaps_of(targets), gaps_of(rivals)
    if lacked is not None and fewer is not None and fewer <= lacked and set(targets.alphabet) == set(rivals.alphabet):
        ev.rely(GAPS)
        return note("theorem", "no member of {D} is a proper subset of one of {C}", C=targets, D=rivals)
    with suppress(Unsettled):
        if _each_escapes(ev, targets, rivals):
            return note("theorem", "each member of {C} has a sample in no smaller member of {D}", C=targets, D=rivals)
    if not isinstance(rivals, Family) and not ev.decide("infinite_elasticity", rivals):
        ev.rely("Wright's theorem")
        return note("theorem", "{C} has finite elasticity, so a finite sample rules out its smaller members", C=rivals)
    raise Unsettled("no theorem of lfl gives each member of this class a tell-tale")


def _each_escapes(ev: Evaluator, targets: Any, rivals: Any) -> bool:
    """One of the two classes is built in. False means only that this could not be shown."""
    if isinstance(targets, Family):
        ev.rely(GAPS)
        is_covered = bool(gaps_of(targets)) and not isinstance(rivals, Family)
        return is_covered and not approaches_cofinite(ev, rivals, all_strings(targets))
    if (listed := small_listing(ev, targets, _MOST_LISTED)) is not None:
        return all(escapes(ev, rivals, ev.as_set(each)) for each in listed)
    ev.rely(GAPS)
    return lies_in(rivals, "Cofinite") and not includes_cofinite(ev, targets, all_strings(rivals))


def has_finite_members(ev: Evaluator, collection: Any) -> bool:
    if isinstance(collection, Family):
        return lies_in(collection, "Finite")
    with suppress(Unsettled):
        flat = flat_class(ev, collection)
        return all(satisfy(ev, is_infinite(flat, each)) is None for each in flat.parts)
    return False
