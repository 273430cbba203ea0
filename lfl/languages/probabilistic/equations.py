"""Least solutions of x = f(x), with the certificates that `lfl.kernel.checkers.weights.equations` checks.

Groups of mutually dependent unknowns are solved in turn. Within a group, Newton's method from 0 stays below the
least solution (Etessami and Yannakakis 2009). Its steps are damped a little, which leaves room for rounding.
"""

import decimal
import math
import operator
from bisect import bisect_left
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, NamedTuple

from lfl.kernel.data.graphs import strong_components
from lfl.kernel.limits import Unsettled
from lfl.languages.probabilistic.paths import INF, PROBABILITY, Semiring, infinite, sums_to_end

System = tuple[tuple[tuple[Fraction, tuple[int, ...]], ...], ...]
Values = list[Fraction]
Rows = list[dict[int, Fraction]]
Point = dict[int, Fraction]


class _Finite(NamedTuple):
    low: Values
    high: Values
    vector: Values  # positive, and not raised by the Jacobian at `low`


class _Infinite(NamedTuple):
    iterates: list[Values]
    vector: Values  # not lowered by the Jacobian at the last iterate


class _Group:
    """The equations of one group, with rationals put in for the unknowns outside it."""

    def __init__(self, system: System, members: Sequence[int], outside: Sequence[Any]) -> None:
        place = {member: number for number, member in enumerate(members)}
        self.terms = [
            [
                (math.prod((outside[x] for x in xs if x not in place), start=c), [place[x] for x in xs if x in place])
                for c, xs in system[member]
            ]
            for member in members
        ]
        self.linear = all(len(xs) <= 1 for terms in self.terms for _, xs in terms)
        self.zero = [Fraction(0)] * len(members)

    def at(self, point: Sequence[Fraction]) -> list[Fraction]:
        return [sum((math.prod((point[x] for x in xs), start=c) for c, xs in row), Fraction(0)) for row in self.terms]

    def slopes(self, point: Sequence[Fraction]) -> list[dict[int, Fraction]]:
        rows: list[dict[int, Fraction]] = [{} for _ in self.terms]
        for row, terms in zip(rows, self.terms, strict=True):
            for coefficient, xs in terms:
                for place, x in enumerate(xs):
                    if slope := math.prod((point[y] for y in xs[:place] + xs[place + 1 :]), start=coefficient):
                        row[x] = row.get(x, 0) + slope
        return rows

    def as_least(self, point: Values) -> _Finite | None:
        """A positive solution is the least iff its Jacobian has spectral radius at most 1.

        The Jacobian is irreducible, so that is when the cycles back to one unknown weigh at most 1 together.
        """
        if min(point) <= 0 or self.at(point) != point:
            return None
        if self.linear:
            return _Finite(point, point, point)
        rows = self.slopes(point)
        returns = _exact_sums(rows, [row.pop(0, Fraction(0)) for row in rows])
        return _Finite(point, point, [Fraction(1), *returns[1:]]) if returns and returns[0] <= 1 else None

    def solve_linear(self) -> Values | _Infinite:
        rows = self.slopes(self.zero)
        return _exact_sums(rows, self.at(self.zero)) or _Infinite([], _growing(rows, _exact_sums))

    def below(self, bits: int) -> Values | _Infinite:
        """A point strictly below the least solution and close to it, that f does not lower."""
        iterates, sums = [self.zero], partial(_damped_sums, bits=bits + 8)
        while True:
            point = iterates[-1]
            slopes = self.slopes(point)
            steps = sums(slopes, [value - x for value, x in zip(self.at(point), point, strict=True)])
            if steps is None:
                return _Infinite(iterates[1:], _growing(slopes, sums))
            iterates.append([x + step for x, step in zip(point, steps, strict=True)])
            if max(steps) * (1 << bits) <= 16:
                return iterates[-1]

    def direction(self, point: Values, bits: int) -> Values | None:
        """A positive vector that the Jacobian lowers by about 1 in each coordinate."""
        rows = self.slopes(point)
        return _damped_sums(rows, [Fraction(1)] * len(point), bits, raised=True)

    def above(self, near: Values, bits: int) -> Values | None:
        """A point a little past `near` that f does not raise, if one is found."""
        direction = self.direction(near, 2 * bits + 8)
        if direction is None:
            return None
        unit, longest = 1 << 2 * bits, max(direction)
        reached = (x + step / longest / (1 << bits) for x, step in zip(near, direction, strict=True))
        point = [Fraction(math.ceil(x * unit), unit) for x in reached]
        return point if all(value <= x for value, x in zip(self.at(point), point, strict=True)) else None


def _exact_sums(rows: Rows, ends: Values) -> Values | None:
    sums = sums_to_end(PROBABILITY, rows, dict(enumerate(ends)))
    return None if any(map(infinite, sums)) else sums


def _damped_sums(rows: Rows, ends: Values, bits: int, raised: bool = False) -> Values | None:
    """The solution of x = t (ends + M x), or None if its series diverges. t is 1 - 2^-bits, or 1 + 2^-bits if `raised`.

    Decimals keep the relative error of each entry far below 2^-bits, so that it is known on which side of
    ends + M x the result lies.
    """

    def star(ratio: Decimal) -> Decimal:
        if ratio >= 1:
            raise ZeroDivisionError
        return 1 / (1 - ratio)

    with decimal.localcontext(decimal.Context(prec=bits // 3 + 20, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX)):
        factor = 1 + Decimal(1 if raised else -1) / (1 << bits)
        arcs = [{target: factor * w.numerator / w.denominator for target, w in row.items()} for row in rows]
        exits = {state: factor * end.numerator / end.denominator for state, end in enumerate(ends)}
        numbers = Semiring(Decimal(0), Decimal(1), operator.add, operator.mul, star)
        try:
            return list(map(Fraction, sums_to_end(numbers, arcs, exits)))
        except ZeroDivisionError:
            return None


def _growing(rows: Rows, sums: Callable[[Rows, Values], Values | None]) -> Values:
    """A vector v with M v >= v, for a matrix whose sums diverge.

    Take the first state with which they diverge. v holds the weights of the paths to it through earlier states.
    """

    def among(size: int, ends: Values) -> Values | None:
        return sums([{target: w for target, w in row.items() if target < size} for row in rows[:size]], ends[:size])

    ones = [Fraction(1)] * len(rows)
    pivot = bisect_left(range(len(rows) - 1), True, key=lambda state: among(state + 1, ones) is None)
    earlier = among(pivot, [row.get(pivot, Fraction(0)) for row in rows]) or []
    return [*earlier, Fraction(1), *[Fraction(0)] * (len(rows) - pivot - 1)]


def _groups(system: System) -> list[list[int]]:
    return strong_components([[x for _, xs in terms for x in xs] for terms in system], range(len(system)))


def _named(members: Sequence[int], values: Values) -> Point:
    return dict(zip(members, values, strict=True))


def solution_of_ones(system: System) -> tuple[list[tuple[Point, ...]], Point | None]:
    """Where 1 is a solution: evidence for each group that it is the least, or else a vector that J(1) raises."""
    ones, evidence = [Fraction(1)] * len(system), []
    for members in _groups(system):
        group = _Group(system, members, ones)
        found = group.as_least(ones[: len(members)])
        if found is None:
            rows, bits = group.slopes(ones), 32
            while _damped_sums(rows, ones[: len(members)], bits) is not None:
                bits *= 2
            return [], _named(members, _growing(rows, partial(_damped_sums, bits=2 * bits)))
        evidence.append(tuple(_named(members, values) for values in found))
    return evidence, None


def least_solution(system: System, bits: int | None) -> tuple[list[tuple[Point, ...]], list[tuple[list[Point], Point]]]:
    """Certificates for the finite groups and the infinite ones. Without `bits`, only for those found to be exact."""
    finite, unbounded = [], []
    for members, found in _solved(system, bits).items():
        if isinstance(found, _Finite):
            finite.append(tuple(_named(members, values) for values in found))
        else:
            unbounded.append(([_named(members, each) for each in found.iterates], _named(members, found.vector)))
    return finite, unbounded


@lru_cache(maxsize=64)
def _solved(system: System, bits: int | None) -> dict[tuple[int, ...], _Finite | _Infinite]:
    exact = {} if bits is None else _solved(system, None)
    lows: list[Any] = [None] * len(system)
    highs, solved = list(lows), {}
    for members in map(tuple, _groups(system)):
        inputs = [lows[x] for x in {x for member in members for _, xs in system[member] for x in xs} - set(members)]
        found = exact.get(members)
        if found is None and not any(map(infinite, inputs)):
            if bits is not None:
                found = _enclosed(_Group(system, members, lows), _Group(system, members, highs), bits)
            elif None in inputs or (found := _rational(_Group(system, members, lows))) is None:
                continue
        if found is not None:
            solved[members] = found
        for place, member in enumerate(members):
            bounds = (found.low[place], found.high[place]) if isinstance(found, _Finite) else (INF, INF)
            lows[member], highs[member] = bounds
    return solved


def _rational(group: _Group) -> _Finite | _Infinite | None:
    if group.linear:
        values = group.solve_linear()
        return values if isinstance(values, _Infinite) else _Finite(values, values, values)
    if found := group.as_least([Fraction(1)] * len(group.zero)):
        return found
    bits = min(512, 2 * max(32, *(c.denominator.bit_length() + 8 for terms in group.terms for c, _ in terms)))
    near = group.below(2 * bits)
    if isinstance(near, _Infinite):
        return near
    return group.as_least([value.limit_denominator(1 << bits // 2) for value in near])


def _enclosed(lower: _Group, upper: _Group, bits: int) -> _Finite | _Infinite:
    """From the equations with the lower bounds on the other unknowns, and those with the upper bounds."""
    if lower.linear:
        low, high = lower.solve_linear(), upper.solve_linear()
        if isinstance(low, _Infinite):
            return low
        if not isinstance(high, _Infinite):
            return _Finite(low, high, high)
    else:
        for precision in (bits, 4 * bits):
            low = lower.below(2 * precision)
            if isinstance(low, _Infinite):
                return low
            near = low if lower.terms == upper.terms else upper.below(2 * precision)
            above = None if isinstance(near, _Infinite) else upper.above(near, precision)
            if above and (vector := lower.direction(low, 2 * precision + 8)):
                return _Finite(low, above, vector)
    raise Unsettled("the weights are too near the point at which their sum becomes infinite")
