"""Automata as written: the standard ones of a language or a sample, and questions about their shape."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lfl.languages.automaton import Arc, Automaton, Weight
from lfl.languages.dfa import Dfa, state_budget, too_many_states
from lfl.languages.minimise import nerode_blocks
from lfl.languages.regular import RegularLanguage, trie
from lfl.languages.words import Alphabet, Word, merge_alphabets
from lfl.logic.limits import check_deadline


class Flaw(NamedTuple):
    """Why an automaton is not deterministic or not minimal.

    | kind | states | symbol |
    |---|---|---|
    | starts | two start states | |
    | empty arc | its source and target | |
    | fork | a source and two targets | what both arcs read |
    | unreachable | the state | |
    | equivalent | two states that accept the same strings | |
    """

    kind: str
    states: tuple[int, ...]
    symbol: str | None = None


class Canonical(Automaton):
    """Lists its states and arcs only when asked, as often just their number is wanted."""

    def __init__(self, language: RegularLanguage) -> None:
        self.language = language
        self._dead = language.dfa.size if language.dead is None else language.dead
        self.symbols = language.symbols
        self.size = language.dfa.size - (language.dead is not None)
        self.starts = (0,) if self.size else ()
        finals = np.flatnonzero(language.accepting)
        self.finals = tuple((finals - (finals > self._dead)).tolist())
        self.final_weights = (1,) * len(self.finals)
        self.weighted = False

    @cached_property
    def states(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(map(str, range(self.size)))

    @cached_property
    def arcs(self) -> tuple[Arc, ...]:  # type: ignore[override]
        dead = self._dead
        return tuple(
            Arc(source - (source > dead), symbol, target - (target > dead))
            for source, symbol, target in self.language.live_moves()
        )


def canonical(language: RegularLanguage) -> Automaton:
    """The minimal deterministic automaton without a dead state, numbered in shortlex order."""
    return Canonical(language)


def language_of(automaton: Automaton) -> RegularLanguage:
    return automaton.language if isinstance(automaton, Canonical) else RegularLanguage.from_automaton(automaton)


def prefix_tree(words: Iterable[Word], alphabet: Alphabet = ()) -> Automaton:
    """One state for each prefix of the words, numbered in shortlex order."""
    children, ends = trie(words)
    symbols = merge_alphabets(alphabet, sorted({symbol for node in children for symbol in node}))
    rank = {symbol: place for place, symbol in enumerate(symbols)}
    nodes, arcs = [0] if ends else [], []
    for number, node in enumerate(nodes):
        for symbol in sorted(children[node], key=rank.__getitem__):
            arcs.append(Arc(number, symbol, len(nodes)))
            nodes.append(children[node][symbol])
    finals = [number for number, node in enumerate(nodes) if node in ends]
    return Automaton(symbols, map(str, range(len(nodes))), [0] if ends else [], finals, arcs)


def nondeterminism(automaton: Automaton) -> Flaw | None:
    """None if there is at most one start, no empty arc, and at most one arc from each state on each symbol."""
    if len(automaton.starts) > 1:
        return Flaw("starts", automaton.starts[:2])
    targets: dict[tuple[int, str], int] = {}
    for source, symbol, target in automaton.moves:
        if symbol is None:
            return Flaw("empty arc", (source, target))
        if targets.setdefault((source, symbol), target) != target:
            return Flaw("fork", (source, targets[source, symbol], target), symbol)
    return None


def redundancy(automaton: Automaton) -> Flaw | None:
    """None if the automaton is deterministic, reaches all its states, and has no two that accept the same strings."""
    if flaw := nondeterminism(automaton):
        return flaw
    size = automaton.size
    reached = set(_breadth_first(automaton))
    for state in range(size):
        if state not in reached:
            return Flaw("unreachable", (state,))
    letter_of = {symbol: letter for letter, symbol in enumerate(automaton.symbols)}
    if size > state_budget(len(letter_of), size):
        raise too_many_states(state_budget(len(letter_of)))
    table = np.full((size + 1, len(letter_of)), size, np.int32)
    for source, symbol, target in automaton.moves:
        table[source, letter_of[symbol or ""]] = target
    blocks, firsts = nerode_blocks(Dfa(table, [state in automaton.accepting for state in range(size + 1)]))
    twins = np.flatnonzero(firsts[blocks[:size]] != np.arange(size))
    return Flaw("equivalent", (int(firsts[blocks[twins[0]]]), int(twins[0]))) if len(twins) else None


def _breadth_first(automaton: Automaton) -> list[int]:
    """The reachable states. For a deterministic automaton the order does not depend on their numbers."""
    leaving: list[list[tuple[str, int]]] = [[] for _ in range(automaton.size)]
    for source, symbol, target in automaton.moves:
        leaving[source].append((symbol or "", target))
    order, seen = list(automaton.starts), set(automaton.starts)
    for state in order:
        for _, target in sorted(leaving[state]):
            if target not in seen:
                seen.add(target)
                order.append(target)
    return order


def isomorphism(first: Automaton, second: Automaton) -> dict[int, int] | None:
    """A renaming of states that keeps starts, finals, arcs and weights, or None if there is none."""
    if first.size != second.size:
        return None
    marks, labels = [_marks(first), _marks(second)], [_labels(first), _labels(second)]
    if Counter(marks[0]) != Counter(marks[1]) or Counter(labels[0].values()) != Counter(labels[1].values()):
        return None
    order = _breadth_first(first)
    if len(order) == first.size and not nondeterminism(first):
        renaming = dict(zip(order, _breadth_first(second), strict=False))
        same = len(renaming) == first.size and all(marks[0][old] == marks[1][new] for old, new in renaming.items())
        arcs = same and {(renaming[source], renaming[target]): label for (source, target), label in labels[0].items()}
        return renaming if same and arcs == labels[1] else None

    import networkx as nx

    graphs: list[Any] = [nx.DiGraph(), nx.DiGraph()]
    for graph, mark, label in zip(graphs, marks, labels, strict=True):
        graph.add_nodes_from((state, {"mark": value}) for state, value in enumerate(mark))
        graph.add_edges_from((ends[0], ends[1], {"mark": value}) for ends, value in label.items())

    def alike(one: object, other: object) -> bool:
        check_deadline()
        return one == other

    matcher = nx.isomorphism.DiGraphMatcher(graphs[0], graphs[1], node_match=alike, edge_match=alike)
    return dict(matcher.mapping) if matcher.is_isomorphic() else None


def _marks(automaton: Automaton) -> list[tuple[bool, Weight]]:
    """For each state, whether it starts, and its final weight."""
    starts, weights = set(automaton.starts), dict(zip(automaton.finals, automaton.final_weights, strict=True))
    return [(state in starts, weights.get(state, 0)) for state in range(automaton.size)]


def _labels(automaton: Automaton) -> dict[tuple[int, int], frozenset[tuple[str | None, Weight]]]:
    """For each pair of states that arcs join, their symbols and total weights."""
    totals: dict[tuple[int, int], dict[str | None, Weight]] = {}
    for source, symbol, target, weight in automaton.arcs:
        if weight:
            found = totals.setdefault((source, target), {})
            found[symbol] = found.get(symbol, 0) + weight if automaton.weighted else 1
    return {ends: frozenset(found.items()) for ends, found in totals.items()}
