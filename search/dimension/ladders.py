"""Sequences of points and members whose every coordinate is `a + b*n`, or `a + b/(n + c)` in a bounded domain."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from lfl.kernel.dimension.conditions import is_linear
from lfl.kernel.dimension.definition import Definition
from lfl.kernel.dimension.tabulation import rational_values
from lfl.logic import formulas as f
from lfl.logic.limits import Unsettled, check_deadline
from lfl.logic.simplest import simplest
from lfl.logic.solver import Solver
from lfl.logic.terms import Term, number, subterms, variable
from lfl.logic.types import BOOL, INT, REAL

_TERMS = (0, 1, 2, 3, 10**9, 10**9 + 1)
_SECONDS = 0.7


class Line(NamedTuple):
    start: Any
    slope: Any
    offset: int  # the c of `b/(n + c)`, or 0 for `b*n`


def sequences(definition: Definition, ladder: bool) -> Iterator[tuple[list[Line], list[Line]]]:
    """Guesses that hold at a few n: x(i) is in M(j) exactly when i < j, or else x(i) tells M(i) from later members."""
    width = len(definition.point)
    # With the points fixed on an axis, most classes are linear in what is left.
    axes = [(place, sign) for place in sorted({0, width - 1}) for sign in (1, -1)] if width else []
    for axis, offsets in [*product(axes, [(0, 0)]), *product([None], [(0, 0), (1, 1), (2, 1)])]:
        with suppress(Unsettled):
            if found := _fit(definition, ladder, axis, offsets):
                yield found
        check_deadline()


def _fit(
    definition: Definition, ladder: bool, axis: tuple[int, int] | None, offsets: tuple[int, int]
) -> tuple[list[Line], list[Line]] | None:
    def unknowns(variables: Sequence[Term]) -> list[tuple[Term, Term]]:
        still = (BOOL, INT) if offsets[0] else (BOOL,)
        return [
            (variable("a", each.type), f.ZERO if each.type in still else variable("b", each.type)) for each in variables
        ]

    def at(lines: list[tuple[Term, Term]], n: int) -> list[Term]:
        step = number(Fraction(1, n + offsets[lines is members]) if offsets[0] else n)
        return [start if slope is f.ZERO else f.add(start, f.mul(step, slope)) for start, slope in lines]

    points, members = unknowns(definition.point), unknowns(definition.parameters)
    if axis:
        for place, (start, _) in enumerate(points):
            if start.type in (INT, REAL):
                points[place] = (f.ZERO, number(axis[1] * (place == axis[0])))
    holds = {(i, j): definition.at(definition.holds, at(points, i), at(members, j)) for i in _TERMS for j in _TERMS}
    solver = Solver(
        *(definition.at(definition.universe, at(points, n)) for n in _TERMS),
        *(definition.at(definition.valid, member=at(members, n)) for n in _TERMS),
        *(each if i < j else f.not_(each) for (i, j), each in holds.items() if ladder),
        *(f.not_(f.iff(holds[i, i], each)) for (i, j), each in holds.items() if i < j and not ladder),
    )
    slopes_first = [line[side] for side in (1, 0) for line in (*points, *members) if line[side].op == "var"]
    if is_linear(definition):
        # Free of a grid, the solver would fit the few n with a drift that spoils all later ones.
        formulas = (definition.universe, definition.valid, definition.holds)
        written = (each.data for formula in formulas for each in subterms(formula) if each.op == "number")
        grid = number(4 * math.lcm(*(each.denominator for each in written)))
        solver.add(*(f.equal(f.mul(grid, each), variable("k", INT)) for each in slopes_first if each.type == REAL))
    model = solver.solve(seconds=_SECONDS)
    if model is None:
        return None
    simple = simplest(solver, model, slopes_first)

    def read(lines: list[tuple[Term, Term]], offset: int) -> list[Line]:
        return [Line(start, slope, offset) for start, slope in (rational_values(simple, line) for line in lines)]

    return read(points, offsets[0]), read(members, offsets[1])
