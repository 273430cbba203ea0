"""The position automaton of a regular expression (Glushkov 1961; McNaughton and Yamada 1960), as bitsets."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lfl.kernel.checkers import need
from lfl.kernel.data.regexes import Regex
from lfl.kernel.data.regular.tables import Flags, Hashes, Targets

MAX_POSITIONS = 1024  # Beyond this, sets of states are cheaper than bitsets.


class PositionAutomaton(NamedTuple):
    """A state is the set of the positions that may read next, and bit 0 means that the automaton may stop.

    `follow[p]` holds the positions that come after position p, and `wildcards` those that read any symbol.
    """

    start: int
    follow: tuple[int, ...]
    reading: tuple[tuple[str, int], ...]  # each symbol of the expression, with its positions
    wildcards: int


def after(follow: Sequence[int], positions: int) -> int:
    found = 0
    while positions:
        position = positions.bit_length() - 1
        found |= follow[position]
        positions ^= 1 << position
    return found


def packed(bitsets: Sequence[int], positions: int) -> Hashes:
    """A row of 64-bit words for each bitset."""
    width = (positions + 63) // 64
    return np.frombuffer(b"".join([each.to_bytes(8 * width, "little") for each in bitsets]), "<u8").reshape(-1, width)


def check_subsets(start: int, follow: tuple[int, ...], reads: Sequence[int], subsets: Hashes, table: Targets) -> Flags:
    """The table is that of the subset construction, with its states in breadth-first order. Gives the final states.

    `subsets` has the positions behind each state, and `reads` the positions that read each letter.
    """
    size, follows, places = len(subsets), packed(follow, len(follow)), np.arange(len(subsets))
    need(size and subsets.shape == (size, follows.shape[1]) and table.shape == (size, len(reads)), "the sizes")
    newest = np.maximum.accumulate(np.append(0, table))  # the last state that is found before each arc
    need(table.min() >= 0 and newest[-1] == size - 1 and (table.ravel() <= newest[:-1] + 1).all(), "the order")
    need((places <= newest[: -1 : len(reads)]).all(), "each state is reached")
    need(np.array_equal(subsets[:1], packed([start], len(follow))), "the start")
    for targets, mask in zip(table.T, packed(reads, len(follow)), strict=True):
        reached = np.zeros_like(subsets)
        for byte, reading in enumerate((subsets & mask).view(np.uint8).T):
            if mask.view(np.uint8)[byte]:
                unions = [after(follow[8 * byte : 8 * byte + 8] + (0,) * 8, bits) for bits in range(256)]
                reached |= packed(unions, len(follow)).take(reading, axis=0)
        need(np.array_equal(reached, subsets.take(targets, axis=0)), "each arc leads to the positions that follow")
    return (subsets[:, 0] & np.uint64(1)).astype(np.bool_)


class _TooLong(Exception):
    pass


@lru_cache(maxsize=8)
def position_automaton(regex: Regex) -> PositionAutomaton | None:
    """None if the expression, with its counts written out, is too long for bitsets."""
    follow = [0]
    reading: dict[str, int] = {}
    wildcards: list[int] = []

    def first(node: Regex, after: int) -> int:
        """Give the node its positions; return those that may read first when `after` may read next."""
        kind, parts, symbol, low, high = node
        if kind == "symbol":
            bit = 1 << len(follow)
            follow.append(after)
            reading[symbol] = reading.get(symbol, 0) | bit
            return bit
        if len(follow) > MAX_POSITIONS or len(parts) > MAX_POSITIONS:
            raise _TooLong
        if kind == "concat":
            for part in parts[::-1]:
                after = first(part, after)
            return after
        if kind == "union":
            found = 0
            for part in parts:
                found |= first(part, after)
            return found
        if kind == "any":
            bit = 1 << len(follow)
            follow.append(after)
            wildcards.append(bit)
            return bit
        before = len(follow)
        found = after
        if high is None:
            # Bit 0 stands for "leave the body" until the body's first positions are known.
            found = first(parts[0], 1)
            again = found & -2 | after
            for position in range(before, len(follow)):
                if follow[position] & 1:
                    follow[position] = follow[position] & -2 | again
            if low == 0 or found & 1:
                return again
            low = high = low - 1
        for copy in range(high):
            found = first(parts[0], found)
            if len(follow) == before:
                return found if low else found | after
            if len(follow) > MAX_POSITIONS:
                raise _TooLong
            if copy < high - low:
                found |= after
        return found

    try:
        start = first(regex, 1)
    except _TooLong:
        return None
    finally:
        first = None  # type: ignore[assignment]  # it refers to itself, and cycles are slow to collect
    return PositionAutomaton(start, tuple(follow), tuple(reading.items()), sum(wildcards))
