"""Which certificate settles membership of which class."""

import math
from typing import NamedTuple

from lfl.kernel.checkers import need
from lfl.kernel.checkers.subregular import profiles, refutations
from lfl.kernel.checkers.subregular.leaders import Backwards, ShortEndings, ShortLeaders
from lfl.kernel.checkers.subregular.monoids import FixedSets, Levels, NoCounter
from lfl.kernel.checkers.subregular.pairs import LinkedPairs, Pasts
from lfl.kernel.checkers.subregular.refutations import BrokenIdentity, SameProfile, SuffixSwap, UnsharedTail
from lfl.kernel.data.regular.languages import Minimal
from lfl.kernel.data.regular.operations import Certificate

Indices = tuple[float, ...]


class Narrower(NamedTuple):
    """The language or its complement is testable at a width of at most k, or is strictly local or piecewise at it."""

    width: int
    of_complement: bool
    is_strict: bool
    pasts: Pasts | None

    def proves(self, language: Minimal, k: float, by_factors: bool) -> bool:
        """The factors or pieces of a string settle whether one is forbidden, and which the shorter ones are."""
        if not 1 <= self.width <= k:
            return False
        if not self.is_strict:
            return profiles.is_testable(language, self.width, by_factors)
        strict = _complement(language) if self.of_complement else language
        return is_member(lambda *_: self.pasts, "SL" if by_factors else "SP", (self.width,), strict)


_Refutation = SuffixSwap | UnsharedTail | refutations.UnsharedContext | SameProfile | BrokenIdentity
_Proof = Pasts | ShortLeaders | ShortEndings | LinkedPairs | Levels | FixedSets | NoCounter | Narrower | None


def _complement(language: Minimal) -> Minimal:
    return Minimal(language.symbols, language.table, ~language.accepting)


def is_member(certificate: Certificate, name: str, indices: Indices, language: Minimal) -> bool:
    """Whether the language is in the library's class of this name, over the automaton's symbols."""
    if name == "DFA":
        return language.size <= indices[0]
    if name == "Co":
        return (missing := _complement(language).count) < math.inf and indices[0] in (missing, math.inf)
    if name in ("SP", "Precedence"):
        lengths = () if indices == (math.inf,) else profiles.forbidden_lengths(language)
        fit = (length <= indices[0] if name == "SP" else length == 2 for length in lengths)
        return profiles.is_closed_under_deletion(language) and all(fit)
    name = "TailClosed" if name == "Reversible" else name
    found = certificate("class membership", _Refutation | _Proof, name, indices, language)
    if _refutes(found, language, name, indices):
        return False
    need(_proves(found, language, name, indices), f"membership of {name}")
    return True


def least_index(certificate: Certificate, name: str, first: int, language: Minimal) -> float:
    """Or inf. Co has a language at one index only, and the other classes grow with their index."""
    index = certificate("least index", int | float, name, language)
    if type(index) is float:
        need(not is_member(certificate, name, (math.inf,), language), "no index will do")
        return math.inf
    need(index >= first and is_member(certificate, name, (index,), language), "the index will do")
    need(index == first or not is_member(certificate, name, (index - 1,), language), "the index before will not do")
    return int(index)


def _refutes(certificate: object, language: Minimal, name: str, indices: Indices) -> bool:
    """Whether the certificate is of a kind that excludes a language from this class, and holds of this language."""
    match certificate, name, indices:
        case SuffixSwap() as swap, "SL" | "TSL", [k]:
            return swap.refutes(language, k, on_tier=name == "TSL")
        case UnsharedTail() as tail, "TailClosed", [k]:
            return tail.refutes(language, k)
        case refutations.UnsharedContext() as context, "Substitutable", [left, right]:
            return context.refutes(language, left, right)
        case SameProfile() as strings, "LT" | "PT", [int(k)]:
            return strings.refutes(language, k, by_factors=name == "LT")
        case BrokenIdentity() as instance, "LT" | "PT" | "LTT" | "StarFree", _:
            return instance.refutes(language, name)
    return False


def _proves(certificate: object, language: Minimal, name: str, indices: Indices) -> bool:
    """Whether the certificate is of a kind that puts a language in this class, and holds of this language."""
    match certificate, name, indices:
        case Pasts() as pasts, "SL" | "TSL", [k]:
            return pasts.proves(language, k, on_tier=name == "TSL")
        case ShortLeaders() as leaders, "TailClosed", [k]:
            return leaders.proves(Backwards(language.finals, language.arcs()), k)
        case ShortEndings() as endings, "Substitutable", [left, right]:
            return endings.proves(language, left, right)
        case Pasts() as pasts, "Substitutable", _:  # Suffixes can be swapped on both sides of a substring.
            return pasts.proves(language, min(indices) + 1, on_tier=False)
        case None, "SL" | "TSL" | "LT" | "LTT" | "PT", [math.inf]:  # A wide enough window sees each exception whole.
            return min(language.count, _complement(language).count) < math.inf
        case Narrower() as narrower, "LT" | "LTT" | "PT", [k]:
            return narrower.proves(language, k, by_factors=name != "PT")
        case LinkedPairs() as pairs, "LT" | "LTT", [math.inf]:
            return pairs.proves(language)
        case Levels() as levels, "PT", [math.inf]:
            return levels.proves(language)
        case FixedSets() as sets, "LTT", [math.inf]:
            return sets.proves(language)
        case NoCounter() as images, "StarFree", []:
            return images.proves(language)
    return False
