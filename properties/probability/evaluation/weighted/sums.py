"""Expected totals along the paths of a graph, as real numbers: exact if that is cheap, and enclosed otherwise."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from lfl.evaluator.certificates import Find
from lfl.kernel import enclosures, reals
from lfl.kernel.enclosures import Enclosure
from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.probabilistic.machine import Machine
from lfl.languages.probabilistic.paths import INF, PROBABILITY, infinite, reversed_arcs, sums_to_end
from lfl.properties.probability.evaluation.weighted import chains
from lfl.properties.probability.evaluation.weighted.certificates import certificate
from lfl.properties.probability.evaluation.weighted.chains import Rows

MAX_EXACT_PRODUCTS = 40_000
MAX_EXACT_LOGARITHMS = 1_000
_COST_OF_FACTORING = 25
_VISIT_BITS = 20
_GUARD_BITS = 80

Number = Any
"""A `reals.Real`, or `inf`."""


@dataclass(frozen=True)
class Bounds:
    """The enclosures `function(*arguments, bits)`. Equal arguments make equal numbers."""

    function: Callable[..., Enclosure]
    arguments: tuple[Hashable, ...]

    def __call__(self, bits: int) -> Enclosure:
        return self.function(*self.arguments, bits)


def enclosed(function: Callable[..., Enclosure], *arguments: Hashable) -> reals.Real:
    return reals.enclosed(Bounds(function, arguments))


@lru_cache(maxsize=1 << 14)
def log2_bounds(value: Fraction, bits: int) -> Enclosure:
    if value == 2:
        return Fraction(1), Fraction(1)
    return enclosures.product(enclosures.ln((value, value), bits), _inverse_ln2(bits), bits)


@lru_cache(maxsize=32)
def _inverse_ln2(bits: int) -> Enclosure:
    return enclosures.inverse(enclosures.ln((Fraction(2), Fraction(2)), bits))


class Chain:
    """A graph with non-negative weights, entered at `starts`. Each visit to a state earns that state's gain."""

    def __init__(self, find: Find, starts: Mapping[int, Fraction], rows: Rows) -> None:
        self.find = find
        self.starts = starts
        self.rows = rows

    @cached_property
    def _structure(self) -> Hashable:
        return self.find, tuple(self.starts.items()), tuple(tuple(row.items()) for row in self.rows)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Chain) and self._structure == other._structure)

    def __hash__(self) -> int:
        return hash((len(self.rows), *self.starts))

    @cached_property
    def visits(self) -> list[Any] | None:
        """For each state, the weight of all paths to it, unless computing that exactly takes too long."""
        try:
            return sums_to_end(PROBABILITY, reversed_arcs(self.rows), self.starts, MAX_EXACT_PRODUCTS)
        except TooLarge:
            return None

    @cached_property
    def visits_from(self) -> list[Fraction]:
        """For each state, a bound on the weight of all paths from it."""
        return chains.visit_bounds(self.rows, certificate(self.find, "visits", self.rows, _VISIT_BITS), _VISIT_BITS)

    def total(self, gains: Sequence[Fraction]) -> Number:
        """The total of non-negative gains."""
        if self.visits is None:
            self.visits_from  # noqa: B018  (a number is made only of a sum that is known to converge)
            return enclosed(Chain._enclose_total, self, _Frozen(gains))
        terms = [(visits, gain) for visits, gain in zip(self.visits, gains, strict=True) if visits and gain]
        if any(infinite(visits) for visits, _ in terms):
            return INF
        return reals.add(*(visits * gain for visits, gain in terms))

    def total_surprisal(self, gains: Sequence[Mapping[Fraction, Fraction]]) -> reals.Real:
        """The total when a state earns -c * log2(x) for each entry x: c of its gain. The visits must be finite."""
        arguments = {argument for gain in gains for argument in gain}
        cost = sum(_COST_OF_FACTORING if max(x.numerator, x.denominator) >> 28 else 1 for x in arguments)
        if cost > MAX_EXACT_LOGARITHMS or self.visits is None:
            return enclosed(Chain._enclose_surprisal, self, _Frozen(gains))
        coefficients: dict[Fraction, Fraction] = defaultdict(Fraction)
        for visits, gain in zip(self.visits, gains, strict=True):
            check_deadline()
            for argument, coefficient in gain.items():
                coefficients[argument] -= visits * coefficient
        natural = reals.add(*(reals.multiply(c, reals.ln(argument)) for argument, c in coefficients.items()))
        return reals.divide(natural, reals.ln(2))

    def enclose(self, gains: Sequence[Fraction], bits: int) -> Enclosure:
        """Bounds on the total, about 2^-bits apart. A gain may be negative."""
        reach = sum((weight * self.visits_from[state] for state, weight in self.starts.items()), Fraction(0))
        scale = bits + _GUARD_BITS
        totals = certificate(self.find, "path totals", self.rows, gains, scale, reach / (1 << _GUARD_BITS))
        error = reach * chains.largest_residual(self.rows, gains, totals, scale)
        middle = sum((weight * totals[state] for state, weight in self.starts.items()), Fraction(0)) / (1 << scale)
        return middle - error, middle + error

    def _enclose_total(self, gains: "_Frozen", bits: int) -> Enclosure:
        return self.enclose(gains.items, bits)

    def _enclose_surprisal(self, gains: "_Frozen", bits: int) -> Enclosure:
        lows, highs = zip(*(surprisal_bounds(gain, bits) for gain in gains.items), strict=True)
        return self.enclose(lows, bits)[0], self.enclose(highs, bits)[1]


@lru_cache(maxsize=256)
def total_weight(find: Find, machine: Machine) -> Number:
    if machine.stochastic:
        return sum(machine.starts.values())
    finals = [machine.finals.get(state, Fraction(0)) for state in range(len(machine.arcs))]
    return Chain(find, machine.starts, machine.rows).total(finals)


def surprisal_bounds(gain: Mapping[Fraction, Fraction], bits: int) -> Enclosure:
    """Bounds on the sum of -c * log2(x) over the entries x: c, where c is not negative."""
    check_deadline()
    scale = bits + 32
    low = high = 0
    for argument, coefficient in gain.items():
        below, above = log2_bounds(argument, bits)
        top, bottom = coefficient.numerator << scale, coefficient.denominator
        low += -top * above.numerator // (bottom * above.denominator)
        high -= top * below.numerator // (bottom * below.denominator)
    return Fraction(low, 1 << scale), Fraction(high, 1 << scale)


@dataclass(frozen=True)
class _Frozen:
    """A long list that nobody changes, with a cheap hash."""

    items: Sequence[Any]

    def __hash__(self) -> int:
        return len(self.items)
