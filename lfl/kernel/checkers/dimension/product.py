"""The table of a finite class of regular languages, by running all its members at once."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lfl.kernel.checkers.dimension.table import MAX_CELLS, Bits, Table
from lfl.logic.limits import TooLarge, check_deadline

Word = tuple[str, ...]


class Product:
    """Complete deterministic automata over one alphabet, each as its transitions and final states, starting at 0."""

    def __init__(self, alphabet: Word, automata: Sequence[tuple[NDArray[Any], Bits]], members: Sequence[Any]) -> None:
        self.alphabet, self.members = alphabet, members
        sizes = np.array([len(final) for _, final in automata], dtype=np.int32)
        self._start = (np.cumsum(sizes) - sizes).astype(np.int32)
        self._final = np.concatenate([np.zeros(0, dtype=bool), *(final for _, final in automata)])
        moves = np.concatenate([np.zeros((0, len(alphabet)), dtype=np.int32), *(moves for moves, _ in automata)])
        self._moves = np.ascontiguousarray((moves + np.repeat(self._start, sizes)[:, None]).T, dtype=np.int32)

    def holding(self, word: Word) -> Bits:
        """Which members hold the string."""
        if not set(word) <= set(self.alphabet):
            return np.zeros(len(self._start), dtype=bool)
        states = self._start
        for symbol in word:
            states = self._moves[self.alphabet.index(symbol)][states]
        return self._final[states]

    def columns(self) -> Iterator[tuple[Word, Bits]]:
        """The first string for each set of members that holds one. When this ends, no longer string is new."""
        width = np.min_scalar_type(int(np.diff(self._start, append=len(self._final)).max(initial=0)))
        seen = {np.zeros(len(self._start), dtype=width).tobytes()}
        given: set[bytes] = set()
        queue: deque[tuple[Word, bytes]] = deque([((), next(iter(seen)))])
        while queue:
            check_deadline()
            word, packed = queue.popleft()
            states = np.frombuffer(packed, dtype=width) + self._start
            column = self._final[states]
            if (key := np.packbits(column).tobytes()) not in given:
                given.add(key)
                yield word, column
            for symbol, moves in zip(self.alphabet, self._moves, strict=True):
                if (after := (moves[states] - self._start).astype(width).tobytes()) not in seen:
                    seen.add(after)
                    queue.append(((*word, symbol), after))
            if len(seen) * (len(self._start) + 100) > MAX_CELLS:
                raise TooLarge(f"the {len(self._start):,} members tell more than {len(seen):,} kinds of string apart")

    def table(self) -> Table:
        words, columns = zip(*self.columns(), strict=True)
        return Table.of(words, self.members, np.stack(columns, axis=1))
