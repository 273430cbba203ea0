"""Which certificate settles membership of which class."""

import math
from contextlib import suppress
from typing import NamedTuple

from lfl.classes.closures import is_closed
from lfl.classes.families import COUNTED, Family, tally
from lfl.classes.inclusions import inclusion
from lfl.kernel.checkers.shapes import WrongShape, copy_as
from lfl.kernel.checkers.subregular import profiles
from lfl.kernel.checkers.subregular.leaders import Backwards, ShortEndings, ShortLeaders
from lfl.kernel.checkers.subregular.monoids import FixedSets, Levels, NoCounter
from lfl.kernel.checkers.subregular.pairs import LinkedPairs, Pasts
from lfl.kernel.checkers.subregular.refutations import (
    BrokenIdentity,
    SameProfile,
    SuffixSwap,
    UnsharedContext,
    UnsharedTail,
)
from lfl.languages.regular import RegularLanguage
from lfl.logic.limits import Unsettled

# The classes that `Within` may name, and how many indices each has.
_SMALLER_CLASSES = {"Finite": 0, "Cofinite": 0, "SL": 1, "SP": 1, "LT": 1, "PT": 1}


class Within(NamedTuple):
    """The language, or its complement, is in a smaller class."""

    smaller: Family
    of_complement: bool
    certificate: object

    def proves(self, language: RegularLanguage, family: Family) -> bool:
        if self.of_complement:
            language = language.complement(family.alphabet)
        name, sizes = self.smaller.name, self.smaller.sizes
        is_class = len(sizes) == _SMALLER_CLASSES.get(name) and all(size is None or size >= 1 for size in sizes)
        is_smaller = (
            is_class and self.smaller.alphabet == family.alphabet and inclusion(self.smaller, family) is not None
        )
        is_kept = not self.of_complement or is_closed(family, "complement")
        return is_smaller and is_kept and is_member(self.smaller, language, self.certificate)


_Refutation = SuffixSwap | UnsharedTail | UnsharedContext | SameProfile | BrokenIdentity
_Proof = Pasts | ShortLeaders | ShortEndings | LinkedPairs | Levels | FixedSets | NoCounter | Within | None


def is_member(family: Family, language: RegularLanguage, certificate: object) -> bool:
    """Whether the language, whose symbols must be the class's alphabet, is in the class.

    The certificate may be any object. Raises `Unsettled` if one is needed and this one shows nothing.
    """
    name, indices = family.name, [math.inf if size is None else size for size in family.sizes]
    if name in COUNTED:
        return tally(family, language) is None
    if name in ("SP", "Precedence"):
        lengths = () if family.sizes == (None,) else profiles.forbidden_lengths(language)
        fit = (length <= indices[0] if name == "SP" else length == 2 for length in lengths)
        return profiles.is_closed_under_deletion(language) and all(fit)
    with suppress(WrongShape):
        certificate = copy_as(_Refutation | _Proof, certificate)
        if _refutes(certificate, language, name, indices):
            return False
        if _proves(certificate, language, name, indices):
            return True
        if isinstance(certificate, Within) and certificate.proves(language, family):
            return True
    raise Unsettled(f"the certificate that lfl found for membership of {family} is not valid")


def _refutes(certificate: object, language: RegularLanguage, name: str, indices: list[float]) -> bool:
    match certificate, name, indices:
        case SuffixSwap() as swap, "SL" | "TSL", [k]:
            return swap.refutes(language, k, on_tier=name == "TSL")
        case UnsharedTail() as tail, "Reversible" | "TailClosed", [k]:
            return tail.refutes(language, k)
        case UnsharedContext() as context, "Substitutable", [left, right]:
            return context.refutes(language, left, right)
        case SameProfile() as strings, "LT" | "PT", [int(k)]:
            return strings.refutes(language, k, by_factors=name == "LT")
        case BrokenIdentity() as instance, "LT" | "PT" | "LTT" | "StarFree", _:
            return instance.refutes(language, name)
    return False


def _proves(certificate: object, language: RegularLanguage, name: str, indices: list[float]) -> bool:
    match certificate, name, indices:
        case Pasts() as pasts, "SL" | "TSL", [k]:
            return pasts.proves(language, k, on_tier=name == "TSL")
        case ShortLeaders() as leaders, "Reversible" | "TailClosed", [k]:
            return leaders.proves(Backwards(language.final_states(), language.live_moves()), k)
        case ShortEndings() as endings, "Substitutable", [left, right]:
            return endings.proves(language, left, right)
        case None, "LT" | "PT", [int(k)]:
            return profiles.is_testable(language, k, by_factors=name == "LT")
        case LinkedPairs() as pairs, "LT", [math.inf]:
            return pairs.proves(language)
        case Levels() as levels, "PT", [math.inf]:
            return levels.proves(language)
        case FixedSets() as sets, "LTT", [math.inf]:
            return sets.proves(language)
        case NoCounter() as images, "StarFree", []:
            return images.proves(language)
    return False
