"""Membership queries, and the tables of strings against contexts that distributional learners fill with them."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from operator import eq
from typing import Any, NoReturn

from lfl.kernel.checkers.grammars.chart import accepts
from lfl.kernel.checkers.learners.features import Context
from lfl.kernel.checkers.learners.oracles import ALLOWANCE_PER_ITEM, MOST_COUNTED_SYMBOLS
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.limits import TooLarge, Unsettled, check_deadline
from lfl.languages.words import Alphabet, Word
from lfl.learners.learner import Learner
from lfl.learners.readers import Asking, Parsing, Reader, Table

MOST_LISTED_SYMBOLS = 20_000_000

Within = Callable[[Grammar, Grammar], bool]
"""A sufficient test that each string of the first grammar is in the second."""


def substrings(sample: Iterable[Word]) -> list[Word]:
    """The non-empty ones, shortest first."""
    found = {word[start:end] for word, start, end in _spans(sample)}
    return sorted(found, key=lambda word: (len(word), word))


def contexts(sample: Iterable[Word]) -> list[Context]:
    """Those of the non-empty substrings, shortest first, and always the empty one."""
    found = {((), ())} | {(word[:start], word[end:]) for word, start, end in _spans(sample)}
    return sorted(found, key=lambda context: (len(context[0]) + len(context[1]), context))


def _spans(sample: Iterable[Word]) -> Iterator[tuple[Word, int, int]]:
    room = MOST_LISTED_SYMBOLS
    for word in sample:
        check_deadline()
        room -= len(word) ** 3 // 6
        if room < 0:
            raise TooLarge("the sample has too many substrings to list")
        yield from ((word, start, end) for end in range(len(word) + 1) for start in range(end))


class WorkingSample:
    """The part of the data that a learner makes its queries from, since they grow as its square or cube.

    It takes each string that the guess missed. The others join in order while `cost`, a function of the numbers of
    substrings and contexts, is within an allowance that grows with the text. So every string joins in the end.
    The allowance starts larger over more symbols, where more queries fail at once.
    """

    def __init__(self, cost: Callable[[int, int], int], per_symbol: int, symbols: Alphabet) -> None:
        self.words: dict[Word, None] = {}
        self.strings: list[Word] = []
        self.frames = contexts([])
        self._cost = cost
        self._waiting: dict[Word, None] = {}
        self._allowance = per_symbol * min(len(symbols), MOST_COUNTED_SYMBOLS)
        self._needed = 0

    def see(self, word: Word, missed: bool) -> bool:
        """Whether the sample grew."""
        self._allowance += ALLOWANCE_PER_ITEM
        size = len(self.words)
        if word not in self.words:
            self._waiting[word] = None
            if missed:
                self._admit(word, math.inf)
        while self._waiting and self._needed <= self._allowance:
            self._admit(next(iter(self._waiting)), self._allowance)
        return len(self.words) > size

    def _admit(self, word: Word, allowance: float) -> None:
        strings, frames = substrings([*self.words, word]), contexts([*self.words, word])
        self._needed = self._cost(len(strings), len(frames))
        if self._needed <= allowance:
            self.words[word] = self._waiting.pop(word)
            self.strings, self.frames = strings, frames


@dataclass(frozen=True)
class Target:
    """A language that a learner may ask about. `identity` tells it from others; `grammar` generates it."""

    identity: Hashable
    symbols: Alphabet
    accepts: Callable[[Word], bool] = field(compare=False)
    grammar: Grammar | None = field(default=None, compare=False)
    within: Within = field(default=eq, compare=False)

    @staticmethod
    def of(grammar: Grammar) -> "Target":
        return Target(grammar, grammar.symbols, partial(accepts, grammar), grammar)

    def includes(self, other: Grammar) -> bool:
        """A sufficient test that the other grammar derives members only."""
        return self.grammar is not None and self.within(other, self.grammar)


@dataclass(frozen=True)
class OracleLearner(Learner):
    target: Target

    @property
    def family(self) -> NoReturn:
        raise Unsettled("a learner with an oracle is made for one language, not for a class")


class Oracle:
    """Answers membership queries, and remembers the work."""

    def __init__(self, target: Target) -> None:
        self.symbols = target.symbols
        self._reader: Reader[Any] = Asking(target.accepts) if target.grammar is None else Parsing(target.grammar)
        self._accepts = cache(target.accepts)

    def __contains__(self, word: Word) -> bool:
        return self._accepts(word)

    def table(self, frames: Sequence[Context]) -> Table:
        return Table(self._reader, frames)

    def rows(self, strings: Sequence[Word], frames: Sequence[Context]) -> list[int]:
        """For each string, a bit for each context that it fits."""
        return list(map(self.table(frames).__getitem__, strings))
