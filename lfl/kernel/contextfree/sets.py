"""Membership, size and inclusion for the languages of grammars."""

import math
from contextlib import suppress
from typing import Any

from lfl.kernel.contextfree.conversions import grammar_of, is_language, plainly_regular
from lfl.kernel.core.sets import outside
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.findings import Explained, Finding, finding, note
from lfl.kernel.listings import Listing
from lfl.kernel.registry import operation
from lfl.kernel.values import Combination
from lfl.languages.contextfree import analysis, chart
from lfl.languages.contextfree.approximation import evidently_regular, regular_superset
from lfl.languages.contextfree.grammar import Grammar
from lfl.languages.contextfree.operations import intersect, minus, union
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Word
from lfl.logic.limits import TooLarge

_LONGEST_EXPLAINED = 40


@operation("in", tuple, Grammar, basis="parsing")
def _derives(ev: Evaluator, word: Word, grammar: Grammar) -> Finding | bool:
    if len(word) > _LONGEST_EXPLAINED or not ev.explaining:
        return chart.accepts(grammar, word)
    tree = chart.derivation(grammar, word)
    return tree is not None and finding(True, "derivation", "derived as {tree}", tree=str(tree), derivation=tree)


def _grammar(ev: Evaluator, value: Any) -> Grammar | None:
    """A grammar for a value that is not plainly regular."""
    return grammar_of(ev, value) if is_language(value) and plainly_regular(ev, value) is None else None


@operation("size", Grammar | Combination, basis="grammars")
def _size(ev: Evaluator, value: Any) -> Any:
    grammar = _grammar(ev, value)
    if grammar is None:
        return NotImplemented
    if (category := analysis.pumping_category(grammar)) is not None:
        why = note("pumping", "{category} is useful, and derives itself beside other symbols", category=category)
        return Explained(math.inf, (why,))
    return regular_superset(grammar).size()


@operation("elements", Grammar | Combination)
def _elements(ev: Evaluator, value: Any) -> Any:
    grammar = _grammar(ev, value)
    if grammar is not None and analysis.is_finite(grammar):
        with suppress(TooLarge):
            language = regular_superset(grammar)
            return Listing(lambda: language.words(ev.alphabet), language.size())
    return NotImplemented


@operation("as_regular", Grammar | Combination, basis="grammars")
def _as_regular(ev: Evaluator, value: Any) -> Any:
    grammar = _grammar(ev, value)
    regular = grammar and evidently_regular(grammar)
    return NotImplemented if regular is None else regular


def _regular(ev: Evaluator, value: Any) -> RegularLanguage | None:
    with suppress(TooLarge):
        grammar = _grammar(ev, value)
        return evidently_regular(grammar) if grammar else plainly_regular(ev, value)
    return None


def _difference(ev: Evaluator, left: Any, grammar: Grammar, right: Any) -> Grammar | None:
    if (regular := _regular(ev, right)) is not None:
        return minus(grammar, regular)
    if isinstance(right, Combination) and right.op == "minus" and (regular := _regular(ev, left)) is not None:
        kept, removed = _regular(ev, right.parts[0]), grammar_of(ev, Combination("union", right.parts[1:]))
        if kept is not None and removed is not None:
            return union(minus(grammar, kept), intersect(removed, regular))
    return None


@operation("subset", basis="grammars")
def _within_regular(ev: Evaluator, left: Any, right: Any) -> Any:
    """The strings of a grammar outside a regular language have a grammar too."""
    if isinstance(left, frozenset) or not is_language(left) or not (_grammar(ev, left) or _grammar(ev, right)):
        return NotImplemented
    grammar = grammar_of(ev, left)
    if grammar is not None and analysis.is_empty(grammar):
        return finding(True, "vacuous", "this holds only because {left} is empty", left=left)
    rest = grammar and _difference(ev, left, grammar, right)
    if rest is None:
        return NotImplemented
    missing = analysis.shortest_word(rest, ev.alphabet)
    if missing is not None:
        return outside(ev, missing, left, right)
    template = "a grammar for the strings of {left} that are not in {right} derives nothing"
    return finding(True, "inclusion", template, left=left, right=right)


@operation("as_set", Grammar)
def _itself(ev: Evaluator, grammar: Grammar) -> Grammar:
    return grammar
