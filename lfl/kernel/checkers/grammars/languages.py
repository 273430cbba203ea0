"""The languages of grammars, as values."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from lfl.kernel.checkers.grammars.chart import accepts
from lfl.kernel.checkers.grammars.grammar import Grammar
from lfl.kernel.checkers.grammars.multiple import MultipleGrammar, chain_of
from lfl.kernel.checkers.grammars.products import common_string
from lfl.kernel.checkers.grammars.rewriting import RewritingGrammar, all_words_of, check_derivation, check_underivable
from lfl.kernel.hol.values import LANGUAGE, Function, Value, Word

if TYPE_CHECKING:
    from lfl.kernel.hol.evaluation import Evaluation

AnyGrammar = Grammar | MultipleGrammar


@dataclass(eq=False)
class Generated(Function):
    """The strings that a grammar derives. Rules of weight 0 derive nothing."""

    grammar: AnyGrammar
    source: object = None  # a grammar of another kind, of which this one is the translation
    type = LANGUAGE

    def at(self, ev: "Evaluation", *arguments: Value) -> bool:
        (word,) = arguments
        if isinstance(self.grammar, Grammar):
            return accepts(self.grammar, word)
        return common_string(ev.certificate, self.grammar, chain_of(word), {len(word)}) is not None


@dataclass(eq=False)
class Rewritten(Function):
    """The strings of symbols that a rewriting grammar derives."""

    grammar: RewritingGrammar
    type = LANGUAGE

    def at(self, ev: "Evaluation", *arguments: Value) -> bool:
        (word,) = arguments
        if not self.grammar.writes(word):
            return False
        forms = ev.certificate("rewritten forms", list[str] | set[str], self.grammar, word)
        (check_derivation if isinstance(forms, list) else check_underivable)(self.grammar, word, forms)
        return isinstance(forms, list)

    def elements(self, ev: "Evaluation") -> Collection[Value] | None:
        return self._words

    @cached_property
    def _words(self) -> list[Word] | None:
        return all_words_of(self.grammar)


def simplest(grammar: MultipleGrammar) -> AnyGrammar:
    """A context-free grammar, if each useful category derives single strings."""
    return grammar if any(len(rule.parts) > 1 for rule in grammar.useful_rules) else grammar.context_free()


def grammar_of(ev: "Evaluation", language: Value) -> Grammar | None:
    """A context-free grammar of the language, if the way it is built shows one."""
    return language.grammar if isinstance(language, Generated) and isinstance(language.grammar, Grammar) else None
