"""Infinite cliques of an automatic relation: sequences in which each node is related to every later one.

If there is one, there is one of the form u v^n w with w no longer than v. Infinitely many nodes branch off one
infinite word, and by Ramsey's theorem the cuts can be chosen so that the automaton's states at them are uniform.
Reading u v^i w beside u v^j w, for i < j, then takes five runs, which the search below follows:

    start --(u, u)--> p --(v, v)--> p --(w, v)--> q --(0, v)--> q --(0, w)--> an accepting state
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lfl.classes.automatic.codings import Track, Value
from lfl.classes.automatic.relations import MAX_STATES, Relation, letter_count
from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.dfa import Table

Quadruple = tuple[int, ...]


@dataclass(frozen=True)
class Pumped:
    """The values whose digits are `start`, then n copies of `loop`, then `end`."""

    track: Track
    start: tuple[int, ...]
    loop: tuple[int, ...]
    end: tuple[int, ...]

    def at(self, n: int) -> Value:
        return self.track.coding.decode(self.start + self.loop * n + self.end)


def infinite_clique(
    edge: Relation, earlier: Sequence[Track], later: Sequence[Track], shared: Sequence[Track] = ()
) -> list[Pumped] | None:
    """An infinite clique, as a sequence for each track of `later` and then a constant one for each of `shared`.

    `edge` must relate no node to itself, and accept only well-formed tracks in `later` and `shared`.
    """
    nodes = letter_count(later)
    table = edge.table_over([*shared, *earlier, *later]).reshape(edge.dfa.size, -1, nodes, nodes)
    diagonal = table[:, :, np.arange(nodes), np.arange(nodes)].reshape(len(table), -1)
    search = _LoopSearch(table[:, 0], edge.dfa.accepting)
    best: tuple[list[int], list[int], list[int]] | None = None
    for state, start in _shortest_words(diagonal):
        for loop, end in search.loops(state):
            if best is None or (len(loop), len(start)) < (len(best[1]), len(best[0])):
                best = start, loop, end
        if best and (len(best[1]) == 1 or len(start) > len(best[0]) + 2):
            break
    if best is None:
        return None
    tracks = [*shared, *later]
    radices = [track.radix for track in tracks]
    columns = [np.unravel_index(np.array(word, dtype=np.intp), radices) for word in best]
    found = [Pumped(track, *(tuple(word[k].tolist()) for word in columns)) for k, track in enumerate(tracks)]
    return found[len(shared) :] + found[: len(shared)]


def _shortest_words(table: Table) -> Iterator[tuple[int, list[int]]]:
    """Each reachable state with a shortest word that leads to it, nearest first."""
    parents: dict[int, tuple[int, int]] = {0: (0, 0)}
    order = [0]
    for state in order:
        word, walker = [], state
        while walker:
            walker, letter = parents[walker]
            word.append(letter)
        yield state, word[::-1]
        for letter, target in enumerate(table[state].tolist()):
            if target not in parents:
                parents[target] = state, letter
                order.append(target)


class _Moves:
    """The moves of an automaton on some of its letters, with the states from which each state can be reached."""

    def __init__(self, table: Table) -> None:
        self._sources: list[list[int]] = [[] for _ in table]
        for state, row in enumerate(table.reshape(len(table), -1)):
            for target in set(row.tolist()):
                self._sources[target].append(state)
        self._known: dict[int, NDArray[np.bool_]] = {}

    def reaching(self, targets: Sequence[int]) -> NDArray[np.bool_]:
        """The states with a path of at least one step into `targets`."""
        check_deadline()
        found: set[int] = set()
        pending = list(targets)
        while pending:
            fresh = set(self._sources[pending.pop()]) - found
            found |= fresh
            pending.extend(fresh)
        mask = np.zeros(len(self._sources), dtype=bool)
        mask[list(found)] = True
        return mask

    def before(self, target: int) -> NDArray[np.bool_]:
        if target not in self._known:
            self._known[target] = self.reaching([target])
        return self._known[target]


class _LoopSearch:
    """Finds v and w for a state p, by guessing one letter of each at a time."""

    def __init__(self, table: Table, accepting: NDArray[np.bool_]) -> None:
        self.table, self.accepting = table, accepting
        self.same = np.diagonal(table, axis1=1, axis2=2)
        self.alone = table[:, 0, :]
        self.same_moves, self.any_moves, self.alone_moves = _Moves(self.same), _Moves(table), _Moves(self.alone)
        self.can_finish = self.alone_moves.reaching(np.flatnonzero(accepting).tolist())
        self.waiting = [q for q in np.flatnonzero(self.can_finish).tolist() if self.alone_moves.before(q)[q]]

    def loops(self, p: int) -> Iterator[tuple[list[int], list[int]]]:
        if self.waiting and self.same_moves.before(p)[p]:
            for q in self.waiting:
                if self.any_moves.before(q)[p] and (found := self._loop(p, q)):
                    yield found

    def _loop(self, p: int, q: int) -> tuple[list[int], list[int]] | None:
        # p and q lie on cycles and accepting states stay so on zeros, so each target is among its own predecessors.
        to_p, to_q, alone_to_q = self.same_moves.before(p), self.any_moves.before(q), self.alone_moves.before(q)
        order: list[Quadruple] = [(p, p, q, q)]
        paths: dict[Quadruple, tuple[list[int], list[int]]] = {order[0]: ([], [])}
        for state in order:
            check_deadline()
            if len(order) > MAX_STATES:
                raise TooLarge(f"the search for an infinite chain passed {MAX_STATES:,} states")
            both, branch, wait, finish = state
            same, across, waited, finished = self.same[both], self.table[branch], self.alone[wait], self.alone[finish]
            ws, vs = np.nonzero(to_q[across] & (to_p[same] & alone_to_q[waited]) & self.can_finish[finished][:, None])
            targets = np.column_stack([same[vs], across[ws, vs], waited[vs], finished[ws]])
            loop, end = paths[state]
            for target, v, w in zip(map(tuple, targets.tolist()), vs.tolist(), ws.tolist(), strict=True):
                if target[:3] == (p, q, q) and self.accepting[target[3]]:
                    return [*loop, v], [*end, w]
                if target not in paths:
                    paths[target] = [*loop, v], [*end, w]
                    order.append(target)
        return None
