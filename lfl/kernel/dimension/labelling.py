"""Which labellings a class gives to points that are written out."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import Any

from lfl.kernel.dimension.arrays import evaluable, satisfied
from lfl.kernel.dimension.definition import Decider, Definition, Labelling, Values, constants
from lfl.kernel.dimension.placements import leaving_out
from lfl.logic import formulas as f
from lfl.logic.terms import FALSE, Term, variable
from lfl.logic.types import BOOL


def suspects(size: int) -> list[Labelling]:
    """The labellings that classes most often fail to give."""
    alternating = tuple(place % 2 == 0 for place in range(size))
    found = [alternating, tuple(not label for label in alternating)]
    return list(dict.fromkeys([*found, *(leaving_out(place, size) for place in range(size))]))


def all_labellings(size: int) -> Iterator[Labelling]:
    """Every labelling once: the suspects, and then those with most positives."""
    first = suspects(size)
    by_size = (combinations(range(size), negatives) for negatives in range(size + 1))
    rest = (tuple(place not in outside for place in range(size)) for outside in chain.from_iterable(by_size))
    return chain(first, (labelling for labelling in rest if labelling not in first))


def in_universe(definition: Definition, points: Sequence[Values]) -> list[bool]:
    if evaluable(definition.universe, *definition.point):
        return list(satisfied(definition.universe, definition.point, points).tolist())
    return [definition.decided(definition.at(definition.universe, constants(point))) for point in points]


class Labeller:
    """Asks the solver for members that label some points. None is a point that no member holds."""

    def __init__(self, definition: Definition, points: Sequence[Values | None]) -> None:
        self._parameters = definition.parameters
        inside = f.all_of([definition.universe, definition.holds])
        self._tests = [FALSE if point is None else definition.at(inside, constants(point)) for point in points]
        self._solver = definition.decider(definition.valid)

    def member(self, labelling: Labelling, seconds: float = math.inf) -> Values | None:
        """Parameters that give the first points this labelling, or None if there are none."""
        labels = [test if label else f.not_(test) for test, label in zip(self._tests, labelling, strict=False)]
        model = None if FALSE in labels else self._solver.solve(*labels, seconds=seconds)
        return None if model is None else tuple(model[each] for each in self._parameters)


def truth_patterns(solver: Decider, tests: Sequence[Term]) -> Iterator[tuple[Labelling, Any]]:
    """Every way in which the tests can come out, with a model. The solver is used up."""
    flags = [variable("label", BOOL) for _ in tests]
    solver.add(*map(f.iff, flags, tests))
    while (model := solver.solve()) is not None:
        yield tuple(model[flag] for flag in flags), model
        solver.add(f.any_of(f.not_(flag) if model[flag] else flag for flag in flags))
