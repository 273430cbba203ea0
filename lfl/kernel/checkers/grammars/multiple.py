"""Multiple context-free grammars (Seki, Matsumura, Fujii and Kasami 1991): a category derives tuples of strings."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from lfl.kernel.data.grammar import Category, Grammar
from lfl.kernel.hol.values import Word

Piece = str | tuple[int, int]
"""A symbol, or (i, j) for string j of child i."""

Moves = Sequence[Mapping[str, int]]
"""A deterministic automaton: for each state, where each symbol leads. It starts at 0."""

Span = tuple[int, int]
"""A state, and the state to which a string leads from it."""

Chart = Mapping[str, Sequence[tuple[Span, ...]]]
"""For each category, the spans of the tuples that it derives."""


def chain_of(word: Word) -> Moves:
    """The automaton that reads the word, from state 0 to its last state."""
    return [*({symbol: place + 1} for place, symbol in enumerate(word)), {}]


def is_chain(moves: Moves) -> bool:
    return all(target == source + 1 for source, row in enumerate(moves) for target in row.values())


class TupleRule(NamedTuple):
    """`left(parts) <- children`. Each string of each child is used exactly once."""

    left: str
    parts: tuple[tuple[Piece, ...], ...]
    children: tuple[str, ...] = ()

    @property
    def letters(self) -> Word:
        return tuple(piece for part in self.parts for piece in part if isinstance(piece, str))

    def apply(self, children: Sequence[tuple[Word, ...]]) -> tuple[Word, ...]:
        built = []
        for part in self.parts:
            word: Word = ()
            for piece in part:
                word += (piece,) if isinstance(piece, str) else children[piece[0]][piece[1]]
            built.append(word)
        return tuple(built)


Step = tuple[TupleRule, Sequence[int]]
"""One step of a derivation: a rule, and the numbers of the earlier steps that give its children."""


class Instance(NamedTuple):
    """A use of a rule across an automaton, with the span of each of its strings and of its children's."""

    rule: TupleRule
    spans: tuple[Span, ...]
    children: tuple[tuple[Span, ...], ...]


@dataclass(frozen=True)
class MultipleGrammar:
    """The start category derives single strings, and they are the language."""

    symbols: tuple[str, ...]
    start: str
    rules: tuple[TupleRule, ...]
    origin: object = field(default=None, compare=False)  # what it was made from, if it was not written out

    def trim(self) -> "MultipleGrammar":
        return MultipleGrammar(self.symbols, self.start, self.useful_rules)

    @cached_property
    def useful_rules(self) -> tuple[TupleRule, ...]:
        """The rules that some derivation of a string uses, those of the start first."""
        missing = [len(set(rule.children)) for rule in self.rules]
        waiting = defaultdict(list)
        for number, rule in enumerate(self.rules):
            for child in set(rule.children):
                waiting[child].append(number)
        productive: dict[str, list[TupleRule]] = defaultdict(list)
        ready = [rule for rule in self.rules if not rule.children]
        for rule in ready:
            productive[rule.left].append(rule)
            for number in waiting.pop(rule.left, ()):
                missing[number] -= 1
                if not missing[number]:
                    ready.append(self.rules[number])
        kept = productive.pop(self.start, [])
        for rule in kept:
            for child in rule.children:
                kept += productive.pop(child, ())
        return tuple(kept)

    def context_free(self) -> Grammar:
        """The same language as a context-free grammar. Each useful category must derive single strings."""
        plain = [
            (Category(left), [piece if isinstance(piece, str) else Category(children[piece[0]]) for piece in part])
            for left, (part,), children in self.useful_rules
        ]
        return Grammar.build(Category(self.start), plain, self.symbols)

    def letter_equivalent(self) -> Grammar:
        """A context-free grammar whose strings are these, but for the order of their symbols."""
        rules = [(Category(rule.left), (*rule.letters, *map(Category, rule.children))) for rule in self.useful_rules]
        return Grammar.build(Category(self.start), rules, self.symbols)

    @cached_property
    def projection(self) -> "MultipleGrammar":
        """A context-free superset: string j of A is derived apart from the others, by the category `A j`."""
        rules = []
        for left, parts, children in self.useful_rules:
            for place, part in enumerate(parts):
                below = [piece for piece in part if not isinstance(piece, str)]
                pieces = tuple(piece if isinstance(piece, str) else (below.index(piece), 0) for piece in part)
                rules.append(TupleRule(f"{left} {place}", (pieces,), tuple(f"{children[i]} {j}" for i, j in below)))
        return MultipleGrammar(self.symbols, f"{self.start} 0", tuple(dict.fromkeys(rules)))
