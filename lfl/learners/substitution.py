"""The substitution graph of a sample, and the grammar read off its components.

For k = l = 0 this is Clark and Eyraud's (2007) construction. Otherwise it is Yoshinaka's (2008), whose unit rules go
both ways and so come to the same as merging categories.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lfl.kernel.checkers.grammars.chart import fill_chart
from lfl.kernel.data.grammar import Grammar, Rule
from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.words import Word

MOST_SPLITS = 6_000_000


class Substitution(NamedTuple):
    """Two substrings that stand between `left` and `right` in the sample."""

    first: Word
    second: Word
    left: Word
    right: Word


class SubstitutionGraph(NamedTuple):
    """The components hold every non-empty substring, and the edges span each of them."""

    components: tuple[tuple[Word, ...], ...]
    edges: tuple[Substitution, ...]


class Components:
    """The graph of a growing sample. Substrings are numbered in a trie, and a component by one of its members."""

    def __init__(self, before: int = 0, after: int = 0, sample: Iterable[Word] = ()) -> None:
        self._before, self._after = before, after
        self._longer: dict[tuple[int, str], int] = {}
        self._places: list[tuple[Word, int, int]] = [((), 0, 0)]
        self._sentences: dict[int, None] = {}
        self._fillers: dict[tuple[int, int], int] = {}
        self._edges: list[tuple[int, Word, int, int]] = []
        self._merged: dict[int, tuple[int]] = {}
        # `_heads[C][B]` are the components A with a rule A -> B C, and `_seconds[B]` lists each such C.
        self._heads: dict[int, dict[int, tuple[int, ...]]] = {}
        self._seconds: dict[int, list[int]] = {}
        self._splits = 0
        for word in sample:
            self.add(word)

    def add(self, word: Word) -> None:
        size = len(word)
        self._splits += size**3 // 6
        if self._splits > MOST_SPLITS:
            raise TooLarge(f"the substrings of the sample split in more than {MOST_SPLITS:,} ways")
        old = len(self._places)
        spans = [self._substrings(word, start) for start in range(size + 1)]
        self._sentences[spans[0][size]] = None
        for start in range(size):
            for end in range(start + max(1, self._before + self._after), size + 1):
                number = spans[start][end]
                context = spans[0][start + self._before], spans[end - self._after][size]
                other = self._fillers.setdefault(context, number)
                if other != number and self._merge(other, number):
                    self._edges.append((other, word, start, end))
        roots = [[self._root(number) for number in row] for row in spans]
        heads, seconds = self._heads, self._seconds
        for _, start, end in self._places[old:]:
            check_deadline()
            firsts = roots[start]
            head = (firsts[end],)
            for cut in range(start + 1, end):
                first, second = firsts[cut], roots[cut][end]
                row = heads.get(second)
                if row is None:
                    row = heads[second] = {}
                if first not in row:
                    row[first] = head
                    seconds.setdefault(first, []).append(second)
                elif head[0] not in row[first]:
                    row[first] = self._roots(row[first] + head)

    def _substrings(self, word: Word, start: int) -> list[int]:
        """The number of `word[start:end]` for each end."""
        numbers = [0] * (start + 1)
        for end in range(start + 1, len(word) + 1):
            numbers.append(self._longer.setdefault((numbers[-1], word[end - 1]), len(self._places)))
            if numbers[-1] == len(self._places):
                self._places.append((word, start, end))
        return numbers

    def _root(self, number: int) -> int:
        while number in self._merged:
            (number,) = self._merged[number]
        return number

    def _roots(self, numbers: Iterable[int]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(map(self._root, numbers)))

    def _merge(self, kept: int, lost: int) -> bool:
        kept, lost = self._root(kept), self._root(lost)
        if kept == lost:
            return False
        if (self._weight(lost), kept) > (self._weight(kept), lost):
            kept, lost = lost, kept
        self._merged[lost] = (kept,)
        for first, heads in self._heads.pop(lost, {}).items():
            self._file(kept if first == lost else first, kept, heads)
        for second in self._seconds.pop(lost, ()):
            if moved := self._heads.get(second, {}).pop(lost, ()):
                self._file(kept, second, moved)
        return True

    def _weight(self, number: int) -> int:
        return len(self._heads.get(number, ())) + len(self._seconds.get(number, ()))

    def _file(self, first: int, second: int, heads: tuple[int, ...]) -> None:
        row = self._heads.setdefault(second, {})
        if first not in row:
            self._seconds.setdefault(first, []).append(second)
        row[first] = self._roots(row.get(first, ()) + heads)

    def generates(self, word: Word) -> bool:
        """Whether the grammar derives the word. Each merger serves the parser as a unit rule."""
        if not word:
            return 0 in self._sentences
        if any((0, symbol) not in self._longer for symbol in word):
            return False
        chart = fill_chart([(self._longer[0, symbol],) for symbol in word], self._heads, self._merged)
        whole = {category for category, starts in chart[-1].items() if starts & 1}
        return bool(whole) and not whole.isdisjoint(self._starts())

    def _starts(self) -> tuple[int, ...]:
        self._sentences = dict.fromkeys(self._roots(self._sentences))
        return tuple(self._sentences)

    def _spelling(self, number: int) -> Word:
        word, start, end = self._places[number]
        return word[start:end]

    def _members(self) -> dict[int, list[Word]]:
        members: dict[int, list[Word]] = {}
        for number in range(1, len(self._places)):
            members.setdefault(self._root(number), []).append(self._spelling(number))
        return members

    def graph(self) -> SubstitutionGraph:
        components = [tuple(sorted(words, key=_short_first)) for words in self._members().values()]
        edges = [Substitution(self._spelling(other), w[i:j], w[:i], w[j:]) for other, w, i, j in self._edges]
        return SubstitutionGraph(tuple(sorted(components, key=lambda words: _short_first(words[0]))), tuple(edges))

    def grammar(self, symbols: tuple[str, ...]) -> Grammar:
        """A category is named after the first substring of its component: `[ab]`."""
        gap = "" if all(len(symbol) == 1 for symbol in symbols) else " "
        names = ["S"]
        numbers: dict[int, int] = {}
        for root, words in self._members().items():
            numbers[root] = len(names)
            names.append(f"[{gap.join(min(words, key=_short_first))}]")
        numbers.update({number: numbers[self._root(number)] for number in self._merged})
        rules = [Rule(0, (numbers[start],) if start else ()) for start in self._starts()]
        rules += [Rule(numbers[self._longer[0, name]], (name,)) for name in symbols if (0, name) in self._longer]
        rules += self._branching(numbers)
        return Grammar(symbols, tuple(names), tuple(rules))

    def _branching(self, numbers: dict[int, int]) -> Iterator[Rule]:
        for second, row in self._heads.items():
            check_deadline()
            for first, heads in row.items():
                right = (numbers[first], numbers[second])
                for head in heads if len(heads) == 1 else self._roots(heads):
                    yield Rule(numbers[head], right)


def _short_first(word: Word) -> tuple[int, Word]:
    return len(word), word
