"""Strictly piecewise and piecewise testable languages."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.regular import RegularLanguage
from lfl.languages.subregular.machine import Machine, Path, high_power, machine_of, shortest_path
from lfl.languages.subregular.witnesses import MissingPiece, Twins
from lfl.languages.words import Word

MAX_CANDIDATES = 1_000_000


def missing_piece(language: RegularLanguage) -> MissingPiece | None:
    """A shortest member that is no member once some symbol is deleted.

    There is none exactly when the language is strictly piecewise (Rogers et al. 2010, by Higman's lemma).
    """
    return _missing_piece(machine_of(language))


@lru_cache(maxsize=16)
def _missing_piece(machine: Machine) -> MissingPiece | None:
    rows, finals, width = machine.rows, machine.finals, len(machine.letters)

    # A node is the state of the string, and that of the string less one symbol, or -1 before the deletion.
    def moves(node: tuple[int, int]) -> Sequence[tuple[int, int] | None]:
        whole, short = node
        if short < 0:
            return [(target, -1) for target in rows[whole]] + [(target, whole) for target in rows[whole]]
        return [None if p in (q, machine.dead) else (p, q) for p, q in zip(rows[whole], rows[short], strict=True)]

    found = shortest_path([(0, -1)], moves, lambda node: node[1] >= 0 and finals[node[0]] and not finals[node[1]])
    if found is None:
        return None
    path = found[1]
    return MissingPiece(machine.spell(step % width for step in path), machine.spell(s for s in path if s < width))


class ForbiddenPieces:
    """For a language closed under deletion: the strings outside it, all of whose proper subsequences are inside.

    They are the paths of an acyclic automaton. Its nodes hold the state of a string and those of its deletions.
    """

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        nodes: list[tuple[int, frozenset[int]]] = [(0, frozenset())]
        numbers = {nodes[0]: 0}
        self._arcs: list[list[tuple[int, int]]] = []
        for state, deletions in nodes:
            check_deadline()
            if len(nodes) > MAX_CANDIDATES:
                raise TooLarge(f"the forbidden pieces need an automaton of over {MAX_CANDIDATES} states")
            self._arcs.append([])
            for column, target in enumerate(machine.rows[state]):
                shorter = frozenset([state, *(machine.rows[other][column] for other in deletions)])
                if target not in shorter and machine.dead not in shorter:
                    node = (target, shorter if target != machine.dead else frozenset())
                    if numbers.setdefault(node, len(nodes)) == len(nodes):
                        nodes.append(node)
                    self._arcs[-1].append((column, numbers[node]))
        # Bit n says that a path of length n leads from the node to a forbidden piece.
        self._lengths = [int(state == machine.dead) for state, _ in nodes]
        component = machine.component.tolist()
        for number in sorted(range(len(nodes)), key=lambda number: component[nodes[number][0]]):
            for _, target in self._arcs[number]:
                self._lengths[number] |= self._lengths[target] << 1

    @property
    def lengths(self) -> list[int]:
        return [length for length in range(self._lengths[0].bit_length()) if self._lengths[0] >> length & 1]

    @property
    def width(self) -> int:
        """The least k such that the language is in SP[k]."""
        return max([1, *self.lengths])

    def of_length(self, length: int) -> Iterator[Word]:
        stack: list[tuple[int, Path]] = [(0, ())]
        while stack:
            number, path = stack.pop()
            if self._lengths[number] >> (length - len(path)) & 1:
                if len(path) == length:
                    yield from product(*(self._machine.letters[column] for column in path))
                else:
                    stack += [(target, (*path, column)) for column, target in reversed(self._arcs[number])]

    def __iter__(self) -> Iterator[Word]:
        return (piece for length in self.lengths for piece in self.of_length(length))


_forbidden_pieces = lru_cache(maxsize=16)(ForbiddenPieces)


def forbidden_pieces(language: RegularLanguage) -> ForbiddenPieces:
    """The grammar of a language that has no missing piece."""
    return _forbidden_pieces(machine_of(language))


def piecewise_twins(language: RegularLanguage) -> Twins | None:
    """Strings with the same pieces, up to any length, that the language separates; None if it is piecewise testable.

    It is so exactly when its automaton has no cycle but loops and is locally confluent (Simon 1975; Klíma and Polák
    2013).
    """
    machine = machine_of(language)
    states = np.arange(machine.size)
    on_cycle: NDArray[np.bool_] = (machine.inner_columns >= 0) & (machine.columns != states)
    for state, column in np.argwhere(on_cycle.T)[:1].tolist():
        loop = (column, *machine.between(machine.rows[state][column], state))
        return machine.twins(state, [(), loop, ()], [(), loop, (column,)], loop, x=loop[:1], y=loop[1:])
    for a, b in combinations(range(len(machine.letters)), 2):
        check_deadline()
        settle = high_power(machine.columns[b][machine.columns[a]])
        for state in np.flatnonzero(settle != settle[machine.columns[b]])[:1].tolist():
            return machine.twins(state, [(), (a, b), ()], [(b,), (a, b), ()], (a,), x=(a,), y=(b,))
    return None
