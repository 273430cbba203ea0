"""Minimisation: Moore's rounds on hashed signatures, checked exactly, with Hopcroft's algorithm as the finish."""

import numpy as np
from numpy.typing import NDArray

from lfl.languages.dfa import Dfa, Table
from lfl.logic.limits import check_deadline

Hashes = NDArray[np.uint64]

_FEW_TRANSITIONS = 100
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def minimise(dfa: Dfa) -> Dfa:
    """The minimal complete automaton, ordered: equal languages get equal tables."""
    blocks, members = nerode_blocks(dfa)
    if len(members) < dfa.size:
        dfa = Dfa(blocks[dfa.table[members]], dfa.accepting[members], dfa.ordered)
    return dfa.reachable()


def nerode_blocks(dfa: Dfa) -> tuple[Table, NDArray[np.intp]]:
    """A number for each state, shared by those that accept the same strings, and the first state with each number."""
    if dfa.size * dfa.letters <= _FEW_TRANSITIONS:
        return _moore(dfa)
    blocks, members = _number(_signatures(dfa))
    # Equivalent states always hash alike, so a partition that the arcs respect is the coarsest one.
    targets = blocks[dfa.table]
    if np.array_equal(targets, targets[members].take(blocks, axis=0)):
        return blocks, members
    return _number(np.array(_hopcroft(dfa, blocks), np.uint64))


def _moore(dfa: Dfa) -> tuple[Table, NDArray[np.intp]]:
    columns = list(zip(*dfa.rows, strict=True))
    blocks: list[int] = list(dfa.finals)
    known = 0
    while True:
        numbers: dict[tuple[int, ...], int] = {}
        signatures = zip(blocks, *[map(blocks.__getitem__, column) for column in columns], strict=True)
        blocks = [numbers.setdefault(signature, len(numbers)) for signature in signatures]
        if len(numbers) in (known, dfa.size):
            return np.array(blocks, np.int32), np.array([blocks.index(block) for block in range(len(numbers))])
        known = len(numbers)


def _number(keys: Hashes) -> tuple[Table, NDArray[np.intp]]:
    """Number the distinct keys in order of first occurrence."""
    order = np.argsort(keys)
    ranked = keys[order]
    fresh = np.concatenate(([True], ranked[1:] != ranked[:-1]))
    firsts = np.minimum.reduceat(order, np.flatnonzero(fresh))
    is_first = np.zeros(len(keys), np.bool_)
    is_first[firsts] = True
    blocks = np.empty(len(keys), np.int32)
    blocks[order] = (is_first.cumsum() - 1)[firsts][fresh.cumsum() - 1]
    return blocks, np.flatnonzero(is_first)


def _absorb(hashes: Hashes, targets: NDArray[np.intp]) -> Hashes:
    mixed: Hashes = hashes * _MIXER
    mixed ^= mixed >> np.uint64(29)
    mixed += hashes.take(targets)
    return mixed


def _signatures(dfa: Dfa) -> Hashes:
    """A hash of each state that depends only on the strings it accepts. The lowest bit says whether it is final."""
    columns = np.ascontiguousarray(dfa.table.T, np.intp)
    hashes = dfa.accepting.astype(np.uint64) + np.uint64(1)
    known = 0
    for attempt in range(12):
        check_deadline()
        for _ in range(1 + 4 // dfa.letters):
            for column in columns:
                hashes = _absorb(hashes, column)
        ranked = np.sort(hashes)
        distinct = 1 + int(np.count_nonzero(ranked[1:] != ranked[:-1]))
        if distinct in (known, dfa.size):
            break
        if attempt == 1 and distinct < 2 * known + 8 and dfa.letters <= 4:
            # Slow progress means long chains, which doubling follows in logarithmic time.
            for column in columns:
                for _ in range(dfa.size.bit_length()):
                    hashes = _absorb(hashes, column)
                    column = column.take(column)
        known = distinct
    hashes <<= np.uint64(1)
    hashes[dfa.accepting] += np.uint64(1)
    return hashes


def _hopcroft(dfa: Dfa, initial: Table) -> list[int]:
    arrivals = []
    for column in dfa.table.T:
        ends = [0, *np.bincount(column, minlength=dfa.size).cumsum().tolist()]
        arrivals.append((np.argsort(column).tolist(), ends))
    block_of: list[int] = initial.tolist()
    blocks: list[set[int]] = [set() for _ in range(max(block_of) + 1)]
    for state, block in enumerate(block_of):
        blocks[block].add(state)
    waiting = sorted(range(len(blocks)), key=lambda block: -len(blocks[block]))[1:]
    while waiting:
        check_deadline()
        splitter = list(blocks[waiting.pop()])
        for sources, ends in arrivals:
            touched: dict[int, list[int]] = {}
            for state in splitter:
                for source in sources[ends[state] : ends[state + 1]]:
                    touched.setdefault(block_of[source], []).append(source)
            for block, inside in touched.items():
                rest = blocks[block]
                if len(inside) == len(rest):
                    continue
                part = set(inside)
                rest -= part
                if len(part) > len(rest):
                    # A set never shrinks its storage, so the smaller half is copied.
                    blocks[block], part = part, set(rest)
                for state in part:
                    block_of[state] = len(blocks)
                waiting.append(len(blocks))
                blocks.append(part)
    return block_of
