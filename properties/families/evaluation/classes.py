"""A built-in class as a value: what is in it, from which index on, and its members if they are few."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lfl.classes import enumerations, membership
from lfl.classes.families import Family, over_alphabet
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Explained, Finding, evidence, finding
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.flat.guards import finite, is_whole
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import Listing
from lfl.evaluator.values import write
from lfl.kernel.limits import TooLarge
from lfl.kernel.typed.terms import FALSE, STAR, Term, make, number
from lfl.kernel.typed.types import HIERARCHY, LANGUAGES
from lfl.languages.regular import RegularLanguage
from lfl.logic import builtins
from lfl.logic import formulas as f
from lfl.logic.builtins import language_classes
from lfl.properties.families.evaluation.inclusions import only_regular
from lfl.properties.regular.evaluation.languages import regular

HANDLERS = Handlers()

_KEPT_MEMBERS = 100_000
_BY_SUBSTITUTION = ("Reversible", "TailClosed", "Substitutable")
_GROWING = ("Reversible", "TailClosed", "SL", "SP", "TSL", "LT", "PT", "DFA")


for _name in language_classes():
    HANDLERS.operation(_name)(lambda ev, *sizes, alphabet, name=_name: Family(name, sizes, alphabet))


@write.register
def _write(family: Family) -> Term:
    bare = not family.sizes and builtins.names()[family.name][0].kind == "indexed"
    sizes = (STAR if size is None else number(size) for size in family.sizes)
    return make(family.name, *sizes, type=HIERARCHY if bare else LANGUAGES, alphabet=family.alphabet)


@HANDLERS.operation("in", object, Family, basis="automata")
def _is_member(ev: Evaluator, element: Any, family: Family) -> Any:
    language = regular(ev, element) if family.name in language_classes() else None
    if language is None:
        return NotImplemented
    language = over_alphabet(family, language)
    holds = membership.contains(family, language)
    if holds and language.dead == 0 and family.name in _BY_SUBSTITUTION:
        return finding(True, "vacuous", "the language is empty, so no strings can break the definition")
    return Finding(
        holds, (evidence("families.inside" if holds else "families.outside", family=family, language=language),)
    )


@HANDLERS.operation("indexed_membership", basis="automata")
def _at_any_index(ev: Evaluator, flattener: Flattener, element: Term, indexed: Term) -> Any:
    """`L in Reversible[k]` for a variable k: each of these hierarchies grows with its index."""
    language = regular(ev, ev.value(element)) if indexed.op in _GROWING else None
    if language is None:
        return NotImplemented
    (index,), first = finite([flattener.flat(indexed.args[0])]), builtins.names()[indexed.op][0].least or 0
    valid = f.all_of([is_whole(index), f.at_most(number(first), index)])
    flattener.need(valid, f"the index of {indexed.op} must be a whole number, at least {first}")
    family = Family(indexed.op, (None,), indexed.alphabet or ())
    least = membership.least(family, over_alphabet(family, language))
    return FALSE if least == math.inf else f.at_most(number(int(least)), index)


@HANDLERS.operation("least", object, Family, basis="automata")
def _least(ev: Evaluator, element: Any, family: Family) -> Any:
    if family.name not in language_classes():
        return NotImplemented
    language = regular(ev, element)
    if language is None:
        if not only_regular(replace(family, sizes=(None,))):
            return NotImplemented
        found = ev.contains(Family("Regular", (), family.alphabet), ev.as_set(element))
        return NotImplemented if found else Explained(math.inf, found.notes)
    language = over_alphabet(family, language)
    least = membership.least(family, language)
    why = evidence("families.least", family=family, language=language, index=least)
    return Explained(least, (why,)) if ev.explaining else least


@HANDLERS.operation("elements", Family, basis="enumeration")
def _members(ev: Evaluator, family: Family) -> Any:
    try:
        enumerations.members(family)
    except TooLarge:
        return NotImplemented
    kept: list[RegularLanguage] = []

    def listed() -> Iterator[RegularLanguage]:
        if kept:
            yield from kept
            return
        found: list[RegularLanguage] = []
        for language in enumerations.members(family):
            if len(found) <= _KEPT_MEMBERS:
                found.append(language)
            yield language
        kept[:] = found if len(found) <= _KEPT_MEMBERS else []

    return Listing(listed, enumerations.most(family))
