"""Two runs of one deterministic automaton on the same string."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import combinations, product

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.regular import RegularLanguage
from lfl.languages.walks import MAX_NODES, Paths, Pumped, Walks
from lfl.languages.words import Word

Pair = tuple[int, int]
Blocks = frozenset[frozenset[int]]

_MAX_WORK = 5_000_000


class Leaders:
    """Which pairs of states one string of a given length can lead to. Such a string is a common leader."""

    def __init__(self, size: int, finals: Iterable[int], moves: Iterable[tuple[int, str, int]]) -> None:
        self.finals = sorted(finals)
        self.sources: list[dict[str, list[int]]] = [{} for _ in range(size)]
        for source, symbol, target in moves:
            self.sources[target].setdefault(symbol, []).append(source)
        self.walks = Walks(self.predecessors)
        self.longest_leader = self.walks.longest
        self.has_leader = self.walks.has_walk

    def predecessors(self, pair: Pair) -> Iterator[tuple[str, Pair]]:
        others = self.sources[pair[1]]
        for symbol, sources in self.sources[pair[0]].items():
            for earlier in product(sources, others.get(symbol, ())):
                yield symbol, earlier

    def leader(self, pair: Pair, length: int | float) -> tuple[Pumped, Pair]:
        """A common leader, and the states it starts from."""
        backwards, origin = self.walks.walk(pair, length)
        return backwards.reverse(), origin

    def groups(self) -> Iterator[tuple[list[int], tuple[str, int] | None]]:
        """The final states, and the sources of the arcs with one symbol and one target."""
        yield self.finals, None
        for target, arriving in enumerate(self.sources):
            yield from ((sources, (symbol, target)) for symbol, sources in arriving.items() if len(sources) > 1)

    def meetings(self, led: bool = False) -> Iterator[tuple[Pair, tuple[str, int] | None]]:
        """Distinct states that are both final (None), or that move on one symbol to one state (those two).

        With `led`, only those that arcs with a common symbol enter.
        """
        for states, place in self.groups():
            entered: dict[str | None, list[int]] = {}
            for state in states:
                for symbol in self.sources[state] if led else [None]:
                    entered.setdefault(symbol, []).append(state)
            for alike in entered.values():
                for pair in combinations(alike, 2):
                    yield pair, place


class GroupLeaders:
    """Common leaders for all pairs in a group at once. Usually far faster than pair by pair, but it can blow up.

    Reading a string backwards, each state of the group becomes the block of states from which the string leads to it.
    """

    def __init__(self, leaders: Leaders) -> None:
        self._sources = leaders.sources
        self._work = 0
        self.walks = Walks(self._predecessors)
        self.starts = [
            frozenset(frozenset([state]) for state in states) for states, _ in leaders.groups() if len(states) > 1
        ]

    def _predecessors(self, blocks: Blocks) -> list[tuple[str, Blocks]]:
        earlier: dict[str, list[frozenset[int]]] = {}
        for block in blocks:
            arriving: dict[str, list[int]] = {}
            for state in block:
                for symbol, sources in self._sources[state].items():
                    arriving.setdefault(symbol, []).extend(sources)
            for symbol, sources in arriving.items():
                earlier.setdefault(symbol, []).append(frozenset(sources))
                self._work += len(sources) + 4
        if self._work > _MAX_WORK:
            raise TooLarge("the groups of states grow too many")
        return [(symbol, frozenset(earlier[symbol])) for symbol in sorted(earlier) if len(earlier[symbol]) > 1]


class Pairs(Leaders):
    """Pairs of states of a language's minimal automaton, and the tails that they share or differ on."""

    def __init__(self, language: RegularLanguage) -> None:
        super().__init__(language.dfa.size, language.final_states(), language.live_moves())
        self.symbols, self.dead = language.symbols, language.dead
        self.rows, self.is_final = language.dfa.rows, language.dfa.finals
        reached = Paths([((), 0)], lambda state: zip(self.symbols, self.rows[state], strict=True))
        self.access, self.by_access = reached.to, reached.nodes
        self._tails: dict[tuple[Pair, bool], Word] = {}
        self._has_tail: dict[bool, dict[Pair, bool]] = {False: {}, True: {}}

    def successors(self, pair: Pair) -> list[tuple[str, Pair]]:
        """The moves on which the first state stays alive."""
        moves = zip(self.symbols, self.rows[pair[0]], self.rows[pair[1]], strict=True)
        return [(symbol, (first, second)) for symbol, first, second in moves if first != self.dead]

    def has_tail(self, pair: Pair, shared: bool) -> bool:
        """Whether the first state has a tail that the second has too, or with `shared` false that it lacks."""
        known = self._has_tail[shared]
        if pair not in known:
            seen, path, pending = {pair}, [pair], [iter(self._hopeful(pair, shared))]
            while path and not (known.get(path[-1]) or self._ends_tail(path[-1], shared)):
                check_deadline()
                step = next((each for _, each in pending[-1] if each not in seen and known.get(each, True)), None)
                if step is None:
                    del path[-1], pending[-1]
                    continue
                seen.add(step)
                path.append(step)
                pending.append(iter(self._hopeful(step, shared)))
                if len(seen) + len(known) > 2 * MAX_NODES:
                    raise TooLarge(f"the search needs more than {2 * MAX_NODES:,} pairs of states")
            known.update(dict.fromkeys(path or seen, bool(path)))
        return known[pair]

    def tail(self, pair: Pair, shared: bool) -> Word | None:
        """The least such tail."""
        if (pair, shared) not in self._tails and self.has_tail(pair, shared):
            paths = Paths([((), pair)], partial(self._hopeful, shared=shared), partial(self._ends_tail, shared=shared))
            assert paths.found is not None
            self._tails[pair, shared] = paths.to(paths.found)
        return self._tails.get((pair, shared))

    def _hopeful(self, pair: Pair, shared: bool) -> list[tuple[str, Pair]]:
        return [] if pair[1] == (self.dead if shared else pair[0]) else self.successors(pair)

    def _ends_tail(self, pair: Pair, shared: bool) -> bool:
        return self.is_final[pair[0]] and self.is_final[pair[1]] == shared
