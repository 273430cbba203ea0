"""The VC dimension of a class that formulas describe: bounds from its form, and the points that textbooks try."""

import math
from contextlib import suppress

from lfl.evaluator.values import Text
from lfl.kernel.limits import Unsettled, check_deadline, seconds_left, time_limit
from lfl.kernel.typed.terms import function, make, variable
from lfl.kernel.typed.types import INT, NAT_SET, NUMBER, REAL
from lfl.logic.solver import solve
from lfl.properties.dimension.classes import ceiling, offer_formula, shape_of, witness
from lfl.properties.dimension.evaluation import structure
from lfl.properties.dimension.evaluation.described import DescribedClass
from lfl.properties.dimension.evaluation.labelling import suspects
from lfl.properties.dimension.evaluation.placements import MonotonePlacement
from lfl.properties.goals import Goal
from lfl.search.dimension.candidates import candidates, shattered
from lfl.search.dimension.climbing import Climb
from lfl.search.dimension.interpolation import can_interpolate
from lfl.search.dimension.members import MAX_POINTS, MemberSearch
from lfl.search.dimension.traits import can_sample, finite_side, is_linear

_MOST_SWITCHED = 200
_BRIEF_STEPS = 15  # for each point
_MOST_MONOTONE = 9
_FORMS = [
    ("chains", "attributes"),
    *((name,) for name in ("rank", "polygon", "rankings", "descriptions", "subclasses", "comparisons")),
]
_MANY_POINTS = 9  # from here on, one formula for all members is tried before a member for each labelling
_MANY_POINTS_ON_CURVES = 12  # where such a formula is rare, and slow to rule out


def quick_bounds(goal: Goal) -> None:
    shape = shape_of(goal)
    if shape is None:
        return
    easy = is_linear(shape.definition) or can_interpolate(shape.definition)
    many = _MANY_POINTS if easy else _MANY_POINTS_ON_CURVES
    tried: dict[int, MemberSearch | None] = {}

    def shatter(size: int) -> MemberSearch | None:
        if size not in tried:
            tried[size] = shattered(shape.definition, size)
        return tried[size]

    def offer(size: float) -> bool:
        if goal.bounds.low < size and many <= size <= _MOST_SWITCHED and _by_formula(goal, shape, int(size)):
            return True
        search = shatter(int(size)) if max(goal.bounds.low, -1) < size <= MAX_POINTS else None
        return search is not None and goal.at_least(size, *witness(goal, shape, search))

    claimed = max((cut for cut, expected in goal.cuts.items() if expected), default=-1)
    if claimed < _MANY_POINTS:
        offer(claimed)
    tight = False
    for names in _FORMS:
        if _offer_forms(goal, shape, *names) and names != ("comparisons",) and goal.bounds.high <= _MOST_SWITCHED:
            tight = offer(ceiling(goal)) or tight
    denied = [cut for cut, expected in goal.cuts.items() if not expected]
    if not tight and any(_MANY_POINTS < cut <= goal.bounds.high for cut in denied):
        with suppress(Unsettled):
            loose_bounds(goal, shape, seconds_left() / 8)
    if _MANY_POINTS <= claimed <= goal.bounds.high:
        offer(claimed)
    if 0 < claimed < _MANY_POINTS and goal.bounds.reaches(claimed) is None and finite_side(shape.definition):
        _climb_briefly(goal, shape, claimed)  # before the table, which may be large
    if tight or (goal.cuts and goal.bounds.low + 1 in goal.cuts):
        return
    size = max(goal.bounds.low, -1) + 1
    while size <= ceiling(goal) and (shatter(size) if size < _MANY_POINTS else offer(size)):
        size += 1
    offer(size - 1)


def _offer_forms(goal: Goal, shape: DescribedClass, *names: str) -> bool:
    """Offer the best bound that these rules give, and say whether it is new."""
    found = ((name, structure.METHODS[name][0](shape.definition)) for name in names)
    bounds = {name: bound.high for name, bound in found if bound and bound.high < goal.bounds.high}
    best = min(bounds, key=bounds.__getitem__, default=None)
    return best is not None and goal.at_most(bounds[best], best)


def loose_bounds(goal: Goal, shape: DescribedClass, seconds: float) -> bool:
    """Upper bounds that are rarely tight. True, as a step of the race that is over at once."""
    definition = shape.definition
    _offer_forms(goal, shape, "operands")
    if (
        [each.type in (INT, REAL) for each in definition.point] == [True] * 2
        and definition.arithmetic
        and is_linear(definition)
    ):
        for size in range(2, _MOST_MONOTONE + 1):
            if goal.bounds.low <= (size - 1) ** 2 < goal.bounds.high:
                placement, alternating = MonotonePlacement(definition, size), suspects(size)[:2]
                if solve(placement.placed(), *map(placement.gets, alternating), seconds=seconds) is None:
                    goal.at_most((size - 1) ** 2, "monotone", *map(Text, alternating))
    return True


def climb_step(goal: Goal, shape: DescribedClass, climb: Climb) -> bool:
    search = climb.step()
    return search is not None and goal.at_least(len(search.points), *witness(goal, shape, search))


def _climb_briefly(goal: Goal, shape: DescribedClass, size: int) -> None:
    if can_sample(shape.definition):
        climb = Climb(shape.definition, size)
        any(climb_step(goal, shape, climb) for _ in range(_BRIEF_STEPS * size))


def _by_formula(goal: Goal, shape: DescribedClass, size: int) -> bool:
    with suppress(Unsettled), time_limit(seconds_left() * (0.9 if size > MAX_POINTS else 0.3)):
        for points in candidates(shape.definition, size):
            if offer_formula(goal, shape, points):
                return True
    check_deadline()
    return False


def all_naturals(goal: Goal) -> None:
    """Where a parameter is a finite set, the numbers that tell members apart may all be shattered together."""
    shape = shape_of(goal)
    if shape is None or [each.type for each in shape.definition.point] != [INT]:
        return
    if any(each.type == NAT_SET for each in shape.definition.parameters):
        naturals, cls = make("Nat", type=NAT_SET), goal.term.args[0]
        x, member = variable("x", NUMBER), variable("M", NAT_SET)
        inside = make("in", x, member)
        undecided = make(
            "and", *(make("exists", cls, function([member], each)) for each in (inside, make("not", inside)))
        )
        for points in (naturals, make("comprehension", naturals, function([x], undecided), type=NAT_SET, data=False)):
            goal.at_least(math.inf, "points", points)
