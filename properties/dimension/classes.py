"""What the strategies share: the class as formulas, and offering points as a lemma."""

import math
from collections.abc import Iterable
from typing import Any

from lfl.classes.families import Family
from lfl.kernel.dimension.definition import Values
from lfl.kernel.dimension.described import DescribedClass, described, nested_values
from lfl.kernel.values import Text
from lfl.logic.terms import Term, function, make, number, variable
from lfl.logic.types import BOOL, NUMBER, list_of, set_of, vector_of
from lfl.properties.goals import Goal
from lfl.search.dimension.members import MemberSearch, can_sample
from lfl.search.dimension.switches import Switch, find_switches


def shape_of(goal: Goal) -> DescribedClass | None:
    """None for a built-in class of languages, and for a set that is no class."""
    if isinstance(goal.args[0], Family) or not goal.term.args[0].type.is_class:
        return None
    return described(goal.kernel, goal.args[0])


def point_set(goal: Goal, points: Iterable[Any]) -> Term:
    kind = goal.term.args[0].type.element.element
    return make("set", *(goal.kernel.term_of(point, kind) for point in points), type=set_of(kind))


def witness(goal: Goal, shape: DescribedClass, search: MemberSearch) -> tuple[Any, ...]:
    """A rule and its hints. With the members' parameters in it, the proof is checked by arithmetic alone."""
    points, pattern = point_set(goal, map(shape.point, search.points)), shape.pattern
    members: list[Values] = [search.found[labelling] for labelling in sorted(search.found, reverse=True)]
    if pattern is None or not can_sample(shape.definition):
        return "points", points
    written = (nested_values(pattern, iter(member)) for member in members)
    return "parameters", points, Text(each[0] if len(pattern) == 1 else each for each in written)


def offer_switches(goal: Goal, shape: DescribedClass, points: list[Values]) -> bool:
    """Shatter many points with one formula, where a member for each labelling would be too many."""
    switches = None if shape.pattern is None else find_switches(shape.definition, points)
    if switches is None:
        return False
    labels = variable("y", vector_of(BOOL))

    def written(switch: Switch) -> Any:
        label = make("index", labels, number(switch.place + 1))
        if switch.inside == switch.outside:
            return switch.inside
        if isinstance(switch.inside, bool):
            return label if switch.inside else make("not", label)
        return make("if", label, number(switch.inside), number(switch.outside), type=NUMBER)

    listed = make(
        "list", *point_set(goal, map(shape.point, points)).args, type=list_of(goal.term.args[0].type.element.element)
    )
    hints = listed, function([labels], shape.member(tuple(map(written, switches))))
    return (
        goal.offer(True, "members", *hints) if goal.op == "shatters" else goal.at_least(len(points), "members", *hints)
    )


def open_cuts(goal: Goal) -> list[int]:
    """The finite numbers, in order, of which the claim still needs to know whether the measure reaches them."""
    bounds = goal.bounds
    return sorted(cut for cut in goal.cuts if abs(cut) < math.inf and bounds.reaches(cut) is None)


def ceiling(goal: Goal) -> float:
    """The largest lower bound that could be true and of use."""
    return min(goal.bounds.high, max(goal.cuts, default=math.inf))
