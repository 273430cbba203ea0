"""A built-in class as a value: what is in it, from which index on, and its members if they are few."""

import math
from collections.abc import Iterator
from typing import Any

from lfl.classes import enumerations, membership
from lfl.classes.families import Family
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.families.explanations import why_inside, why_least, why_outside
from lfl.kernel.findings import Explained, Finding
from lfl.kernel.listings import Listing
from lfl.kernel.registry import operation
from lfl.kernel.regular import regular
from lfl.kernel.values import write
from lfl.languages.regular import RegularLanguage
from lfl.logic import builtins
from lfl.logic.limits import TooLarge
from lfl.logic.terms import STAR, Term, make, number
from lfl.logic.types import HIERARCHY, LANGUAGES

NAMES = [each.name for each in builtins.topics()["families"].DECLARATIONS if each.result == LANGUAGES]

_KEPT_MEMBERS = 100_000


for _name in NAMES:
    operation(_name)(lambda ev, *sizes, alphabet, name=_name: Family(name, sizes, alphabet))


@write.register
def _write(family: Family) -> Term:
    bare = not family.sizes and builtins.names()[family.name][0].kind == "indexed"
    sizes = (STAR if size is None else number(size) for size in family.sizes)
    return make(family.name, *sizes, type=HIERARCHY if bare else LANGUAGES, alphabet=family.alphabet)


@operation("in", object, Family, basis="automata")
def _is_member(ev: Evaluator, element: Any, family: Family) -> Any:
    language = regular(ev, element) if family.name in NAMES else None
    if language is None:
        return NotImplemented
    language = membership.over_alphabet(family, language)
    found = membership.violation(family, language)
    if not ev.explaining:
        return found is None
    return Finding(found is None, why_inside(family, language) if found is None else why_outside(family, found))


@operation("least", object, Family, basis="automata")
def _least(ev: Evaluator, element: Any, family: Family) -> Any:
    if family.name not in NAMES:
        return NotImplemented
    language = regular(ev, element)
    if language is None:
        found = ev.contains(Family("Regular", (), family.alphabet), ev.as_set(element))
        return NotImplemented if found else Explained(math.inf, found.notes)
    language = membership.over_alphabet(family, language)
    least = membership.least(family, language)
    return Explained(least, why_least(family, language, least)) if ev.explaining else least


@operation("elements", Family, basis="enumeration")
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
