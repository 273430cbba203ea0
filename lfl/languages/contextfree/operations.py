"""The operations under which context-free languages are closed. Weights are dropped."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from lfl.kernel.checkers.grammars import automata
from lfl.kernel.checkers.grammars.analysis import trim
from lfl.kernel.checkers.grammars.automata import Machine
from lfl.kernel.checkers.grammars.transduction import prefixes, transduce
from lfl.kernel.data.grammar import START, Grammar, Item, Rule, reverse
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Word, merge_alphabets

_Move = tuple[Word, int]


def _joined(grammars: Sequence[Grammar], rights: Iterable[Sequence[Hashable]]) -> Grammar:
    """A new start, None, with these right sides, in which (i, START) is the start of grammar number i."""
    rules: list[tuple[Any, Sequence[Any]]] = [(None, right) for right in rights]
    for index, grammar in enumerate(grammars):
        for left, right, _ in trim(grammar).rules:
            rules.append(((index, left), [item if isinstance(item, str) else (index, item) for item in right]))
    names = [trim(grammar).names for grammar in grammars]
    symbols = merge_alphabets(*(grammar.symbols for grammar in grammars))
    return Grammar.build(None, rules, symbols, lambda key: "S" if key is None else names[key[0]][key[1]])


def union(*grammars: Grammar) -> Grammar:
    return _joined(grammars, [[(index, START)] for index in range(len(grammars))])


def concat(*grammars: Grammar) -> Grammar:
    return _joined(grammars, [[(index, START) for index in range(len(grammars))]])


def star(grammar: Grammar) -> Grammar:
    return _joined([grammar], [[], [None, (0, START)]])


def image(grammar: Grammar, mapping: Mapping[str, Word]) -> Grammar:
    def replaced(item: Item) -> Sequence[Item]:
        return mapping.get(item, (item,)) if isinstance(item, str) else (item,)

    rules = [
        Rule(left, tuple(i for item in right for i in replaced(item))) for left, right, w in grammar.rules if w != 0
    ]
    return Grammar(merge_alphabets(grammar.symbols, *mapping.values()), grammar.names, tuple(rules))


def intersect(grammar: Grammar, language: RegularLanguage) -> Grammar:
    rows, finals, letters, dead = language.dfa.rows, language.dfa.finals, language.letter_of, language.dead

    def step(state: int, symbol: str) -> list[_Move]:
        target = rows[state][letters[symbol]] if symbol in letters else None
        return [] if target is None or target == dead else [((symbol,), target)]

    return transduce(grammar, 0, step, lambda state: bool(finals[state]), grammar.symbols)


def minus(grammar: Grammar, language: RegularLanguage) -> Grammar:
    return intersect(grammar, language.complement(grammar.symbols))


def factors(grammar: Grammar) -> Grammar:
    return reverse(prefixes(reverse(prefixes(grammar))))


def machine_of(language: RegularLanguage) -> Machine:
    moves: list[dict[str, int]] = [{} for _ in range(language.dfa.size)]
    for source, symbol, target in language.live_moves():
        moves[source][symbol] = target
    return Machine(moves, set(language.final_states()))


def right_linear(language: RegularLanguage) -> Grammar:
    return automata.right_linear(machine_of(language), language.symbols)
