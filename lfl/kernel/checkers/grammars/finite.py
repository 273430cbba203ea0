"""The strings of a grammar whose language is finite, by the definition: the least sets that the rules allow."""

from collections import defaultdict
from itertools import product

from lfl.kernel.checkers.grammars.multiple import MultipleGrammar
from lfl.kernel.checkers.grammars.operations import from_context_free
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.hol.values import Word
from lfl.kernel.limits import TooLarge, check_deadline

MOST_STORED_SYMBOLS = 60_000_000


def all_strings(source: Grammar | MultipleGrammar, most: int = 2_000_000) -> list[Word]:
    """The strings, shortest first. Raises `TooLarge` if a useful category derives over `most` strings or tuples."""
    grammar = from_context_free(source) if isinstance(source, Grammar) else source
    derived = defaultdict[str, set[tuple[Word, ...]]](set)
    pending, room = grammar.useful_rules[::-1], MOST_STORED_SYMBOLS
    while pending:
        grown = set()
        for rule in pending:
            known = derived[rule.left]
            for children in product(*(derived[child] for child in rule.children)):
                check_deadline()
                if (built := rule.apply(children)) not in known:
                    known.add(built)
                    grown.add(rule.left)
                    room -= sum(map(len, built))
                if len(known) > most or room < 0:
                    raise TooLarge("the grammar has too many strings to list")
        pending = tuple(rule for rule in grammar.useful_rules[::-1] if not grown.isdisjoint(rule.children))
    rank = {symbol: place for place, symbol in enumerate(grammar.symbols)}
    return sorted((word for (word,) in derived[grammar.start]), key=lambda word: (len(word), [*map(rank.get, word)]))
