"""The growth function, and the other measures that follow from the VC dimension or from their definitions."""

import math
from contextlib import suppress
from typing import Any

from lfl.evaluator.findings import Rejected
from lfl.kernel.limits import Unsettled, seconds_left, time_limit
from lfl.properties.dimension.classes import open_cuts, point_set, shape_of, witness
from lfl.properties.dimension.evaluation.definition import Values
from lfl.properties.dimension.evaluation.lower import point_count
from lfl.properties.dimension.evaluation.measures import by_placements
from lfl.properties.dimension.evaluation.structure import most_labellings
from lfl.properties.dimension.evaluation.traces import labelling_count
from lfl.properties.dimension.tactics import bounds_from_dimension
from lfl.properties.goals import Goal
from lfl.search.dimension.candidates import candidates
from lfl.search.dimension.climbing import Climb
from lfl.search.dimension.members import MAX_POINTS, MemberSearch
from lfl.search.dimension.sampling import Rows
from lfl.search.dimension.traits import can_sample, is_linear

_CLIMB_STEPS = 150
_FEW_POINTS = 7
_MOST_PLACED = 2000


def quick_bounds(goal: Goal) -> None:
    shape, size = shape_of(goal), point_count(goal.question)
    if shape is None or size > _MOST_PLACED:
        return
    definition = shape.definition
    if (bound := most_labellings(definition, size)) is not None:
        goal.at_most(bound, "cover")
    on_a_line = len(definition.point) == 1 and definition.arithmetic
    if on_a_line and size > _FEW_POINTS:  # counting placements takes long, and Sauer's bound is often tight
        with suppress(Unsettled), time_limit(seconds_left() / 4):
            from_dimension(goal)

    def offer(placed: list[Values], members: Rows | None = None) -> None:
        if size <= MAX_POINTS and can_sample(definition):
            search = MemberSearch(definition, placed)
            search.guess(members)
            if len(search.found) > goal.bounds.low:
                goal.at_least(len(search.found), *witness(goal, shape, search))
            if not is_linear(definition, fixed=definition.point):
                return  # the solver is slow to list the labellings of curves
        _offer_points(goal, [shape.point(values) for values in placed])

    with suppress(Unsettled), time_limit(seconds_left() * (0.6 if on_a_line else 1)):
        for placed in candidates(definition, size):
            if goal.bounds.low < 1 << size:
                offer(placed)
    if on_a_line:
        with suppress(Rejected, Unsettled), time_limit(seconds_left() / 2):
            goal.at_most(by_placements(goal.evaluator, goal.question).high, "placements")
    if 0 < size <= MAX_POINTS and goal.bounds.low < 1 << size and can_sample(definition):
        climb = Climb(definition, size)
        for _ in range(_CLIMB_STEPS):
            if climb.step():
                break
        if climb.best[0] > goal.bounds.low:
            offer(climb.best[1], climb.best_members)


def _offer_points(goal: Goal, points: list[Any]) -> None:
    if (count := labelling_count(goal.evaluator, goal.args[0], points)) > goal.bounds.low:
        goal.at_least(count, "points", point_set(goal, points))


def from_dimension(goal: Goal) -> None:
    if not goal.term.args[0].type.is_class:
        return
    # With every labelling given, any fact about the dimension is enough for the bound 2^m.
    full = goal.op == "growth" and goal.bounds.low >= 1 << min(point_count(goal.question), _MOST_PLACED)
    dimension = goal.evaluator.measure("vc", goal.args[0], cuts={0: True} if full else None)
    bounds = bounds_from_dimension(goal.question, dimension)
    if bounds.high < goal.bounds.high:
        goal.at_most(bounds.high, "sauer")
    if bounds.low > goal.bounds.low and (dimension.low > -1 or dimension.high == -1):
        goal.at_least(bounds.low, "sauer")


def unfold(goal: Goal) -> None:
    if shape_of(goal) is None or goal.bounds.low == math.inf:
        return
    while True:
        following = max(goal.bounds.low, -1) + 1
        cut = next(iter(open_cuts(goal)), following)
        if goal.op != "growth" and cut > 4:
            cut = following
        if not (goal.at_least(cut, "unfolding") or goal.at_most(cut - 1, "unfolding")):
            return
        if goal.bounds.low == goal.bounds.high:
            return
