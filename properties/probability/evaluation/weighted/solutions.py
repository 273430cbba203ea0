"""Least solutions of polynomial equations, as real numbers."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from lfl.evaluator.certificates import Find
from lfl.kernel import enclosures, reals
from lfl.kernel.checkers import need
from lfl.kernel.checkers.weights import equations, need_weights
from lfl.kernel.checkers.weights.equations import System
from lfl.kernel.enclosures import Enclosure
from lfl.kernel.limits import check_deadline
from lfl.languages.probabilistic.paths import INF, infinite
from lfl.properties.probability.evaluation.weighted.certificates import certificate
from lfl.properties.probability.evaluation.weighted.sums import Number, enclosed

MAX_ELIMINATED = 4
MAX_DEGREE = 36

_Terms = Sequence[tuple[Fraction, list[int]]]


class Solution:
    """The least solution: rational where it is found to be, algebraic in a small system, and otherwise enclosed."""

    def __init__(self, find: Find, system: System) -> None:
        self.find = find
        self.system = system
        self._bounds: dict[int, tuple[list[Any], list[Any]]] = {}

    def group_below_one(self) -> list[int] | None:
        """None if each unknown is 1, and otherwise some that are to blame. 1 must solve the equations."""
        groups, growth = certificate(self.find, "solution of ones", self.system)
        if growth is not None:
            check_not_all_ones(self.system, growth)
            return list(growth)
        need(all(low == 1 for low in equations.finite_bounds(self.system, groups)[0].values()), "each unknown is 1")
        return None

    def _checked(self, bits: int | None) -> tuple[list[Any], list[Any]]:
        """Lower and upper bounds on each unknown. An upper bound that the certificate does not give is None."""
        finite, unbounded = certificate(self.find, "least solution", self.system, bits)
        lows, highs = equations.finite_bounds(self.system, finite)
        endless = equations.infinite_unknowns(self.system, lows, unbounded)
        return [INF if x in endless else lows[x] for x in lows], [INF if x in endless else highs.get(x) for x in lows]

    @cached_property
    def rational(self) -> list[Any]:
        """Each unknown as a fraction or `inf`, or None if it was not found to be either."""
        return [low if low == high else None for low, high in zip(*self._checked(None), strict=True)]

    def bounds(self, bits: int) -> tuple[list[Any], list[Any]]:
        if bits not in self._bounds:
            lows, highs = self._checked(bits) if None in self.rational else (self.rational, self.rational)
            need(None not in highs, "bounds on each unknown")
            self._bounds[bits] = lows, highs
        return self._bounds[bits]

    def value(self, unknown: int) -> Number:
        if self.rational[unknown] is not None:
            return self.rational[unknown]
        if infinite(self.bounds(64)[0][unknown]):
            return INF
        if (polynomial := self._polynomial(unknown)) is None:
            return enclosed(_enclose_unknown, self.find, self.system, unknown)
        return reals.root(polynomial, *(side[unknown] for side in self.bounds(64)))

    def surely_not_rational(self, unknown: int) -> bool:
        """False says nothing. A rational root of a polynomial with whole coefficients is a multiple of one over the
        leading coefficient, so it is enough that no such multiple lies between the bounds."""
        if infinite(self.bounds(64)[0][unknown]):
            return True
        if self.rational[unknown] is not None or (polynomial := self._polynomial(unknown)) is None:
            return False
        leading = abs(int(polynomial[-1] * math.lcm(*(each.denominator for each in polynomial))))
        low, high = (side[unknown] for side in self.bounds(64 + 4 * leading.bit_length()))
        return bool(math.ceil(low * leading) > high * leading)

    def _polynomial(self, unknown: int) -> list[Fraction] | None:
        """Coefficients, lowest first, of a polynomial whose only root within `bounds(64)` is this finite unknown.

        None if too many other irrational unknowns must be eliminated.
        """
        needed, terms = [unknown], []
        for member in needed:
            uses = dict.fromkeys(x for _, xs in self.system[member] for x in xs)
            needed += [x for x in uses if self.rational[x] is None and x not in needed]
            if len(needed) > MAX_ELIMINATED + 1:
                return None
            terms.append([self._with_rationals(c, xs, needed) for c, xs in self.system[member]])
        if math.prod(max(1, *(len(xs) for _, xs in row)) for row in terms) > MAX_DEGREE:
            return None
        low, high = (side[unknown] for side in self.bounds(64))
        return _own_equation(terms[0], low, high) if len(needed) == 1 else _eliminate(terms, low, high)

    def _with_rationals(self, c: Fraction, xs: Sequence[int], needed: list[int]) -> tuple[Fraction, list[int]]:
        coefficient = math.prod((self.rational[x] for x in xs if x not in needed), start=c)
        return coefficient, [needed.index(x) for x in xs if x in needed]


solve = lru_cache(maxsize=64)(Solution)


def _enclose_unknown(find: Find, system: System, unknown: int, bits: int) -> Enclosure:
    lows, highs = solve(find, system).bounds(max(bits, 64))
    return lows[unknown], highs[unknown]


def _own_equation(terms: _Terms, low: Fraction, high: Fraction) -> list[Fraction] | None:
    """f(x) - x is convex, so a change of sign isolates its root. The root 1 of a proper grammar is divided out."""
    coefficients = [Fraction(0)] * (1 + max(1, *(len(xs) for _, xs in terms)))
    coefficients[1] -= 1
    for coefficient, xs in terms:
        coefficients[len(xs)] += coefficient
    if sum(coefficients) == 0 and not low <= 1 <= high:
        coefficients = [sum(coefficients[degree:], Fraction(0)) for degree in range(1, len(coefficients))]
    whole: Any = coefficients
    return coefficients if enclosures.polynomial_at(whole, low) * enclosures.polynomial_at(whole, high) < 0 else None


def _eliminate(terms: Sequence[_Terms], low: Fraction, high: Fraction) -> list[Fraction] | None:
    """An irreducible polynomial whose only root between the bounds is unknown number 0."""
    import sympy

    xs = sympy.symbols(f"x:{len(terms)}")
    sides = (sum(sympy.Rational(c) * math.prod(xs[x] for x in factors) for c, factors in row) for row in terms)
    remaining = [side - x for side, x in zip(sides, xs, strict=True)]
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


def check_not_all_ones(system: System, vector: dict[int, Fraction]) -> None:
    """If J(1) v > v where v is not 0, then J(1) has spectral radius above 1. J(m) has not, so m is not all ones."""
    ones = dict.fromkeys(range(len(system)), Fraction(1))
    need_weights(vector.values())
    need(any(vector.values()) and vector.keys() <= ones.keys(), "a vector that is not 0")
    rises = (reals.compare(equations.slope(system[x], ones, vector), vector[x]) for x in vector if vector[x])
    need(all(each > 0 for each in rises), "J(1) v > v")
