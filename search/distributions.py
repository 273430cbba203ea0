"""Distributions on finitely many strings, simplest first."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import chain, combinations_with_replacement, islice

from lfl.kernel.checkers.weights.models import FiniteDistribution
from lfl.languages.words import Alphabet, Word, all_words
from lfl.search.conjectures.spaces import Choose, Rank, Space

_MOST_OUTCOMES = 256


class Distributions(Space):
    """The size is the larger of the common denominator and the place of the last string that has weight."""

    smallest = 1
    largest = _MOST_OUTCOMES

    def __init__(self, alphabet: Alphabet) -> None:
        # Two single symbols read best, so they come before the empty string.
        order = dict.fromkeys(
            chain([(symbol,) for symbol in alphabet[:2]], islice(all_words(alphabet), _MOST_OUTCOMES))
        )
        self.outcomes: list[Word] = list(order)
        self.places = {word: place for place, word in enumerate(order)}

    def _of(self, counts: Mapping[int, int]) -> FiniteDistribution:
        total = sum(counts.values())
        return FiniteDistribution({self.outcomes[n]: Fraction(counts[n], total) for n in sorted(counts) if counts[n]})

    def _counts(self, value: FiniteDistribution) -> dict[int, int]:
        total = math.lcm(*(weight.denominator for weight in value.weights.values()))
        return {self.places[word]: int(weight * total) for word, weight in value.weights.items()}

    def layer(self, size: int) -> Iterator[FiniteDistribution]:
        for total in range(1, size + 1):
            for chosen in combinations_with_replacement(range(size), total):
                counts = Counter(chosen)
                if size in (total, chosen[-1] + 1) and math.gcd(*counts.values()) == 1:
                    yield self._of(counts)

    def weight(self, size: int) -> float:
        return math.log2(math.comb(2 * size, size))

    def describe(self, size: int) -> str:
        return f"on {size} strings with a common denominator up to {size}"

    def rank(self, value: FiniteDistribution) -> Rank:
        counts = self._counts(value)
        return max(counts) + sum(counts.values()), len(counts), sorted((place, -n) for place, n in counts.items())

    def draw(self, choose: Choose, scale: int) -> FiniteDistribution:
        """Weights of very different sizes, or nearly equal ones, are where inequalities fail."""
        if choose(8) == 0:
            return self._of({choose(min(32 << scale, _MOST_OUTCOMES)): 1 + choose(4) for _ in range(1 + choose(3))})
        places = 2 + choose(min(4 << scale, _MOST_OUTCOMES - 1) if choose(3) == 0 else 2)
        base = choose(2) << choose(6 + scale)
        counts = {place: base + choose(1 + (1 << choose(6 + scale))) for place in range(places)}
        return self._of(counts if any(counts.values()) else {places - 1: 1})

    def simpler(self, value: FiniteDistribution) -> Iterator[FiniteDistribution]:
        counts = self._counts(value)
        yield self._of({place: (times + 1) // 2 for place, times in counts.items()})
        for place, times in counts.items():
            for fewer in dict.fromkeys([0, 1, times // 2, times - 1]):
                if fewer < times and (fewer or len(counts) > 1):
                    yield self._of({**counts, place: fewer})
            if place and place - 1 not in counts:
                yield self._of({**counts, place: 0, place - 1: times})
