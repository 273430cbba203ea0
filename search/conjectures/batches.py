"""Thousands of small automata as one table, so that an operation on all of them is a few array operations.

One at a time, an operation on such automata costs some twenty times more, nearly all of it in the interpreter.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.dfa import Dfa
from lfl.languages.minimise import nerode_blocks
from lfl.languages.regular import RegularLanguage

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]

MAX_LANGUAGES = 1 << 14
_MASK_BITS = 48  # A set of states is a bit mask, which shares a number with its automaton's place in the batch.
_MAX_TRANSITIONS = 2_000_000


def _distinct(codes: Numbers) -> Numbers:
    codes = np.sort(codes, axis=None)
    return codes[np.concatenate(([True], codes[1:] != codes[:-1]))[: len(codes)]]


def _explore(starts: Numbers, successors: Callable[[Numbers], Numbers]) -> tuple[Numbers, Numbers, Numbers]:
    """The codes that the starts reach, in rising order, with the table and the starts as places among them."""
    known = frontier = _distinct(starts)
    sources, targets = [], []
    while len(frontier):
        check_deadline()
        sources.append(frontier)
        targets.append(successors(frontier))
        reached = _distinct(targets[-1])
        frontier = reached[known[np.minimum(np.searchsorted(known, reached), len(known) - 1)] != reached]
        known = np.sort(np.concatenate([known, frontier]), kind="stable")
        if len(known) * targets[-1].shape[1] > _MAX_TRANSITIONS:
            raise TooLarge("the automata are too large to take together")
    rows = np.concatenate(targets)[np.argsort(np.concatenate(sources), kind="stable")]
    return known, np.searchsorted(known, rows), np.searchsorted(known, starts)


@dataclass(frozen=True)
class _Masks:
    """Nondeterministic automata, padded to one size. `moves[automaton, state, letter]` is a set of states."""

    moves: Numbers
    starts: Numbers
    finals: Numbers

    def feeding(self, entries: Numbers) -> Numbers:
        """The moves, with these states added wherever a final state is entered."""
        return self.moves | np.where(self.moves & self.finals[:, None, None], entries[:, None, None], 0)

    def determinised(self, chosen: Numbers, lost: Flags) -> "Batch":
        count, width, letters = self.moves.shape
        owners = np.arange(count) << _MASK_BITS
        moves = self.moves.reshape(count * width, letters)

        def successors(codes: Numbers) -> Numbers:
            first, sets = (codes >> _MASK_BITS) * width - 1, codes & (1 << _MASK_BITS) - 1
            reached = np.repeat((codes - sets)[:, None], letters, axis=1)
            active = np.flatnonzero(sets)
            sets = sets[active]
            while len(active):
                lowest = sets & -sets
                reached[active] |= moves.take(first[active] + np.frexp(lowest)[1], axis=0)
                more = sets != lowest
                active, sets = active[more], (sets - lowest)[more]
            return reached

        codes, table, starts = _explore(owners | self.starts, successors)
        return Batch(table, codes & self.finals[codes >> _MASK_BITS] != 0, starts[chosen], lost)


@dataclass(frozen=True)
class Batch:
    """Language i is that of the state `starts[i]`, unless `lost[i]`: it grew too large, and nothing is known of it."""

    table: Numbers
    accepting: Flags
    starts: Numbers
    lost: Flags

    @staticmethod
    def of(languages: Sequence[RegularLanguage]) -> "Batch":
        """The languages must have the same `symbols`. One that is listed many times is stored once."""
        _, firsts, places = np.unique(np.fromiter(map(id, languages), np.int64), return_index=True, return_inverse=True)
        dfas = [languages[first].dfa for first in firsts.tolist()]
        sizes = np.array([dfa.size for dfa in dfas])
        starts = sizes.cumsum() - sizes
        cells = np.fromiter(chain.from_iterable(chain.from_iterable([dfa.rows for dfa in dfas])), np.int64)
        table = cells.reshape(sizes.sum(), -1) + np.repeat(starts, sizes)[:, None]
        accepting = np.fromiter(chain.from_iterable([dfa.finals for dfa in dfas]), np.bool_)
        return Batch(table, accepting, starts[places], np.zeros(len(languages), np.bool_))

    @cached_property
    def live(self) -> Flags:
        live, count = self.accepting.copy(), -1
        while count != (count := int(np.count_nonzero(live))):
            check_deadline()
            for column in self.table.T:
                live |= live[column]
        return live

    @cached_property
    def minimal(self) -> "Batch":
        """Equal languages get the same start."""
        blocks, members = nerode_blocks(Dfa(self.table, self.accepting))
        numbers = blocks.astype(np.int64)
        return Batch(numbers[self.table[members]], self.accepting[members], numbers[self.starts], self.lost)

    def is_empty(self) -> Flags:
        return ~self.live[self.starts]

    def complement(self) -> "Batch":
        return replace(self, accepting=~self.accepting)

    def prefixes(self) -> "Batch":
        return replace(self, accepting=self.live)

    def tails(self, letters: Sequence[int]) -> "Batch":
        starts = self.starts
        for letter in letters:
            starts = self.table[starts, letter]
        return replace(self, starts=starts)

    def combined(self, other: "Batch", rule: Callable[[Flags, Flags], Flags]) -> "Batch":
        width = len(other.table)

        def successors(codes: Numbers) -> Numbers:
            left, right = np.divmod(codes, width)
            return self.table.take(left, axis=0) * width + other.table.take(right, axis=0)

        codes, table, starts = _explore(self.starts * width + other.starts, successors)
        left, right = np.divmod(codes, width)
        return Batch(table, rule(self.accepting[left], other.accepting[right]), starts, self.lost | other.lost)

    def _masks(self, starts: Numbers, most: int) -> tuple[_Masks, Flags]:
        """An automaton of its own for each start, without dead states; and which are over the size, and so emptied."""
        size, letters = self.table.shape

        def successors(codes: Numbers) -> Numbers:
            states = codes % size
            reached: Numbers = self.table.take(states, axis=0) + (codes - states)[:, None]
            return reached

        codes, table, entries = _explore(np.arange(len(starts)) * size + starts, successors)
        owners, states = np.divmod(codes, size)
        sizes = np.bincount(owners)
        firsts, too_large = sizes.cumsum() - sizes, sizes > most
        kept = self.live[states] & ~too_large[owners]
        places = np.where(kept, np.arange(len(codes)) - firsts[owners], 0)
        bits = np.where(kept, 1 << places, 0)
        moves = np.zeros((len(starts), places.max() + 1, letters), np.int64)
        moves[owners[kept], places[kept]] = bits[table[kept]]
        return _Masks(moves, bits[entries], np.add.reduceat(bits * self.accepting[states], firsts)), too_large

    def _each_once(self) -> tuple[_Masks, Numbers, Flags]:
        starts, chosen = np.unique(self.minimal.starts, return_inverse=True)
        masks, too_large = self.minimal._masks(starts, _MASK_BITS - 1)
        return masks, chosen, self.lost | too_large[chosen]

    def star(self) -> "Batch":
        masks, chosen, lost = self._each_once()
        moves, empty = masks.feeding(masks.starts), 1 << masks.moves.shape[1]
        moves = np.concatenate([moves, np.zeros_like(moves[:, :1])], axis=1)
        return _Masks(moves, masks.starts | empty, masks.finals | empty).determinised(chosen, lost)

    def reverse(self) -> "Batch":
        masks, chosen, lost = self._each_once()
        owners, sources, letters = np.nonzero(masks.moves)
        moves = np.zeros_like(masks.moves)
        np.add.at(moves, (owners, np.frexp(masks.moves[owners, sources, letters])[1] - 1, letters), 1 << sources)
        return _Masks(moves, masks.finals, masks.starts).determinised(chosen, lost)

    def concat(self, other: "Batch") -> "Batch":
        left, right = self.minimal, other.minimal
        pairs, chosen = np.unique(left.starts * len(right.table) + right.starts, return_inverse=True)
        left_starts, right_starts = np.divmod(pairs, len(right.table))
        first, first_too_large = left._masks(left_starts, _MASK_BITS // 2)
        shift = first.moves.shape[1]
        second, second_too_large = right._masks(right_starts, _MASK_BITS - shift)
        entries = second.starts << shift
        moves = np.concatenate([first.feeding(entries), second.moves << shift], axis=1)
        starts = first.starts | np.where(first.starts & first.finals, entries, 0)
        lost = self.lost | other.lost | (first_too_large | second_too_large)[chosen]
        return _Masks(moves, starts, second.finals << shift).determinised(chosen, lost)
