"""The VC dimension of a class that formulas describe: cheap bounds first, and then a race between searches."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from lfl.kernel.dimension import structure
from lfl.kernel.dimension.conditions import conditions
from lfl.kernel.dimension.definition import Labelling
from lfl.kernel.dimension.described import DescribedClass
from lfl.kernel.dimension.labelling import suspects
from lfl.kernel.dimension.orientations import Orientations, half_planes
from lfl.kernel.dimension.placements import GroupedPlacement, MonotonePlacement, Placement
from lfl.kernel.values import Text
from lfl.logic.limits import Unsettled, check_deadline, seconds_left, time_limit
from lfl.logic.solver import solve
from lfl.logic.terms import function, make, variable
from lfl.logic.types import INT, NAT_SET, NUMBER, REAL
from lfl.properties.dimension.classes import ceiling, offer_formula, open_cuts, shape_of, witness
from lfl.properties.goals import Goal
from lfl.search.dimension.candidates import candidates, shattered
from lfl.search.dimension.climbing import Climb
from lfl.search.dimension.interpolation import can_interpolate
from lfl.search.dimension.lazy import LazyOrientations, LazyPlacement
from lfl.search.dimension.members import MAX_POINTS, MemberSearch
from lfl.search.dimension.traits import can_sample, finite_side, is_linear

_FIRST_SLICE = 0.3
_MOST_SWITCHED = 200
_BRIEF_STEPS = 15  # for each point
_MOST_MONOTONE = 9
_HEAD_START = 0.3  # seconds of the race before the bounds that are rarely tight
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
    if (
        any(not expected and _MANY_POINTS < cut <= goal.bounds.high for cut, expected in goal.cuts.items())
        and not tight
    ):
        with suppress(Unsettled):
            _loose_bounds(goal, shape, seconds_left() / 8)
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


def _climb_briefly(goal: Goal, shape: DescribedClass, size: int) -> None:
    if can_sample(shape.definition):
        climb = Climb(shape.definition, size)
        any(_climb(goal, shape, climb, math.inf) for _ in range(_BRIEF_STEPS * size))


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


@dataclass
class _Runner:
    """One search, at one size or none. `step` takes the seconds that it may use, and says whether it is over."""

    size: int | None
    step: Callable[[float], bool]
    share: float
    used: float = 0
    slice: float = _FIRST_SLICE


def race(goal: Goal) -> None:
    """Each search gets time in proportion to its share, at the next size up and at the size that the claim names."""
    shape = shape_of(goal)
    if shape is None:
        return
    runners = [_Runner(None, partial(_loose_bounds, goal, shape), 1, used=_HEAD_START)]
    started: set[int] = set()
    while True:
        bounds = goal.bounds
        following = max(bounds.low, -1) + 1
        sizes = {
            size for size in (following, *open_cuts(goal)[:1]) if following <= size <= min(bounds.high, MAX_POINTS)
        }
        runners = [runner for runner in runners if runner.size in (None, *sizes)]
        for size in sorted(sizes - started):
            runners += _runners(goal, shape, size)
        started |= sizes
        if not runners:
            return
        runner = min(runners, key=lambda each: (each.used + 0.01) / each.share)
        start = time.monotonic()
        try:
            over = runner.step(runner.slice)
        except Unsettled:
            check_deadline()
            # A search that gave up before its time was over would only do so again.
            over, runner.slice = time.monotonic() - start < runner.slice / 2, 2 * runner.slice
            if over and len(runners) == 1:
                raise
        runner.used += time.monotonic() - start
        if over:
            runners.remove(runner)


def _loose_bounds(goal: Goal, shape: DescribedClass, seconds: float) -> bool:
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


def _runners(goal: Goal, shape: DescribedClass, size: int) -> Iterator[_Runner]:
    definition = shape.definition
    expected = goal.cuts.get(size)
    weight = 0.15 if goal.cuts and expected is None else 1
    linear = not definition.arithmetic or is_linear(definition)
    exact_share = weight * (1 if linear else 0.3)
    if size > 3 and len(definition.point) > 1 and definition.arithmetic:
        inside, side = max(
            ((True, definition), (False, definition.complement())), key=lambda each: len(conditions(each[1]))
        )
        if len(conditions(side)) > 2:
            yield _Runner(
                size, _lazy(goal, shape, partial(GroupedPlacement, side, size), "grouped", inside), exact_share
            )
            exact_share /= 4
    yield _Runner(size, _lazy(goal, shape, partial(Placement, definition, size), "missing"), exact_share)
    if size > 3 and not linear and (planes := half_planes(definition)):
        yield _Runner(size, _turning(goal, Orientations(*planes, size), size), weight * (0.2 if expected else 1))
    if size > 0 and can_sample(definition):
        share = 0.1 if expected is False else 0.25 if linear else 1
        yield _Runner(size, partial(_climb, goal, shape, Climb(definition, size)), weight * share)


def _lazy(
    goal: Goal, shape: DescribedClass, place: Callable[[], Placement], rule: str, *hints: bool
) -> Callable[[float], bool]:
    searches: list[LazyPlacement] = []

    def step(seconds: float) -> bool:
        if not searches:
            searches.append(LazyPlacement(place()))
        search = searches[0]
        if not search.step(seconds):
            return False
        if search.shattered:
            goal.at_least(search.size, *witness(goal, shape, search.shattered))
        else:
            goal.at_most(search.size - 1, rule, *hints, *_written(search.labellings, search.size))
        return True

    return step


def _written(labellings: list[Labelling], size: int) -> Iterator[Text]:
    return map(Text, labellings or [(True,) * size])


def _turning(goal: Goal, orientations: Orientations, size: int) -> Callable[[float], bool]:
    searches: list[LazyOrientations] = []

    def step(seconds: float) -> bool:
        if not searches:
            searches.append(LazyOrientations(orientations, size))
        over = searches[0].step(seconds)
        if searches[0].impossible:
            goal.at_most(size - 1, "orientations", *_written(searches[0].labellings, size))
        return over

    return step


def _climb(goal: Goal, shape: DescribedClass, climb: Climb, seconds: float) -> bool:
    search = climb.step()
    return search is not None and goal.at_least(len(search.points), *witness(goal, shape, search))
