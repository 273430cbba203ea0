"""Formulas which say that some points get some labellings. If one has no model, no such points exist."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from lfl.kernel.typed.terms import FALSE, Term
from lfl.kernel.typed.types import BOOL, INT, REAL
from lfl.logic import formulas as f
from lfl.properties.dimension.evaluation.conditions import conditions
from lfl.properties.dimension.evaluation.definition import Definition, Labelling


def leaving_out(place: int, size: int) -> Labelling:
    return tuple(other != place for other in range(size))


def before(left: Sequence[Term], right: Sequence[Term]) -> Term:
    result = FALSE
    for first, second in reversed(list(zip(left, right, strict=True))):
        smaller = f.all_of([f.not_(first), second]) if first.type == BOOL else f.less(first, second)
        no_larger = f.implies(first, second) if first.type == BOOL else f.at_most(first, second)
        result = smaller if result is FALSE else f.all_of([no_larger, f.any_of([smaller, result])])
    return result


class Placement:
    """Different points of the universe, in lexicographic order if they are made of numbers and truth values."""

    def __init__(self, definition: Definition, size: int) -> None:
        self.definition = definition
        self.points = [definition.new_point() for _ in range(size)]
        self.members: dict[Labelling, tuple[Term, ...]] = {}

    def placed(self) -> Term:
        inside = [self.definition.at(self.definition.universe, point) for point in self.points]
        return f.all_of([*inside, *self._arranged()])

    def _arranged(self) -> list[Term]:
        if all(each.type in (BOOL, INT, REAL) for each in self.definition.point):
            return [before(left, right) for left, right in pairwise(self.points)]
        return [f.not_(f.all_of(map(f.equal, left, right))) for left, right in combinations(self.points, 2)]

    def gets(self, labelling: Labelling) -> Term:
        member = self.members.setdefault(labelling, self.definition.new_member())
        return self.definition.labels(self.points, labelling, member)


class MonotonePlacement(Placement):
    """Points of the plane that rise from left to right, or fall.

    Erdős and Szekeres (1935): any (n - 1)^2 + 1 points have n such among them.
    """

    def _arranged(self) -> list[Term]:
        rises = [f.at_most(left[1], right[1]) for left, right in pairwise(self.points)]
        return [*super()._arranged(), f.any_of([f.all_of(rises), f.not_(f.any_of(rises))])]


class GroupedPlacement(Placement):
    """Points of which each is left out alone by some member, sorted by that member's first condition that fails.

    Any shattered set can be put in such an order, whatever the conditions are.
    """

    def _arranged(self) -> list[Term]:
        definition, size = self.definition, len(self.points)
        parts, failures = [], []
        for place, point in enumerate(self.points):
            labelling = leaving_out(place, size)
            parts.append(self.gets(labelling))
            failures.append(
                [f.not_(definition.at(each, point, self.members[labelling])) for each in conditions(definition)]
            )
        for earlier, later in pairwise(failures):
            parts += [f.implies(failure, f.any_of(earlier[: place + 1])) for place, failure in enumerate(later)]
        return parts
