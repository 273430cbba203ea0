"""A minimal automaton as the decision procedures read it: one column for each way that a symbol acts."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from lfl.kernel.limits import check_deadline
from lfl.languages.regular import RegularLanguage
from lfl.languages.subregular.witnesses import Lookalikes, Pattern, Twins
from lfl.languages.words import Word

Node = TypeVar("Node", bound=Hashable)
Path = tuple[int, ...]
Sketch = list["Path | Sketch"]
States = NDArray[np.intp]

SHORT_LOOPS = 64  # strings that are tried as a witness before a full search


def shortest_path(
    starts: Iterable[Node], successors: Callable[[Node], Iterable[Node | None]], is_goal: Callable[[Node], bool]
) -> tuple[Node, Path, Node] | None:
    """The start, the columns and the end of a shortest path to a goal. A successor of None is no edge."""
    parents: dict[Node, tuple[Node, int] | None] = dict.fromkeys(starts)
    queue = list(parents)
    for node in queue:
        if is_goal(node):
            columns, start = [], node
            while (parent := parents[start]) is not None:
                start, column = parent
                columns.append(column)
            return start, tuple(reversed(columns)), node
        check_deadline()
        for column, successor in enumerate(successors(node)):
            if successor is not None and successor not in parents:
                parents[successor] = node, column
                queue.append(successor)
    return None


def strong_components(successors: Sequence[Iterable[int]]) -> list[int]:
    """Each node's strongly connected component (Tarjan). An edge never leads to a larger number."""
    component, low, open_nodes = [-1] * len(successors), [0] * len(successors), []
    found = 0
    for root in range(len(successors)):
        if low[root]:
            continue
        open_nodes.append(root)
        low[root] = 1
        stack = [(root, 1, iter(successors[root]))]
        while stack:
            node, depth, edges = stack[-1]
            for target in edges:
                if not low[target]:
                    open_nodes.append(target)
                    low[target] = len(open_nodes)
                    stack.append((target, len(open_nodes), iter(successors[target])))
                    break
                if component[target] < 0:
                    low[node] = min(low[node], low[target])
            else:
                stack.pop()
                if low[node] == depth:
                    for member in open_nodes[depth - 1 :]:
                        component[member] = found
                    del open_nodes[depth - 1 :]
                    found += 1
                else:
                    low[stack[-1][0]] = min(low[stack[-1][0]], low[node])
    return component


class Machine:
    """A minimal complete automaton that starts at 0. `letters[c]` holds the symbols that act as column c does."""

    def __init__(self, letters: Sequence[Word], columns: Sequence[Sequence[int]], finals: Sequence[bool]) -> None:
        self.letters = letters
        self.finals = finals
        self.size = len(finals)
        self.columns: States = np.array(columns, dtype=np.intp).reshape(len(letters), self.size)
        self.rows: list[list[int]] = self.columns.T.tolist()
        sinks = (state for state, row in enumerate(self.rows) if not finals[state] and set(row) <= {state})
        self.dead = next(sinks, -1)
        self.compared: dict[tuple[str, int], Lookalikes | None] = {}  # what `profiles` found, for each kind and length

    def run(self, state: int, path: Iterable[int]) -> int:
        for column in path:
            state = self.rows[state][column]
        return state

    def spell(self, path: Iterable[int]) -> Word:
        return tuple(self.letters[column][0] for column in path)

    def route(self, start: int, is_goal: Callable[[int], bool]) -> Path:
        found = shortest_path([start], self.rows.__getitem__, is_goal)
        assert found is not None
        return found[1]

    def between(self, start: int, end: int) -> Path:
        return self.route(start, lambda state: state == end)

    def pair_moves(self, pair: tuple[int, int]) -> Iterator[tuple[int, int] | None]:
        return ((p, q) if p != q else None for p, q in zip(self.rows[pair[0]], self.rows[pair[1]], strict=True))

    def separator(self, p: int, q: int) -> Path:
        """A shortest tail of just one of two different states."""
        found = shortest_path([(p, q)], self.pair_moves, lambda pair: self.finals[pair[0]] != self.finals[pair[1]])
        assert found is not None
        return found[1]

    def twins(self, state: int, first: Sketch, second: Sketch, e: Path, **others: Path) -> Twins:
        """Complete two patterns that lead from a state to different ones. Each has an odd number of parts.

        The other arguments are the values at which an identity fails. f is e unless it is given.
        """
        ends = self._limit(state, first), self._limit(state, second)
        before, after = self.between(0, state), self.separator(*ends)
        one, other = (self._pattern([before, (), *sketch, (), after]) for sketch in (first, second))
        values = {name: self.spell(path) for name, path in {"e": e, "f": e, **others}.items()}
        return Twins(one, other, values) if self.finals[self.run(ends[0], after)] else Twins(other, one, values)

    def swapped(self, state: int, e: Path, f: Path, x: Path, y: Path, z: Path) -> Twins:
        """The twins e x f y e z f and e z f y e x f, with high powers of e and f."""
        return self.twins(state, [(), e, x, f, y, e, z, f, ()], [(), e, z, f, y, e, x, f, ()], e, f=f, x=x, y=y, z=z)

    def _pattern(self, sketch: Sketch) -> Pattern:
        return Pattern(tuple(self._pattern(part) if isinstance(part, list) else self.spell(part) for part in sketch))

    def _limit(self, state: int, sketch: "Sketch | Path") -> int:
        """Where the pattern leads for all large n."""
        if isinstance(sketch, tuple):
            return self.run(state, sketch)
        for place, part in enumerate(sketch):
            state = self._limit(state, part)
            while place % 2 and (following := self._limit(state, part)) != state:
                check_deadline()
                state = following
        return state

    @cached_property
    def component(self) -> States:
        return np.array(strong_components(self.rows), dtype=np.intp)

    @cached_property
    def inner_columns(self) -> States:
        """The columns, with -1 for each arc that leaves its component."""
        return np.where(self.component[self.columns] == self.component, self.columns, -1)

    @cached_property
    def reaches(self) -> NDArray[np.bool_]:
        """Whether some string leads from the first state to the second."""
        component = self.component
        below = np.identity(component.max() + 1, dtype=np.bool_)
        for source, target in sorted(
            set(zip(np.tile(component, len(self.letters)), component[self.columns].flat, strict=True))
        ):
            below[source] |= below[target]
        return below[np.ix_(component, component)]

    def transformations(self) -> Iterator[tuple[Path, States]]:
        """Each way that a non-empty string acts on the states, with the first string that acts so."""
        seen: set[bytes] = set()
        columns = self.columns.astype(np.min_scalar_type(self.size))
        queue: list[tuple[Path, States]] = [((), np.arange(self.size))]
        for path, action in queue:
            check_deadline()
            for column, image in enumerate(columns[:, action]):
                if (key := image.tobytes()) not in seen:
                    seen.add(key)
                    queue.append(((*path, column), np.frombuffer(key, dtype=columns.dtype)))
                    yield queue[-1]

    def short_loop(self, groups: Sequence[Hashable]) -> tuple[tuple[int, int], Path] | None:
        """Two states of one group, and a string that fixes both, if one of the first few does. That is usual."""
        states, tries = np.arange(self.size), min(4 * self.size, SHORT_LOOPS)
        for loop, action in islice(self.transformations(), len(self.letters) + tries):
            firsts: dict[Hashable, int] = {}
            for state in (action == states).nonzero()[0].tolist():
                if firsts.setdefault(groups[state], state) != state:
                    return (firsts[groups[state]], state), loop
        return None


def high_power(action: States) -> States:
    """A power of a transformation so high that every state in its image lies on a cycle."""
    for _ in range(len(action).bit_length()):
        action = action[action]
    return action


@lru_cache(maxsize=16)
def _machine(symbols: Word, table: bytes, finals: tuple[bool, ...]) -> Machine:
    columns = np.frombuffer(table, np.int32).reshape(len(finals), len(symbols)).T.tolist()
    alike: dict[tuple[int, ...], list[str]] = {}
    for symbol, column in zip(symbols, columns, strict=True):
        alike.setdefault(tuple(column), []).append(symbol)
    return Machine([tuple(symbols) for symbols in alike.values()], list(alike), finals)


def machine_of(language: RegularLanguage) -> Machine:
    """The machine over the language's own `symbols`, which are the alphabet that every test here refers to."""
    return _machine(language.symbols, language.table.tobytes(), tuple(language.dfa.finals))
