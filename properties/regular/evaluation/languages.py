"""Operations on regular languages, whatever describes them."""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

from lfl.evaluator.core.sets import outside
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import finding
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import Listing
from lfl.evaluator.values import Combination, Described, Pairs, write
from lfl.kernel.data.automaton import Automaton
from lfl.kernel.limits import NoValue, Unsettled, check_deadline
from lfl.kernel.typed.terms import Term, make
from lfl.kernel.typed.types import AUTOMATON, LANGUAGE, STRING
from lfl.languages.regex import Regex
from lfl.languages.regular import RegularLanguage
from lfl.languages.structure import canonical, language_of
from lfl.languages.wide_difference import wide_difference
from lfl.languages.words import Alphabet, Word
from lfl.properties.regular.evaluation.long_words import Split, least, long_words, united_parts

HANDLERS = Handlers()

_FINITE_STATE = (RegularLanguage, Automaton)
_BOOLEAN = {"union": RegularLanguage.union, "inter": RegularLanguage.inter, "minus": RegularLanguage.minus}


def regular(ev: Evaluator, value: Any) -> RegularLanguage | None:
    """The set as a regular language, if its description makes it one. Other topics add to `as_regular`."""
    if not isinstance(value, RegularLanguage):
        value = ev.as_set(value)
    found = value if isinstance(value, RegularLanguage) else ev.attempt("as_regular", value)
    return None if found is NotImplemented else found


def _all_regular(ev: Evaluator, values: tuple[Any, ...]) -> list[RegularLanguage] | None:
    languages = []
    for value in values:
        if (language := regular(ev, value)) is None:
            return None
        languages.append(language)
    return languages


@HANDLERS.operation("regex")
def _regex(ev: Evaluator, regex: Regex, alphabet: Alphabet) -> RegularLanguage:
    return RegularLanguage.from_regex(regex, alphabet)


@HANDLERS.operation("String")
def _strings(ev: Evaluator, alphabet: Alphabet) -> RegularLanguage:
    return RegularLanguage.everything(alphabet)


@HANDLERS.operation("language", Automaton)
@HANDLERS.operation("as_set", Automaton)
def _language(ev: Evaluator, automaton: Automaton) -> RegularLanguage:
    return language_of(automaton)


@HANDLERS.operation("as_regular", RegularLanguage)
def _itself(ev: Evaluator, language: RegularLanguage) -> RegularLanguage:
    return language


@HANDLERS.operation("as_regular", frozenset)
def _of_words(ev: Evaluator, words: frozenset[Any]) -> Any:
    if not all(type(word) is tuple and (not word or isinstance(word[0], str)) for word in words):
        return NotImplemented
    symbols = set().union(*words)
    return RegularLanguage.from_words(words, tuple(symbol for symbol in ev.alphabet if symbol in symbols))


@HANDLERS.operation("as_regular", Combination)
def _of_combination(ev: Evaluator, combination: Combination) -> Any:
    parts = _all_regular(ev, combination.parts) if combination.op in _BOOLEAN else None
    return NotImplemented if parts is None else reduce(_BOOLEAN[combination.op], parts)


@write.register
def _write(language: RegularLanguage) -> Term:
    return make("language", make("automaton", type=AUTOMATON, data=canonical(language)), type=LANGUAGE)


@HANDLERS.operation("in", tuple, RegularLanguage, basis="automata")
def _contains(ev: Evaluator, word: Word, language: RegularLanguage) -> bool:
    return word in language


def _compared(ev: Evaluator, left: Any, right: Any) -> list[RegularLanguage] | None:
    if isinstance(left, _FINITE_STATE) or isinstance(right, _FINITE_STATE):
        return _all_regular(ev, (left, right))
    return None


def _split(ev: Evaluator, value: Any) -> Split | None:
    words = long_words(value)
    parts = _all_regular(
        ev, tuple(each - words if isinstance(each, frozenset) else each for each in united_parts(value))
    )
    return None if parts is None else Split(reduce(RegularLanguage.union, parts), words)


def _with_long_words(ev: Evaluator, left: Any, right: Any, both_ways: bool) -> Any:
    """Inclusion or equality, if a side lists long strings and a side has an automaton."""
    has_automaton = any(isinstance(part, _FINITE_STATE) for side in (left, right) for part in united_parts(side))
    if not has_automaton or not (long_words(left) or long_words(right)):
        return NotImplemented
    if (first := _split(ev, left)) is None or (second := _split(ev, right)) is None:
        return NotImplemented
    extra = first.shortest_outside(second, ev.alphabet)
    word = least([extra, second.shortest_outside(first, ev.alphabet)], ev.alphabet) if both_ways else extra
    if word is not None:
        return outside(ev, word, *((left, right) if word is extra else (right, left)))
    if both_ways:
        return finding(True, "equal", "each language has every string of the other")
    return finding(True, "inclusion", "each string of the first language is in the second")


@HANDLERS.operation("subset", basis="automata")
def _subset(ev: Evaluator, left: Any, right: Any) -> Any:
    if (found := _with_long_words(ev, left, right, both_ways=False)) is not NotImplemented:
        return found
    if (languages := _compared(ev, left, right)) is None:
        return NotImplemented
    first, second = languages
    word = first.least_difference(second, ev.alphabet, False, wide_difference)
    if word is not None:
        return outside(ev, word, left, right)
    if ev.explaining and first.is_empty():
        return finding(True, "vacuous", "this holds only because the first language is empty")
    return finding(True, "inclusion", "run side by side, the second automaton accepts whenever the first does")


@HANDLERS.operation("==", basis="automata")
def _equal(ev: Evaluator, left: Any, right: Any) -> Any:
    if (found := _with_long_words(ev, left, right, both_ways=True)) is not NotImplemented:
        return found
    if (languages := _compared(ev, left, right)) is None:
        return NotImplemented
    first, second = languages
    word = first.least_difference(second, ev.alphabet, True, wide_difference)
    if word is None:
        return finding(True, "equal", "run side by side, their automata agree on every string")
    return outside(ev, word, *((left, right) if word in first else (right, left)))


def _add_boolean(op: str) -> None:
    @HANDLERS.operation(op, basis="automata")
    def combined(ev: Evaluator, *parts: Any) -> Any:
        plain = all(isinstance(part, RegularLanguage | frozenset) for part in parts)
        if not plain or all(isinstance(part, frozenset) for part in parts):
            return NotImplemented
        if op == "union" and any(map(long_words, parts)):
            return Combination(op, parts)  # its automaton is built only if something needs it
        for place, listed in enumerate(parts[: 1 if op == "minus" else None]):
            if long_words(listed):
                others = parts[:place] + parts[place + 1 :]
                return frozenset(word for word in listed if all((word in each) == (op == "inter") for each in others))
        return _of_combination(ev, Combination(op, parts))


for _op in _BOOLEAN:
    _add_boolean(_op)


@HANDLERS.operation("complement", basis="automata")
def _complement(ev: Evaluator, language: Any, alphabet: Alphabet) -> Any:
    language = ev.as_set(language)
    if isinstance(language, RegularLanguage):
        return language.complement(alphabet)
    return ev.apply("minus", RegularLanguage.everything(alphabet), language)


def _of_strings(ev: Evaluator, collection: Any) -> RegularLanguage | None:
    """As `regular`, for a set that need not hold strings."""
    if isinstance(collection, Described | Combination) and ev.term_of(collection).type.element != STRING:
        return None
    return regular(ev, collection)


@HANDLERS.operation("size", RegularLanguage | Automaton | Described | Combination, basis="automata")
def _size(ev: Evaluator, collection: Any) -> Any:
    language = _of_strings(ev, collection)
    return NotImplemented if language is None else language.size()


@HANDLERS.operation("elements", RegularLanguage | Described, basis="automata")
def _elements(ev: Evaluator, collection: Any) -> Any:
    language, order = None, ev.alphabet
    if isinstance(collection, RegularLanguage):
        language = collection
    elif collection.op == "comprehension":
        try:
            language = _of_strings(ev, collection)
        except Unsettled:  # A decision procedure may still deal with the set.
            check_deadline()
    size = math.inf if language is None else language.size()
    return NotImplemented if language is None or size == math.inf else Listing(lambda: language.words(order), size)


@HANDLERS.operation("concat", basis="automata")
def _concat(ev: Evaluator, *parts: Any) -> Any:
    if all(type(part) is tuple for part in parts):
        return NotImplemented
    languages = _all_regular(ev, tuple(frozenset([part]) if type(part) is tuple else part for part in parts))
    return NotImplemented if languages is None else reduce(RegularLanguage.concat, languages)


def homomorphism(pairs: Any) -> dict[str, Word]:
    if not isinstance(pairs, Pairs):
        raise Unsettled("a transducer is applied only to a language that is regular or context-free")
    if any(len(key) != 1 for key, _ in pairs):
        raise NoValue("each key of a homomorphism must be one symbol")
    return {key[0]: word for key, word in pairs}


def _add_function(name: str, compute: Callable[..., Any]) -> None:
    @HANDLERS.operation(name, basis="automata")
    def applied(ev: Evaluator, first: Any, *rest: Any, **alphabet: Alphabet) -> Any:
        language = None if type(first) is tuple else regular(ev, first)
        return NotImplemented if language is None else compute(language, *rest, **alphabet)


_add_function("reverse", RegularLanguage.reverse)
_add_function("star", RegularLanguage.star)
_add_function("prefixes", RegularLanguage.prefixes)
_add_function("tails", RegularLanguage.tails)
_add_function("image", lambda language, pairs: language.image(homomorphism(pairs)))
_add_function("preimage", lambda language, pairs, alphabet: language.preimage(homomorphism(pairs), alphabet))


@HANDLERS.operation("canonical", basis="automata")
def _canonical(ev: Evaluator, value: Any) -> Any:
    """`merge` sees the numbers of states, so they must depend on the language alone, and not on an order of symbols."""
    if (language := regular(ev, value)) is None:
        return NotImplemented
    return canonical(language.over(tuple(sorted(language.symbols))))
