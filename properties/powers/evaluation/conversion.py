"""Any language as a condition on word powers, or as word powers itself; and word powers as a grammar."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator import procedures
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.flat.alternatives import alternatives
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.flat.shapes import shape
from lfl.evaluator.values import Combination, Described
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.limits import NoValue, OutOfTime, Unsettled
from lfl.kernel.typed.terms import Term, subterms, variable
from lfl.kernel.typed.types import INT, STRING
from lfl.languages.contextfree.operations import right_linear, union
from lfl.languages.powers import strings
from lfl.languages.powers.closure import are_equal
from lfl.languages.powers.language import Powers, from_grammar, from_pattern
from lfl.languages.powers.strings import Spelled
from lfl.logic import formulas as f
from lfl.logic.solver import solver_name
from lfl.properties.contextfree.evaluation.conversions import grammar_of, is_language
from lfl.properties.powers.evaluation.sources import bounded_object, pieces_of
from lfl.properties.powers.evaluation.translation import Translator
from lfl.properties.regular.evaluation.languages import regular


def membership(ev: Evaluator, string: Spelled, language: Any) -> Term:
    """The formula of arithmetic for the string being in the language."""
    flattener, point = Flattener(ev), variable("w", STRING)
    inside, defined = flattener.formula(lambda: flattener.member(point, ev.term_of(language)))
    procedures.require_defined(ev, flattener, defined, ())
    return Translator(ev, {point: string}).formula(inside)


def powers_of(ev: Evaluator, value: Any) -> Powers | None:
    """None unless the language evidently lies within a skeleton."""
    if not isinstance(value, Described | Combination):
        return bounded_object(ev, ev.as_set(value)) if is_language(value) or value == frozenset() else None

    def convert() -> Powers | None:
        try:
            grammar = grammar_of(ev, value)
            return bounded_object(ev, grammar) if grammar else _described(ev, ev.term_of(value))
        except (NoValue, OutOfTime):
            raise
        except Unsettled:
            return None

    return ev.remembered(("powers_of", value), convert) if is_language(value) else None


def _described(ev: Evaluator, term: Term) -> Powers | None:
    flattener = Flattener(ev)
    return _flattened(flattener, term, partial(procedures.require_defined, ev, flattener))


def open_powers(flattener: Flattener, term: Term) -> Powers | None:
    """For a language with parameters, which stay free in the conditions."""
    if not any(each.op == "powers" for each in subterms(shape(flattener, term))):
        return None
    return _flattened(flattener, term, lambda defined, variables: flattener.need(f.forall(variables, defined)))


def _flattened(flattener: Flattener, term: Term, need: Callable[[Term, Sequence[Term]], None]) -> Powers | None:
    ranges, defined = flattener.guarded(lambda: alternatives(flattener, term))
    need(defined, ())
    languages = []
    for each in ranges or ():
        element, spelled = flattener.guarded(lambda each=each: flattener.flat(each.element))  # type: ignore[misc]
        need(f.all_of([each.defined, f.implies(each.condition, spelled)]), each.variables)
        if element is None:
            continue
        numbers = [bound for bound in each.variables if bound.type == INT]
        unbound = [bound for bound in each.variables if bound.type == STRING]
        if len(numbers) + len(unbound) < len(each.variables):
            return None
        for fresh, confined, inner in Translator(flattener.ev, {}).bindings(unbound, each.condition):
            pieces = _pieces(inner, element)
            if pieces is None:
                return None
            condition = f.all_of([confined, inner.formula(each.condition)])
            languages.append(from_pattern(pieces, [*numbers, *fresh], condition))
    return languages[0] if len(languages) == 1 else Powers(part for each in languages for part in each.parts)


def _pieces(translator: Translator, element: Term) -> list[tuple[tuple[str, ...], Term]] | None:
    if (pieces := pieces_of(element)) is not None:
        return [(word, translator.formula(count)) for word, count in pieces]
    whole = strings.whole_words(translator.string(element))
    if whole is None:
        return None
    counts = iter(whole[1])
    return [(word, next(counts) if starred else f.ONE) for word, starred in whole[0]]


def grammar_for(ev: Evaluator, value: Any) -> Grammar | None:
    """As `grammar_of`, and also for word powers. Their grammar is the hint of a lemma `L in ContextFree`."""
    value = ev.as_set(value)
    if (grammar := grammar_of(ev, value)) is not None:
        return grammar
    if isinstance(value, Combination) and value.op == "union":
        grammars = [grammar for part in value.parts if (grammar := grammar_for(ev, part))]
        return union(*grammars) if len(grammars) == len(value.parts) else None
    if (powers := powers_of(ev, value)) is None:
        return None
    ev.rely(solver_name())
    if (automaton := regular(ev, value)) is not None:
        return right_linear(automaton)
    for each in ev.contains(Family("ContextFree", (), powers.symbols), value).notes:
        derived = isinstance(grammar := each.values.get("grammar"), Grammar) and from_grammar(grammar)
        if derived and are_equal(derived, powers):
            return grammar
    return None


def require_powers(ev: Evaluator, value: Any) -> Powers:
    language = powers_of(ev, value)
    if language is None:
        raise Unsettled("the language is not known to lie within a skeleton of word powers")
    ev.rely(solver_name())
    return language
