"""The strings of a grammar, shortest first."""

import math
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, islice

from lfl.languages.contextfree.analysis import is_finite, recursive_groups
from lfl.languages.contextfree.binary import BinaryForm, binary_form
from lfl.languages.contextfree.grammar import START, Grammar
from lfl.logic.limits import TooLarge, check_deadline

MOST_STORED_SYMBOLS = 60_000_000
_SYMBOLS_PER_ENTRY = 20
_LONG_GAP = 3  # so many lengths without a string make it worth asking whether the language is finite


def coded_levels(grammar: Grammar, symbols: Sequence[str]) -> Iterator[set[str]]:
    """For each length from 0, the strings of that length, with symbol number i written `chr(i)`.

    It ends soon after the longest string, if there is one. `symbols` must hold the grammar's.
    """
    form = binary_form(grammar)
    yield {""} if START in form.empty_rules else set()
    code = {symbol: chr(index) for index, symbol in enumerate(symbols)}
    margins = _margins(form)
    order = sorted(margins, key=margins.__getitem__, reverse=True)
    closures = {category: form.unit_closure(category) for category in order}
    strings: list[dict[int, set[str]]] = [{} for _ in range(form.count)]
    joined = {(leaf, 1): {code[symbol]} for symbol, leaf in form.leaves.items()}
    room = MOST_STORED_SYMBOLS
    last = math.inf

    def join(category: int, length: int) -> set[str]:
        nonlocal room
        if (category, length) not in joined:
            found = joined[category, length] = set()
            for first, second in form.pairs[category]:
                for cut, lefts in strings[first].items():
                    if rights := strings[second].get(length - cut):
                        check_deadline()
                        if len(lefts) * len(rights) * (length + _SYMBOLS_PER_ENTRY) > room:
                            raise TooLarge("the grammar has too many strings to list")
                        before = len(found)
                        found.update([left + right for left in lefts for right in rights])
                        room -= (len(found) - before) * (length + _SYMBOLS_PER_ENTRY)
        return joined[category, length]

    gap = 0
    for total in count(1):
        check_deadline()
        if gap == _LONG_GAP and is_finite(grammar):
            last = longest_length(grammar)
        if total > last:
            return
        # A category that is always surrounded by m symbols is needed only up to the total less m.
        for category in order:
            length = total - margins[category]
            if length > 0 and (parts := [part for other in closures[category] if (part := join(other, length))]):
                strings[category][length] = parts[0] if len(parts) == 1 else parts[0].union(*parts[1:])
        gap = 0 if total in strings[START] else gap + 1
        yield strings[START].get(total, set())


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
        coded = "".join(sorted(level))
        letters = iter(coded.translate(symbols)) if are_letters else map(spelling.__getitem__, coded)
        yield list(zip(*[letters] * length, strict=False)) if length else [()] * len(level)


def words_up_to(grammar: Grammar, length: int) -> list[tuple[str, ...]]:
    return [word for level in islice(levels(grammar), length + 1) for word in level]
