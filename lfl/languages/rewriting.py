"""Rewriting grammars, in which a rule replaces any string of symbols and categories by another."""

from dataclasses import dataclass
from functools import cached_property

from lfl.languages.contextfree.grammar import Category, Grammar

Word = tuple[str, ...]


@dataclass(frozen=True)
class RewritingGrammar:
    """A name that is not among the symbols is a category."""

    symbols: tuple[str, ...]
    start: str
    rules: tuple[tuple[Word, Word], ...]

    @cached_property
    def shrinking_rule(self) -> tuple[Word, Word] | None:
        """A rule that shortens a form. The start may go to the empty string if it is on no right side."""
        exempt = None if any(self.start in right for _, right in self.rules) else (self.start,)
        return next(((left, right) for left, right in self.rules if len(left) > len(right) and left != exempt), None)

    @property
    def never_shrinks(self) -> bool:
        return self.shrinking_rule is None

    def writes(self, word: Word) -> bool:
        """Whether each symbol of the word is on some right side, as it must be in a member."""
        return {name for _, right in self.rules for name in right}.intersection(self.symbols).issuperset(word)

    def context_free(self) -> Grammar | None:
        """The same grammar, if every left side is one category."""
        if any(len(left) != 1 or left[0] in self.symbols for left, _ in self.rules):
            return None
        rules = [
            (Category(left), [name if name in self.symbols else Category(name) for name in right])
            for (left,), right in self.rules
        ]
        return Grammar.build(Category(self.start), rules, self.symbols)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The symbols first. In a coded form name number i is `chr(i)`, so that `str.find` matches the rules."""
        used = [name for rule in self.rules for side in rule for name in side]
        return tuple(dict.fromkeys([*self.symbols, self.start, *used]))

    @cached_property
    def coded_rules(self) -> tuple[tuple[str, str], ...]:
        return tuple((self.encode(left), self.encode(right)) for left, right in self.rules)

    def encode(self, form: Word) -> str:
        return "".join(chr(self.names.index(name)) for name in form)

    def decode(self, form: str) -> Word:
        return tuple(self.names[ord(code)] for code in form)
