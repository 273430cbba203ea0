"""Walks of a given length in a finite graph whose edges read symbols. The length may be huge."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.words import Word

Node = TypeVar("Node", bound=Hashable)

MAX_NODES = 2_500_000
WRITTEN_OUT = 24  # A longer walk is given with exponents, if it can loop.


@dataclass(frozen=True)
class Pumped:
    """A string as words with exponents. An exponent of inf stands for every n."""

    pieces: tuple[tuple[Word, int | float], ...] = ()

    @staticmethod
    def of(*parts: "Word | Pumped") -> "Pumped":
        """The concatenation."""
        pieces: list[tuple[Word, int | float]] = []
        for part in parts:
            for word, times in part.pieces if isinstance(part, Pumped) else [(part, 1)]:
                if times == 1 and pieces and pieces[-1][1] == 1:
                    pieces[-1] = pieces[-1][0] + word, 1
                elif word and times:
                    pieces.append((word, times))
        return Pumped(tuple(pieces))

    def reverse(self) -> "Pumped":
        return Pumped(tuple((word[::-1], times) for word, times in reversed(self.pieces)))

    @property
    def is_plain(self) -> bool:
        return all(times == 1 for _, times in self.pieces)

    def word(self, n: int = 1) -> Word:
        """The string written out, with this value for n."""
        return sum((word * (n if times == math.inf else int(times)) for word, times in self.pieces), ())

    @property
    def outline(self) -> Word:
        """Each piece once: what there is to read."""
        return sum((word for word, _ in self.pieces), ())


class Walks(Generic[Node]):
    """The graph is explored only as far as the questions need. After an exception, the object must be dropped."""

    def __init__(self, edges: Callable[[Node], Iterable[tuple[str, Node]]], max_nodes: int = MAX_NODES) -> None:
        self._edges, self._max_nodes = edges, max_nodes
        self._longest: dict[Node, int | float] = {}

    def longest(self, start: Node) -> int | float:
        """The length of the longest walk from this node, or inf."""
        longest = self._longest
        if start in longest:
            return longest[start]
        # Nodes on the stack count as endless: an edge back to one closes a cycle, and then they all are.
        longest[start] = math.inf
        stack, best = [(start, iter(self._edges(start)))], [0]
        while stack:
            check_deadline()
            for _, target in stack[-1][1]:
                if target not in longest:
                    if len(longest) > self._max_nodes:
                        raise TooLarge(f"the search needs more than {self._max_nodes:,} combinations of states")
                    longest[target] = math.inf
                    stack.append((target, iter(self._edges(target))))
                    best.append(0)
                    break
                if longest[target] == math.inf:
                    return math.inf
                best[-1] = max(best[-1], int(longest[target]) + 1)
            else:
                length = longest[stack.pop()[0]] = best.pop()
                if best:
                    best[-1] = max(best[-1], length + 1)
        return longest[start]

    def finite_lengths(self) -> dict[Node, int]:
        """The longest walk from each node that has been explored, unless it is endless."""
        return {node: int(length) for node, length in self._longest.items() if length < math.inf}

    def has_walk(self, start: Node, length: int | float) -> bool:
        return length == 0 or self.longest(start) >= length

    def walk(self, start: Node, length: int | float) -> tuple[Pumped, Node]:
        """What a walk of this length reads, and where it ends. For inf, a stem and then a loop taken n times."""
        symbols: list[str] = []
        nodes = [start]
        places: dict[Node, int] = {}
        looping = length > WRITTEN_OUT and self.longest(start) == math.inf
        while len(symbols) < length:
            if looping and (stem := places.setdefault(nodes[-1], len(symbols))) < len(symbols):
                loop = tuple(symbols[stem:])
                times, rest = (length, 0) if length == math.inf else divmod(int(length) - stem, len(loop))
                return Pumped.of(tuple(symbols[:stem]), Pumped(((loop, times),)), loop[:rest]), nodes[stem + rest]
            needed = math.inf if looping else length - len(symbols) - 1
            symbol, target = next(edge for edge in self._edges(nodes[-1]) if self.has_walk(edge[1], needed))
            symbols.append(symbol)
            nodes.append(target)
        return Pumped.of(tuple(symbols)), nodes[-1]


def least_accepted(
    start: Node,
    edges: Callable[[Node], Iterable[tuple[str, Node]]],
    jumps: Callable[[Node], Iterable[Node]],
    goal: Callable[[Node], bool],
    symbols: Sequence[str],
    most_steps: int,
) -> list[list[tuple[str, Node]]]:
    """Paths that read the least string that reaches a goal, one to each such goal. A jump reads "".

    Nodes that one string first reaches move together, so that the strings come in shortlex order.
    """
    arrival: dict[Node, tuple[str, Node] | None] = {}
    groups: list[list[tuple[Node, tuple[str, Node] | None]]] = [[(start, None)]]

    def path_to(node: Node) -> list[tuple[str, Node]]:
        path = []
        while step := arrival[node]:
            path.append((step[0], node))
            node = step[1]
        return path[::-1]

    for group in groups:
        check_deadline()
        goals: list[Node] = []
        onward: dict[str, list[tuple[Node, tuple[str, Node] | None]]] = {symbol: [] for symbol in symbols}
        for node, step in group:
            most_steps -= 1
            if most_steps < len(group) // 2:
                raise TooLarge("the search for the least string takes too many steps")
            if node not in arrival:
                arrival[node] = step
                goals += [node] * goal(node)
                group.extend((target, ("", node)) for target in jumps(node))
                for symbol, target in edges(node):
                    onward[symbol].append((target, (symbol, node)))
        if goals:
            return [path_to(each) for each in goals]
        groups.extend(each for each in onward.values() if each)
    return []


def cut_at_jumps(path: Iterable[tuple[str, Node]]) -> tuple[list[Word], list[Node]]:
    """What a path reads before, between and after its jumps, and where each jump lands."""
    words: list[list[str]] = [[]]
    landings = []
    for symbol, node in path:
        if symbol:
            words[-1].append(symbol)
        else:
            words.append([])
            landings.append(node)
    return [tuple(each) for each in words], landings


class Paths(Generic[Node]):
    """The nodes that the sources reach, breadth first, and the least string that leads to each."""

    def __init__(
        self,
        sources: Iterable[tuple[Word, Node]],
        edges: Callable[[Node], Iterable[tuple[str, Node]]],
        goal: Callable[[Node], bool] | None = None,
    ) -> None:
        self._sources: dict[Node, Word] = {}
        for word, node in sources:
            self._sources.setdefault(node, word)
        self._arrival: dict[Node, tuple[str, Node]] = {}
        self.nodes = list(self._sources)
        self.found: Node | None = None
        for node in self.nodes:
            check_deadline()
            if goal and goal(node):
                self.found = node
                return
            if len(self.nodes) > MAX_NODES:
                raise TooLarge(f"the search needs more than {MAX_NODES:,} combinations of states")
            for symbol, target in edges(node):
                if target not in self._arrival and target not in self._sources:
                    self._arrival[target] = symbol, node
                    self.nodes.append(target)

    def to(self, node: Node) -> Word:
        symbols = []
        while node in self._arrival:
            symbol, node = self._arrival[node]
            symbols.append(symbol)
        return (*self._sources[node], *reversed(symbols))
