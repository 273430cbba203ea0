"""Minimisation. Moore's rounds on lists are the quickest for a small automaton."""

import numpy as np

from lfl.kernel.data.regular import tables
from lfl.languages.dfa import Dfa, Numbers, Table

_FEW_TRANSITIONS = 100


def minimise(dfa: Dfa) -> Dfa:
    """The minimal complete automaton, ordered: equal languages get equal tables."""
    blocks, members = nerode_blocks(dfa)
    if len(members) < dfa.size:
        dfa = Dfa(blocks[dfa.table[members]], dfa.accepting[members], dfa.ordered)
    return dfa.reachable()


def nerode_blocks(dfa: Dfa) -> tuple[Table, Numbers]:
    """A number for each state, shared by those that accept the same strings, and the first state with each number."""
    return _moore(dfa) if dfa.size * dfa.letters <= _FEW_TRANSITIONS else tables.nerode_blocks(dfa.table, dfa.accepting)


def _moore(dfa: Dfa) -> tuple[Table, Numbers]:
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
