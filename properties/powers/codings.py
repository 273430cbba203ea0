"""Finding the certificates that the kernel's theories of strings ask for."""

from collections.abc import Sequence

from lfl.classes.automatic.codings import Letters, Unary
from lfl.kernel.automatic import constraints
from lfl.kernel.automatic.layout import lay_out
from lfl.kernel.checkers.regular.languages import Minimal
from lfl.kernel.checkers.strings.atoms import Sum
from lfl.languages.regular import RegularLanguage
from lfl.languages.skeletons import skeletons_of
from lfl.languages.words import Word
from lfl.logic.types import INT, NAT_SET, STRING


def scales(kinds: Sequence[tuple[bool, bool, bool]], sums: Sequence[Sum]) -> dict[int, int]:
    """The scale of each unary number. `kinds` says of each track whether it must be unary, is a set, and has a sign."""
    unknowns = [
        constraints.Unknown(NAT_SET if is_set else STRING if is_unary else INT, natural=not is_signed)
        for is_unary, is_set, is_signed in kinds
    ]
    atoms = [
        constraints.Sum(tuple(unknowns[each] for each in tracks), weights, bound, modulus == 0, modulus or 0)
        for tracks, weights, bound, modulus in sums
    ]
    laid_out = lay_out(unknowns, atoms, Letters(()))
    codings = (laid_out[each].coding for each in unknowns)
    return {number: coding.scale for number, coding in enumerate(codings) if isinstance(coding, Unary)}


def skeletons(language: Minimal) -> list[list[tuple[Word, bool]]] | None:
    found = skeletons_of(RegularLanguage.from_kernel(language))
    return None if found is None else [[(word, is_starred) for word, is_starred in each] for each in found]
