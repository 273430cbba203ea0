"""Which strings to list, for the measures of grammars that no automaton matches: the shortest, length by length."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, repeat, zip_longest

from lfl.evaluator.certificates import Find
from lfl.kernel import reals
from lfl.kernel.checkers.weights.models import Model
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.enclosures import Enclosure
from lfl.kernel.limits import TooLarge, Unsettled, check_deadline
from lfl.languages.contextfree.enumeration import levels
from lfl.languages.structure import language_of
from lfl.languages.words import Word
from lfl.properties.probability.evaluation.weighted.listing import (
    GUARD_BITS,
    MAX_STRINGS,
    bounds_on,
    difference,
    gap_at,
    weight,
)
from lfl.properties.probability.evaluation.weighted.models import mass

_MOST_COMPARED = 500
_LONGEST_COMPARED = 40


def _levels(model: Model) -> Iterator[list[Word]]:
    if isinstance(model, Grammar):
        yield from levels(model)
    else:
        level: list[Word] = []
        length = 0
        for word in language_of(model).words():
            while len(word) > length:
                yield level
                level, length = [], length + 1
            level.append(word)
            if len(level) > MAX_STRINGS:
                raise TooLarge(f"more than {MAX_STRINGS:,} strings have length {length}")
        yield level


def differing_word(find: Find, first: Model, second: Model) -> Word | None:
    """A short string whose weights differ. None means that each has few strings, and that they agree on all."""
    compared = 0
    for length, (own, other) in enumerate(zip_longest(_levels(first), _levels(second), fillvalue=list[Word]())):
        for word in dict.fromkeys([*own, *other]):
            compared += 1
            if compared > _MOST_COMPARED or length > _LONGEST_COMPARED:
                raise Unsettled(f"the weights agree on the first {compared - 1} strings, which proves nothing")
            if reals.compare(weight(find, first, word), weight(find, second, word)) != 0:
                return word
    return None


def _listing(
    find: Find, first: Model, second: Model, bits: int, both: bool = True
) -> Iterator[tuple[dict[Word, list[Enclosure]], list[Fraction]]]:
    """For each length, bounds on both weights of its strings, and on the mass of each model in longer ones.

    Unless `both`, only the strings of the first are listed, and only its rest is right.
    """
    rests = [bounds_on(mass(find, model), bits)[1] for model in (first, second)]
    count = 0
    levels_of = [chain(each, repeat([])) for each in (_levels(first), _levels(second) if both else ())]
    for own, others in zip(*levels_of, strict=True):
        check_deadline()
        count += len(own) + len(others)
        if count > MAX_STRINGS:
            raise TooLarge(f"bounds from {MAX_STRINGS:,} strings are not tight enough")
        words = dict.fromkeys(own + others)
        weights = {word: [bounds_on(weight(find, model, word), bits) for model in (first, second)] for word in words}
        rests = [rest - sum(pair[side][0] for pair in weights.values()) for side, rest in enumerate(rests)]
        yield weights, rests


def short_strings(find: Find, first: Model, second: Model, bits: int, both: bool) -> list[Word]:
    """Until the rest is negligible, or the parsing done is in proportion to the precision asked."""
    words: list[Word] = []
    work = 0
    for length, (weights, rests) in enumerate(_listing(find, first, second, bits + GUARD_BITS, both)):
        words += weights
        work += (1 + len(weights)) * (length + 4) ** 3
        if work > 8 * bits**4 or sum(rests[: 1 + both]) * (1 << bits + 8) < 1:
            break
    return words


def largest_gap(find: Find, first: Model, second: Model) -> tuple[Word, list[Word]]:
    """A string with the largest gap, and enough strings that the mass of the rest is below it."""
    best: Word = ()
    size: reals.Real = 0
    reached, words = Fraction(0), []
    for weights, rests in _listing(find, first, second, 2 * GUARD_BITS):
        for word, pair in weights.items():
            words.append(word)
            least, most = difference(*pair)
            if most > reached and reals.compare(gap := gap_at(find, first, second, word), size) > 0:
                best, size, reached = word, gap, least
        if max(rests) <= reached:
            break
    return best, words
