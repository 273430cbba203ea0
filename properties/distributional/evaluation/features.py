"""Feature grammars as languages. They are compared through context-free grammars that lie within and around them."""

from typing import Any

from lfl.evaluator.core.connectives import connect
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Finding, finding, note
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import listed
from lfl.evaluator.values import write
from lfl.kernel.checkers.grammars.transduction import tails
from lfl.kernel.checkers.learners.features import Context, FeatureGrammar
from lfl.kernel.data.grammar import Grammar, reverse
from lfl.kernel.limits import NoValue, Unsettled
from lfl.kernel.typed.terms import Term, make
from lfl.kernel.typed.types import FEATURES
from lfl.languages.contextfree.operations import minus
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Alphabet, Word
from lfl.learners.features import feature_grammar
from lfl.learners.oracle import Oracle
from lfl.properties.contextfree.evaluation.inclusion import evidently_within
from lfl.properties.distributional.evaluation.samples import target_of

HANDLERS = Handlers()

HANDLERS.operation("features")(lambda ev, grammar: grammar)


@write.register
def _written(grammar: FeatureGrammar) -> Term:
    return make("features", type=FEATURES, data=grammar)


@HANDLERS.operation("as_set", FeatureGrammar, basis="grammars")
def _language(ev: Evaluator, grammar: FeatureGrammar) -> Grammar | FeatureGrammar:
    def is_tight() -> bool:
        return grammar.is_small and (grammar.is_context_free or evidently_within(ev.find, grammar.upper, grammar.lower))

    return ev.as_set(grammar.lower) if ev.remembered(("tight", grammar), is_tight) else grammar


@HANDLERS.operation("in", tuple, FeatureGrammar, basis="parsing")
def _accepts(ev: Evaluator, word: Word, grammar: FeatureGrammar) -> bool:
    return grammar.accepts(word)


@HANDLERS.operation("subset", basis="grammars")
def _through_bounds(ev: Evaluator, left: Any, right: Any) -> Any:
    if not any(isinstance(each, FeatureGrammar) for each in (left, right)) or isinstance(left, frozenset):
        return NotImplemented
    if left == right:
        return True
    outer = left.upper if isinstance(left, FeatureGrammar) else left
    inner = right.lower if isinstance(right, FeatureGrammar) else right
    if not ev.subset(outer, inner):
        return NotImplemented
    return finding(True, "inclusion", "the inclusion holds between context-free bounds on the feature grammar")


def _require_contextual(grammar: FeatureGrammar) -> None:
    if not grammar.contextual:
        raise NoValue("the features must be contexts, and the sentence feature (eps, eps)")


@HANDLERS.operation("contexts", FeatureGrammar, tuple, basis="parsing")
def _contexts(ev: Evaluator, grammar: FeatureGrammar, *word: Word) -> Any:
    if not word:
        return NotImplemented
    _require_contextual(grammar)
    return frozenset(grammar.members(grammar.mask_of(*word)))


@HANDLERS.operation("exact", FeatureGrammar, basis="grammars")
def _exact(ev: Evaluator, grammar: FeatureGrammar) -> Finding:
    _require_contextual(grammar)
    language = ev.as_set(grammar)
    if not isinstance(language, Grammar):
        raise Unsettled("exactness is decided only where the language has a context-free grammar in sight")

    def agrees(context: Context) -> Finding:
        fillers = reverse(tails(reverse(tails(language, context[0])), context[1][::-1]))
        found = ev.equal(
            ev.as_set(grammar.starting_at(context)), ev.as_set(minus(fillers, RegularLanguage.from_words([()])))
        )
        if found:
            return Finding(True)
        strings = [each.values["element"] for each in found.notes if "element" in each.values]
        return finding(
            False, "feature", "the feature {context} is wrong about {string}", context=context, string=strings
        )

    found = connect(False, [each for each in grammar.features if not isinstance(each, str)], agrees)
    return found and Finding(True, (note("feature", "each feature goes to just the strings that fit it"),))


@HANDLERS.operation("feature_grammar")
def _feature_grammar(ev: Evaluator, language: Any, strings: Any, frames: Any, alphabet: Alphabet) -> FeatureGrammar:
    return feature_grammar(Oracle(target_of(ev, language, alphabet)), listed(ev, strings), listed(ev, frames))
