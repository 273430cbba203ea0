"""A member, and a line of parameters along which other members come to agree with it on every point."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from lfl.kernel.dimension.conditions import is_linear
from lfl.kernel.dimension.definition import Definition, Values
from lfl.logic import formulas as f
from lfl.logic.limits import Unsettled, check_deadline
from lfl.logic.simplest import simplest
from lfl.logic.solver import Solver
from lfl.logic.terms import Term, number, variable
from lfl.logic.types import BOOL, INT, REAL
from lfl.search.dimension.members import rational_values

_SECONDS = 0.3
_NEAR = Fraction(-1, 2)


class Approach(NamedTuple):
    """The rivals are `start + t*slopes`, as t runs from `near` up to 0, or if that is 0, through the naturals."""

    member: Values
    start: Values
    slopes: tuple[int, ...]
    near: Fraction | int


def approaches(definition: Definition) -> Iterator[Approach]:
    """Real parameters may close in on the member's own. Any may run off, and take the differences with them."""
    for near, sorts in ((_NEAR, (REAL,)), (0, (INT, REAL))):
        movable = [each for each in definition.parameters if each.type in sorts and each in definition.holds.free]
        groups = dict.fromkeys([*((each,) for each in reversed(movable)), tuple(movable)] if movable else [])
        for group, sign in product(groups, (1, -1)):
            with suppress(Unsettled):
                if found := _fit(definition, tuple(sign * (each in group) for each in definition.parameters), near):
                    yield found
            check_deadline()


def _fit(definition: Definition, slopes: tuple[int, ...], near: Fraction | int) -> Approach | None:
    member = definition.parameters
    if near and not is_linear(definition):
        # The solver cannot look for the member among curves as well, so it is only told of one.
        ones = tuple(True if each.type == BOOL else 1 for each in member)
        return Approach(ones, ones, slopes, near)
    start = member if near else definition.new_member()
    s, t = (variable(name, REAL if near else INT) for name in "st")
    rival = [f.add(each, f.mul(number(slope), t)) if slope else each for each, slope in zip(start, slopes, strict=True)]

    def index(value: Term) -> Term:
        return f.all_of([f.less(number(near), value), f.less(value, f.ZERO)]) if near else f.at_most(f.ZERO, value)

    agree = f.implies(definition.universe, f.iff(definition.holds, definition.at(definition.holds, member=rival)))
    other = f.all_of([definition.at(definition.valid, member=rival), f.exists(definition.point, f.not_(agree))])
    settles = f.exists(
        [s], f.all_of([index(s), f.forall([t], f.implies(f.all_of([index(t), f.at_most(s, t)]), agree))])
    )
    solver = Solver(definition.valid, f.forall([t], f.implies(index(t), other)), f.forall(definition.point, settles))
    model = solver.solve(seconds=_SECONDS)
    if model is None:
        return None
    model = simplest(solver, model, list(dict.fromkeys([*member, *start])))
    return Approach(rational_values(model, member), rational_values(model, start), slopes, near)
