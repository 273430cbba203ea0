"""State merging for k-reversible languages (Angluin 1982), a string at a time or on a whole prefix tree.

Two prefixes are merged only if they end in the same k symbols, so each state has at most one leader of length k.
The arcs into a state therefore differ only in the symbol that comes before that leader, which is the arc's *origin*.
The automaton is k-reversible when no two final states have one leader, and no two arcs into a state have one origin.
"""

from collections.abc import Iterable
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from lfl.kernel.data.automaton import Arc, Automaton
from lfl.kernel.data.regular.languages import trie
from lfl.kernel.limits import check_deadline
from lfl.languages.dfa import state_budget
from lfl.languages.regular import MAX_TABULATED_SYMBOLS, RegularLanguage
from lfl.languages.words import Alphabet, Word, merge_alphabets
from lfl.learners.learner import Run


class Merging(Run):
    """The incremental learner. With n symbols of data it takes time close to linear in n."""

    def __init__(self, k: int, alphabet: Alphabet = ()) -> None:
        self._k, self._alphabet = k, alphabet
        self._merged_into = [0]
        self._targets: list[dict[str, int]] = [{}]
        self._sources: list[dict[str, int]] = [{}]  # by origin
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
            for origin, source in sources[lost].items():
                pending.append((sources[kept].setdefault(origin, source), source))
            targets[lost].clear()
            sources[lost].clear()

    def _link(self, source: int, word: Word, place: int, target: int) -> None:
        self._targets[source][word[place]] = target
        if place >= self._k:
            self._sources[target][word[place - self._k]] = source

    def _add_path(self, source: int, word: Word, begin: int, end: int, target: int) -> None:
        """Spell `word[begin:end]` through new states."""
        k, inner = self._k, range(len(self._targets), len(self._targets) + end - begin - 1)
        path = [source, *inner, target]
        self._merged_into += path[1:-1]
        self._targets += [{symbol: state} for symbol, state in zip(word[begin + 1 : end], path[2:], strict=True)]
        self._sources += [
            {word[place - k]: state} if place >= k else {} for place, state in enumerate(path[:-2], begin)
        ]
        self._targets[source][word[begin]] = path[1]
        if end > k:
            self._sources[target][word[end - 1 - k]] = path[-2]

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
        while end > max(begin, k) and item[end - k - 1] in self._sources[last]:
            last = find(self._sources[last][item[end - k - 1]])
            end -= 1
        if begin == end:
            self._merge([(state, last)])
        else:
            self._add_path(state, item, begin, end, last)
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

    def _numbered(self) -> tuple[Alphabet, int, list[int], NDArray[np.intp]]:
        """The symbols, the number of states, the final states, and rows of sources, letters and targets. 0 starts."""
        roots = self._roots()
        is_root = roots == np.arange(len(roots))
        ranks = is_root.cumsum() - 1
        numbers = ((ranks - ranks[roots[0]]) % (ranks[-1] + 1))[roots]
        labels = list(chain.from_iterable(self._targets))
        symbols = merge_alphabets(self._alphabet, sorted(set(labels)))
        letter_of = {symbol: letter for letter, symbol in enumerate(symbols)}
        moves = [
            numbers.repeat(np.fromiter(map(len, self._targets), np.intp)),
            np.fromiter(map(letter_of.__getitem__, labels), np.intp),
            numbers[np.fromiter(chain.from_iterable(map(dict.values, self._targets)), np.intp)],
        ]
        return symbols, int(ranks[-1]) + 1, numbers[list(self._finals.values())].tolist(), np.array(moves)

    def _roots(self) -> NDArray[np.intp]:
        roots = np.array(self._merged_into, np.intp)
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
        return roots

    def automaton(self) -> Automaton:
        """The guess as a deterministic automaton. It needs no table, so the alphabet may be large."""
        symbols, size, finals, moves = self._numbered()
        sources, letters, targets = moves[:, np.lexsort(moves[1::-1])].tolist()
        arcs = list(map(Arc, sources, map(symbols.__getitem__, letters), targets))
        return Automaton(symbols, map(str, range(size)), [0], finals, arcs)

    def guess(self) -> RegularLanguage:
        symbols, size, finals, (sources, letters, targets) = self._numbered()
        if len(symbols) > MAX_TABULATED_SYMBOLS or size > state_budget(len(symbols)):
            return RegularLanguage.from_automaton(self.automaton())
        table, accepting = np.full((size + 1, len(symbols)), size, np.int32), np.zeros(size + 1, np.bool_)
        table[sources, letters], accepting[finals] = targets, True
        return RegularLanguage.from_table(table, accepting, symbols)
