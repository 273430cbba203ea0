"""What the search needs to know of a domain, and the plain domains: numbers, strings, tuples, sets and lists."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, product
from typing import Any

from lfl.languages.words import Alphabet, Word

Choose = Callable[[int], int]  # Picks a natural number below its argument.
Rank = tuple[Any, ...]


class Space(ABC):
    """A domain, cut into finite layers of size 0, 1, 2, ... A new domain needs only the abstract methods."""

    alphabet: Alphabet = ()
    smallest = 0
    largest: float = math.inf
    shares_points = False  # Whether renaming can change a value's size, so that all variables need one bound.

    @abstractmethod
    def layer(self, size: int) -> Iterable[Any]:
        """Each value of this size once, simplest first."""

    @abstractmethod
    def weight(self, size: int) -> float:
        """About log2 of the number of values up to this size. It must grow with the size."""

    @abstractmethod
    def describe(self, size: int) -> str:
        """The values up to this size, in words that can follow a variable's name: "of length at most 3"."""

    @abstractmethod
    def rank(self, value: Any) -> Rank:
        """The order of simplicity. The first two entries are numbers, which add up over the variables."""

    @abstractmethod
    def draw(self, choose: Choose, scale: int) -> Any:
        """A random value, or None if there is none. At scale 0 it is just past those that can all be tried."""

    def simpler(self, value: Any) -> Iterable[Any]:
        """Values near this one, to try when shrinking. Those of no lower rank are passed over."""
        return ()

    def renamed(self, value: Any, names: Mapping[str, str]) -> Any:
        """The value with some symbols of `alphabet` exchanged."""
        return value

    def reordered(self) -> "Space":
        """The same domain by another measure of size, which reaches other values early."""
        return self

    def landmarks(self, numbers: Sequence[int]) -> Iterable[Any]:
        """Plain values whose size is one of these numbers, which may be far beyond the layers."""
        return ()

    def is_representative(self, value: Any) -> bool:
        """False only if renaming symbols or points gives a value that comes earlier."""
        return True


class Listed(Space):
    def __init__(self, values: Sequence[Any]) -> None:
        self.values = values
        self.largest = len(values).bit_length()

    def layer(self, size: int) -> Iterable[Any]:
        return self.values[(1 << size) >> 1 : 1 << size]

    def weight(self, size: int) -> float:
        return size

    def describe(self, size: int) -> str:
        return "" if 1 << size >= len(self.values) else f"among the first {1 << size} values"

    def rank(self, value: Any) -> Rank:
        return 0, self.values.index(value)

    def draw(self, choose: Choose, scale: int) -> Any:
        return self.values[choose(len(self.values))] if self.values else None


class Numbers(Space):
    """A fraction's size is the larger of its numerator and denominator; the size of 1 is 1."""

    def __init__(self, signed: bool = False, fractions: bool = False) -> None:
        self.signed, self.fractions = signed, fractions

    def layer(self, size: int) -> Iterator[int | Fraction]:
        values: list[int | Fraction] = [size]
        if self.fractions and size > 1:
            coprime = [other for other in range(1, size) if math.gcd(size, other) == 1]
            values += [Fraction(other, size) for other in coprime] + [Fraction(size, other) for other in coprime[1:]]
        for value in values:
            yield from (value, -value) if self.signed and value else (value,)

    def weight(self, size: int) -> float:
        return math.log2(1 + size * (1 + self.signed)) * (1 + self.fractions)

    def describe(self, size: int) -> str:
        if self.fractions:
            return f"a fraction with terms up to {size}"
        return f"from {-size} to {size}" if self.signed and size else f"up to {size}"

    def rank(self, value: int | Fraction) -> Rank:
        return abs(value.numerator) + value.denominator - 1, value < 0

    def draw(self, choose: Choose, scale: int) -> int | Fraction:
        value = Fraction(choose(8 << scale), 1 + choose(4 << scale) if self.fractions else 1)
        value = -value if self.signed and choose(2) else value
        return int(value) if value.denominator == 1 else value

    def simpler(self, value: int | Fraction) -> Iterator[int | Fraction]:
        whole = int(value)
        yield -value if value < 0 else value
        yield whole
        yield from (whole - int(Fraction(whole, 1 << shift)) for shift in range(whole.bit_length()))

    def landmarks(self, numbers: Sequence[int]) -> Iterable[int]:
        return numbers


class Strings(Space):
    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.largest = math.inf if alphabet else 0
        self._place = {symbol: place for place, symbol in enumerate(alphabet)}

    def layer(self, size: int) -> Iterable[Word]:
        return product(self.alphabet, repeat=size)

    def weight(self, size: int) -> float:
        return math.log2(size + 1) if len(self.alphabet) < 2 else size * math.log2(len(self.alphabet))

    def describe(self, size: int) -> str:
        return f"of length at most {size}"

    def rank(self, value: Word) -> Rank:
        return len(value), 0, [self._place[symbol] for symbol in value]

    def draw(self, choose: Choose, scale: int) -> Word:
        length = choose(5 + 3 * scale) if self.alphabet else 0
        return tuple(self.alphabet[choose(len(self.alphabet))] for _ in range(length))

    def simpler(self, value: Word) -> Iterator[Word]:
        yield from without_runs(value)
        for place, symbol in enumerate(value):
            for earlier in self.alphabet[: self._place[symbol]]:
                yield (*value[:place], earlier, *value[place + 1 :])

    def landmarks(self, numbers: Sequence[int]) -> Iterable[Word]:
        return ((symbol,) * length for length in numbers for symbol in self.alphabet[:4])

    def renamed(self, value: Word, names: Mapping[str, str]) -> Word:
        return tuple(names.get(symbol, symbol) for symbol in value)

    def is_representative(self, value: Word) -> bool:
        used = tuple(dict.fromkeys(value))
        return used == self.alphabet[: len(used)]


def without_runs(items: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """The items less a run of them, longer runs first."""
    lengths = {len(items) >> shift for shift in range(len(items).bit_length())} | {2}
    for length in sorted(lengths, reverse=True):
        for start in range(0, len(items) - length + 1, 1 if length <= 2 else length):
            yield items[:start] + items[start + length :]


class Tuples(Space):
    """The size of a tuple is the sum of those of its parts, each counted from its smallest."""

    def __init__(self, parts: Sequence[Space]) -> None:
        self.parts = parts
        self.largest = sum(part.largest - part.smallest for part in parts)

    def layer(self, size: int) -> Iterator[tuple[Any, ...]]:
        if not self.parts:
            yield from [()] if size == 0 else []
            return
        first, rest = self.parts[0], Tuples(self.parts[1:])
        for own in range(int(max(0, size - rest.largest)), int(min(size, first.largest - first.smallest)) + 1):
            for value in first.layer(first.smallest + own):
                yield from ((value, *others) for others in rest.layer(size - own))

    def weight(self, size: int) -> float:
        return size / 100 + sum(part.weight(part.smallest + -(-size // len(self.parts))) for part in self.parts)

    def describe(self, size: int) -> str:
        return "" if size >= self.largest else f"with parts of total size at most {size}"

    def rank(self, value: tuple[Any, ...]) -> Rank:
        return total_rank([part.rank(each) for part, each in zip(self.parts, value, strict=True)])

    def draw(self, choose: Choose, scale: int) -> tuple[Any, ...]:
        return tuple(part.draw(choose, scale) for part in self.parts)

    def simpler(self, value: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
        for place, part in enumerate(self.parts):
            yield from ((*value[:place], other, *value[place + 1 :]) for other in part.simpler(value[place]))

    def landmarks(self, numbers: Sequence[int]) -> Iterable[tuple[Any, ...]]:
        return zip(*(part.landmarks(numbers) for part in self.parts), strict=False)


def total_rank(ranks: Sequence[Rank]) -> Rank:
    return sum(rank[0] for rank in ranks), sum(rank[1] for rank in ranks), list(ranks)


class Collections(Space):
    """Finite sets. Each item costs one more than its size, and the size of the whole is the sum."""

    ordered = False

    def __init__(self, items: Space, noun: str) -> None:
        self.items, self.noun = items, noun
        self._layers: list[list[Any]] = []

    def _collect(self, items: Iterable[Any]) -> Any:
        return frozenset(items)

    def _in_order(self, value: Any) -> tuple[Any, ...]:
        return tuple(value if self.ordered else sorted(value, key=self.items.rank))

    def layer(self, size: int) -> Iterator[Any]:
        while len(self._layers) < size:
            next_size = self.items.smallest + len(self._layers)
            self._layers.append(list(self.items.layer(next_size)) if next_size <= self.items.largest else [])
        return map(self._collect, self._costing(size, 1, 0))

    def _costing(self, total: int, least_cost: int, first: int) -> Iterator[tuple[Any, ...]]:
        """A set takes its items in rising order, so that it comes once."""
        if total == 0:
            yield ()
        for cost in range(least_cost, total + 1):
            layer = self._layers[cost - 1]
            for place in range(first if cost == least_cost else 0, len(layer)):
                rests = self._costing(total - cost, *((1, 0) if self.ordered else (cost, place + 1)))
                yield from ((layer[place], *rest) for rest in rests)

    def weight(self, size: int) -> float:
        return self.items.weight(self.items.smallest + size) + size / 2

    def describe(self, size: int) -> str:
        return f"whose {self.noun}, each plus one, add up to at most {size}"

    def rank(self, value: Any) -> Rank:
        ranks = [self.items.rank(item) for item in self._in_order(value)]
        return len(ranks) + sum(rank[0] for rank in ranks), len(ranks), ranks

    def draw(self, choose: Choose, scale: int) -> Any:
        return self._collect(self.items.draw(choose, scale // 2) for _ in range(1 + choose(4 + 2 * scale)))

    def simpler(self, value: Any) -> Iterator[Any]:
        items = self._in_order(value)
        yield from map(self._collect, without_runs(items))
        yield from map(self._collect, Tuples([self.items] * len(items)).simpler(items))

    def landmarks(self, numbers: Sequence[int]) -> Iterator[Any]:
        far = list(self.items.landmarks(numbers))
        yield from (self._collect([item]) for item in far)
        yield from (self._collect(pair) for pair in zip(far, far[1:], strict=False))


class _OrPause(Space):
    def __init__(self, items: Space) -> None:
        self.items, self.smallest, self.largest = items, items.smallest, items.largest

    def layer(self, size: int) -> Iterable[Any]:
        return chain(self.items.layer(size), [None] * (size == self.smallest))

    def weight(self, size: int) -> float:
        return self.items.weight(size) + 1

    def describe(self, size: int) -> str:
        return self.items.describe(size)

    def rank(self, value: Any) -> Rank:
        return (0, math.inf) if value is None else self.items.rank(value)

    def draw(self, choose: Choose, scale: int) -> Any:
        return self.items.draw(choose, scale) if choose(8) else None

    def simpler(self, value: Any) -> Iterable[Any]:
        return () if value is None else self.items.simpler(value)

    def landmarks(self, numbers: Sequence[int]) -> Iterable[Any]:
        return self.items.landmarks(numbers)


class TextsOver(Collections):
    """Lists of items and pauses, which are None. `as_text` makes the value from its items."""

    ordered = True

    def __init__(self, items: Space, as_text: Callable[[Iterable[Any]], Any] = tuple) -> None:
        super().__init__(_OrPause(items), "items' sizes")
        self._as_text = as_text

    def _collect(self, items: Iterable[Any]) -> Any:
        return self._as_text(items)
