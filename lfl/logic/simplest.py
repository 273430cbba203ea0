"""Choosing, among a solver's models, one that is easy to read."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from lfl.kernel import reals
from lfl.kernel.limits import Unsettled, seconds_left, time_limit
from lfl.kernel.second_solver import second_opinion
from lfl.kernel.typed import terms
from lfl.kernel.typed.terms import Term, number
from lfl.kernel.typed.types import BOOL, INT
from lfl.logic import formulas as f
from lfl.logic.approximation import approximation
from lfl.logic.solver import Model, Solver

_MOST_REALS = 12
_SECONDS_PER_TRY = 1


def simplest(solver: Solver, model: Model, variables: Sequence[Term]) -> Model:
    """Make each variable in turn false, least in size, or a short fraction, for as long as the solver keeps up."""
    fixed: list[Term] = []

    def allows(*conditions: Term) -> bool:
        nonlocal model
        found = solver.solve(*fixed, *conditions, seconds=_SECONDS_PER_TRY)
        model = found or model
        return found is not None

    def within(variable: Term, size: int) -> Term:
        return f.all_of([f.at_most(number(-size), variable), f.at_most(variable, number(size))])

    with suppress(Unsettled), time_limit(seconds_left() / 2), second_opinion(False):
        for variable in variables:
            if variable.type == BOOL:
                fixed.append(f.not_(variable) if not model[variable] or allows(f.not_(variable)) else variable)
                continue
            if variable.type == INT:
                least = 0
                while least < abs(model[variable]):
                    middle = min(2 * least, (least + abs(model[variable]) - 1) // 2)
                    least = least if allows(within(variable, middle)) else middle + 1
            elif len(variables) > _MOST_REALS:
                continue
            else:
                next((each for each in _short(model[variable]) if allows(f.equal(variable, number(each)))), None)
            if isinstance(model[variable], reals.Irrational):
                allows(f.less(f.ZERO, variable))
                continue
            if model[variable] < 0:
                allows(f.equal(variable, number(-model[variable])))
            fixed.append(f.equal(variable, number(model[variable])))
    return model


def _short(value: Any) -> Iterator[int | Fraction]:
    near = approximation(value, 12) if isinstance(value, reals.Irrational) else Fraction(value)
    candidates: list[int | Fraction] = [
        0,
        1,
        -1,
        2,
        -2,
        Fraction(1, 2),
        Fraction(-1, 2),
        math.floor(near),
        math.ceil(near),
    ]
    candidates += [near.limit_denominator(limit) for limit in (4, 10, 1000, 10**6)]
    for each in dict.fromkeys(candidates):
        yield each
        if each == value:
            return


def smallest(solver: Solver, cost: Term) -> Model | None:
    """A model with the least whole cost, as far as time allows."""
    total = terms.variable("total", INT)
    solver.add(f.equal(total, cost))
    model = solver.solve()
    return model and simplest(solver, model, [total])
