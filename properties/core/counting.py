"""The rule `counting`, as steps of the logic: a set is listed, or a coordinate takes infinitely many values."""

from collections.abc import Iterator

from lfl.claims.meaning.formulas import meaning
from lfl.evaluator.core.counting import MAX_COUNTED, first_points, why_infinite
from lfl.evaluator.facts import Question
from lfl.evaluator.flat.alternatives import generic
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.values import literal
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import NAT, Term, function, make, number, substitute, variable
from lfl.kernel.typed.types import BOOL, INT, NUMBER, REAL, STRING, set_of
from lfl.logic.formulas import DOMAINS
from lfl.tactics.confirmation import Confirmation


def counting(confirmation: Confirmation, question: Question) -> None:
    collection, flattener = question.term.args[0], Flattener(confirmation.ev)
    elements = flattener.guarded(lambda: generic(flattener, collection))[0]
    if elements is None:
        raise Unsettled("the set has no value")
    x = variable("x", collection.type.element)
    for coordinate, value in _coordinates(elements.element, x):
        if coordinate.type != BOOL and (reason := why_infinite(confirmation.ev, elements, coordinate)):
            if "segment" in reason:
                confirmation.use("size_with_segment", collection, function([x], value))
            else:
                bounds = NAT if coordinate.type == INT else DOMAINS[REAL]
                confirmation.use("size_unbounded", collection, function([x], value), bounds)
            return
    points = [dict(zip(elements.variables, each, strict=True)) for each in first_points(flattener, elements)]
    listed = make("set", *(substitute(elements.element, each) for each in points), type=set_of(x.type))
    size, count = question.term, number(len(points))
    facts = [confirmation.prove(make("==", make("size", listed, type=NUMBER), count))]
    if len(points) < MAX_COUNTED:
        conclusion, premise = make("==", size, count), confirmation.prove(make("==", collection, listed))
    else:
        conclusion, premise = make(">=", size, count), confirmation.use("size_monotone", listed, collection)
    confirmation.know(conclusion, confirmation.follows(meaning(conclusion), premise, *facts))


def evident_size(confirmation: Confirmation, question: Question) -> None:
    """Of a power or a powerset, from the size of the set that it is built on; of a set of numbers, by `counting`."""
    collection = question.term.args[0]
    if collection.op in ("power", "powerset", "Classes") and collection.type.element.name != "tuple":
        base = make("powerset", *collection.args, type=collection.type.element) if collection.op == "Classes" else None
        base = collection.args[0] if base is None else base
        size = literal(confirmation.ev.value(make("size", base, type=NUMBER)))
        if collection.op == "power":
            confirmation.use("_size_of_power", *collection.args, size)
        else:
            confirmation.use(*(("_infinite_powerset", base) if size.op == "inf" else ("_size_of_powerset", base, size)))
    elif collection.type.is_class or collection.type.element == STRING:
        raise Unsettled("the set is not one of numbers")
    else:
        counting(confirmation, question)


def _coordinates(pattern: Term, point: Term) -> Iterator[tuple[Term, Term]]:
    """Each variable of a pattern such as (u, (v, w)), with that component of the point."""
    if pattern.op != "tuple":
        yield pattern, point
        return
    for place, each in enumerate(pattern.args):
        kind = point.type.args[place if point.type.name == "tuple" else 0]
        yield from _coordinates(each, make("index", point, number(place + 1), type=kind))
