"""Rewriting grammars. Membership is decided where no rule shrinks, and is otherwise searched for."""

from typing import Any

from lfl.kernel.evaluator import Evaluator
from lfl.kernel.findings import Explained, Finding, finding
from lfl.kernel.registry import operation
from lfl.kernel.translated import translated
from lfl.kernel.values import write
from lfl.languages.regular import RegularLanguage
from lfl.languages.rewriting import RewritingGrammar, all_words_of, derive
from lfl.languages.words import Word
from lfl.logic.builtins.multiple import REWRITING
from lfl.logic.limits import NoValue
from lfl.logic.terms import Term, make

_MOST_STEPS_SHOWN = 20

operation("rewriting")(lambda ev, grammar: grammar)


@write.register
def _write(grammar: RewritingGrammar) -> Term:
    return make("rewriting", type=REWRITING, data=grammar)


@operation("as_set", RewritingGrammar, basis="rewriting")
def _language(ev: Evaluator, grammar: RewritingGrammar) -> Any:
    def convert() -> Any:
        plain = grammar.context_free()
        return grammar if plain is None else ev.as_set(translated(plain, grammar))

    return ev.remembered(("context-free", grammar), convert)


@operation("noncontracting")
def _noncontracting(ev: Evaluator, grammar: RewritingGrammar) -> Finding:
    rule = grammar.shrinking_rule
    if rule is None:
        return finding(True, "rules", "no rule shortens a form that has more than the start")
    return finding(False, "rules", "{rule} shrinks", rule=_steps(list(rule), " -> "))


def _steps(forms: list[Word], arrow: str = " => ") -> str:
    return arrow.join(" ".join(form) or "eps" for form in forms)


@operation("in", tuple, RewritingGrammar, basis="rewriting")
def _derives(ev: Evaluator, word: Word, grammar: RewritingGrammar) -> Finding:
    forms = derive(grammar, word)
    if forms is None:
        return finding(False, "derivation", "every derivation that could reach {word} was tried", word=word)
    if len(forms) > _MOST_STEPS_SHOWN:
        return finding(True, "derivation", "derived in {count} steps", count=len(forms) - 1)
    return finding(True, "derivation", "{steps}", steps=_steps(forms))


@operation("derivation", RewritingGrammar, basis="rewriting")
def _derivation(ev: Evaluator, grammar: RewritingGrammar, word: Word) -> Explained:
    forms = derive(grammar, word)
    if forms is None:
        raise NoValue("the grammar does not derive the string")
    return Explained(_steps(forms), ())


@operation("as_regular", RewritingGrammar, basis="rewriting")
def _finite_language(ev: Evaluator, grammar: RewritingGrammar) -> Any:
    words = ev.remembered(("all words", grammar), lambda: all_words_of(grammar))
    return NotImplemented if words is None else RegularLanguage.from_words(words)


@operation("size", RewritingGrammar, basis="rewriting")
def _size(ev: Evaluator, grammar: RewritingGrammar) -> Any:
    language = _finite_language(ev, grammar)
    return language if language is NotImplemented else language.size()


@operation("subset", RewritingGrammar, basis="rewriting")
def _subset(ev: Evaluator, grammar: RewritingGrammar, larger: Any) -> Any:
    if grammar == larger:
        return finding(True, "inclusion", "the grammars have the same rules")
    language = _finite_language(ev, grammar)
    return language if language is NotImplemented else ev.subset(language, larger)
