"""Transducers as arrays, for composing large ones."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lfl.kernel.data.regular.relations import named
from lfl.kernel.data.transducer import Move, Transducer
from lfl.languages.dfa import Flags, Numbers
from lfl.languages.words import Alphabet, Word

_Arc = tuple[int, Word, Word, int]


class Arcs(NamedTuple):
    """Moves as columns. A string is its place in a list that starts with the empty one."""

    sources: Numbers
    reads: Numbers
    writes: Numbers
    targets: Numbers

    def at(self, places: Numbers | Flags) -> "Arcs":
        return Arcs(*(column[places] for column in self))


class Table(NamedTuple):
    """A transducer as arrays. A stop is an arc from a final state that reads nothing and has the target 0."""

    size: int
    inputs: list[Word]
    outputs: list[Word]
    arcs: Arcs
    stops: Arcs

    @property
    def read_lengths(self) -> Numbers:
        return np.array([len(word) for word in self.inputs]).take(self.arcs.reads)


def table_of(transducer: Transducer) -> Table:
    if isinstance(transducer, Computed):
        return transducer.table
    inputs: dict[Word, int] = {(): 0}
    outputs: dict[Word, int] = {(): 0}

    def columns(moves: Iterable[_Arc]) -> Arcs:
        rows = [
            (p, inputs.setdefault(reads, len(inputs)), outputs.setdefault(writes, len(outputs)), q)
            for p, reads, writes, q in moves
        ]
        return Arcs(*np.array(rows, np.int64).reshape(-1, 4).T.copy())

    arcs = columns(dict.fromkeys(transducer.moves))  # An arc that is written twice is no fork.
    stops = columns((state, (), word, 0) for state, word in transducer.finals)
    return Table(transducer.size, list(inputs), list(outputs), arcs, stops)


class Computed(Transducer):
    """Lists its states and moves only when asked, as another composition needs just the table."""

    def __init__(self, symbols: Alphabet, starts: Iterable[int], table: Table) -> None:
        self.symbols, self.starts, self.size, self.table = symbols, tuple(starts), table.size, table

    @cached_property
    def states(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(map(str, range(self.size)))

    @cached_property
    def finals(self) -> tuple[tuple[int, Word], ...]:  # type: ignore[override]
        return tuple((state, word) for state, _, word, _ in self._listed(self.table.stops))

    @cached_property
    def moves(self) -> tuple[Move, ...]:  # type: ignore[override]
        return named(self._listed(self.table.arcs))

    def _listed(self, arcs: Arcs) -> Iterator[_Arc]:
        sources, reads, writes, targets = (column.tolist() for column in arcs)
        read, written = map(self.table.inputs.__getitem__, reads), map(self.table.outputs.__getitem__, writes)
        return zip(sources, read, written, targets, strict=True)
