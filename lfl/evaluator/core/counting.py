"""The sizes of sets."""

import math
from typing import Any

from lfl.evaluator import procedures
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Bounds, Question
from lfl.evaluator.findings import note
from lfl.evaluator.flat.alternatives import Alternative, generic
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import extent, small_listing, without_repeats
from lfl.evaluator.values import Combination, Described, is_plain, literal
from lfl.kernel import reals
from lfl.kernel.typed.terms import Term, variable
from lfl.kernel.typed.types import BOOL, INT, REAL
from lfl.logic import formulas as f

HANDLERS = Handlers()

MAX_COUNTED = 1000  # elements that the solver lists one by one
_MOST_COMPARED = 200  # members that are told apart pair by pair


@HANDLERS.operation("size")
def _evident_size(ev: Evaluator, collection: Any) -> Any:
    if isinstance(collection, frozenset | range):
        return extent(collection)
    if isinstance(collection, Described) and collection.op in ("Nat", "Int", "Real", "NatSet"):
        return math.inf
    if isinstance(collection, Combination) and collection.op == "power":
        base, count = ev.apply("size", collection.parts[0]), collection.parts[1]
        return reals.power(base, count) if base < math.inf else base if count else 1
    converted = ev.as_set(collection)
    return NotImplemented if converted is collection else ev.attempt("size", converted)


@HANDLERS.operation("size", last=True)
def _listed_size(ev: Evaluator, collection: Any) -> Any:
    listing = small_listing(ev, collection)
    if listing is None:
        return NotImplemented
    items = list(listing)
    comparable = len(items) <= _MOST_COMPARED or all(map(is_plain, items))
    return len(without_repeats(ev, items)) if comparable else NotImplemented


@HANDLERS.proof_rule("counting", basis="counting")
def counting(ev: Evaluator, question: Question) -> Any:
    """A set is infinite if a coordinate takes values beyond every bound, or every value in some segment."""
    term = question.term.args[0]
    if term.type.is_class:
        return NotImplemented
    flattener = Flattener(ev)
    found, defined = flattener.guarded(lambda: generic(flattener, term))
    procedures.require_defined(ev, flattener, defined, ())
    if found is None or any(each.type not in (BOOL, INT, REAL) for each in found.variables):
        return NotImplemented
    procedures.require_defined(ev, flattener, found.defined, found.variables)
    for each in found.variables:
        if each.type != BOOL and (reason := why_infinite(ev, found, each)):
            return Bounds(math.inf, math.inf, (note("size", f"infinite: {reason}"),))
    if (count := len(first_points(flattener, found))) == MAX_COUNTED:
        return Bounds(count, notes=(note("size", "{count} elements were listed", count=count),))
    return Bounds(count, count, (note("size", "{count} elements were listed, and there is no other", count=count),))


def first_points(flattener: Flattener, elements: Alternative) -> list[list[Term]]:
    """The values of the variables for each element, or for `MAX_COUNTED` of them."""
    remaining, points = elements.condition, list[list[Term]]()
    while len(points) < MAX_COUNTED and (values := procedures.solution(flattener.ev, remaining)) is not None:
        points.append([literal(values.get(each, False if each.type == BOOL else 0)) for each in elements.variables])
        is_same = map(f.equal, elements.variables, map(flattener.flat, points[-1]))
        remaining = f.all_of([remaining, f.not_(f.all_of(is_same))])
    return points


def why_infinite(ev: Evaluator, elements: Alternative, coordinate: Term) -> str:
    bound, low, high = variable("b", coordinate.type), variable("low", REAL), variable("high", REAL)
    beyond = f.any_of([f.less(bound, coordinate), f.less(coordinate, f.neg(bound))])
    if procedures.satisfy(ev, f.not_(f.exists(elements.variables, f.all_of([elements.condition, beyond])))) is None:
        return "its elements pass every bound"
    if coordinate.type == REAL:
        taken = f.exists([each for each in elements.variables if each is not coordinate], elements.condition)
        filled = f.forall([coordinate], f.implies(f.all_of([f.less(low, coordinate), f.less(coordinate, high)]), taken))
        if procedures.satisfy(ev, f.not_(f.exists([low, high], f.all_of([f.less(low, high), filled])))) is None:
            return "its elements fill a segment"
    return ""
