"""Whether a regular language is in a built-in class, why not, and from which size on.

These are the fast algorithms. The search and the explanations use their answers as they are; a verdict rests only on
the certificates that `lfl.properties.families.certificates` makes of them.
"""

import math
from collections.abc import Callable
from itertools import count
from typing import Any

from lfl.classes.families import COUNTED, Family, over_alphabet, tally
from lfl.kernel.limits import Unsettled
from lfl.languages import reversibility, substitutability
from lfl.languages.regular import RegularLanguage
from lfl.languages.subregular import counting, local, piecewise, profiles, testable, threshold
from lfl.languages.subregular.pairs import MAX_STATES
from lfl.languages.subregular.witnesses import Lookalikes, Outsider

_FEW_STATES = 30

_AT_SOME_SIZE: dict[str, Callable[[RegularLanguage], Any]] = {
    "SP": piecewise.missing_piece,
    "LT": testable.local_twins,
    "PT": piecewise.piecewise_twins,
    "LTT": threshold.threshold_twins,
    "StarFree": counting.counter,
}


def contains(family: Family, language: RegularLanguage) -> bool:
    sizes = [math.inf if size is None else size for size in family.sizes]
    if family.name in ("Reversible", "TailClosed"):
        return reversibility.is_reversible(over_alphabet(family, language), *sizes)
    if family.name == "Substitutable":
        language = over_alphabet(family, language)
        return is_large_and_local(language, min(sizes) + 1) or substitutability.is_substitutable(language, *sizes)
    return violation(family, language) is None


def is_large_and_local(language: RegularLanguage, width: float) -> bool:
    """A quick way to show a large automaton substitutable, as SL[k + 1] is within Substitutable[k, k]."""
    if width == 1 or not _FEW_STATES < language.dfa.size <= MAX_STATES:
        return False
    return local.locality(language).width < width + 1


def violation(family: Family, language: RegularLanguage) -> Any:
    """What puts the language outside the class, or None if it is a member."""
    language = over_alphabet(family, language)
    sizes = [math.inf if size is None else size for size in family.sizes]
    match family.name, family.sizes:
        case name, _ if name in COUNTED:
            return tally(family, language)
        case "Reversible" | "TailClosed", _:
            return reversibility.tail_violation(language, *sizes)
        case "Substitutable", _:
            return substitutability.substitution_violation(language, *sizes)
        case "SL", (None,) if language.dfa.size > MAX_STATES and language.is_finite():
            return None
        case "SL" | "TSL", _:
            found = (local.locality if family.name == "SL" else local.tier_locality)(language)
            return found if found.width > sizes[0] or found.width == math.inf else None
        case "SP", (int(),):
            return piecewise.missing_piece(language) or _forbidden_piece(language, lambda length: length > sizes[0])
        case "Precedence", _:
            return piecewise.missing_piece(language) or _forbidden_piece(language, lambda length: length != 2)
        case "LT" | "PT", (int(k),):
            return _AT_SOME_SIZE[family.name](language) or _lookalikes(family.name, language, k)
        case "LTT", (int(k),):
            twins = threshold.threshold_twins(language)
            if twins is None and not contains(Family("LT", (k,), family.alphabet), language):
                raise Unsettled("the language is in LTT[*], but lfl does not find the width that it needs")
            return twins
    return _AT_SOME_SIZE[family.name](language)


def _forbidden_piece(language: RegularLanguage, is_wrong: Callable[[int], bool]) -> Outsider | None:
    grammar = piecewise.forbidden_pieces(language)
    length = next(filter(is_wrong, grammar.lengths), None)
    return None if length is None else Outsider(next(grammar.of_length(length)))


def _lookalikes(name: str, language: RegularLanguage, k: int) -> Lookalikes | None:
    compare = profiles.same_factors if name == "LT" else profiles.same_pieces
    if k >= _enough(name, language):
        return None
    # The classes grow with k, and a smaller k is far cheaper to test.
    for smaller in range(1, k):
        if compare(language, smaller) is None:
            return None
    return compare(language, k)


def _enough(name: str, language: RegularLanguage) -> float:
    """A size at which the language is testable because it, or its complement, is strict."""
    strict = Family("SL" if name == "LT" else "SP", (None,), language.symbols)
    return min(least(strict, language), least(strict, language.complement(language.symbols)))


def least(family: Family, language: RegularLanguage, limit: int = profiles.MAX_PROFILES) -> float:
    """The least size at which the class, taken at each size in turn, holds the language; or inf."""
    language = over_alphabet(family, language)
    match family.name:
        case "DFA":
            return language.dfa.size
        case "Co":
            return language.complement(family.alphabet).size()
        case "SL":
            return local.locality(language).width
        case "TSL":
            return local.tier_locality(language).width
        case "Reversible" | "TailClosed":
            return reversibility.least_reversible(language)
        case "SP" | "LT" | "PT" | "LTT" if _AT_SOME_SIZE[family.name](language):
            return math.inf
        case "SP":
            return piecewise.forbidden_pieces(language).width
        case "LT" | "PT":
            compare = profiles.same_factors if family.name == "LT" else profiles.same_pieces
            enough = _enough(family.name, language)
            return next(k for k in count(1) if k >= enough or compare(language, k, limit) is None)
    raise Unsettled(f"lfl does not compute the least index of {family.name}")
