"""Bounds on the least solution m of x = f(x), where f is made of polynomials with positive coefficients.

No coordinate of m may be 0, which holds for the masses of a trimmed grammar. Some may be infinite. J(p) is the
Jacobian of f at p. The facts about its spectral radius are from Etessami and Yannakakis 2009.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from lfl.kernel.checkers import need
from lfl.kernel.checkers.weights import need_weights
from lfl.languages.probabilistic.paths import reachable

Polynomial = tuple[tuple[Fraction, tuple[int, ...]], ...]
"""Its terms: each a coefficient, and the unknowns that it multiplies."""

System = tuple[Polynomial, ...]
Point = dict[int, Fraction]


def _value(polynomial: Polynomial, point: Mapping[int, Fraction]) -> Fraction:
    return sum((math.prod((point[x] for x in xs), start=c) for c, xs in polynomial), Fraction(0))


def _slope(polynomial: Polynomial, point: Mapping[int, Fraction], direction: Point) -> Fraction:
    """The derivative at the point, along a direction that is 0 where it has no entry."""
    factors = ((c, x, xs[:n] + xs[n + 1 :]) for c, xs in polynomial for n, x in enumerate(xs) if x in direction)
    return _value(tuple((c * direction[x], others) for c, x, others in factors), point)


def finite_bounds(system: System, groups: Iterable[tuple[Point, Point, Point]]) -> tuple[Point, Point]:
    """Lower bounds on all of m, and upper bounds on some of it, from a triple (l, u, v) for each group of unknowns.

    The unknowns of earlier groups stand at their bounds. If f(u) <= u, then m <= u (Knaster and Tarski). If
    l <= f(l), and J(l) v <= v for a positive v, so that J(l) has spectral radius at most 1, then l <= m.
    """
    lows: Point = dict.fromkeys(range(len(system)), Fraction(0))
    highs: Point = {}
    for low, high, vector in groups:
        need(low.keys() == high.keys() == vector.keys() <= lows.keys(), "one group of unknowns")
        need_weights([*low.values(), *high.values(), *vector.values()])
        lows |= low
        highs |= high
        for x in low:
            need(all(y in highs for _, ys in system[x] for y in ys), "groups in order")
            need(_value(system[x], highs) <= high[x], "f(u) <= u")
            need(low[x] <= _value(system[x], lows), "l <= f(l)")
            need(vector[x] > 0 and _slope(system[x], lows, vector) <= vector[x], "J(l) v <= v")
    return lows, highs


def infinite_unknowns(system: System, lows: Point, groups: Iterable[tuple[Sequence[Point], Point]]) -> set[int]:
    """Unknowns at which m is infinite, from rising iterates and a vector v for each group. The others are at `lows`.

    From 0 on, let each coordinate that rises from p to q stay under the tangent f(p) + J(p)(q - p). Then x < f(x)
    there all the way, so the iterates stay strictly below m. At such a point, J has spectral radius below 1 on the
    finite part of m. So if J v >= v at the last iterate, m is infinite where v is positive, and at all that uses those.
    """
    infinite: list[int] = []
    for iterates, vector in groups:
        need(vector.keys() <= lows.keys() and all(each.keys() == vector.keys() for each in iterates), "one group")
        point = lows | dict.fromkeys(vector, Fraction(0))
        for following in iterates:
            rise = {x: following[x] - point[x] for x in vector}
            need_weights(rise.values())
            for x in filter(rise.get, rise):
                need(following[x] < _value(system[x], point) + _slope(system[x], point, rise), "under the tangent")
            point |= following
        need_weights(vector.values())
        need(all(_slope(system[x], point, vector) >= vector[x] for x in vector), "J v >= v")
        infinite += filter(vector.get, vector)
    users: list[list[int]] = [[] for _ in system]
    for user, polynomial in enumerate(system):
        for x in {x for _, xs in polynomial for x in xs}:
            users[x].append(user)
    return reachable(users, infinite)


def check_not_all_ones(system: System, vector: Point) -> None:
    """If J(1) v > v where v is not 0, then J(1) has spectral radius above 1. J(m) has not, so m is not all ones."""
    ones = dict.fromkeys(range(len(system)), Fraction(1))
    need_weights(vector.values())
    need(any(vector.values()) and vector.keys() <= ones.keys(), "a vector that is not 0")
    need(all(_slope(system[x], ones, vector) > vector[x] for x in vector if vector[x]), "J(1) v > v")
