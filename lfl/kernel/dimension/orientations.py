"""Boolean combinations of half-planes, with the geometry forgotten but for which way each triple of points turns.

Finitely many points can be moved a little, and each half-plane with them, so that no label changes, no three
points are in line and no two are one above the other. Sorted from left to right, the four triples of any four
then change their turn at most once, and the turns fix a split of the four that no line makes (Radon's theorem).
"""

from itertools import combinations

from lfl.kernel.dimension.conditions import atoms, replaced, without_choices
from lfl.kernel.dimension.definition import Definition, Labelling
from lfl.kernel.dimension.structure import plane_coordinates
from lfl.logic import formulas as f
from lfl.logic.limits import check_deadline
from lfl.logic.terms import Term, boolean, variable
from lfl.logic.types import BOOL

_TURNS = [tuple((place < change) == first for place in range(4)) for change in range(1, 5) for first in (False, True)]


def half_planes(definition: Definition) -> tuple[Term, list[Term]] | None:
    """The membership formula and the half-planes in it, if they are all that it asks about the point."""
    formula = without_choices(definition, definition.holds)
    planes = [atom for atom in atoms(formula) if not atom.free.isdisjoint(definition.point)]
    return (formula, planes) if planes and plane_coordinates(definition, planes) else None


def _flag(name: str) -> Term:
    return variable(name, BOOL)


class Orientations:
    """Like `Placement`, but a model need not come from real points, so only the lack of one says anything."""

    def __init__(self, formula: Term, planes: list[Term], size: int) -> None:
        self._formula, self._planes, self._size = formula, planes, size
        self._left = {triple: _flag("turn") for triple in combinations(range(size), 3)}
        self._kinds = {four: [_flag("kind") for _ in range(4)] for four in combinations(range(size), 4)}

    @property
    def variables(self) -> list[Term]:
        return list(self._left.values())

    def placed(self) -> Term:
        parts = []
        for four, kinds in self._kinds.items():
            turns = [self._left[triple] for triple in combinations(four, 3)]
            for first, middle, last in combinations(turns, 3):
                parts += [f.any_of([first, f.not_(middle), last]), f.any_of([f.not_(first), middle, f.not_(last)])]
            for index, pattern in enumerate(_TURNS):
                differs = [f.iff(turn, boolean(not left)) for turn, left in zip(turns, pattern, strict=True)]
                parts.append(f.any_of([*differs, kinds[index // 2]]))
        return f.all_of(parts)

    def gets(self, labelling: Labelling) -> Term:
        return self.labelled([boolean(label) for label in labelling])

    def labelled(self, labels: list[Term]) -> Term:
        sides = {plane: [_flag("side") for _ in labels] for plane in self._planes}
        switches = {atom: _flag("switch") for atom in atoms(self._formula) if atom not in sides}
        parts = [
            f.iff(replaced(self._formula, switches | {plane: sides[plane][place] for plane in sides}), label)
            for place, label in enumerate(labels)
        ]
        for side in sides.values():
            check_deadline()
            literals = [(each, f.not_(each)) for each in side]
            for four, kinds in self._kinds.items():
                for index, (abc, abd, acd, bcd) in enumerate(_TURNS):
                    # By Cramer's rule, these are the signs in the affine dependence of the four points.
                    split = (bcd, not acd, abd, not abc)
                    differs = [literals[place][sign] for place, sign in zip(four, split, strict=True)]
                    parts.append(f.any_of([f.not_(kinds[index // 2]), *differs]))
        return f.all_of(parts)
