"""The strings of a grammar, shortest first."""

import math
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain, count, islice
from operator import itemgetter

from lfl.kernel.checkers.grammars.analysis import is_finite, recursive_groups, shortest_rules, trim
from lfl.kernel.checkers.grammars.binary import BinaryForm, binary_form
from lfl.kernel.data.grammar import START, Grammar, Rule
from lfl.kernel.limits import TooLarge, check_deadline

LONGEST_WORD = 1_000_000
MOST_STORED_SYMBOLS = 60_000_000
_SYMBOLS_PER_ENTRY = 20
_FEW = 100  # strings, which are made without a look at the limits
_LONG_GAP = 3  # so many lengths without a string make it worth asking whether the language is finite

_Levels = dict[int, set[str]]


def coded_levels(grammar: Grammar, symbols: Sequence[str]) -> Iterator[set[str]]:
    """For each length from 0, the strings of that length, with symbol number i written `chr(i)`.

    It ends soon after the longest string, if there is one. `symbols` must hold the grammar's.
    """
    form = binary_form(grammar)
    yield {""} if START in form.empty_rules else set()
    margins = _margins(form)
    # By category and length: the strings of its own rules with two categories, and with those of its unit rules.
    own: list[_Levels] = [{} for _ in range(form.count)]
    strings = [{} if units else levels for units, levels in zip(form.units, own, strict=True)]
    for symbol, leaf in form.leaves.items():
        own[leaf][1] = {chr(symbols.index(symbol))}
    steps: list[tuple[int, int, _Levels, list[tuple[_Levels, _Levels]], list[_Levels]]] = []
    for category, margin in margins.items():
        if pairs := [(strings[first], strings[second]) for first, second in form.pairs[category]]:
            steps.append((-margin, 0, own[category], pairs, []))
        if form.units[category]:
            steps.append((-margin, 1, strings[category], [], [own[each] for each in form.unit_closure(category)]))
    steps.sort(key=itemgetter(0, 1))
    room, last, gap = MOST_STORED_SYMBOLS, math.inf, 0
    for total in count(1):
        check_deadline()
        if gap == _LONG_GAP and is_finite(grammar):
            last = longest_length(grammar)
        if total > last:
            return
        # A category that is always surrounded by m symbols is needed only up to the total less m.
        for shift, _, known, pairs, below in steps:
            length = total + shift
            found: set[str] = set()
            for firsts, seconds in pairs:
                for cut in firsts:
                    if length - cut in seconds:
                        lefts, rights = firsts[cut], seconds[length - cut]
                        if (size := len(lefts) * len(rights)) > _FEW:
                            _check_room(room - (size + len(found)) * (length + _SYMBOLS_PER_ENTRY))
                        for left in lefts:
                            for right in rights:
                                found.add(left + right)
            for each in below:
                if length in each:
                    found = found | each[length] if found else each[length]
            if found:
                known[length] = found
                room -= len(found) * (length + _SYMBOLS_PER_ENTRY)
        if room < 0:
            _check_room(room)
        gap = 0 if total in strings[START] else gap + 1
        yield strings[START].get(total, set())


def _check_room(room: int) -> None:
    check_deadline()
    if room < 0:
        raise TooLarge("the grammar has too many strings to list")


def _margins(form: BinaryForm) -> dict[int, int]:
    """The fewest symbols that surround each category in a string."""
    shortest = form.shortest
    margins: dict[int, int] = {}
    ready = [(0, START)]
    while ready:
        margin, category = heappop(ready)
        if category not in margins:
            margins[category] = margin
            for child in form.units[category]:
                heappush(ready, (margin, child))
            for first, second in form.pairs[category]:
                heappush(ready, (margin + max(1, shortest[second]), first))
                heappush(ready, (margin + max(1, shortest[first]), second))
    return margins


def longest_length(grammar: Grammar) -> int:
    """The length of the longest string of a finite language, or 0 if it is empty."""
    grammar = binary_form(grammar).source
    longest: dict[int, int] = {}
    for group in recursive_groups(grammar):
        rights = [rule.right for category in group for rule in grammar.by_left[category]]
        lengths = [sum(1 if isinstance(item, str) else longest.get(item, 0) for item in right) for right in rights]
        longest.update(dict.fromkeys(group, max(lengths, default=0)))
    return longest[START]


def levels(grammar: Grammar, order: Sequence[str] = ()) -> Iterator[list[tuple[str, ...]]]:
    """For each length from 0, the strings of that length, sorted by `order` and then by the grammar's own symbols."""
    symbols = list(dict.fromkeys([*order, *grammar.symbols]))
    spelling = {chr(index): symbol for index, symbol in enumerate(symbols)}
    are_letters = all(len(symbol) == 1 for symbol in symbols)
    for length, level in enumerate(coded_levels(grammar, symbols)):
        if not level or not length:
            yield [()] * len(level)
            continue
        coded = "".join(sorted(level))
        letters = iter(coded.translate(symbols)) if are_letters else map(spelling.__getitem__, coded)
        yield list(zip(*[letters] * length, strict=False))


def words_up_to(grammar: Grammar, length: int) -> list[tuple[str, ...]]:
    return list(chain.from_iterable(islice(levels(grammar), length + 1)))


def some_words(grammar: Grammar) -> list[tuple[str, ...]]:
    """The first few, among which a string that the grammar should not have is likely to be."""
    return list(islice(chain.from_iterable(islice(levels(grammar), 12)), 60))


def shortest_word(grammar: Grammar, order: Sequence[str] = ()) -> tuple[str, ...] | None:
    """The shortest string, and of those the first by `order` and then by the grammar's own symbols."""
    grammar = trim(grammar)
    best = shortest_rules(grammar)
    if START not in best:
        return None
    limit = best[START][0]
    if limit > LONGEST_WORD:
        raise TooLarge(f"the shortest string has more than {LONGEST_WORD:,} symbols")
    symbols = list(dict.fromkeys([*order, *grammar.symbols]))
    code = {symbol: chr(index) for index, symbol in enumerate(symbols)}
    tight = [
        rule
        for rule in grammar.rules
        if sum(1 if isinstance(item, str) else best[item][0] for item in rule.right) == best[rule.left][0] <= limit
    ]
    uses: list[list[int]] = [[] for _ in grammar.names]
    for index, rule in enumerate(tight):
        for category in rule.categories:
            uses[category].append(index)
    waiting = [len(rule.categories) for rule in tight]
    words: dict[int, str] = {}

    def entry(rule: Rule) -> tuple[int, str, int]:
        word = "".join(code[item] if isinstance(item, str) else words[item] for item in rule.right)
        return len(word), word, rule.left

    ready = sorted(entry(rule) for rule, count in zip(tight, waiting, strict=True) if not count)
    while START not in words:
        check_deadline()
        _, word, category = heappop(ready)
        if category not in words:
            words[category] = word
            for user in uses[category]:
                waiting[user] -= 1
                if not waiting[user] and tight[user].left not in words:
                    heappush(ready, entry(tight[user]))
    return tuple(symbols[ord(letter)] for letter in words[START])
