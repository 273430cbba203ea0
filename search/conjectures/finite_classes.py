"""Finite classes of finite sets as a domain of the search. The points are 1, 2, 3, ..."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, permutations

from lfl.search.conjectures.spaces import Choose, Rank, Space

FiniteClass = frozenset[frozenset[int]]


@cache
def subsets(points: int) -> list[frozenset[int]]:
    return [frozenset(chosen) for size in range(points + 1) for chosen in combinations(range(1, points + 1), size)]


def _last_point(members: Iterable[frozenset[int]]) -> int:
    return max((point for member in members for point in member), default=0)


@cache
def _renamings(points: int) -> list[dict[frozenset[int], int]]:
    """For each renaming of the points, the place in `subsets` to which it takes each set. The first renames none."""
    place = {member: number for number, member in enumerate(subsets(points))}
    return [
        {member: place[frozenset(names[point - 1] for point in member)] for member in place}
        for names in permutations(range(1, points + 1))
    ]


class FiniteClasses(Space):
    shares_points = True

    def layer(self, size: int) -> Iterator[FiniteClass]:
        for number in range(2**size + 1):
            for members in combinations(subsets(size), number):
                if _last_point(members) == size:
                    yield frozenset(members)

    def weight(self, size: int) -> float:
        return float(2**size)

    def describe(self, size: int) -> str:
        return f"on at most {size} point{'s' * (size != 1)}"

    def rank(self, value: FiniteClass) -> Rank:
        return _last_point(value), len(value), sum(map(len, value)), sorted(map(sorted, value))

    def is_representative(self, value: FiniteClass) -> bool:
        own, *others = _renamings(_last_point(value))
        places = sorted(own[member] for member in value)
        return all(places <= sorted(other[member] for member in value) for other in others)

    def draw(self, choose: Choose, scale: int) -> FiniteClass:
        points = min(3 + choose(2 + scale), 7)
        pool = subsets(points)
        if choose(3) == 0:
            # Classes fixed by the sizes of their members are the extremal cases of many bounds.
            sizes = {size for size in range(points + 1) if choose(2)}
            return frozenset(member for member in pool if len(member) in sizes)
        return frozenset(pool[choose(len(pool))] for _ in range(1 + choose(min(len(pool), 12 + 4 * scale))))

    def simpler(self, value: FiniteClass) -> Iterator[FiniteClass]:
        members = sorted(value, key=sorted)
        for gone in range(_last_point(value), 0, -1):
            yield frozenset(frozenset(point - (point > gone) for point in member - {gone}) for member in members)
        yield from (value - {member} for member in members)
        yield from (value - {member} | {member - {point}} for member in members for point in sorted(member))

    def landmarks(self, numbers: Sequence[int]) -> Iterator[FiniteClass]:
        for n in numbers:
            if n <= 10:
                yield frozenset(subsets(n))
            for members in [n, 2**n] if n <= 6 else [n] * (n <= 1000):
                yield frozenset(frozenset([point]) for point in range(1, members)) | {frozenset()}
                yield frozenset(frozenset(range(1, end)) for end in range(1, members + 1))
