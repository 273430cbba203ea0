"""Membership queries, and the tables of strings against contexts that distributional learners fill with them."""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NoReturn

from lfl.languages.contextfree.analysis import adjacent_symbols
from lfl.languages.contextfree.chart import accepts
from lfl.languages.contextfree.features import Context
from lfl.languages.contextfree.grammar import Grammar
from lfl.languages.contextfree.inclusion import evidently_within
from lfl.languages.contextfree.operations import factors, minus
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Alphabet, Word
from lfl.learners.learner import Learner
from lfl.logic.limits import TooLarge, Unsettled, check_deadline

MOST_QUERIES = 2_000_000
FIRST_ALLOWANCE = 20_000
ALLOWANCE_PER_ITEM = 10
_WORTH_SIEVING = 40  # contexts; asking whether a string is a factor at all costs as much as many queries

Neighbours = Collection[tuple[str | None, str | None]]


def substrings(sample: Iterable[Word]) -> list[Word]:
    """The non-empty ones, shortest first."""
    found = {word[start:end] for word, start, end in _spans(sample)}
    return sorted(found, key=lambda word: (len(word), word))


def contexts(sample: Iterable[Word]) -> list[Context]:
    """Those of the non-empty substrings, shortest first, and always the empty one."""
    found = {((), ())} | {(word[:start], word[end:]) for word, start, end in _spans(sample)}
    return sorted(found, key=lambda context: (len(context[0]) + len(context[1]), context))


def _spans(sample: Iterable[Word]) -> Iterator[tuple[Word, int, int]]:
    room = 10 * MOST_QUERIES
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
    """

    def __init__(self, cost: Callable[[int, int], int]) -> None:
        self.words: dict[Word, None] = {}
        self.strings: list[Word] = []
        self.frames = contexts([])
        self._cost = cost
        self._waiting: dict[Word, None] = {}
        self._allowance = FIRST_ALLOWANCE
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


def plausible(
    strings: Sequence[Word], frames: Sequence[Context], neighbours: Neighbours | None
) -> Iterator[tuple[int, int, Word]]:
    """Each string in each context, with their numbers, unless two symbols meet that are not neighbours."""
    groups: dict[tuple[str | None, str | None], list[int]] = {}
    for index, (left, right) in enumerate(frames):
        groups.setdefault((left[-1] if left else None, right[0] if right else None), []).append(index)
    fitting: dict[tuple[Word, Word], list[int]] = {}
    for row, string in enumerate(strings):
        check_deadline()
        ends = string[:1], string[-1:]
        if ends not in fitting:
            fitting[ends] = [
                index
                for (before, after), indices in groups.items()
                if neighbours is None
                or not string
                or ((before, string[0]) in neighbours and (string[-1], after) in neighbours)
                for index in indices
            ]
        if neighbours is None or all(pair in neighbours for pair in zip(string, string[1:], strict=False)):
            yield from ((row, index, frames[index][0] + string + frames[index][1]) for index in fitting[ends])


@dataclass(frozen=True)
class Target:
    """A language that a learner may ask about. `identity` tells it from others; `grammar` generates it."""

    identity: Hashable
    symbols: Alphabet
    accepts: Callable[[Word], bool] = field(compare=False)
    grammar: Grammar | None = field(default=None, compare=False)

    @staticmethod
    def of(grammar: Grammar) -> "Target":
        return Target(grammar, grammar.symbols, partial(accepts, grammar), grammar)

    def includes(self, other: Grammar) -> bool:
        """A sufficient test that the other grammar derives members only."""
        return self.grammar is not None and evidently_within(other, self.grammar)

    def lies_within(self, other: Grammar) -> bool:
        """A sufficient test that the other grammar derives every member that is not empty."""
        if self.grammar is None:
            return False
        return evidently_within(minus(self.grammar, RegularLanguage.from_words([()])), other)


@dataclass(frozen=True)
class OracleLearner(Learner):
    target: Target

    @property
    def family(self) -> NoReturn:
        raise Unsettled("a learner with an oracle is made for one language, not for a class")


class Oracle:
    """Remembers the answers. `neighbours`, if known, holds the pairs of symbols that meet in the target's strings."""

    def __init__(self, target: Target) -> None:
        self.symbols = target.symbols
        self.neighbours = None if target.grammar is None else adjacent_symbols(target.grammar)
        self._factors = None if target.grammar is None else factors(target.grammar)
        self._accepts = target.accepts
        self._answers: dict[Word, bool] = {}

    def __contains__(self, word: Word) -> bool:
        if word not in self._answers:
            check_deadline()
            if len(self._answers) >= MOST_QUERIES:
                raise TooLarge(f"the learner needs more than {MOST_QUERIES:,} membership queries")
            self._answers[word] = self._accepts(word)
        return self._answers[word]

    def rows(self, strings: Sequence[Word], frames: Sequence[Context]) -> list[int]:
        """For each string, a bit for each context that it fits."""
        rows = [0] * len(strings)
        sieve = self._factors if len(frames) >= _WORTH_SIEVING else None
        kept = [row for row, string in enumerate(strings) if sieve is None or accepts(sieve, string)]
        for place, column, word in plausible([strings[row] for row in kept], frames, self.neighbours):
            if word in self:
                rows[kept[place]] |= 1 << column
        return rows
