"""A small tell-tale of one member, found by adding an element against each rival."""

from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.checker import ClaimEvaluator
from lfl.evaluator.listings import small_listing
from lfl.evaluator.procedures import satisfy
from lfl.evaluator.values import Listed, finite_set
from lfl.kernel.limits import TooLarge
from lfl.kernel.typed.terms import number, variable
from lfl.kernel.typed.types import INT
from lfl.logic import formulas as f
from lfl.properties.elasticity.evaluation.classes import is_discrete, operands
from lfl.properties.elasticity.evaluation.members import another, is_rival, point_at, small, with_sets
from lfl.properties.elasticity.witnesses import optional
from lfl.properties.goals import Goal
from lfl.properties.identification.evaluation.rivals import rival_of

MOST_ELEMENTS = 500
_MOST_PRUNED = 12
_MOST_LISTED = 5000  # a finite member is its own tell-tale, if it has no small one


def telltale_of(goal: Goal) -> None:
    claim = goal.evaluator.question("telltale", (*goal.args, small_telltale(goal.evaluator, *goal.args)))
    goal.lemma(claim.term, goal.proof("angluin"))


def small_telltale(evaluator: ClaimEvaluator, collection: Any, target: Any, most: int = MOST_ELEMENTS) -> Any:
    """Raises `TooLarge` past `most` elements, as it must for a member that has none."""
    if (listed := small_listing(evaluator, target, _MOST_LISTED)) is None:
        return _against_rivals(evaluator, collection, target, most)
    with optional(0.2):
        return _against_rivals(evaluator, collection, target, min(most, _MOST_PRUNED))
    return target if isinstance(target, range) else finite_set(listed)


def _against_rivals(evaluator: ClaimEvaluator, collection: Any, target: Any, most: int) -> frozenset[Any]:
    parts = operands(collection)
    sample: list[Any] = []
    with evaluator.mode(inside_rule=True):
        for operand in parts:
            while (rival := rival_of(evaluator, operand, target, frozenset(sample))) is not None:
                sample.append(_missed(evaluator, target, rival, _reach(evaluator, operand, target)))
                if len(sample) > most:
                    raise TooLarge(f"the tell-tale has more than {most} elements")
        for element in sample[:-1] if len(sample) <= _MOST_PRUNED else ():
            if all(rival_of(evaluator, each, target, frozenset(sample) - {element}) is None for each in parts):
                sample.remove(element)
    return frozenset(sample)


def _reach(evaluator: ClaimEvaluator, operand: Any, target: Any) -> int | None:
    """The least size up to which the target's elements are a tell-tale, where a procedure finds it."""

    def least() -> int | None:
        (flat, (whole,)), n = with_sets(evaluator, operand, target), variable("n", INT)
        is_automatic = is_discrete(*flat.coordinates, *flat.whole.parameters)
        if not (is_automatic and f.is_linear(flat.whole.valid, flat.whole.member, whole.member)):
            return None
        rivalled = (f.exists(each.parameters, is_rival(flat, each, whole, n)) for each in map(another, flat.parts))
        enough = satisfy(evaluator, f.all_of([f.at_most(f.ZERO, n), f.not_(f.any_of(rivalled))]), [n])
        return None if enough is None else enough[n]

    is_listed = isinstance(operand, Family | frozenset | Listed)
    return None if is_listed else evaluator.remembered(("reach", operand, target), least)


def _missed(evaluator: ClaimEvaluator, target: Any, rival: Any, reach: int | None) -> Any:
    """An element of the target that the rival lacks: the largest within reach, as it rules out more, or the least."""
    flat, (whole, smaller) = with_sets(evaluator, frozenset(), target, rival)
    missed, m = f.all_of([whole.member, f.not_(smaller.member)]), variable("m", INT)
    if reach is not None:
        missed = f.all_of([missed, small(flat.coordinates, number(reach))])
        all_within = f.forall(flat.coordinates, f.implies(missed, small(flat.coordinates, m)))
        largest = satisfy(evaluator, f.all_of([f.at_most(f.ZERO, m), all_within]), [m])
        if largest and largest[m]:
            missed = f.all_of([missed, f.not_(small(flat.coordinates, number(largest[m] - 1)))])
    found = satisfy(evaluator, missed, flat.coordinates)
    assert found is not None
    return evaluator.value(point_at(evaluator, flat, found))
