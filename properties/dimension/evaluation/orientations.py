"""Boolean combinations of half-planes, with the geometry forgotten but for which way each triple of points turns.

Finitely many points can be moved a little, and each half-plane shifted with them, so that no label changes, no three
points are in line and no two share a coordinate. Sorted from left to right, the four triples of any four then
change their turn at most once, and the turns fix a split of the four that no line makes (Radon's theorem).
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from lfl.kernel.limits import check_deadline
from lfl.kernel.typed.terms import Term, boolean, variable
from lfl.kernel.typed.types import BOOL
from lfl.logic import formulas as f
from lfl.properties.dimension.evaluation.comparisons import comparison, plane_coordinates
from lfl.properties.dimension.evaluation.conditions import atoms, replaced, without_choices
from lfl.properties.dimension.evaluation.definition import Definition, Labelling
from lfl.properties.dimension.evaluation.polynomials import Monomial, Polynomial, as_term

_TURNS = [tuple((place < change) == first for place in range(4)) for change in range(1, 5) for first in (False, True)]


class Facing(NamedTuple):
    """Along each axis, the ways (1 forwards, -1 backwards) in which a point never leaves a half-plane."""

    across: tuple[int, ...] = ()
    up: tuple[int, ...] = ()


def axes_of(definition: Definition, planes: Iterable[Term]) -> list[Monomial]:
    """The monomials in the point that the half-planes have, if there are just two."""
    compared = filter(None, (comparison(definition, plane) for plane in planes))
    axes = {monomial for each in compared for monomial in each.terms if monomial}
    return sorted(axes, key=lambda monomial: [factor.serial for factor in monomial]) if len(axes) == 2 else []


def half_planes(definition: Definition) -> tuple[Term, dict[Term, Facing]] | None:
    """The membership formula and the half-planes in it, if they are all that it asks about the point."""
    formula = without_choices(definition)
    planes = [atom for atom in atoms(formula) if not atom.free.isdisjoint(definition.point)]
    if not planes or not plane_coordinates(definition, planes):
        return None
    terms = {plane: compared.terms for plane in planes if (compared := comparison(definition, plane))}
    axes = axes_of(definition, planes)

    def staying(slope: Polynomial) -> tuple[int, ...]:
        rises = {1: f.less(f.ZERO, as_term(slope)), -1: f.less(as_term(slope), f.ZERO)}
        return tuple(way for way, rising in rises.items() if definition.impossible(definition.valid, rising))

    return formula, {plane: Facing(*(staying(terms[plane].get(axis, {})) for axis in axes)) for plane in planes}


def _flag(name: str) -> Term:
    return variable(name, BOOL)


def _no_alternation(first: Term, middle: Term, last: Term) -> list[Term]:
    return [f.any_of([first, f.not_(middle), last]), f.any_of([f.not_(first), middle, f.not_(last)])]


class Orientations:
    """Like `Placement`, but a model need not come from real points, so only the lack of one says anything."""

    def __init__(self, formula: Term, planes: dict[Term, Facing], size: int) -> None:
        self._formula, self._planes = formula, planes
        self._left = {triple: _flag("turn") for triple in combinations(range(size), 3)}
        self._kinds = {four: [_flag("kind") for _ in range(4)] for four in combinations(range(size), 4)}
        self._rises = {pair: _flag("rises") for pair in combinations(range(size), 2)}

    @property
    def variables(self) -> list[Term]:
        return [*self._left.values(), *self._rises.values()]

    def placed(self) -> Term:
        parts = []
        for (a, b, c), left in self._left.items():
            slopes = [self._rises[a, b], self._rises[a, c], self._rises[b, c]]
            parts += _no_alternation(*slopes)
            parts += [
                f.any_of([slopes[0], f.not_(slopes[2]), left]),
                f.any_of([f.not_(slopes[0]), slopes[2], f.not_(left)]),
            ]
        for four, kinds in self._kinds.items():
            turns = [self._left[triple] for triple in combinations(four, 3)]
            parts += [clause for three in combinations(turns, 3) for clause in _no_alternation(*three)]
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
        for plane, side in sides.items():
            check_deadline()
            parts += [*self._unsplit(side), *self._facing(side, self._planes[plane])]
        return f.all_of(parts)

    def _unsplit(self, side: list[Term]) -> Iterator[Term]:
        literals = [(each, f.not_(each)) for each in side]
        for four, kinds in self._kinds.items():
            for index, (abc, abd, acd, bcd) in enumerate(_TURNS):
                # By Cramer's rule, these are the signs in the affine dependence of the four points.
                split = (bcd, not acd, abd, not abc)
                differs = [literals[place][sign] for place, sign in zip(four, split, strict=True)]
                yield f.any_of([f.not_(kinds[index // 2]), *differs])

    def _facing(self, side: list[Term], facing: Facing) -> Iterator[Term]:
        def upper(way: int, place: int) -> Term:
            """The half-plane, or its complement if that is the one that a point stays in as it moves forwards."""
            return side[place] if way > 0 else f.not_(side[place])

        for up in facing.up:
            for (a, b, c), left in self._left.items():
                # At a left turn, the middle point is below the line through the other two.
                yield f.any_of([f.not_(left), upper(up, a), upper(up, c), f.not_(upper(up, b))])
                yield f.any_of([left, f.not_(upper(up, a)), f.not_(upper(up, c)), upper(up, b)])
            for across in facing.across:
                for (a, b), rises in self._rises.items():
                    towards = rises if up == across else f.not_(rises)
                    yield f.any_of([f.not_(towards), f.not_(upper(across, a)), upper(across, b)])
