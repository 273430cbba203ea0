"""Operations on languages that have neither an automaton nor a grammar. Each result is its own definition."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import Combination, Described, Pairs
from lfl.kernel.checkers.grammars import transduction
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.limits import TooLarge
from lfl.kernel.typed.terms import (
    ALL_STRINGS,
    TRUE,
    Term,
    apply,
    function,
    make,
    string,
    tuple_term,
    variable,
    with_args,
)
from lfl.kernel.typed.types import LANGUAGE, NUMBER, STRING
from lfl.languages.contextfree import operations
from lfl.languages.skeletons import skeletons_of
from lfl.languages.words import Alphabet, Word
from lfl.logic.terms import for_some, variables_of
from lfl.properties.contextfree.evaluation.conversions import plainly_regular
from lfl.properties.powers.evaluation.conversion import grammar_for
from lfl.properties.regular.evaluation.languages import homomorphism

HANDLERS = Handlers()


def _defined(ev: Evaluator, name: str, values: tuple[Any, ...], condition: Callable[[Term], Term]) -> Described:
    w = variable("w", STRING)
    definition = make("comprehension", ALL_STRINGS, function([w], condition(w)), type=LANGUAGE, data=False)
    return Described(definition, _written(ev, name, values))


def _written(ev: Evaluator, name: str, values: tuple[Any, ...]) -> Term:
    return make(name, *(ev.term_of(each, STRING) for each in values), type=LANGUAGE)


def _some(ev: Evaluator, language: Any, bound: Term, body: Term) -> Term:
    return for_some([(bound, ev.term_of(language))], body)


def _pattern(ev: Evaluator, value: Any) -> tuple[list[Term], Term, list[Term]] | None:
    """New variables, a condition and the pieces of a word, for a string or a language with one pattern."""
    if type(value) is tuple:
        return [], TRUE, [string(value)]
    if isinstance(value, Described) and value.op == "powers":
        fresh = [variable(each.data, each.type) for each in value.term.args[0].args[:-1]]
        condition, word = apply(value.term.args[0], *fresh).args
        return fresh, condition, list(word.args if word.op == "concat" else [word])
    automaton = plainly_regular(ev, value)
    skeletons = automaton and skeletons_of(automaton)
    if not skeletons or len(skeletons) > 1:
        return None
    pieces = [
        make("repeat", string(word), variable("n", NUMBER), type=STRING) if starred else string(word)
        for word, starred in skeletons[0]
    ]
    return variables_of(*pieces), TRUE, pieces


@HANDLERS.operation("concat", last=True)
def _concat(ev: Evaluator, *values: Any) -> Any:
    with suppress(TooLarge):
        patterns = [pattern for value in values if (pattern := _pattern(ev, value))]
        variables = [bound for fresh, _, _ in patterns for bound in fresh]
        if variables and len(patterns) == len(values):
            word = make("concat", *(piece for _, _, pieces in patterns for piece in pieces), type=STRING)
            body = tuple_term([make("and", *(condition for _, condition, _ in patterns)), word])
            return Described(make("powers", function(variables, body), type=LANGUAGE), _written(ev, "concat", values))
    if any(isinstance(ev.as_set(each), Grammar) for each in values):
        grammars = [g for each in values if (g := grammar_for(ev, frozenset({each}) if type(each) is tuple else each))]
        if len(grammars) == len(values):
            return operations.concat(*grammars)
    parts = [string(each) if type(each) is tuple else variable("u", STRING) for each in values]

    def condition(w: Term) -> Term:
        body = make("==", w, make("concat", *parts, type=STRING))
        for value, part in zip(values, parts, strict=True):
            body = _some(ev, value, part, body) if part.op == "var" else body
        return body

    return _defined(ev, "concat", values, condition)


@HANDLERS.operation("star", last=True, basis="grammars")
def _star(ev: Evaluator, language: Any) -> Any:
    grammar = grammar_for(ev, language)
    return NotImplemented if grammar is None else operations.star(grammar)


@HANDLERS.operation("preimage", last=True, basis="grammars")
def _preimage(ev: Evaluator, language: Any, pairs: Pairs, alphabet: Alphabet) -> Any:
    grammar = grammar_for(ev, language)
    return NotImplemented if grammar is None else transduction.preimage(grammar, homomorphism(pairs), alphabet)


@HANDLERS.operation("prefixes", last=True)
def _prefixes(ev: Evaluator, language: Any) -> Described:
    u = variable("u", STRING)
    return _defined(ev, "prefixes", (language,), lambda w: _some(ev, language, u, make("prefix", w, u)))


@HANDLERS.operation("tails", last=True)
def _tails(ev: Evaluator, language: Any, word: Word) -> Described:
    def condition(w: Term) -> Term:
        return make("in", make("concat", string(word), w, type=STRING), ev.term_of(language))

    return _defined(ev, "tails", (language, word), condition)


def _respelled(ev: Evaluator, name: str, values: tuple[Any, ...], change: Callable[[Word], Word]) -> Any:
    """Word powers with each given word changed, and for `reverse` in the opposite order."""
    if values[0].op != "powers":
        return NotImplemented

    def visit(word: Term) -> Term:
        if not word.free:
            return string(change(ev.value(word)))
        if word.op == "repeat":
            return with_args(word, [visit(word.args[0]), word.args[1]])
        return with_args(word, map(visit, word.args[:: -1 if name == "reverse" else 1]))

    *variables, body = values[0].term.args[0].args
    binder = function(variables, with_args(body, [body.args[0], visit(body.args[1])]))
    return Described(make("powers", binder, type=LANGUAGE), _written(ev, name, values))


@HANDLERS.operation("reverse", last=True)
def _reverse(ev: Evaluator, language: Any) -> Any:
    if isinstance(language, Described) and language.op == "powers":
        return _respelled(ev, "reverse", (language,), lambda word: word[::-1])
    if isinstance(language, Combination):
        return ev.apply(language.op, *(ev.as_set(ev.apply("reverse", each)) for each in language.parts))
    inside = ev.term_of(language)
    return _defined(ev, "reverse", (language,), lambda w: make("in", make("reverse", w, type=STRING), inside))


@HANDLERS.operation("image", Described, last=True)
def _image(ev: Evaluator, language: Described, pairs: Pairs) -> Any:
    mapping = homomorphism(pairs)
    return _respelled(ev, "image", (language, pairs), lambda word: sum((mapping.get(s, (s,)) for s in word), ()))
