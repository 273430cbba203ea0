"""Syntactic concept lattices (Clark, 2009): sets of strings and sets of contexts, each the largest for the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import and_
from typing import Any

from lfl.kernel.checkers.learners.features import Context, SplitParser
from lfl.kernel.checkers.learners.lattices import MOST_CONCEPTS, intersections
from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Alphabet, Word

MOST_CLASSES = 20_000


def positions(mask: int) -> list[int]:
    return [index for index, digit in enumerate(f"{mask:b}"[::-1]) if digit == "1"]


@dataclass(frozen=True)
class Lattice:
    """The concepts of a table: bit j of `rows[i]` says that string i fits context j."""

    strings: tuple[Word, ...]
    contexts: tuple[Context, ...]
    rows: tuple[int, ...]

    @cached_property
    def intents(self) -> list[int]:
        """Each concept as its contexts, from the top (fewest contexts, most strings) down."""
        return sorted(
            intersections(self.rows, (1 << len(self.contexts)) - 1), key=lambda mask: (mask.bit_count(), mask)
        )

    def extent(self, intent: int) -> list[int]:
        """The numbers of the strings that fit all these contexts."""
        return [index for index, row in enumerate(self.rows) if row & intent == intent]

    def concepts(self) -> list[tuple[list[Word], list[Context]]]:
        return [
            ([self.strings[index] for index in self.extent(intent)], [self.contexts[j] for j in positions(intent)])
            for intent in self.intents
        ]

    def covers(self) -> list[tuple[int, int]]:
        """The edges (lower, upper) of the Hasse diagram, by place in `intents`."""
        place = {intent: index for index, intent in enumerate(self.intents)}
        edges = []
        for intent in self.intents:
            check_deadline()
            above = {intent & row for row in self.rows} - {intent}
            nearest = [one for one in above if not any(one != other and one & other == one for other in above)]
            edges += [(place[intent], place[one]) for one in sorted(nearest)]
        return edges


class SyntacticLattice:
    """The whole lattice of a regular language, from the shortest string of each syntactic class and context class."""

    def __init__(self, language: RegularLanguage, alphabet: Alphabet) -> None:
        self._alphabet = alphabet
        dfa = language.over(alphabet).dfa
        columns = list(zip(*dfa.rows, strict=True))
        identity = tuple(range(dfa.size))
        actions, strings, self._table = _explore(identity, alphabet, lambda f, a: tuple([columns[a][q] for q in f]))
        accepting = tuple(map(bool, dfa.finals))
        endings, reversed_rights, _ = _explore(accepting, alphabet, lambda f, a: tuple([f[q] for q in columns[a]]))
        lefts: dict[int, Word] = {}
        for action, string in zip(actions, strings, strict=True):
            lefts.setdefault(action[0], string)
        fitting: dict[tuple[bool, ...], Context] = {}
        for state, left in lefts.items():
            reached = [action[state] for action in actions]
            for ending, right in zip(endings, reversed_rights, strict=True):
                check_deadline()
                fitting.setdefault(tuple([ending[end] for end in reached]), (left, right[::-1]))
            if len(fitting) > MOST_CONCEPTS:
                raise TooLarge(f"the lattice has more than {MOST_CONCEPTS:,} concepts")
        rows = [sum(fits << j for j, fits in enumerate(row)) for row in zip(*fitting, strict=True)]
        self.lattice = Lattice(tuple(strings), tuple(fitting.values()), tuple(rows))

    def languages(self) -> list[RegularLanguage]:
        """Each concept as all its strings."""
        return [
            RegularLanguage.from_table(self._table, [row & c == c for row in self.lattice.rows], self._alphabet)
            for c in self.lattice.intents
        ]


def _explore(start: Any, alphabet: Alphabet, step: Any) -> tuple[list[Any], list[Word], list[list[int]]]:
    """The values that strings lead to, the first string for each, and the table of steps."""
    values, numbers = [start], {start: 0}
    words: list[Word] = [()]
    table = []
    for value, word in zip(values, words, strict=True):
        check_deadline()
        row = []
        for letter, symbol in enumerate(alphabet):
            after = step(value, letter)
            if after not in numbers:
                numbers[after] = len(values)
                values.append(after)
                words.append((*word, symbol))
            row.append(numbers[after])
        table.append(row)
        if len(values) > MOST_CLASSES:
            raise TooLarge(f"the language has more than {MOST_CLASSES:,} syntactic classes")
    return values, words, table


@dataclass(frozen=True)
class LatticeGrammar:
    """A lattice as a grammar (Clark, 2009). Context number 0 is the empty one.

    A symbol has the contexts of `lexical`. For each split, a longer string gets the contexts common to all `u v`,
    where u and v are the lattice's strings that have the contexts of the two parts; `products[u][v]` lists them.
    """

    symbols: Alphabet
    lattice: Lattice
    lexical: tuple[tuple[Word, int], ...]
    products: tuple[tuple[int, ...], ...]

    def shared_contexts(self, firsts: Sequence[int], seconds: Sequence[int]) -> int:
        everything = (1 << len(self.lattice.contexts)) - 1
        return reduce(and_, (self.products[first][second] for first in firsts for second in seconds), everything)

    @cached_property
    def _parser(self) -> SplitParser:
        extent = self.lattice.extent
        return SplitParser(dict(self.lexical), lambda a, b: self.shared_contexts(extent(a), extent(b)), sparse=False)

    def accepts(self, word: Word) -> bool:
        return set(word) <= set(self.symbols) and bool(self._parser.mask(word) & 1)

    def __reduce__(self) -> tuple[Any, ...]:
        return LatticeGrammar, (self.symbols, self.lattice, self.lexical, self.products)
