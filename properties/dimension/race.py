"""The VC dimension where no cheap bound is tight: searches for both bounds share the time."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from lfl.evaluator.values import Text
from lfl.kernel.limits import Unsettled, check_deadline
from lfl.properties.dimension.classes import open_cuts, shape_of, witness
from lfl.properties.dimension.evaluation.conditions import conditions
from lfl.properties.dimension.evaluation.definition import Labelling
from lfl.properties.dimension.evaluation.described import DescribedClass
from lfl.properties.dimension.evaluation.orientations import Orientations, half_planes
from lfl.properties.dimension.evaluation.placements import GroupedPlacement, Placement
from lfl.properties.dimension.vc import climb_step, loose_bounds
from lfl.properties.goals import Goal
from lfl.search.dimension.climbing import Climb
from lfl.search.dimension.lazy import LazyOrientations, LazyPlacement
from lfl.search.dimension.members import MAX_POINTS
from lfl.search.dimension.traits import can_sample, is_linear

_FIRST_SLICE = 0.3
_HEAD_START = 0.3  # seconds that the searches get before the loose bounds are tried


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
    runners = [_Runner(None, partial(loose_bounds, goal, shape), 1, used=_HEAD_START)]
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
        climb = Climb(definition, size)
        yield _Runner(size, lambda _: climb_step(goal, shape, climb), weight * share)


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
