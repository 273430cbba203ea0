"""Lazy labellings: place points that get the labellings so far, find one that they miss, and add it."""

import math

from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import variable
from lfl.kernel.typed.types import BOOL
from lfl.logic import formulas as f
from lfl.logic.solver import Solver
from lfl.properties.dimension.evaluation.definition import Labelling, model_values
from lfl.properties.dimension.evaluation.labelling import all_labellings
from lfl.properties.dimension.evaluation.orientations import Orientations
from lfl.properties.dimension.evaluation.placements import Placement
from lfl.search.dimension.members import MemberSearch


class LazyPlacement:
    """Ends with `shattered` points, or with `labellings` of which any such points miss one."""

    def __init__(self, placement: Placement) -> None:
        self._placement, self.size = placement, len(placement.points)
        self._solver = placement.definition.decider(placement.placed())
        self.labellings: list[Labelling] = []
        self.shattered: MemberSearch | None = None
        self.impossible = False

    def step(self, seconds: float = math.inf) -> bool:
        """One round, and whether it was the last. After `Unsettled` it may be tried again with more time."""
        model = self._solver.solve(seconds=seconds)
        if model is None:
            self.impossible = True
            return True
        placement = self._placement
        points = [model_values(model, point) for point in placement.points]
        search = MemberSearch(placement.definition, points, seconds)
        missed = next(search.missing(), None)
        if missed is None:
            self.shattered = search
            return True
        if missed in self.labellings:
            raise Unsettled("the solver's points do not get the labellings that it was asked for")
        self.labellings.append(missed)
        self._solver.add(placement.gets(missed))
        return False


class LazyOrientations:
    """The same loop on turns of triples. It ends with `impossible`, or with turns that get every labelling."""

    def __init__(self, orientations: Orientations, size: int) -> None:
        self._orientations, self._size = orientations, size
        self._solver = Solver(orientations.placed(), propositional=True)
        self._labels = [variable("label", BOOL) for _ in range(size)]
        self._judge = Solver(orientations.placed(), orientations.labelled(self._labels), propositional=True)
        self.labellings: list[Labelling] = []
        self.impossible = False

    def step(self, seconds: float = math.inf) -> bool:
        model = self._solver.solve(seconds=seconds)
        if model is None:
            self.impossible = True
            return True
        turns = [each if model[each] else f.not_(each) for each in self._orientations.variables]
        for labelling in all_labellings(self._size):
            labels = [each if label else f.not_(each) for each, label in zip(self._labels, labelling, strict=True)]
            if labelling not in self.labellings and self._judge.solve(*turns, *labels, seconds=seconds) is None:
                self.labellings.append(labelling)
                self._solver.add(self._orientations.gets(labelling))
                return False
        return True
