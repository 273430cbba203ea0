"""Whether a class shatters the points that a claim names."""

from contextlib import suppress
from itertools import compress

from lfl.kernel.limits import NoValue, Unsettled, check_deadline, seconds_left, time_limit
from lfl.properties.dimension.classes import offer_formula, point_set, shape_of, witness
from lfl.properties.dimension.evaluation.lower import shattering
from lfl.properties.dimension.evaluation.traces import written_points
from lfl.properties.goals import Goal
from lfl.search.dimension.members import MemberSearch

_MANY_POINTS = 12


def given_points(goal: Goal) -> None:
    points = written_points(goal.evaluator, goal.args[1])
    if points is None:
        raise Unsettled("`shatters` is settled only for a finite set that can be listed")
    try:
        _with_formulas(goal, points)
    except NoValue:
        raise
    except Unsettled:
        check_deadline()
    found = shattering(goal.evaluator, goal.args[0], points)
    if isinstance(found, tuple):
        goal.offer(False, "omitted", point_set(goal, compress(points, found)))
    else:
        goal.offer(True, "points", point_set(goal, points))


def _with_formulas(goal: Goal, points: list[object]) -> None:
    shape = shape_of(goal)
    if shape is None:
        return
    placed = shape.placed(points)
    if len(placed) == len(points):
        if len(placed) > _MANY_POINTS and shape.definition.arithmetic:
            with suppress(Unsettled), time_limit(seconds_left() / 3):
                offer_formula(goal, shape, placed)
        search = MemberSearch(shape.definition, placed)
        missed = next(search.missing(), None)
        if missed is None:
            goal.offer(True, *witness(goal, shape, search))
        else:
            goal.offer(False, "omitted", point_set(goal, compress(points, missed)))
