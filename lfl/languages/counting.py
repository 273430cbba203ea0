"""Counting and listing the strings that a minimal automaton accepts."""

from collections.abc import Iterator

import numpy as np

from lfl.kernel.limits import check_deadline
from lfl.languages.dfa import Dfa


def topological_order(dfa: Dfa, dead: int | None) -> list[int] | None:
    """The live states with every arc going forward, or None if they hold a cycle."""
    if dead == 0:
        return []
    waiting = np.bincount(dfa.table.ravel(), minlength=dfa.size).tolist()
    order = [] if waiting[0] else [0]
    for state in order:
        for target in dfa.successors(state):
            waiting[target] -= 1
            if not waiting[target]:
                order.append(target)
    return order if len(order) == dfa.size - (dead is not None) else None


def count_paths(dfa: Dfa, order: list[int]) -> int:
    # A count is dropped once passed on, as the counts of a long chain would fill the memory.
    arriving = {0: 1}
    total = 0
    for state in order:
        check_deadline()
        paths = arriving.pop(state)
        if dfa.finals[state]:
            total += paths
        for target in dfa.rows[state]:
            arriving[target] = arriving.get(target, 0) + paths
    return total


def accepted(dfa: Dfa, max_length: int | None) -> Iterator[list[int]]:
    """The accepted strings in shortlex order."""
    rows = dfa.rows
    sources: list[set[int]] = [set() for _ in rows]
    for state, row in enumerate(rows):
        for target in row:
            sources[target].add(state)
    # ending[n] holds the states that accept some string of length n.
    ending = [frozenset(state for state, final in enumerate(dfa.finals) if final)]
    shared: dict[frozenset[int], frozenset[int]] = {}
    while ending[-1] and (max_length is None or len(ending) <= max_length + 1):
        length = len(ending) - 1
        path = [0] * (length + 1)
        stack = [(0, 0, 0)] if 0 in ending[-1] else []
        while stack:
            depth, letter, state = stack.pop()
            path[depth] = letter
            if depth == length:
                check_deadline()
                yield path[1:]
            else:
                useful = ending[length - depth - 1]
                stack += [(depth + 1, letter, target) for letter, target in enumerate(rows[state]) if target in useful][
                    ::-1
                ]
        check_deadline()
        earlier = frozenset(source for state in ending[-1] for source in sources[state])
        ending.append(shared.setdefault(earlier, earlier))
