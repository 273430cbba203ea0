"""Sequences of points and members whose every coordinate is `a + b*pace`, for one of a few functions of n."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from lfl.kernel.limits import Unsettled, check_deadline
from lfl.kernel.typed.terms import Term, number, subterms, variable
from lfl.kernel.typed.types import BOOL, INT, REAL
from lfl.logic import formulas as f
from lfl.logic.simplest import simplest
from lfl.logic.solver import Solver
from lfl.properties.dimension.evaluation.definition import Definition
from lfl.search.dimension.floats import roughly
from lfl.search.dimension.members import rational_values
from lfl.search.dimension.traits import can_sample, is_linear

_TERMS = (0, 1, 2, 3, 10**9, 10**9 + 1)
_NEAR_TERMS = (0, 1, 2, 3, 9, 300, 301)  # small enough for floating point
_DRAWS = 40_000
_CURVED_SECONDS = 0.7  # the solver answers at once or never
_LINEAR_SECONDS = 5

PACES: dict[str, Callable[[int], int | Fraction]] = {
    "n": lambda n: n,
    "n^2": lambda n: n * n,
    "1/(n + 1)": lambda n: Fraction(1, n + 1),
    "1/(n + 2)": lambda n: Fraction(1, n + 2),
}
_ON_AN_AXIS = [("n", "n"), ("n", "n^2")]
_ANYWHERE = [("n", "n"), ("1/(n + 1)", "1/(n + 1)"), ("1/(n + 2)", "1/(n + 1)")]


class Line(NamedTuple):
    start: Any
    slope: Any
    pace: str


def sequences(definition: Definition, ladder: bool) -> Iterator[tuple[list[Line], list[Line]]]:
    """Guesses that hold at a few n: x(i) is in M(j) exactly when i < j, or else x(i) tells M(i) from later members."""
    if can_sample(definition) and not is_linear(definition):
        yield from _drawn(definition, ladder)
    width = len(definition.point)
    # With the points fixed on an axis, most classes are linear in what is left.
    axes = [(place, sign) for place in sorted({0, width - 1}) for sign in (1, -1)] if width else []
    for paces, axis in [*product(_ON_AN_AXIS, axes), *product(_ANYWHERE, [None])]:
        with suppress(Unsettled):
            if found := _fit(definition, ladder, axis, paces):
                yield found
        check_deadline()


def _drawn(definition: Definition, ladder: bool) -> Iterator[tuple[list[Line], list[Line]]]:
    """The simplest of many random sequences with small whole coefficients, as the solver is slow on curves."""
    chance, variables, width = (
        np.random.default_rng(0),
        (*definition.point, *definition.parameters),
        len(definition.point),
    )
    numeric = np.array([each.type != BOOL for each in variables])
    moves = np.array([1.2 / len(group) for group in (definition.point, definition.parameters) for _ in group])
    starts = chance.choice([0, 1, -1, 2], size=(_DRAWS, len(variables)), p=[0.5, 0.35, 0.1, 0.05]).astype(float)
    slopes = (
        chance.choice([1, -1, 2], size=starts.shape, p=[0.6, 0.3, 0.1])
        * (chance.random(starts.shape) < moves)
        * numeric
    )
    for paces in _ON_AN_AXIS:
        rows = np.argsort(np.abs(starts).sum(axis=1) + 2 * np.abs(slopes).sum(axis=1), kind="stable")

        def at(formula: Term, rows: Any, i: int, j: int, paces: tuple[str, str] = paces) -> Any:
            steps = np.repeat([PACES[paces[0]](i), PACES[paces[1]](j)], [width, len(variables) - width])
            columns = zip(variables, (starts[rows] + slopes[rows] * steps).T, strict=True)
            values = {each: column > 0 if each.type == BOOL else column for each, column in columns}
            return np.broadcast_to(roughly(formula, values), len(rows))

        for i, j in product(_NEAR_TERMS, repeat=2):
            check_deadline()
            rows = rows[at(f.all_of([definition.universe, definition.valid]), rows, i, j)]
            if ladder:
                rows = rows[at(definition.holds, rows, i, j) == (i < j)]
            elif i < j:
                rows = rows[at(definition.holds, rows, i, j) != at(definition.holds, rows, i, i)]
        for row in rows[:2]:
            lines = [
                Line(bool(start > 0) if each.type == BOOL else int(start), int(slope), paces[place >= width])
                for place, (each, start, slope) in enumerate(zip(variables, starts[row], slopes[row], strict=True))
            ]
            yield lines[:width], lines[width:]


def _fit(
    definition: Definition, ladder: bool, axis: tuple[int, int] | None, paces: tuple[str, str]
) -> tuple[list[Line], list[Line]] | None:
    def unknowns(variables: Sequence[Term]) -> list[tuple[Term, Term]]:
        still = (BOOL,) if paces[0] == "n" else (BOOL, INT)
        return [
            (variable("a", each.type), f.ZERO if each.type in still else variable("b", each.type)) for each in variables
        ]

    def at(lines: list[tuple[Term, Term]], n: int) -> list[Term]:
        step = number(PACES[paces[lines is members]](n))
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
    model = solver.solve(seconds=_LINEAR_SECONDS if is_linear(definition) else _CURVED_SECONDS)
    if model is None:
        return None
    simple = simplest(solver, model, slopes_first)

    def read(lines: list[tuple[Term, Term]], pace: str) -> list[Line]:
        return [Line(start, slope, pace) for start, slope in (rational_values(simple, line) for line in lines)]

    return read(points, paces[0]), read(members, paces[1])
