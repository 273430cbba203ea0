"""The guesses of the learners that merge states or categories, from a finite set of strings."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache

from lfl.kernel.data.grammar import Grammar, Rule, distinct_names
from lfl.kernel.data.regular.languages import Regular, trie
from lfl.kernel.data.regular.operations import ordered
from lfl.kernel.data.regular.quotients import Blocks
from lfl.kernel.hol.values import Word
from lfl.kernel.limits import check_deadline


def spans(sample: Collection[Word]) -> Iterator[tuple[Word, Word, Word]]:
    """Each way to write a string of the sample as x y z, where y is not empty."""
    for word in sample:
        for end in range(len(word) + 1):
            check_deadline()
            yield from ((word[:start], word[start:end], word[end:]) for start in range(end))


def least_reversible(k: int, sample: Collection[Word]) -> Regular:
    """Angluin 1982: merge the states of the prefix tree until it is deterministic, and so is its reverse with
    lookahead k. Merged prefixes end in the same k symbols, so an arc's leader is fixed by the symbol before those.
    """
    children, _ = trie(sample)
    blocks, pending, finals = Blocks(len(children)), list[tuple[int, int]](), dict[Word, int]()
    neighbours = [{(True, symbol): target for symbol, target in each.items()} for each in children]
    for word in sample:
        state = 0
        for place, symbol in enumerate(word):
            source, state = state, children[state][symbol]
            if place >= k:
                neighbours[state][False, word[place - k]] = source
        pending.append((finals.setdefault(word[max(len(word) - k, 0) :], state), state))
    while pending:
        check_deadline()
        kept, lost = blocks.join(*pending.pop())
        if kept != lost:
            pending += [(neighbours[kept].setdefault(way, other), other) for way, other in neighbours[lost].items()]

    def moves(state: int) -> dict[str, int]:
        return {symbol: blocks.find(other) for (is_forward, symbol), other in neighbours[state].items() if is_forward}

    return Regular(ordered(*sample), 0, moves, set(map(blocks.find, finals.values())).__contains__)


@lru_cache(maxsize=16)
def components(k: int, l: int, sample: frozenset[Word]) -> frozenset[frozenset[Word]]:  # noqa: E741
    """Of the graph that links two substrings with one context, the same first k symbols and the same last l."""
    numbers = {y: place for place, (_, y, _) in enumerate(spans(sample))}
    blocks, fillers = Blocks(sum(len(word) ** 2 for word in sample)), dict[tuple[Word, Word], int]()
    for x, y, z in spans(sample):
        if len(y) >= k + l:
            blocks.join(numbers[y], fillers.setdefault((x + y[:k], y[len(y) - l :] + z), numbers[y]))
    members = defaultdict(list)
    for y, place in numbers.items():
        members[blocks.find(place)].append(y)
    return frozenset(map(frozenset, members.values()))


@lru_cache(maxsize=16)
def substitution_grammar(k: int, l: int, sample: frozenset[Word]) -> Grammar:  # noqa: E741
    """After the start, a category for each component, in shortlex order. A rule for each split of each substring."""
    blocks = sorted(sorted((len(word), word) for word in block) for block in components(k, l, sample))
    category = {word: place for place, block in enumerate(blocks, 1) for _, word in block}
    rules = [Rule(0, (category[word],) if word else ()) for word in sorted(sample)]
    for word, x in category.items():
        check_deadline()
        rules += [Rule(x, (category[word[:cut]], category[word[cut:]])) for cut in range(1, len(word))] or [
            Rule(x, word)
        ]
    gap = " " * any(len(symbol) > 1 for symbol in ordered(*sample))
    names = distinct_names(["S", *(f"[{gap.join(block[0][1])}]" for block in blocks)])
    return Grammar(ordered(*sample), names, tuple(dict.fromkeys(rules)))
