"""Semilinear sets of vectors of natural numbers: finite unions of sets `base + n1*p1 + n2*p2 + ...`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import gcd
from operator import add, sub
from typing import NamedTuple

from lfl.kernel.limits import TooLarge, check_deadline

MOST_PARTS = 20_000

Vector = tuple[int, ...]


class Linear(NamedTuple):
    base: Vector
    periods: frozenset[Vector] = frozenset()

    def covers(self, other: "Linear") -> bool:
        """A sufficient test for inclusion."""
        offset = tuple(map(sub, other.base, self.base))
        return _generated(offset, self.periods) and all(_generated(period, self.periods) for period in other.periods)


Semilinear = frozenset[Linear]
EMPTY: Semilinear = frozenset()


def single(vector: Iterable[int]) -> Semilinear:
    return frozenset({Linear(tuple(vector))})


def union(sets: Iterable[Semilinear]) -> Semilinear:
    filled = [one for one in sets if one]
    return filled[0] if len(filled) == 1 else _tidy(part for one in filled for part in one)


def plus(first: Semilinear, second: Semilinear) -> Semilinear:
    """All sums of a vector of each."""
    if len(first) * len(second) > 10 * MOST_PARTS:
        raise _too_many()
    return _tidy(
        Linear(tuple(map(add, one.base, other.base)), fewest(one.periods | other.periods))
        for one in first
        for other in second
    )


def star(vectors: Semilinear, dimension: int) -> Semilinear:
    """All finite sums of the vectors."""
    zero = (0,) * dimension
    result = single(zero)
    for base, periods in sorted(vectors, key=_size):
        repeated = Linear(base if periods else zero, fewest(periods | {base}))
        result = plus(result, _tidy([Linear(zero), repeated]))
    return result


def includes(larger: Semilinear, smaller: Semilinear) -> bool:
    """A sufficient test for inclusion."""
    return all(any(part.covers(other) for part in larger) for other in smaller - larger)


def independent_parts(vectors: Semilinear) -> list[Linear]:
    """The same set as parts whose periods are linearly independent, so that a vector has one reading in each."""
    parts = list(vectors)
    for count in range(max((len(part.periods) for part in parts), default=0), 1, -1):
        split: set[Linear] = set()
        for part in parts:
            check_deadline()
            side = _cheapest_side(part.periods) if len(part.periods) == count else ()
            if len(split) + sum(times for _, times in side) > MOST_PARTS:
                raise _too_many()
            split.update(
                Linear(tuple(b + n * p for b, p in zip(part.base, period, strict=True)), part.periods - {period})
                for period, times in side
                for n in range(times)
            )
            split.update(() if side else [part])
        parts = without_covered(split)
    return sorted(parts, key=_size)


@lru_cache(maxsize=10_000)
def _cheapest_side(periods: frozenset[Vector]) -> tuple[tuple[Vector, int], ...]:
    """One side of an equation between multiples of the periods, or nothing if they are independent.

    Trading that side for the other must end, and ends when one of its periods is used less often than it needs.
    """
    listed = sorted(periods)
    sides = [
        tuple((period, abs(times)) for period, times in zip(order, relation, strict=True) if times * sign > 0)
        for order in (listed[turn:] + listed[:turn] for turn in range(len(listed)))
        for relation in relations(order)
        for sign in (1, -1)
    ]
    return min(sides, key=lambda side: sum(times for _, times in side), default=())


def relations(vectors: Sequence[Vector]) -> Iterator[list[int]]:
    """Integer coefficients, not all 0, that combine the vectors to 0, by Gaussian elimination without fractions."""
    reduced: list[tuple[int, list[int]]] = []
    for index, vector in enumerate(vectors):
        row = [*vector, *(int(place == index) for place in range(len(vectors)))]  # a combination, then its coefficients
        for pivot, other in reduced:
            row = [entry * other[pivot] - row[pivot] * each for entry, each in zip(row, other, strict=True)]
        common = gcd(*row) * (1 if row[len(vector) + index] > 0 else -1)
        row = [entry // common for entry in row]
        if any(row[: len(vector)]):
            reduced.append((next(place for place, entry in enumerate(row) if entry), row))
        else:
            yield row[len(vector) :]


def _size(part: Linear) -> tuple[int, int, Vector, list[Vector]]:
    return sum(part.base), -len(part.periods), part.base, sorted(part.periods)


@lru_cache(maxsize=100_000)
def _generated(target: Vector, periods: frozenset[Vector]) -> bool:
    """Whether the target is a sum of periods."""
    if min(target, default=0) < 0:
        return False
    if not any(target) or target in periods:
        return True
    check_deadline()
    place = next(index for index, entry in enumerate(target) if entry)
    useful = [period for period in periods if period[place]]
    if not useful:
        return False
    period = max(useful)
    most = target[place] // period[place]
    return any(
        _generated(tuple(t - times * p for t, p in zip(target, period, strict=True)), periods - {period})
        for times in (range(most, -1, -1) if len(useful) > 1 else [most])
    )


@lru_cache(maxsize=10_000)
def fewest(periods: frozenset[Vector]) -> frozenset[Vector]:
    for period in sorted(periods, key=sum, reverse=True):
        if _generated(period, periods - {period}):
            periods -= {period}
    return periods


def without_covered(parts: Iterable[Linear]) -> list[Linear]:
    points: list[Linear] = []
    wide: list[Linear] = []
    for part in sorted(parts, key=_size):
        check_deadline()
        if not any(other.covers(part) for other in wide):
            if part.periods:
                wide = [other for other in wide if other.base != part.base or not part.covers(other)]
            (wide if part.periods else points).append(part)
    return points + wide


def _tidy(parts: Iterable[Linear]) -> Semilinear:
    """Drop parts that others cover, and join `b + P*` to `b + p + (P, p)*`."""
    kept = set(parts)
    if len(kept) > MOST_PARTS:
        raise _too_many()
    while len(kept) > 1 and any(part.periods for part in kept):
        kept = set(without_covered(kept))
        lowered = {
            Linear(lower, periods)
            for base, periods in kept
            for period in periods
            if min(lower := tuple(map(sub, base, period))) >= 0
            and any(other.covers(Linear(lower, periods - {period})) for other in kept)
        }
        if not lowered - kept:
            break
        kept |= lowered
    return frozenset(kept)


def _too_many() -> TooLarge:
    return TooLarge(f"the exponents of the language need more than {MOST_PARTS:,} linear sets")
