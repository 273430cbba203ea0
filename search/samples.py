"""The first few elements of a set, or members of a class."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.flat.alternatives import Alternative, alternatives
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.procedures import satisfy
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.limits import TooLarge, Unsettled, check_deadline
from lfl.kernel.typed.terms import substitute
from lfl.kernel.typed.types import STRING
from lfl.languages.contextfree.enumeration import levels
from lfl.languages.words import all_words
from lfl.logic import formulas as f
from lfl.properties.learners.evaluation.order import equals
from lfl.properties.regular.evaluation.languages import regular

_STRINGS_TRIED = 5000
_LONGEST_DERIVED = 24


def small_elements(ev: Evaluator, collection: Any) -> Iterator[Any]:
    """Elements, roughly the smallest first. The list may stop early, so it serves only to find examples."""
    term = ev.term_of(collection)
    if (listing := ev.elements(collection)) is not None:
        yield from listing
    elif term.type.element != STRING:
        yield from _solutions(ev, alternatives(Flattener(ev), term))
    elif (language := regular(ev, collection)) is not None:
        yield from language.words(ev.alphabet)
    elif (grammar := _grammar(ev, collection)) is not None:
        with suppress(TooLarge):
            yield from chain.from_iterable(islice(levels(grammar, ev.alphabet), _LONGEST_DERIVED + 1))
    else:
        yield from (word for word in islice(all_words(ev.alphabet), _STRINGS_TRIED) if ev.contains(collection, word))


def _grammar(ev: Evaluator, language: Any) -> Grammar | None:
    from lfl.properties.powers.evaluation.conversion import grammar_for

    try:
        return grammar_for(ev, language)
    except Unsettled:
        check_deadline()
        return None


def _solutions(ev: Evaluator, ranges: list[Alternative]) -> Iterator[Any]:
    """One from each alternative in turn."""
    pending = [(each, f.all_of([each.condition, each.defined])) for each in ranges]
    for each, condition in pending:
        check_deadline()
        if (found := satisfy(ev, condition, each.variables)) is not None:
            values = {variable: ev.term_of(found[variable], variable.type) for variable in each.variables}
            yield ev.value(substitute(each.element, values))
            again = f.all_of(equals(variable, found[variable]) for variable in each.variables)
            pending.append((each, f.all_of([condition, f.not_(again)])))
