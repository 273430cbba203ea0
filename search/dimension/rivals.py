"""A member, and a line of parameters along which other members come to agree with it on every point."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from lfl.kernel.limits import Unsettled, check_deadline, seconds_left
from lfl.kernel.typed.terms import TRUE, Term, number, variable
from lfl.kernel.typed.types import BOOL, INT, REAL
from lfl.logic import formulas as f
from lfl.logic.simplest import simplest
from lfl.logic.solver import Solver
from lfl.properties.dimension.evaluation.definition import Definition, Values, constants
from lfl.search.dimension.members import rational_values
from lfl.search.dimension.traits import is_linear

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
        for group, sign in product(groups, (-1, 1)):
            slopes = tuple(sign * (each in group) for each in definition.parameters)
            if near and not is_linear(definition):
                yield from (Approach(member, member, slopes, near) for member in _plain_members(definition))
                continue
            with suppress(Unsettled):
                if found := _fit(definition, slopes, near):
                    yield found
            check_deadline()


def _plain_members(definition: Definition) -> Iterator[Values]:
    """Among curves, the solver cannot look for the member as well."""
    for value in (0, 1):
        member = tuple(bool(value) if each.type == BOOL else value for each in definition.parameters)
        if definition.at(definition.valid, member=constants(member)) is TRUE:
            yield member


def _fit(definition: Definition, slopes: tuple[int, ...], near: Fraction | int) -> Approach | None:
    member = definition.parameters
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
    model = solver.solve(seconds=max(_SECONDS, seconds_left() / 8) if is_linear(definition) else _SECONDS)
    if model is None:
        return None
    model = simplest(solver, model, list(dict.fromkeys([*member, *start])))
    return Approach(rational_values(model, member), rational_values(model, start), slopes, near)
