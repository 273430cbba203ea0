"""What the strategies share: the class as formulas, and offering points as a lemma."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.values import Text, literal
from lfl.kernel.typed.terms import Term, function, make, number, variable
from lfl.kernel.typed.types import BOOL, NUMBER, list_of, set_of, vector_of
from lfl.properties.dimension.evaluation.definition import Values
from lfl.properties.dimension.evaluation.described import DescribedClass, described
from lfl.properties.goals import Goal
from lfl.search.dimension.interpolation import can_interpolate, interpolation
from lfl.search.dimension.members import MemberSearch
from lfl.search.dimension.switches import Switch, find_switches
from lfl.search.dimension.traits import can_sample


def shape_of(goal: Goal) -> DescribedClass | None:
    """None for a built-in class of languages, and for a set that is no class."""
    if isinstance(goal.args[0], Family) or not goal.term.args[0].type.is_class:
        return None
    return described(goal.evaluator, goal.args[0])


def point_set(goal: Goal, points: Iterable[Any]) -> Term:
    kind = goal.term.args[0].type.element.element
    return make("set", *(goal.evaluator.term_of(point, kind) for point in points), type=set_of(kind))


def _nested(pattern: tuple[Term, ...], values: Iterator[Any]) -> tuple[Any, ...]:
    return tuple([_nested(each.args, values) if each.op == "tuple" else next(values) for each in pattern])


def witness(goal: Goal, shape: DescribedClass, search: MemberSearch) -> tuple[Any, ...]:
    """A rule and its hints. With the members' parameters in it, the proof is checked by arithmetic alone."""
    points, pattern = point_set(goal, map(shape.point, search.points)), shape.pattern
    members: list[Values] = [search.found[labelling] for labelling in sorted(search.found, reverse=True)]
    if not pattern or not can_sample(shape.definition):
        return "points", points
    written = (_nested(pattern, iter(member)) for member in members)
    return "parameters", points, Text(each[0] if len(pattern) == 1 else each for each in written)


def offer_formula(goal: Goal, shape: DescribedClass, points: list[Values]) -> bool:
    """Shatter many points with one formula, where a member for each labelling would be too many."""
    if len(shape.flat.parts) != 1:
        return False
    labels = variable("y", vector_of(BOOL))
    places = [make("index", labels, number(place)) for place in range(1, len(points) + 1)]
    if can_interpolate(shape.definition):
        parameters = [_added(each, places) for each in interpolation(shape.definition, points) or ()]
    else:
        parameters = [_switched(each, places) for each in find_switches(shape.definition, points) or ()]
    if not parameters:
        return False
    kind = goal.term.args[0].type.element.element
    listed = make("list", *point_set(goal, map(shape.point, points)).args, type=list_of(kind))
    hints = "members", listed, function([labels], shape.member(tuple(parameters)))
    return goal.offer(True, *hints) if goal.op == "shatters" else goal.at_least(len(points), *hints)


def _switched(switch: Switch, labels: list[Term]) -> Term:
    label = labels[switch.place]
    if switch.inside == switch.outside:
        return literal(switch.inside)
    if isinstance(switch.inside, bool):
        return label if switch.inside else make("not", label)
    return make("if", label, number(switch.inside), number(switch.outside), type=NUMBER)


def _added(values: Values, labels: list[Term]) -> Term:
    """All parameters share the same few `if`s, so that the solver sees their multiples cancel."""
    counts = (make("if", label, number(1), number(0), type=NUMBER) for label in labels)
    terms = [number(values[0])] * bool(values[0])
    terms += [
        make("mul", number(step), count, type=NUMBER) for step, count in zip(values[1:], counts, strict=True) if step
    ]
    return make("add", *terms, type=NUMBER) if len(terms) > 1 else terms[0] if terms else number(0)


def open_cuts(goal: Goal) -> list[int]:
    """The finite numbers, in order, of which the claim still needs to know whether the measure reaches them."""
    bounds = goal.bounds
    return sorted(cut for cut in goal.cuts if abs(cut) < math.inf and bounds.reaches(cut) is None)


def ceiling(goal: Goal) -> float:
    """The largest lower bound that could be true and of use."""
    return min(goal.bounds.high, max(goal.cuts, default=math.inf))
