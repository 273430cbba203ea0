"""(k, l)-substitutability of a regular language (Clark and Eyraud 2007; Yoshinaka 2008), on its minimal automaton.

Two left contexts followed by v lead to a pair of states, the root. The fillers y and y' lead from the root to
(s, s') and (t, t'). The definition breaks when, after some u, s and t share a tail and s' has one that t' lacks.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.pairs import Pair, Pairs
from lfl.languages.regular import RegularLanguage
from lfl.languages.walks import WRITTEN_OUT, Paths, Pumped, Walks, cut_at_jumps, least_accepted
from lfl.languages.words import Word, shortlex_key

Quadruple = tuple[Pair, Pair]

_CANDIDATES = 2000  # How many violations are compared for the shortest.
_MOST_STATES_FOR_LEAST = 60
_STEPS_FOR_LEAST = 100_000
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


class Search:
    def __init__(self, language: RegularLanguage, left: int | float, right: int | float) -> None:
        self.pairs = pairs = Pairs(language)
        self.left, self.right = left, right
        self.live = [state for state in range(language.dfa.size) if state != language.dead]
        # Two fillers in one context give the root's first state two tails.
        ways = np.count_nonzero(language.table != (-1 if pairs.dead is None else pairs.dead), axis=1)
        self.branching = np.flatnonzero(language.dfa.reaching(ways + language.accepting > 1)).tolist()
        self.endings = Walks(self.still_broken)
        self._sharing: dict[int, list[int]] = {}

    def roots(self) -> Iterator[Pair]:
        for second, first in product(self.live, self.branching):
            check_deadline()
            if self.pairs.has_leader((first, second), self.left):
                yield first, second

    def is_broken(self, one: Pair, other: Pair) -> bool:
        has_tail = self.pairs.has_tail
        return has_tail((one[0], other[0]), shared=True) and has_tail((one[1], other[1]), shared=False)

    def still_broken(self, ends: Quadruple) -> Iterator[tuple[str, Quadruple]]:
        others = dict(self.pairs.successors(ends[1]))
        for symbol, one in self.pairs.successors(ends[0]):
            if symbol in others and self.is_broken(one, others[symbol]):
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
                        and self.is_broken(one, other)
                        and self.endings.has_walk((one, other), self.right)
                    ):
                        yield one, other

    def _sharers(self, state: int) -> list[int]:
        """The states that share a tail with this one."""
        if state not in self._sharing:
            self._sharing[state] = [each for each in self.live if self.pairs.has_tail((each, state), shared=True)]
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


class _Node(NamedTuple):
    """A place in the missing string `x' v y' u z'`, with the runs that the other three strings make so far."""

    stage: str
    read: int  # symbols of v or of u; of y', whether any
    own: Pair  # after `x ...` and after `x' ...`, with the filler y'
    other: Pair  # inside y', the root; later, the states with the filler y


class _Least:
    """Reads the missing string, guessing x at the start of v, and y at the start of u."""

    def __init__(self, search: Search) -> None:
        self.search, self.pairs = search, search.pairs
        self.fillers, self.tried = cache(search.fillers), 0
        self.live = [state for state in self.pairs.by_access if state != self.pairs.dead]

    def edges(self, node: _Node) -> Iterator[tuple[str, _Node]]:
        stage, read, own, other = node
        if stage == "u":
            moves = self.search.still_broken((other, own)) if read < self.search.right else ()
            yield from ((symbol, _Node(stage, read + 1, ends[1], ends[0])) for symbol, ends in moves)
        elif stage != "v" or read < self.search.left:
            for symbol, pair in self.pairs.successors(own):
                if stage != "v" or pair[1] != self.pairs.dead:
                    yield symbol, _Node(stage, read + 1 if stage == "v" else int(stage == "y"), pair, other)

    def jumps(self, node: _Node) -> list[_Node]:
        (stage, read, own, other), search = node, self.search
        if stage == "x":
            return [_Node("v", 0, (state, own[1]), other) for state in self.live]
        if stage == "v" and read == search.left:
            return [_Node("y", 0, own, own)]
        if stage == "y" and (read or search.left or search.right):
            self.tried += len(self.fillers(other).nodes)
            if self.tried > _STEPS_FOR_LEAST:
                raise TooLarge("too many fillers to compare")
            return [_Node("u", 0, own, ends) for ends in self.fillers(other).nodes if search.is_broken(ends, own)]
        if stage == "u" and read == search.right:
            return [_Node("z", 0, (other[1], own[1]), (0, 0))]
        return []

    def is_goal(self, node: _Node) -> bool:
        return node.stage == "z" and self.pairs.is_final[node.own[0]] and not self.pairs.is_final[node.own[1]]

    def violation(self, path: list[tuple[str, _Node]]) -> SubstitutionViolation:
        (other_x, v, other_y, u, other_z), (at_v, at_y, at_u, _) = cut_at_jumps(path)
        last = next(node for _, node in reversed(path) if node.stage == "u")
        z = self.pairs.tail((last.other[0], last.own[0]), shared=True) or ()
        first, second = Pumped.of(v, self.fillers(at_y.own).to(at_u.other), u), Pumped.of(v, other_y, u)
        return SubstitutionViolation(first, second, (self.pairs.access(at_v.own[0]), z), (other_x, other_z))

    def find(self) -> Iterator[SubstitutionViolation]:
        start = _Node("x", 0, (0, 0), (0, 0))
        paths = least_accepted(start, self.edges, self.jumps, self.is_goal, self.pairs.symbols, _STEPS_FOR_LEAST)
        return map(self.violation, paths)


def is_substitutable(language: RegularLanguage, left: int | float = 0, right: int | float = 0) -> bool:
    """As `substitution_violation(...) is None`, without the cost of a short witness."""
    return Search(language, left, right).first_broken_root() is None


def substitution_violation(
    language: RegularLanguage, left: int | float = 0, right: int | float = 0
) -> SubstitutionViolation | None:
    """Strings that break the definition for k = `left` and l = `right`, or None. inf stands for every value.

    The missing string is the least, unless k, l or the automaton is too large for that search. Then it is short.
    """
    search = Search(language, left, right)
    root = search.first_broken_root()
    if root is None:
        return None
    violations: Iterable[SubstitutionViolation] = islice(search.violations(root), 1 + _CANDIDATES // len(search.live))
    if max(left, right) <= WRITTEN_OUT and language.dfa.size <= _MOST_STATES_FOR_LEAST:
        with suppress(TooLarge):
            violations = _Least(search).find()
    key = shortlex_key(language.symbols)
    return min(
        violations,
        key=lambda found: (key(found.missing.outline), sum(len(member.outline) for member in found.members)),
    )
