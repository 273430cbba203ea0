"""All tuples of values, in order of size, with a record of how far the listing has come."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lfl.kernel.limits import check_deadline
from lfl.search.conjectures.spaces import Space

Candidate = tuple[Any, ...]
Steps = Iterator[Candidate | None]  # None is a step of work that gave no candidate, so that work can be counted.
Sizes = tuple[int, ...]

_NOTHING = object()
_COPIES_PER_STEP = 31


@dataclass(frozen=True)
class Variable:
    """`admits` holds the conditions on this variable alone. They are tested once a value, not once a tuple."""

    space: Space
    admits: Callable[[Any], bool]


class Listing:
    """Takes the combinations of layers in order of their estimated number of tuples.

    If `symmetric`, renaming symbols or points keeps the answer, and the first variable takes representatives only.
    """

    def __init__(self, variables: Sequence[Variable], symmetric: bool, bound: float) -> None:
        self._variables = variables
        self._symmetric = symmetric
        self._limits = [min(each.space.largest, max(bound, each.space.smallest)) for each in variables]
        self._layers: dict[tuple[int, int], list[Any]] = {}
        self._done: set[Sizes] = set()
        self.finished = False
        self.steps = self._steps()

    def _steps(self) -> Steps:
        first = tuple(each.space.smallest for each in self._variables)
        queue, queued = [(0.0, max(first), first)], {first}
        while queue:
            sizes = heapq.heappop(queue)[-1]
            yield from self._tuples(sizes, ())
            yield None
            self._done.add(sizes)
            for place in range(len(sizes)):
                larger = _grown(sizes, place)
                if larger[place] <= self._limits[place] and larger not in queued:
                    queued.add(larger)
                    weight = sum(each.space.weight(size) for each, size in zip(self._variables, larger, strict=True))
                    heapq.heappush(queue, (weight, max(larger), larger))
        self.finished = True

    def _tuples(self, sizes: Sizes, chosen: Candidate) -> Steps:
        place = len(chosen)
        if any(self._layers.get(key) == [] for key in enumerate(sizes)):
            return
        values = self._layers.get((place, sizes[place])) or self._admitted(place, sizes[place])
        for value in values:
            if value is _NOTHING:
                yield None
            elif place == len(sizes) - 1:
                yield (*chosen, value)
            else:
                yield from self._tuples(sizes, (*chosen, value))

    def _admitted(self, place: int, size: int) -> Iterator[Any]:
        space, admits = self._variables[place].space, self._variables[place].admits
        every, alone = place > 0 or not self._symmetric, len(self._variables) == 1
        kept = []
        for number, value in enumerate(space.layer(size)):
            if not (every or space.is_representative(value)):
                if number % _COPIES_PER_STEP == 0:
                    check_deadline()
                    yield _NOTHING
            elif admits(value):
                if not alone:
                    kept.append(value)
                yield value
            else:
                yield _NOTHING
        if not alone:
            self._layers[place, size] = kept

    def exhausted(self) -> Sizes | None:
        """Sizes, as even as can be, up to which every tuple has been listed."""
        sizes = tuple(each.space.smallest for each in self._variables)
        if sizes not in self._done:
            return None
        tied = [place for place, each in enumerate(self._variables) if each.space.shares_points and self._symmetric]
        groups = [tied] * bool(tied) + [[place] for place in range(len(sizes)) if place not in tied]
        while groups:
            group = groups.pop(0)
            larger = tuple(size + (place in group) for place, size in enumerate(sizes))
            if larger in self._done:
                sizes = larger
                groups.append(group)
        return sizes


def _grown(sizes: Sizes, place: int) -> Sizes:
    return (*sizes[:place], sizes[place] + 1, *sizes[place + 1 :])
