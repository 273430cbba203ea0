"""Nondeterministic automata over the letters 0, 1, 2, ..., and the subset construction."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lfl.kernel.data.regular.positions import MAX_POSITIONS, after, packed
from lfl.kernel.data.regular.tables import Hashes
from lfl.kernel.limits import TooLarge
from lfl.languages.dfa import MAX_STATES, Dfa, Table, build_dfa, explore

SILENT = -1
_MAX_MEMBERS = 30_000_000  # In all the subsets together.


class Positions:
    """An automaton whose state is a bitset of the positions that may read next. Bit 0 means that it may stop.

    `reads[letter]` holds the positions that read the letter, and `follow[p]` those that come after position p.
    """

    __slots__ = ("start", "follow", "reads", "_after")

    def __init__(self, start: int, follow: Sequence[int], reads: list[int]) -> None:
        self.start = start
        self.follow = follow
        self.reads = reads
        self._after: NDArray[np.uint64] | None = None

    def accepts(self, state: int) -> bool:
        return state & 1 == 1

    def successors(self, state: int) -> list[int]:
        return [after(self.follow, state & mask) for mask in self.reads]

    def _rows(self, bitsets: Sequence[int]) -> Hashes:
        return np.array(bitsets, "<u8")[:, None] if len(self.follow) <= 64 else packed(bitsets, len(self.follow))

    def _successors_of_many(self, states: Sequence[int]) -> NDArray[Any]:
        """Look up what follows a byte of positions at a time."""
        length = (len(self.follow) + 7) // 8
        words = (length + 7) // 8
        rows = self._rows
        if self._after is None:
            follow = rows([*self.follow, *[0] * (-len(self.follow) % 8)]).reshape(length, 8, words)
            self._after = np.zeros((length, 256, words), "<u8")
            for bit in range(8):
                self._after[:, 1 << bit : 2 << bit] = self._after[:, : 1 << bit] | follow[:, bit, None]
        reading = (rows(states)[:, None] & rows(self.reads)).reshape(-1, words).view(np.uint8)
        found: NDArray[np.uint64] = self._after[0].take(reading[:, 0], axis=0)
        for byte in range(1, length):
            found |= self._after[byte].take(reading[:, byte], axis=0)
        if words == 1:
            return found
        chunks = found.view(f"V{8 * words}").ravel().tolist()
        return np.array([int.from_bytes(chunk, "little") for chunk in chunks], object)

    def subsets(self, max_states: int = MAX_STATES) -> tuple[Hashes, Table]:
        states, table = explore(self.start, self.successors, len(self.reads), self._successors_of_many, max_states)
        return self._rows(states), table

    def determinise(self, max_states: int = MAX_STATES) -> Dfa:
        subsets, table = subset_construction(self.start, tuple(self.follow), tuple(self.reads), max_states)
        return Dfa(table, (subsets[:, 0] & np.uint64(1)).astype(np.bool_), ordered=True)


@lru_cache(maxsize=2)  # the kernel asks for what the evaluator has just built
def subset_construction(
    start: int, follow: tuple[int, ...], reads: tuple[int, ...], max_states: int
) -> tuple[Hashes, Table]:
    """The positions behind each state, and the table."""
    return Positions(start, follow, list(reads)).subsets(max_states)


def determinise(
    letters: int,
    starts: Iterable[int],
    finals: Iterable[int],
    arcs: Iterable[tuple[int, int, int]],
    max_states: int = MAX_STATES,
) -> Dfa:
    """The subset construction, not minimised. An arc is (source, letter or SILENT, target)."""
    accepting = frozenset(finals)
    moves: dict[int, list[tuple[int, int]]] = {}
    silent: dict[int, list[int]] = {}
    for source, letter, target in arcs:
        if letter == SILENT:
            silent.setdefault(source, []).append(target)
        else:
            moves.setdefault(source, []).append((letter, target))

    def closure(states: Iterable[int]) -> set[int]:
        found = set(states)
        stack = [state for state in found if state in silent] if silent else []
        while stack:
            for target in silent.get(stack.pop(), ()):
                if target not in found:
                    found.add(target)
                    stack.append(target)
        return found

    if len(silent) < MAX_POSITIONS and sum(map(len, moves.values())) < MAX_POSITIONS:
        targets, reads = [], [0] * letters
        enabled = dict.fromkeys(accepting, 1)
        for source, leaving in moves.items():
            bits: dict[int, int] = {}
            for letter, target in leaving:
                if target not in bits:
                    targets.append(target)
                    bits[target] = 1 << len(targets)
                reads[letter] |= bits[target]
            enabled[source] = enabled.get(source, 0) + sum(bits.values())

        def positions(states: Iterable[int]) -> int:
            found = 0
            for state in closure(states):
                found |= enabled.get(state, 0)
            return found

        follow = [0, *(positions([target]) for target in targets)]
        return Positions(positions(starts), follow, reads).determinise(max_states)

    subsets: dict[tuple[int, ...], tuple[int, ...]] = {}
    members = 0

    def subset(states: Iterable[int]) -> tuple[int, ...]:
        nonlocal members
        found = tuple(sorted(closure(states)))
        if found not in subsets:
            members += len(found)
            if members > _MAX_MEMBERS:
                raise TooLarge("making the automaton deterministic needs too much memory")
        return subsets.setdefault(found, found)

    def successors(states: tuple[int, ...]) -> list[tuple[int, ...]]:
        reached: list[list[int]] = [[] for _ in range(letters)]
        for state in states:
            for letter, target in moves.get(state, ()):
                reached[letter].append(target)
        return [subset(some) if some else () for some in reached]

    return build_dfa(subset(starts), successors, lambda states: not accepting.isdisjoint(states), letters, max_states)


def project(dfa: Dfa, groups: NDArray[Any] | Sequence[Sequence[int]], max_states: int = MAX_STATES) -> Dfa:
    """The automaton whose letter j reads any of the letters `groups[j]`, not minimised. Groups have one size."""
    choices = np.asarray(groups, np.intp)
    letters, width = len(choices), (dfa.size + 7) // 8
    if letters * dfa.size > 10 * _MAX_MEMBERS:
        raise TooLarge("making the automaton deterministic needs too much memory")
    live = np.packbits(dfa.reaching(dfa.accepting))
    finals = np.packbits(dfa.accepting)
    rows = np.arange(letters)[:, None]

    def successors(subset: bytes) -> list[bytes]:
        members = np.flatnonzero(np.unpackbits(np.frombuffer(subset, np.uint8)))
        reached = np.zeros((letters, dfa.size), np.bool_)
        reached[rows, dfa.table[members][:, choices]] = True
        found: list[bytes] = (np.packbits(reached, axis=1) & live).view(f"V{width}").ravel().tolist()
        return found

    start = (np.packbits(np.arange(dfa.size) == 0) & live).tobytes()
    subsets, table = explore(start, successors, letters, None, min(max_states, 10 * _MAX_MEMBERS // width))
    members = np.frombuffer(b"".join(subsets), np.uint8).reshape(-1, width)
    return Dfa(table, np.any(members & finals, axis=1), ordered=True)
