"""State merging for k-reversible languages (Angluin 1982), a string at a time or on a whole prefix tree.

Two prefixes are merged only if they end in the same k symbols, so each state has at most one leader of length k.
An arc's *window* is its source's leader followed by its symbol. The automaton is k-reversible when no two final
states have one leader, and no two arcs into a state have one window.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from lfl.languages.automaton import Arc, Automaton
from lfl.languages.regular import RegularLanguage, trie
from lfl.languages.words import Alphabet, Word, merge_alphabets
from lfl.learners.learner import Run
from lfl.logic.limits import check_deadline


class Merging(Run):
    """The incremental learner. With n symbols of data it takes time close to linear in n."""

    def __init__(self, k: int, alphabet: Alphabet = ()) -> None:
        self._k, self._alphabet = k, alphabet
        self._merged_into = [0]
        self._targets: list[dict[str, int]] = [{}]
        self._sources: list[dict[Word, int]] = [{}]  # by window
        self._finals: dict[Word, int] = {}  # by leader; a string shorter than k is its own

    def _find(self, state: int) -> int:
        merged_into = self._merged_into
        while merged_into[state] != state:
            merged_into[state] = merged_into[merged_into[state]]
            state = merged_into[state]
        return state

    def _new_state(self) -> int:
        self._merged_into.append(len(self._merged_into))
        self._targets.append({})
        self._sources.append({})
        return len(self._merged_into) - 1

    def _merge(self, pending: list[tuple[int, int]]) -> None:
        """Merge these pairs, and then all that forward or backward determinism forces."""
        targets, sources = self._targets, self._sources
        while pending:
            kept, lost = map(self._find, pending.pop())
            if kept == lost:
                continue
            if len(targets[kept]) + len(sources[kept]) < len(targets[lost]) + len(sources[lost]):
                kept, lost = lost, kept
            self._merged_into[lost] = kept
            for symbol, target in targets[lost].items():
                pending.append((targets[kept].setdefault(symbol, target), target))
            for window, source in sources[lost].items():
                pending.append((sources[kept].setdefault(window, source), source))
            targets[lost].clear()
            sources[lost].clear()

    def _link(self, source: int, word: Word, place: int, target: int) -> None:
        self._targets[source][word[place]] = target
        if place >= self._k:
            self._sources[target][word[place - self._k : place + 1]] = source

    def _leader(self, word: Word) -> Word:
        return word[max(len(word) - self._k, 0) :]

    def see(self, item: Word) -> bool:
        """Follow the string forward from the start and backward from its final state, and join the two ends."""
        find, k = self._find, self._k
        state, begin = find(0), 0
        while begin < len(item) and item[begin] in self._targets[state]:
            state = find(self._targets[state][item[begin]])
            begin += 1
        leader, end = self._leader(item), len(item)
        if leader not in self._finals:
            self._finals[leader] = state if begin == end else self._new_state()
        elif begin == end and find(self._finals[leader]) == state:
            return False
        last = find(self._finals[leader])
        while end > max(begin, k) and item[end - k - 1 : end] in self._sources[last]:
            last = find(self._sources[last][item[end - k - 1 : end]])
            end -= 1
        if begin == end:
            self._merge([(state, last)])
        for place in range(begin, end):
            target = last if place == end - 1 else self._new_state()
            self._link(state, item, place, target)
            state = target
        return True

    @staticmethod
    def of_prefix_tree(sample: Iterable[Word], k: int, alphabet: Alphabet = ()) -> "Merging":
        """The batch learner: build the prefix tree, then merge its final states and all that this forces."""
        words = list(sample)
        children, _ = trie(words)
        merging = Merging(k, alphabet)
        for _ in children[1:]:
            merging._new_state()
        pending = []
        for word in words:
            check_deadline()
            state = 0
            for place, symbol in enumerate(word):
                merging._link(state, word, place, children[state][symbol])
                state = children[state][symbol]
            pending.append((merging._finals.setdefault(merging._leader(word), state), state))
        merging._merge(pending)
        return merging

    def _numbered(self) -> tuple[Alphabet, int, list[int], list[tuple[int, str, int]]]:
        """The symbols, the number of states, the final states and the moves. State 0 starts."""
        symbols = merge_alphabets(self._alphabet, sorted(set().union(*self._targets)))
        _, firsts, blocks = np.unique(self._roots(), return_index=True, return_inverse=True)
        numbers = np.argsort(np.argsort(firsts))[blocks].tolist()
        moves = [
            (source, symbol, numbers[target])
            for source, leaving in zip(numbers, self._targets, strict=True)
            for symbol, target in leaving.items()
        ]
        return symbols, len(firsts), [numbers[state] for state in self._finals.values()], moves

    def _roots(self) -> NDArray[np.intp]:
        roots = np.array(self._merged_into, np.intp)
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
        return roots

    def automaton(self) -> Automaton:
        """The guess as a deterministic automaton. It needs no table, so the alphabet may be large."""
        symbols, size, finals, moves = self._numbered()
        return Automaton(symbols, map(str, range(size)), [0], finals, [Arc(*move) for move in sorted(moves)])

    def guess(self) -> RegularLanguage:
        symbols, size, finals, moves = self._numbered()
        return RegularLanguage.from_moves(symbols, size, [0], finals, moves)
