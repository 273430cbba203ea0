"""Least solutions of x = f(x), where f is made of polynomials with positive coefficients and no solution is 0.

Groups of mutually dependent unknowns are solved in turn. Within a group, Newton's method from 0 stays below the
least solution (Etessami and Yannakakis 2009), and any y with f(y) <= y is above it.
"""

import math
import operator
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from lfl.languages.contextfree.analysis import strong_components
from lfl.languages.probabilistic.paths import sums_to_end
from lfl.languages.probabilistic.semirings import INF, PROBABILITY, Semiring, infinite
from lfl.languages.probabilistic.sums import Number, enclosed
from lfl.logic import enclosures, reals
from lfl.logic.enclosures import Enclosure
from lfl.logic.limits import Unsettled, check_deadline

MAX_ELIMINATED = 4
MAX_DEGREE = 36

Term = tuple[Fraction, tuple[int, ...]]
"""A coefficient, and the unknowns that it multiplies."""

System = tuple[tuple[Term, ...], ...]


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

    def is_least(self, point: Sequence[Fraction]) -> bool:
        """A positive solution of a non-linear group is the least iff its Jacobian has spectral radius at most 1.

        The Jacobian is irreducible, so that is when the cycles back to one unknown weigh at most 1 together.
        """
        if min(point) <= 0 or self.at(point) != list(point):
            return False
        rows = self.slopes(point)
        returns = {source: row.pop(0) for source, row in enumerate(rows) if 0 in row}
        return bool(sums_to_end(PROBABILITY, rows, returns)[0] <= 1)

    def solve_linear(self) -> list[Any]:
        return sums_to_end(PROBABILITY, self.slopes(self.zero), dict(enumerate(self.at(self.zero))))

    def below(self, bits: int) -> list[Fraction] | None:
        """A point strictly below the least solution and close to it, or None if there is no finite solution."""
        point, unit = self.zero, 1 << bits
        while True:
            rises = [value - x for value, x in zip(self.at(point), point, strict=True)]
            slopes = self.slopes(point)
            # Strictly below a finite solution the sums converge, so an infinite lower bound shows there is none.
            gains = _rounded_sums(slopes, [max(rise, Fraction(0)) for rise in rises], 2 * bits, upward=False)
            if gains is None:
                return None
            losses: list[Fraction] | None = self.zero
            if min(rises) < 0:
                losses = _rounded_sums(slopes, [max(-rise, Fraction(0)) for rise in rises], 2 * bits, upward=True)
            if losses is None:
                return point
            reached = (x + gain - loss for x, gain, loss in zip(point, gains, losses, strict=True))
            following = [max(x, Fraction(math.ceil(y * unit) - 1, unit)) for x, y in zip(point, reached, strict=True)]
            if all((new - old) * unit <= 16 for new, old in zip(following, point, strict=True)):
                return following
            point = following

    def above(self, near: list[Fraction], bits: int) -> list[Fraction] | None:
        """A point a little past `near` that f does not raise, if one is found."""
        direction = _rounded_sums(self.slopes(near), [Fraction(1)] * len(near), 4 * bits, upward=False)
        if direction is None:
            return None
        unit, longest = 1 << 2 * bits, max(direction)
        reached = (x + step / longest / (1 << bits) for x, step in zip(near, direction, strict=True))
        point = [Fraction(math.ceil(x * unit), unit) for x in reached]
        return point if all(value <= x for value, x in zip(self.at(point), point, strict=True)) else None


def _rounded_sums(
    rows: list[dict[int, Fraction]], ends: list[Fraction], bits: int, upward: bool
) -> list[Fraction] | None:
    """Bounds on one side of non-negative path sums, in fixed point. None if the rounded sums over cycles diverge."""
    one, carry = 1 << bits, int(upward)

    def star(ratio: int) -> int:
        if ratio >= one:
            raise ZeroDivisionError
        return (one << bits) // (one - ratio) + carry

    def fixed(value: Fraction) -> int:
        return (value.numerator << bits) // value.denominator + carry

    numbers = Semiring(0, one, operator.add, lambda x, y: (x * y >> bits) + carry, star)
    arcs = [{target: fixed(weight) for target, weight in row.items()} for row in rows]
    try:
        return [Fraction(total, one) for total in sums_to_end(numbers, arcs, dict(enumerate(map(fixed, ends))))]
    except ZeroDivisionError:
        return None


class Solution:
    """The least solution: rational where it is found to be, algebraic in a small system, and otherwise enclosed."""

    def __init__(self, system: System) -> None:
        self.system = system
        self.uses = [[x for _, xs in terms for x in xs] for terms in system]
        self.groups = strong_components(self.uses, range(len(system)))
        self._bounds: dict[int, tuple[list[Any], list[Any]]] = {}

    def _outside(self, members: Sequence[int]) -> set[int]:
        return {x for member in members for x in self.uses[member]}.difference(members)

    def all_ones(self) -> list[int] | None:
        """None if each unknown is 1, and otherwise a group that is not, though all that it depends on is."""
        ones = [Fraction(1)] * len(self.system)
        for members in self.groups:
            group = _Group(self.system, members, ones)
            if not group.is_least(ones[: len(members)]):
                return members
        return None

    @cached_property
    def rational(self) -> list[Any]:
        """Each unknown as a fraction or `inf`, or None if it was not found to be either."""
        values: list[Any] = [None] * len(self.system)
        for members in self.groups:
            inputs = [values[x] for x in self._outside(members)]
            found: Sequence[Any] | None = None
            if any(map(infinite, inputs)):
                found = [INF] * len(members)
            elif None not in inputs:
                found = _rational_solution(_Group(self.system, members, values))
            for member, value in zip(members, found or (), strict=False):
                values[member] = value
        return values

    def bounds(self, bits: int) -> tuple[list[Any], list[Any]]:
        if bits not in self._bounds:
            self._bounds[bits] = self._enclose(bits)
        return self._bounds[bits]

    def _enclose(self, bits: int) -> tuple[list[Any], list[Any]]:
        lows, highs = list(self.rational), list(self.rational)
        for members in self.groups:
            if lows[members[0]] is None:
                low = high = [INF] * len(members)
                if not any(infinite(lows[x]) for x in self._outside(members)):
                    low, high = _enclose(_Group(self.system, members, lows), _Group(self.system, members, highs), bits)
                for member, below, above in zip(members, low, high, strict=True):
                    lows[member], highs[member] = below, above
        return lows, highs

    def value(self, unknown: int) -> Number:
        if self.rational[unknown] is not None:
            return self.rational[unknown]
        if infinite(self.bounds(64)[0][unknown]):
            return INF
        polynomial = self._polynomial(unknown)
        if polynomial is not None:
            return polynomial
        return enclosed(_enclose_unknown, self.system, unknown)

    def _polynomial(self, unknown: int) -> reals.Real | None:
        """The unknown as a root of a polynomial, found by resultants."""
        needed = [unknown]
        for member in needed:
            needed += [x for x in dict.fromkeys(self.uses[member]) if self.rational[x] is None and x not in needed]
            if len(needed) > MAX_ELIMINATED + 1:
                return None
        terms = _Group(self.system, needed, self.rational).terms
        if math.prod(max(1, *(len(xs) for _, xs in row)) for row in terms) > MAX_DEGREE:
            return None
        low, high = _enclose_unknown(self.system, unknown, 64)
        coefficients = _own_equation(terms[0], low, high) if len(needed) == 1 else _eliminate(terms, low, high)
        return None if coefficients is None else reals.root(coefficients, low, high)


solve = lru_cache(maxsize=64)(Solution)


def _enclose_unknown(system: System, unknown: int, bits: int) -> Enclosure:
    lows, highs = solve(system).bounds(max(bits, 64))
    return lows[unknown], highs[unknown]


def _rational_solution(group: _Group) -> list[Any] | None:
    if group.linear:
        return group.solve_linear()
    ones = [Fraction(1)] * len(group.zero)
    if group.is_least(ones):
        return ones
    bits = 2 * max(32, *(c.denominator.bit_length() + 8 for terms in group.terms for c, _ in terms))
    near = group.below(2 * min(bits, 512))
    if near is None:
        return [INF] * len(ones)
    guess = [value.limit_denominator(1 << min(bits, 512) // 2) for value in near]
    return guess if group.is_least(guess) else None


def _enclose(lower: _Group, upper: _Group, bits: int) -> tuple[list[Any], list[Any]]:
    if lower.linear:
        low, high = lower.solve_linear(), upper.solve_linear()
        if infinite(low[0]) == infinite(high[0]):
            return low, high
    else:
        for precision in (bits, 4 * bits):
            below = lower.below(2 * precision)
            if below is None:
                return [INF] * len(lower.zero), [INF] * len(lower.zero)
            near = below if lower.terms == upper.terms else upper.below(2 * precision)
            if near is not None and (above := upper.above(near, precision)):
                return below, above
    raise Unsettled("the weights are too near the point at which their sum becomes infinite")


def _own_equation(terms: Sequence[tuple[Fraction, list[int]]], low: Fraction, high: Fraction) -> list[Fraction] | None:
    """f(x) - x is convex, so a change of sign isolates its root. The root 1 of a proper grammar is divided out."""
    coefficients = [Fraction(0)] * (1 + max(len(xs) for _, xs in terms))
    coefficients[1] -= 1
    for coefficient, xs in terms:
        coefficients[len(xs)] += coefficient
    if sum(coefficients) == 0 and not low <= 1 <= high:
        coefficients = [sum(coefficients[degree:], Fraction(0)) for degree in range(1, len(coefficients))]
    whole: Any = coefficients
    return coefficients if enclosures.polynomial_at(whole, low) * enclosures.polynomial_at(whole, high) < 0 else None


def _eliminate(terms: list[list[tuple[Fraction, list[int]]]], low: Fraction, high: Fraction) -> list[Fraction] | None:
    """An irreducible polynomial whose only root between the bounds is unknown number 0."""
    import sympy

    xs = sympy.symbols(f"x:{len(terms)}")
    equations: Mapping[int, Any] = {
        number: sum(sympy.Rational(c) * math.prod(xs[x] for x in factors) for c, factors in row) - xs[number]
        for number, row in enumerate(terms)
    }
    remaining = list(equations.values())
    for x in xs[:0:-1]:
        check_deadline()
        holding = sorted((p for p in remaining if p.has(x)), key=lambda p: sympy.degree(p, x))
        if any(sympy.total_degree(p) > MAX_DEGREE for p in holding):
            return None
        remaining = [p for p in remaining if not p.has(x)] + [sympy.resultant(holding[0], p, x) for p in holding[1:]]
    found = next((p for p in remaining if p.has(xs[0])), None)
    if found is None:
        return None
    factors = [factor for factor, _ in sympy.Poly(found, xs[0]).factor_list()[1]]
    counts = [factor.count_roots(sympy.Rational(low), sympy.Rational(high)) for factor in factors]
    if sum(counts) != 1:
        return None
    return [Fraction(int(c.p), int(c.q)) for c in reversed(factors[counts.index(1)].all_coeffs())]
