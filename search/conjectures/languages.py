"""Regular and finite languages as domains of the search."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, permutations, product
from typing import Any

from lfl.classes.enumerations import with_states
from lfl.kernel.checkers.subregular.listings import minimal_finals
from lfl.languages.dfa import Dfa
from lfl.languages.regex import ANY, Regex, choice, literal, repeat, sequence
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Alphabet, Word, merge_alphabets
from lfl.search.conjectures.spaces import Choose, Collections, Rank, Space, Strings, without_runs

_NO_ARC = 1 << 30
_LARGEST_DRAWN = 50
_FEW_SYMBOLS = 3
_SWAPS = 8


def _live_table(language: RegularLanguage, order: Iterable[int]) -> tuple[list[int], list[bool]]:
    """The targets and final states without the dead state, numbered breadth first with the letters in this order."""
    rows, finals = language.dfa.rows, language.dfa.finals
    numbers = {state: _NO_ARC for state, row in enumerate(rows) if not finals[state] and row.count(state) == len(row)}
    states = [] if 0 in numbers else [0]
    numbers[0] = numbers.get(0, 0)
    targets = []
    for state in states:
        for letter in order:
            target = rows[state][letter]
            if target not in numbers:
                numbers[target] = len(states)
                states.append(target)
            targets.append(numbers[target])
    return targets, [finals[state] for state in states]


def _renamed(language: RegularLanguage, names: Mapping[str, str]) -> RegularLanguage:
    return language.preimage({old: (new,) for old, new in names.items()}, language.symbols)


class Languages(Space):
    """Regular languages, by the states of the minimal complete automaton.

    `generalise` takes a sample to a language that is likely to be in the class that is searched.
    """

    smallest = 1

    def __init__(self, alphabet: Alphabet, generalise: Callable[[list[Word]], RegularLanguage] | None = None) -> None:
        self.alphabet, self.generalise = alphabet, generalise
        self.largest = math.inf if alphabet else 1
        self._letters = letters = range(len(alphabet))
        swaps = [(*letters[:i], i + 1, i, *letters[i + 2 :]) for i in letters[:-1][:_SWAPS]]
        self._renamings = list(permutations(letters))[1:] if len(letters) <= 3 else swaps
        self._rows: list[list[int]] = []
        self._sinks: list[int] = []
        self._answers: dict[tuple[bool, ...], bool] = {}

    def layer(self, size: int) -> Iterable[RegularLanguage]:
        return with_states(size, self.alphabet)

    def weight(self, size: int) -> float:
        return size * len(self.alphabet) * math.log2(size) - math.log2(math.factorial(size - 1)) + size

    def describe(self, size: int) -> str:
        return f"with at most {size} state{'s' * (size != 1)}"

    def rank(self, value: RegularLanguage) -> Rank:
        targets, finals = _live_table(value, self._letters)
        return len(finals), len(targets) - targets.count(_NO_ARC), sum(finals), targets, finals

    def is_representative(self, value: RegularLanguage) -> bool:
        """The layers give each table with many sets of final states, and only those of its sinks matter here."""
        dfa = value.dfa
        if dfa.rows is not self._rows:
            self._rows, self._answers = dfa.rows, {}
            self._sinks = [state for state, row in enumerate(dfa.rows) if row.count(state) == len(row)]
        key = tuple([dfa.finals[state] for state in self._sinks]) if self._sinks else ()
        if key not in self._answers:
            own = _live_table(value, self._letters)[0]
            self._answers[key] = all(own <= _live_table(value, order)[0] for order in self._renamings)
        return self._answers[key]

    def renamed(self, value: RegularLanguage, names: Mapping[str, str]) -> RegularLanguage:
        return _renamed(value, names)

    def reordered(self) -> Space:
        if len(self.alphabet) > _FEW_SYMBOLS + 1:
            return _OnFewSymbols(self.alphabet)
        return _ByArcs(self.alphabet) if self.alphabet else self

    def draw(self, choose: Choose, scale: int) -> RegularLanguage:
        kind = choose(8) if self.alphabet else 7
        if kind < 4 and self.generalise:
            return self.generalise([Strings(self.alphabet).draw(choose, scale) for _ in range(1 + choose(3))])
        if kind < 2:
            return RegularLanguage.from_regex(self._draw_regex(choose, 3 + choose(4 + scale)), self.alphabet)
        size = 2 + choose(3 + scale)
        if kind >= 5 and self.largest <= _LARGEST_DRAWN:
            table = [[choose(int(self.largest)) for _ in self.alphabet] for _ in range(int(self.largest))]
            return self._from_rows(table, [choose(2) == 1 for _ in table])
        # Uniform tables are almost never partial or ordered, as those of the small classes are.
        gaps, forward = choose(3), kind == 2
        table = [
            [size if choose(4) < gaps else low + choose(size - low) for _ in self.alphabet]
            for low in (range(size) if forward else [0] * size)
        ]
        finals = [choose(2) == 1 for _ in table]
        return self._from_rows([*table, [size] * len(self.alphabet)], [*finals, False])

    def _draw_regex(self, choose: Choose, leaves: int) -> Regex:
        if leaves == 1:
            letter = choose(len(self.alphabet) + 1)
            regex = literal(self.alphabet[letter : letter + 1]) if letter < len(self.alphabet) else ANY
        else:
            left = 1 + choose(leaves - 1)
            parts = [self._draw_regex(choose, left), self._draw_regex(choose, leaves - left)]
            regex = sequence(parts) if choose(3) else choice(parts)
        return regex if choose(4) else repeat(regex, 0)

    def _from_rows(self, rows: list[list[int]], finals: list[bool]) -> RegularLanguage:
        return RegularLanguage(self.alphabet, Dfa(rows, finals))

    def simpler(self, value: RegularLanguage) -> Iterator[RegularLanguage]:
        """Start elsewhere, drop symbols, merge or drop a state, drop or redirect an arc, unmark a state."""
        size = value.dfa.size
        rows, finals = [*value.dfa.rows, [size] * len(self.alphabet)], [*value.dfa.finals, False]
        for state in sorted({size >> shift for shift in range(1, size.bit_length())} | {*range(1, min(size, 4))})[::-1]:
            yield value.tails_of_state(state)
        for kept_symbols in without_runs(value.used_symbols):
            yield value.over(kept_symbols).over(self.alphabet)
        if size > 40:
            return
        for gone in reversed(range(1, size)):
            for kept in (size, *range(size)):
                yield self._from_rows([[kept if target == gone else target for target in row] for row in rows], finals)
        for state in range(size):
            for letter in self._letters:
                for target in () if rows[state][letter] == value.dead else (size, *range(rows[state][letter])):
                    row = [*rows[state][:letter], target, *rows[state][letter + 1 :]]
                    yield self._from_rows([*rows[:state], row, *rows[state + 1 :]], finals)
            yield self._from_rows(rows, [*finals[:state], False, *finals[state + 1 :]])

    def landmarks(self, numbers: Sequence[int]) -> Iterator[RegularLanguage]:
        if not self.alphabet:
            return
        a, b = literal(self.alphabet[:1]), literal(self.alphabet[1:2])
        anything, others = repeat(ANY, 0), repeat(choice(literal((each,)) for each in self.alphabet[1:]), 0)
        shapes: list[Callable[[int], Regex]] = [
            lambda n: repeat(a, n, n),
            lambda n: repeat(a, n, n + 1),
            lambda n: repeat(a, 0, n),
            lambda n: repeat(a, n),
            lambda n: repeat(repeat(a, n, n), 0),
            lambda n: sequence([choice([a, b]), repeat(a, n, n)]),
            lambda n: sequence([repeat(a, n, n), choice([a, b])]),
            lambda n: sequence([anything, repeat(a, n, n), anything]),
            lambda n: sequence([repeat(sequence([others, a]), n, n), anything]),
        ]
        for shape, n in product(shapes, numbers):
            language = RegularLanguage.from_regex(shape(n), self.alphabet)
            yield from (language, language.complement(self.alphabet))


class _ByArcs(Languages):
    """By the states and arcs of the automaton with no dead state. Finite and thin languages come early."""

    smallest = 0

    def weight(self, size: int) -> float:
        return size * (1 + math.log2(len(self.alphabet) + 1)) / 2

    def layer(self, size: int) -> Iterator[RegularLanguage]:
        if size == 0:
            yield RegularLanguage.nothing(self.alphabet)
        for states in range(1, (size + 1) // 2 + 1):
            for targets in self._partial_tables(states, size - states):
                yield from self._with_finals(states, targets)

    def _partial_tables(self, states: int, arcs: int) -> Iterator[list[int]]:
        letters = len(self.alphabet)
        pending: list[tuple[list[int], int, int]] = [([], 1, arcs)]
        while pending:
            targets, named, left = pending.pop()
            room = states * letters - len(targets)
            if left == 0 and named == states:
                yield targets + [_NO_ARC] * room
            elif states - named <= left <= room and len(targets) < named * letters:
                pending.append(([*targets, _NO_ARC], named, left))
                reachable = reversed(range(min(named + 1, states)))
                pending += [([*targets, target], max(named, target + 1), left - 1) for target in reachable]

    def _with_finals(self, states: int, targets: list[int]) -> Iterator[RegularLanguage]:
        letters, partial = len(self.alphabet), _NO_ARC in targets
        dead = 1 + max(targets[: targets.index(_NO_ARC)], default=0) if partial else states
        cells = [dead if target == _NO_ARC else target + (target >= dead) for target in targets]
        rows = [cells[state * letters : (state + 1) * letters] for state in range(states)]
        rows[dead:dead] = [[dead] * letters] * partial
        sinks = sum(1 << state for state, row in enumerate(rows) if row.count(state) == letters and state != dead)
        choices = minimal_finals(rows)
        while choices:
            finals = (choices & -choices).bit_length() - 1
            choices &= choices - 1
            if finals & sinks == sinks and not finals >> dead & 1:
                dfa = Dfa(rows, [finals >> state & 1 == 1 for state in range(len(rows))], ordered=True)
                yield RegularLanguage(self.alphabet, dfa, minimal=True)


class _OnFewSymbols(Languages):
    """Over a large alphabet, the languages that use only its first symbols, as most witnesses need no more."""

    smallest = 0

    def __init__(self, alphabet: Alphabet) -> None:
        super().__init__(alphabet)
        self._narrow = _ByArcs(alphabet[:_FEW_SYMBOLS])

    def weight(self, size: int) -> float:
        return self._narrow.weight(size)

    def layer(self, size: int) -> Iterator[RegularLanguage]:
        return (language.over(self.alphabet) for language in self._narrow.layer(size))

    def is_representative(self, value: RegularLanguage) -> bool:
        return self._narrow.is_representative(value.over(self._narrow.alphabet))


class FiniteLanguages(Space):
    """Finite languages or, if `lacking`, their complements, by the total length of the strings and their number."""

    def __init__(self, alphabet: Alphabet, lacking: bool = False) -> None:
        self.alphabet, self.lacking = alphabet, lacking
        self._sets = Collections(Strings(alphabet), "missing strings' lengths" if lacking else "strings' lengths")
        self.largest = math.inf if alphabet else 1

    def _language(self, words: Iterable[Word]) -> RegularLanguage:
        language = RegularLanguage.from_words(words, self.alphabet)
        return language.complement(self.alphabet) if self.lacking else language

    def _words(self, value: RegularLanguage) -> frozenset[Word]:
        return frozenset((value.complement(self.alphabet) if self.lacking else value).words())

    def layer(self, size: int) -> Iterable[RegularLanguage]:
        return map(self._language, self._sets.layer(size))

    def weight(self, size: int) -> float:
        return self._sets.weight(size)

    def describe(self, size: int) -> str:
        return self._sets.describe(size)

    def rank(self, value: RegularLanguage) -> Rank:
        return self._sets.rank(self._words(value))

    def draw(self, choose: Choose, scale: int) -> RegularLanguage:
        return self._language(self._sets.draw(choose, scale))

    def simpler(self, value: RegularLanguage) -> Iterable[RegularLanguage]:
        return map(self._language, self._sets.simpler(self._words(value)))

    def renamed(self, value: RegularLanguage, names: Mapping[str, str]) -> RegularLanguage:
        return _renamed(value, names)

    def landmarks(self, numbers: Sequence[int]) -> Iterator[RegularLanguage]:
        a, b = self.alphabet[:1], self.alphabet[1:2]
        for n in numbers:
            for words in ([a * n], [a * n, a * (n + 1)], [a * n, b + a * n], [a * n, a * n + b]):
                yield self._language(words)
            if n <= 1000:
                yield self._language(a * length for length in range(n))


class Members(Strings):
    """The strings of one regular language, however long the first is."""

    def __init__(self, language: RegularLanguage, order: Alphabet) -> None:
        super().__init__(merge_alphabets(order, language.symbols))
        self.language = language.over(self.alphabet)
        self._first = list(islice(self.language.words(), 500))
        self.smallest = len(self._first[0]) if self._first else 0
        self.largest = self.language.dfa.size if language.is_finite() else math.inf

    def layer(self, size: int) -> Iterable[Word]:
        return (word for word in self.language.words(max_length=size) if len(word) == size)

    def draw(self, choose: Choose, scale: int) -> Any:
        word = super().draw(choose, scale)
        return word if word in self.language else self._first[choose(len(self._first))] if self._first else None

    def simpler(self, value: Word) -> Iterator[Word]:
        return filter(self.language.__contains__, super().simpler(value))

    def landmarks(self, numbers: Sequence[int]) -> Iterable[Word]:
        return filter(self.language.__contains__, super().landmarks(numbers))

    def renamed(self, value: Word, names: Mapping[str, str]) -> Word:
        other = super().renamed(value, names)
        return other if other in self.language else value

    def is_representative(self, value: Word) -> bool:
        return True
