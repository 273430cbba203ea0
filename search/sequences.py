"""Closed forms for an infinite clique of linear arithmetic, as simple as can be found.

For a fixed shape and fixed places i < j, the conditions are linear in the coefficients. So the search takes the
smallest coefficients that fit some places, looks for a pair of places where they fail, adds it, and repeats.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import islice, product
from typing import Any

from lfl.kernel.limits import OutOfTime, Unsettled, check_deadline, seconds_left, time_limit
from lfl.kernel.typed.terms import TRUE, Term, boolean, make, number, subterms, variable
from lfl.kernel.typed.types import BOOL, INT
from lfl.logic import formulas as f
from lfl.logic.formulas import ONE, ZERO
from lfl.logic.simplest import simplest
from lfl.logic.solver import Model, Solver
from lfl.properties.elasticity.evaluation.growth import least_instance
from lfl.properties.elasticity.evaluation.scales import CliqueProblem, Ray, has_clique
from lfl.search.numbers import by_size

# What grows and what shrinks with n.
Shape = Callable[[Term], tuple[Term, Term]]

_ROUNDS = 12
_MOST_GUESSES = 30_000
_MOST_BESIDE_A_BORDER = 100
_CHEAP = 40  # Speeds that disturb remainders are hard for the solver, so only small ones are tried.
_SHARE_PER_FIT = 1 / 6
_FIRST_PLACES = ((0, 1), (1, 2), (0, 2), (2, 3), (0, 60), (60, 61))


def _geometric(ratio: int, start: int = 0) -> Shape:
    def shape(n: Term) -> tuple[Term, Term]:
        power = f.power(number(ratio), f.add(n, number(start)))
        return power, f.div(ONE, power)

    return shape


def _linear(n: Term) -> tuple[Term, Term]:
    return n, ZERO


def _at(rays: Sequence[Ray], shape: Shape, n: Term) -> list[Term]:
    growing, shrinking = shape(n)
    return [a if a.type == BOOL else f.add(f.mul(b, growing), f.mul(d, shrinking), a) for a, b, d in rays]


def _written(rays: Sequence[Ray], shape: Shape, n: Term) -> list[Term]:
    """The same as `_at` for constant rays, as a person writes it: `1 - 1/2^(n + 1)`, with a positive term first."""
    growing = shape(n)[0]

    def fraction(size: Fraction) -> Term:
        ratio, exponent = growing.args
        while size.denominator % ratio.data == 0:
            size, exponent = size * ratio.data, f.add(exponent, ONE)
        return f.div(number(size.numerator), f.mul(number(size.denominator), f.power(ratio, exponent)))

    def coordinate(base: Term, speed: Term, side: Term) -> Term:
        terms = [(speed.data, f.mul(number(abs(speed.data)), growing)), (base.data, number(abs(base.data)))]
        terms += [(side.data, fraction(abs(Fraction(side.data))))] if side.data else []
        signed = [each for sign, each in terms if sign > 0] + [f.neg(each) for sign, each in terms if sign < 0]
        return make("add", *signed, type=f.add(*signed).type) if len(signed) > 1 else f.add(*signed)

    return [ray.base if ray.base.type == BOOL else coordinate(*ray) for ray in rays]


def _conditions(problem: CliqueProblem, rays: Sequence[Ray], shape: Shape, i: Term, j: Term) -> Term:
    return _between(problem, _at(rays, shape, i), _at(rays, shape, j))


def _between(problem: CliqueProblem, early: list[Term], late: list[Term]) -> Term:
    node = f.instantiate(problem.node, dict(zip(problem.later, early, strict=True)))
    edge = f.instantiate(problem.edge, dict(zip(problem.earlier + problem.later, early + late, strict=True)))
    return f.all_of([node, edge])


def _failure(problem: CliqueProblem, rays: Sequence[Ray], shape: Shape) -> list[int] | None:
    i, j = variable("i", INT), variable("j", INT)
    return least_instance(f.all_of([f.less(i, j), f.not_(_conditions(problem, rays, shape, i, j))]), [i, j])


def _fixed(rays: Sequence[Ray], model: Model) -> list[Ray]:
    def constant(term: Term) -> Term:
        value = f.compiled(term, list(term.free))([model[each] for each in term.free])
        return boolean(value) if term.type == BOOL else number(value)

    return [Ray(*map(constant, ray)) for ray in rays]


def _fit(problem: CliqueProblem, shape: Shape, denominator: int, period: int) -> list[Ray] | None:
    """The smallest multiples of 1/denominator that make a clique of this shape, at speeds that `period` divides."""
    in_the_limit, unknown_rays = has_clique(problem)
    grid: dict[Term, Term] = {}
    sizes, unknowns = [], []
    for coordinate, ray in zip(problem.later, unknown_rays, strict=True):
        for each in ray:
            if each is ray.side and each.free and shape is _linear:
                grid[each] = ZERO
            elif each.free and each.type != BOOL:
                steps = variable("steps", INT)
                unknowns.append(steps)
                unit = Fraction(1, 1 if coordinate.type == INT else denominator)
                grid[each] = f.mul(number(period if each is ray.speed and period > 1 else unit), steps)
                sizes.append(f.ite(f.less(steps, ZERO), f.sub(ONE, f.mul(number(4), steps)), f.mul(number(4), steps)))
    unknowns += [ray.base for ray in unknown_rays if ray.base.type == BOOL]
    rays = [Ray(*(grid.get(each, each) for each in ray)) for ray in unknown_rays]
    cost = variable("cost", INT)
    solver = Solver(f.instantiate(in_the_limit, grid), f.at_most(f.add(*sizes), cost))
    if period < _period(problem):
        solver.add(f.at_most(cost, number(_CHEAP)))
    places: Sequence[Sequence[int]] = _FIRST_PLACES
    for _ in range(_ROUNDS):
        solver.add(*(_conditions(problem, rays, shape, number(i), number(j)) for i, j in places))
        if (model := solver.solve()) is None:
            return None
        model = simplest(solver, model, [cost, *unknowns])
        if (failure := _failure(problem, _fixed(rays, model), shape)) is None:
            return _fixed(rays, model)
        places = [failure]
    return None


def _period(problem: CliqueProblem) -> int:
    """A number whose multiples leave every remainder and fractional part in the problem unchanged."""

    @cache
    def period(term: Term) -> int:
        own = 1
        if term.op in ("mod", "mul") and (constant := term.args[term.op == "mod"]).op == "number":
            own = constant.data.numerator if term.op == "mod" else constant.data.denominator
        return int(own * math.lcm(*map(period, term.args)))

    return math.lcm(period(problem.node), period(problem.edge))


def _fast_candidates(problem: CliqueProblem, rays: Sequence[Ray]) -> Iterator[tuple[list[Ray], Shape]]:
    """The rays of the decision itself, which make a clique once they move fast enough."""
    scale = number(_period(problem) * math.lcm(*(Fraction(ray.speed.data).denominator for ray in rays)))
    for squarings in range(8):
        yield [ray._replace(speed=f.mul(scale, ray.speed)) for ray in rays], _geometric(2**2**squarings, start=1)


def _simplest(problem: CliqueProblem, n: Term) -> list[Term] | None:
    whole = all(each.type in (INT, BOOL) for each in problem.later)
    grids = [(_linear, 1)] if whole else [(shape, unit) for unit in (1, 2, 1000) for shape in (_linear, _geometric(2))]
    for (shape, denominator), period in product(grids, sorted({1, _period(problem)})):
        with suppress(Unsettled), time_limit(min(seconds_left(), 60) * _SHARE_PER_FIT):
            if fitted := _fit(problem, shape, denominator, period):
                return _written(fitted, shape, n)
    return None


def _lines(count: int, most: int) -> Iterator[list[tuple[Any, Any]]]:
    """The a and b of a + b*n for each of some coordinates, smallest first."""
    for coefficients in islice(by_size([INT] * 2 * count), most):
        yield list(zip(coefficients[:count], coefficients[count:], strict=True))


def _straight(problem: CliqueProblem, n: Term) -> list[Term] | None:
    node, edge = f.compiled(problem.node, problem.later), f.compiled(problem.edge, problem.earlier + problem.later)
    for lines in _lines(len(problem.later), _MOST_GUESSES):
        nodes = ([[base + speed * place for base, speed in lines] for place in pair] for pair in _FIRST_PLACES)
        if all(node(early) and edge(early + late) for early, late in nodes):
            return _written_lines(lines, n)
    return None


def _written_lines(lines: Sequence[tuple[Any, Any]], n: Term) -> list[Term]:
    return _written([Ray(number(base), number(speed), ZERO) for base, speed in lines], _linear, n)


def _on_a_border(problem: CliqueProblem, n: Term) -> list[Term] | None:
    """One coordinate stays at or beside a term that it is compared with, such as k^2, and the others are lines."""
    atoms = [each.args for each in subterms(problem.node) if each.op in ("<", "<=", "==")]
    for bare, border in (pair for sides in atoms for pair in (sides, sides[::-1])):
        others = [each for each in problem.later if each is not bare]
        if bare in problem.later and border.args and border.free <= set(others):
            for lines in _lines(len(others), _MOST_BESIDE_A_BORDER):
                check_deadline()
                chosen = dict(zip(others, _written_lines(lines, n), strict=True))
                here = f.instantiate(border, chosen)
                for beside in (here, f.add(here, ONE), f.sub(here, ONE), f.instantiate(here, {n: f.add(n, ONE)})):
                    if _starts_well(problem, terms := [chosen.get(each, beside) for each in problem.later], n):
                        return terms
    return None


def _starts_well(problem: CliqueProblem, terms: Sequence[Term], n: Term) -> bool:
    def holds(pair: Sequence[int]) -> bool:
        early, late = ([f.instantiate(each, {n: number(place)}) for each in terms] for place in pair)
        return _between(problem, early, late) is TRUE

    return all(map(holds, _FIRST_PLACES))


def _guess(problem: CliqueProblem, n: Term) -> list[Term] | None:
    """Beyond linear arithmetic: the first simple terms that fit some places. They are only a candidate."""
    if any(each.type == BOOL for each in problem.later):
        return None
    with suppress(Unsettled):
        if terms := _straight(problem, n):
            return terms
    return _on_a_border(problem, n)


def closed_form(problem: CliqueProblem, n: Term) -> list[Term] | None:
    """The nth node of an infinite clique. For linear arithmetic, None means that there is no clique."""
    if not f.is_linear(problem.node, problem.edge):
        return _guess(problem, n)
    condition, rays = has_clique(problem)
    solver = Solver(condition)
    if (model := solver.solve()) is None:
        return None
    if simple := _simplest(problem, n):
        return simple
    model = simplest(solver, model, [each for ray in rays for each in ray if each.op == "var"])
    for fast, shape in _fast_candidates(problem, _fixed(rays, model)):
        try:
            if _failure(problem, fast, shape) is None:
                return _written(fast, shape, n)
        except OutOfTime:
            raise
        except Unsettled:
            continue
    raise Unsettled("there is such a sequence, but no closed form for it was found")
