"""(k, l)-substitutability of a regular language (Clark and Eyraud 2007; Yoshinaka 2008), on its minimal automaton.

Two left contexts followed by v lead to a pair of states, the root. The fillers y and y' lead from the root to
(s, s') and (t, t'). The definition breaks when, after some u, s and t share a tail and s' has one that t' lacks.
"""

from collections.abc import Iterator
from itertools import chain, islice, product
from typing import NamedTuple

import numpy as np

from lfl.languages.pairs import Pair, Pairs
from lfl.languages.regular import RegularLanguage
from lfl.languages.walks import Paths, Pumped, Walks
from lfl.languages.words import Word, shortlex_key
from lfl.logic.limits import check_deadline

Quadruple = tuple[Pair, Pair]

_CANDIDATES = 2000  # How many violations are compared for the shortest.
_ROOTS = 400
_INDEXED_UP_TO = 1000  # states


class SubstitutionViolation(NamedTuple):
    """`first` and `second` both fit the context `shared`; `first` fits the context `other`, and `second` does not."""

    first: Pumped
    second: Pumped
    shared: tuple[Word, Word]
    other: tuple[Word, Word]

    @property
    def members(self) -> tuple[Pumped, Pumped, Pumped]:
        first, second, (x, z), (other_x, other_z) = self
        return Pumped.of(x, first, z), Pumped.of(x, second, z), Pumped.of(other_x, first, other_z)

    @property
    def missing(self) -> Pumped:
        return Pumped.of(self.other[0], self.second, self.other[1])


class _Search:
    def __init__(self, language: RegularLanguage, left: int | float, right: int | float) -> None:
        self.pairs = pairs = Pairs(language)
        self.left, self.right = left, right
        self.live = [state for state in range(language.dfa.size) if state != language.dead]
        # Two fillers in one context give the root's first state two tails.
        ways = np.count_nonzero(language.table != (-1 if pairs.dead is None else pairs.dead), axis=1)
        self.branching = np.flatnonzero(language.dfa.reaching(ways + language.accepting > 1)).tolist()
        self.endings = Walks(self._still_broken)
        self._sharing: dict[int, list[int]] = {}

    def roots(self) -> Iterator[Pair]:
        for second, first in product(self.live, self.branching):
            check_deadline()
            if self.pairs.has_leader((first, second), self.left):
                yield first, second

    def _is_broken(self, one: Pair, other: Pair) -> bool:
        return (
            self.pairs.tail((one[0], other[0]), shared=True) is not None
            and self.pairs.tail((one[1], other[1]), shared=False) is not None
        )

    def _still_broken(self, ends: Quadruple) -> Iterator[tuple[str, Quadruple]]:
        others = dict(self.pairs.successors(ends[1]))
        for symbol, one in self.pairs.successors(ends[0]):
            if symbol in others and self._is_broken(one, others[symbol]):
                yield symbol, (one, others[symbol])

    def fillers(self, root: Pair) -> Paths[Pair]:
        if self.left or self.right:
            return Paths([((), root)], self.pairs.successors)
        return Paths([((symbol,), pair) for symbol, pair in self.pairs.successors(root)], self.pairs.successors)

    def broken(self, fillers: Paths[Pair]) -> Iterator[Quadruple]:
        """The ends of two fillers that break the definition, those with a short second filler first."""
        by_first: dict[int, list[Pair]] = {}
        for one in fillers.nodes:
            if one[1] != self.pairs.dead:
                by_first.setdefault(one[0], []).append(one)
        for other in fillers.nodes:
            check_deadline()
            for first in self._sharers(other[0]) if len(self.live) <= _INDEXED_UP_TO else by_first:
                for one in by_first.get(first, ()):
                    if (
                        one[1] != other[1]
                        and self._is_broken(one, other)
                        and self.endings.has_walk((one, other), self.right)
                    ):
                        yield one, other

    def _sharers(self, state: int) -> list[int]:
        """The states that share a tail with this one."""
        if state not in self._sharing:
            self._sharing[state] = [
                each for each in self.live if self.pairs.tail((each, state), shared=True) is not None
            ]
        return self._sharing[state]

    def first_broken_root(self) -> Pair | None:
        # Whatever a root reaches has no more fillers than the root, and need not be tried.
        covered: set[Pair] = set()
        for root in self.roots():
            if root not in covered:
                fillers = self.fillers(root)
                if next(self.broken(fillers), None):
                    return root
                if len(covered) < 2_000_000:
                    covered.update(fillers.nodes)
        return None

    def violations(self, root: Pair) -> Iterator[SubstitutionViolation]:
        pairs, fillers = self.pairs, self.fillers(root)
        v, origin = pairs.leader(root, self.left)
        for ends in self.broken(fillers):
            u, (one, other) = self.endings.walk(ends, self.right)
            z, other_z = pairs.tail((one[0], other[0]), shared=True), pairs.tail((one[1], other[1]), shared=False)
            assert z is not None and other_z is not None
            first, second = (Pumped.of(v, fillers.to(end), u) for end in ends)
            yield SubstitutionViolation(first, second, (pairs.access(origin[0]), z), (pairs.access(origin[1]), other_z))


def is_substitutable(language: RegularLanguage, left: int | float = 0, right: int | float = 0) -> bool:
    """As `substitution_violation(...) is None`, without the cost of a short witness."""
    return _Search(language, left, right).first_broken_root() is None


def substitution_violation(
    language: RegularLanguage, left: int | float = 0, right: int | float = 0
) -> SubstitutionViolation | None:
    """Short strings that break the definition for k = `left` and l = `right`, or None. inf stands for every value."""
    search = _Search(language, left, right)
    root = search.first_broken_root()
    if root is None:
        return None
    roots = [root, *islice(search.roots(), _ROOTS if language.dfa.size <= 20 else 0)]
    limit = 1 + _CANDIDATES // (language.dfa.size + 10)
    violations = chain.from_iterable(islice(search.violations(root), limit) for root in roots)
    key = shortlex_key(language.symbols)
    return min(
        islice(violations, _CANDIDATES),
        key=lambda found: (key(found.missing.outline), sum(len(member.outline) for member in found.members)),
    )
