"""Complete deterministic automata over the letters 0, 1, 2, ..., and the search that builds them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count, islice
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from lfl.kernel.data.regular.tables import MAX_STATES as MAX_STATES
from lfl.kernel.data.regular.tables import Flags as Flags
from lfl.kernel.data.regular.tables import Numbers as Numbers
from lfl.kernel.data.regular.tables import state_budget as state_budget
from lfl.kernel.data.regular.tables import too_many_states as too_many_states
from lfl.kernel.limits import check_deadline

Table = NDArray[np.int32]
State = TypeVar("State", bound=Hashable)

WIDE = 96  # Transitions in a frontier from which numpy beats a plain loop.


class Dfa:
    """State 0 starts, and `table[state, letter]` is the next state. Never change one in place.

    `rows` and `finals` are `table` and `accepting` as lists, for plain loops; each form is made when first used.
    `ordered` says that all states are reachable, and numbered in shortlex order of their least strings.
    """

    __slots__ = ("_table", "_accepting", "_rows", "_finals", "size", "letters", "ordered")
    start = 0

    def __init__(
        self, table: NDArray[Any] | list[list[int]], accepting: Flags | list[bool], ordered: bool = False
    ) -> None:
        self._rows = table if isinstance(table, list) else None
        self._table: Table | None = None if isinstance(table, list) else table.astype(np.int32, copy=False)
        self._finals = accepting if isinstance(accepting, list) else None
        self._accepting = None if isinstance(accepting, list) else accepting
        self.size = len(table)
        self.letters = len(table[0])
        self.ordered = ordered

    @property
    def table(self) -> Table:
        if self._table is None:
            self._table = np.array(self._rows, np.int32)
        return self._table

    @property
    def accepting(self) -> Flags:
        if self._accepting is None:
            self._accepting = np.array(self._finals, np.bool_)
        return self._accepting

    @property
    def rows(self) -> list[list[int]]:
        if self._rows is None:
            self._rows = self.table.tolist()
        return self._rows

    @property
    def finals(self) -> list[bool]:
        if self._finals is None:
            self._finals = self.accepting.tolist()
        return self._finals

    def accepts(self, state: int) -> bool:
        return bool(self.finals[state])

    def run(self, letters: Iterable[int], state: int = 0) -> int:
        rows = self.rows
        for letter in letters:
            state = rows[state][letter]
        return state

    def complement(self) -> "Dfa":
        return Dfa(self.table, ~self.accepting, self.ordered)

    def reachable(self, start: int = 0) -> "Dfa":
        """The part that `start` reaches, ordered, with `start` as state 0."""
        if self.ordered and start == 0:
            return self
        states, table = explore(start, self.successors, self.letters, lambda some: self.table[some], self.size)
        return Dfa(table, self.accepting[states], ordered=True)

    def successors(self, state: int) -> list[int]:
        row: list[int] = self.table[state].tolist() if self._rows is None else self._rows[state]
        return row

    def reaching(self, targets: Flags) -> Flags:
        """The states from which some string leads to a target."""
        flat = self.table.ravel()
        sources = (np.argsort(flat) // max(self.letters, 1)).tolist()
        ends = [0, *np.bincount(flat, minlength=self.size).cumsum().tolist()]
        found = targets.tolist()
        queue = np.flatnonzero(targets).tolist()
        for state in queue:
            for source in sources[ends[state] : ends[state + 1]]:
                if not found[source]:
                    found[source] = True
                    queue.append(source)
        return np.array(found, np.bool_)


def explore(
    start: State,
    successors: Callable[[State], Iterable[State]],
    letters: int,
    successors_of_many: Callable[[list[State]], NDArray[Any]] | None = None,
    max_states: int = MAX_STATES,
) -> tuple[list[State], Table]:
    """Number all that `start` reaches, breadth first. `successors` gives one state for each letter.

    `successors_of_many` gives a row for each of many states, and is used while the frontier is wide.
    """
    budget = state_budget(letters, max_states)
    numbers: defaultdict[State, int] = defaultdict(count(1).__next__, {start: 0})
    number = numbers.__getitem__
    states = [start]
    targets: list[int] = []
    done = 0
    batch = 1 + 65_536 // (letters + 1) if successors_of_many else 64
    while done < len(states):
        check_deadline()
        frontier = states[done : done + batch]
        done += len(frontier)
        if successors_of_many and len(frontier) * letters >= WIDE:
            targets += map(number, successors_of_many(frontier).ravel().tolist())
        else:
            for state in frontier:
                targets += map(number, successors(state))
        states += [*islice(reversed(numbers), len(numbers) - len(states))][::-1]
        if len(states) > budget:
            raise too_many_states(budget)
    return states, np.array(targets, np.int32).reshape(len(states), letters)


def build_dfa(
    start: State,
    successors: Callable[[State], Iterable[State]],
    accepts: Callable[[State], bool],
    letters: int,
    max_states: int = MAX_STATES,
) -> Dfa:
    """The automaton whose states are any hashable values."""
    states, table = explore(start, successors, letters, None, max_states)
    return Dfa(table, [accepts(state) for state in states], ordered=True)


def product(first: Dfa, second: Dfa, combine: Callable[[Flags, Flags], Flags], max_states: int = MAX_STATES) -> Dfa:
    """Run both at once; `combine` is a function such as `np.logical_and`. The result is not minimised."""
    width = second.size

    def successors(pair: int) -> list[int]:
        rows = first.successors(pair // width), second.successors(pair % width)
        return [left * width + right for left, right in zip(*rows, strict=True)]

    def successors_of_many(pairs: Sequence[int]) -> NDArray[np.int64]:
        left, right = np.divmod(np.array(pairs), width)
        codes: NDArray[np.int64] = first.table[left].astype(np.int64) * width + second.table[right]
        return codes

    pairs, table = explore(0, successors, first.letters, successors_of_many, max_states)
    left, right = np.divmod(np.array(pairs), width)
    return Dfa(table, combine(first.accepting[left], second.accepting[right]), ordered=True)
