"""Angluin's condition (1980): countably many countable sets are identifiable exactly when each has a tell-tale.

For a self-monitoring learner, each member needs a finite subset that no other member holds (Mukouchi 1992).
"""

from contextlib import suppress
from itertools import product
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, Note, finding, note
from lfl.evaluator.flat.classes import FlatClass, flat_class
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.procedures import satisfy, solution
from lfl.kernel.limits import TooLarge, Unsettled, check_deadline
from lfl.logic import formulas as f
from lfl.properties.elasticity.evaluation.classes import lies_in, not_a_member, operands
from lfl.properties.elasticity.evaluation.countable import (
    REAL_PARAMETERS,
    has_countably_many_members,
    need_countable_universe,
)
from lfl.properties.elasticity.evaluation.members import always_rivalled, generic, is_infinite, member_at
from lfl.properties.elasticity.evaluation.premises import is_finite_set
from lfl.properties.identification.evaluation.built_in import GAPS, all_strings, gaps_of, is_described
from lfl.properties.identification.evaluation.rivals import (
    approaches_cofinite,
    escapes,
    includes_cofinite,
    is_merging,
    rival_of,
)

HANDLERS = Handlers()


@HANDLERS.proof_rule("angluin")
def angluin(ev: Evaluator, question: Question, *sample: Any) -> Any:
    """A given tell-tale, and a union with a built-in class that has no formula, are left to the tactic."""
    if sample:
        return NotImplemented
    if question.op in ("has_telltale", "telltale"):
        if (outsider := not_a_member(ev, question)) is not None:
            return outsider
        return (_has_telltale if question.op == "has_telltale" else is_telltale)(ev, *question.args)
    (collection,), inside = question.args, question.op == "identifiable"
    need_countable_universe(ev, collection)
    built_in = [each for each in operands(collection) if isinstance(each, Family)]
    if inside and (built_in == operands(collection) or not all(map(is_described, built_in))):
        return NotImplemented
    ev.rely("Angluin's theorem" if inside else "Mukouchi's theorem")
    try:
        flat = flat_class(ev, collection)
        return ev.remembered(("angluin", flat, inside), lambda: _by_formula(ev, flat, inside))
    except TooLarge:
        if inside and built_in:
            return NotImplemented
        raise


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


def is_telltale(ev: Evaluator, collection: Any, target: Any, sample: Any) -> Finding:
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


@HANDLERS.operation("definition _is_telltale")
def _is_telltale(ev: Evaluator, *subject: Any) -> bool:
    return is_telltale(ev, *subject).holds


@HANDLERS.operation("definition _escapes")
def _escapes(ev: Evaluator, operand: Any, target: Any) -> bool:
    return escapes(ev, operand, target).holds


@HANDLERS.operation("definition _all_escape", basis="Angluin's theorem on reversible languages")
def escape_by_merging(ev: Evaluator, targets: Any, rivals: Any) -> Any:
    """Each regular language has a finite part that no smaller k-reversible language holds."""
    return (is_merging(rivals) and ev.subset(targets, Family("Regular", (), rivals.alphabet)).holds) or NotImplemented


@HANDLERS.operation("definition _all_escape", basis=GAPS)
def escape_by_gaps(ev: Evaluator, targets: Any, rivals: Any) -> Any:
    """A proper subset of a cofinite language lacks more strings than it does, and a superset of one is cofinite."""
    lacked, fewer = gaps_of(targets), gaps_of(rivals)
    if not isinstance(targets, Family):
        holds = lies_in(rivals, "Cofinite") and not includes_cofinite(ev, targets, all_strings(rivals))
    elif not isinstance(rivals, Family):
        holds = bool(lacked) and not approaches_cofinite(ev, rivals, all_strings(targets))
    else:
        is_known = lacked is not None and fewer is not None and fewer <= lacked
        holds = is_known and set(targets.alphabet) == set(rivals.alphabet)
    return holds or NotImplemented


@HANDLERS.operation("definition has_finite_members")
def has_finite_members(ev: Evaluator, collection: Any) -> Any:
    if isinstance(collection, Family):
        return lies_in(collection, "Finite") or NotImplemented
    with suppress(Unsettled):
        flat = flat_class(ev, collection)
        return all(satisfy(ev, is_infinite(flat, each)) is None for each in flat.parts) or NotImplemented
    return NotImplemented
