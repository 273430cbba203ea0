"""How long two different states can be kept apart while they read the same string."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.subregular.machine import Path, States, shortest_path

MAX_STATES = 8000
_BATCH = 1 << 20
ENDLESS = np.iinfo(np.int32).max

Pair = tuple[int, int]


def require_room_for_pairs(states: int) -> None:
    if states > MAX_STATES:
        raise TooLarge(f"the automaton has {states} states, and this test compares pairs of at most {MAX_STATES}")


def batches(codes: States) -> Iterator[States]:
    for start in range(0, len(codes), _BATCH):
        check_deadline()
        yield codes[start : start + _BATCH]


class PairGraph:
    """The unordered pairs of different states of a partial automaton, in which -1 is no arc.

    `past[p, q]`, for p < q, is the length of the longest path into the pair, or ENDLESS. Other entries are -1.
    """

    def __init__(self, columns: States) -> None:
        self.columns = columns
        size = columns.shape[1]
        require_room_for_pairs(size)
        arrivals = np.array([np.bincount(column + 1, minlength=size + 1)[1:] for column in columns], dtype=np.int32)
        arrivals = arrivals.reshape(len(columns), size)
        waiting = np.einsum("cp,cq->pq", arrivals, arrivals).ravel()
        ordered = ~np.tri(size, dtype=np.bool_)
        self.past = np.where(ordered, np.int32(ENDLESS), np.int32(-1))
        frontier, length = np.flatnonzero(ordered.ravel() & (waiting == 0)), 0
        while len(frontier):
            self.past.ravel()[frontier] = length
            freed = [frontier[:0]]
            for batch in batches(frontier):
                firsts, seconds = np.divmod(batch, size)
                for column in columns:
                    low, high = column[firsts], column[seconds]
                    low, high = np.minimum(low, high), np.maximum(low, high)
                    targets = (low * size + high)[(low >= 0) & (low != high)]
                    np.subtract.at(waiting, targets, np.int32(1))
                    freed.append(targets[waiting[targets] == 0])
            frontier = np.sort(np.concatenate(freed))
            frontier, length = frontier[np.diff(frontier, prepend=-1) != 0], length + 1

    def path_into(self, pair: Pair) -> tuple[Pair, Path]:
        """The start and the columns of a longest path into a pair whose past is finite."""
        columns = []
        for length in reversed(range(self.past[min(pair), max(pair)])):
            pair, column = self._step_back(pair, length)
            columns.append(column)
        return pair, tuple(reversed(columns))

    def loop_before(self, pair: Pair) -> tuple[Pair, Path]:
        """For a pair with an endless past: a pair that leads to it, and a string that fixes both its states."""
        trail: set[Pair] = set()
        while pair not in trail:
            trail.add(pair)
            pair, _ = self._step_back(pair, ENDLESS)
        return pair, self._shortest_loop(pair)

    def _step_back(self, pair: Pair, length: int) -> tuple[Pair, int]:
        check_deadline()
        steps = []
        for column, targets in enumerate(self.columns):
            firsts, seconds = np.flatnonzero(targets == pair[0])[:, None], np.flatnonzero(targets == pair[1])
            for i, j in np.argwhere(self.past[np.minimum(firsts, seconds), np.maximum(firsts, seconds)] >= length)[:1]:
                steps.append(((int(firsts[i, 0]), int(seconds[j])), column))
        return min(steps, key=lambda step: (step[0] != pair, step))

    def _shortest_loop(self, pair: Pair) -> Path:
        rows = self.columns.T.tolist()

        def moves(node: Pair) -> list[Pair | None]:
            return [
                (p, q) if p != q and min(p, q) >= 0 else None for p, q in zip(rows[node[0]], rows[node[1]], strict=True)
            ]

        first_steps = moves(pair)
        found = shortest_path(filter(None, first_steps), moves, pair.__eq__)
        assert found is not None
        return (first_steps.index(found[0]), *found[1])


def first_pair(marked: NDArray[np.bool_]) -> Pair | None:
    p, q = divmod(int(marked.argmax()), len(marked))
    return (p, q) if marked[p, q] else None
