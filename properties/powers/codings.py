"""Finding the certificates that the kernel's theories of strings ask for."""

from collections.abc import Sequence
from functools import reduce
from itertools import chain, groupby

from lfl.classes.automatic.codings import Letters, Unary
from lfl.kernel.checkers.strings.atoms import Sum
from lfl.kernel.data.regular.languages import Minimal
from lfl.kernel.typed.types import INT, NAT_SET, STRING
from lfl.languages.regular import RegularLanguage
from lfl.languages.skeletons import Block, Skeleton, is_deterministic, primitive_root, skeletons_of
from lfl.languages.words import Word
from lfl.properties.automatic.evaluation import constraints
from lfl.properties.automatic.evaluation.layout import lay_out

Row = tuple[Word, ...]

_MOST_SKELETONS, _LONGEST_ROW = 5000, 16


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
    """One skeleton that spells too much is mostly better than several, as the solver then tells the cases apart."""
    found = skeletons_of(RegularLanguage.from_kernel(language), _MOST_SKELETONS)
    if found is None:
        return None
    if len(found) > 1:
        rows = sorted({_repeated_words(each) for each in found}, key=lambda row: (-len(row), row))
        if len(words := reduce(_supersequence, rows)) <= _LONGEST_ROW:
            whole = tuple(Block(word, True) for word in words)
            found = [whole] if len(found) > 2 or is_deterministic(whole) else found
    return [[(word, is_starred) for word, is_starred in each] for each in found]


def _repeated_words(skeleton: Skeleton) -> Row:
    """Words whose powers, one after the other, spell each string of the skeleton."""
    pieces = ([primitive_root(word)] if is_starred else zip(word, strict=True) for word, is_starred in skeleton)
    return tuple(word for word, _ in groupby(chain.from_iterable(pieces)))


def _supersequence(first: Row, second: Row) -> Row:
    """A shortest row that has both as subsequences."""
    best = [second[:place] for place in range(len(second) + 1)]
    for word in first[: _LONGEST_ROW + 1]:
        earlier, best = best, [(*best[0], word)]
        for place, other in enumerate(second):
            ways = [(*earlier[place], word)] if word == other else [(*earlier[place + 1], word), (*best[place], other)]
            best.append(min(ways, key=len))
    return best[-1]
