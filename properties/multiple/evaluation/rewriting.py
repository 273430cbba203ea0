"""Rewriting grammars. Membership is decided where no rule shrinks, and is otherwise searched for."""

from typing import Any

from lfl.evaluator.certificates import certificate
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Finding, evidence, finding
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.translated import translated
from lfl.evaluator.values import write
from lfl.kernel.checkers.grammars.rewriting import RewritingGrammar, all_words_of, check_derivation, check_underivable
from lfl.kernel.typed.terms import Term, make
from lfl.kernel.typed.types import REWRITING
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Word

HANDLERS = Handlers()

HANDLERS.operation("rewriting")(lambda ev, grammar: grammar)


@write.register
def _write(grammar: RewritingGrammar) -> Term:
    return make("rewriting", type=REWRITING, data=grammar)


@HANDLERS.operation("as_set", RewritingGrammar, basis="rewriting")
def _language(ev: Evaluator, grammar: RewritingGrammar) -> Any:
    def convert() -> Any:
        plain = grammar.context_free()
        return grammar if plain is None else ev.as_set(translated(plain, grammar))

    return ev.remembered(("context-free", grammar), convert)


@HANDLERS.operation("noncontracting")
def _noncontracting(ev: Evaluator, grammar: RewritingGrammar) -> Finding:
    rule = grammar.shrinking_rule
    if rule is None:
        return finding(True, "rules", "no rule shortens a form that has more than the start")
    return Finding(False, (evidence("contextfree.shrinks", rule=rule),))


@HANDLERS.operation("in", tuple, RewritingGrammar, basis="rewriting")
def _derives(ev: Evaluator, word: Word, grammar: RewritingGrammar) -> Finding:
    if grammar.writes(word):
        forms = certificate(ev.find, "rewritten forms", list[str] | set[str], grammar, word)
        if isinstance(forms, list):
            check_derivation(grammar, word, forms)
            return Finding(True, (evidence("contextfree.rewritten", grammar=grammar, forms=forms),))
        check_underivable(grammar, word, forms)
    return finding(False, "derivation", "every derivation that could reach {word} was tried", word=word)


@HANDLERS.operation("as_regular", RewritingGrammar, basis="rewriting")
def _finite_language(ev: Evaluator, grammar: RewritingGrammar) -> Any:
    words = ev.remembered(("all words", grammar), lambda: all_words_of(grammar))
    return NotImplemented if words is None else RegularLanguage.from_words(words)


@HANDLERS.operation("size", RewritingGrammar, basis="rewriting")
def _size(ev: Evaluator, grammar: RewritingGrammar) -> Any:
    language = _finite_language(ev, grammar)
    return language if language is NotImplemented else language.size()


@HANDLERS.operation("subset", RewritingGrammar, basis="rewriting")
def _subset(ev: Evaluator, grammar: RewritingGrammar, larger: Any) -> Any:
    if grammar == larger:
        return finding(True, "inclusion", "the grammars have the same rules")
    language = _finite_language(ev, grammar)
    return language if language is NotImplemented else ev.subset(language, larger)
