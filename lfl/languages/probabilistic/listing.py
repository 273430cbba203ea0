"""Measures of grammars that no automaton matches: short strings are listed, and the rest is bounded by its mass."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import chain, islice, repeat, starmap, zip_longest
from typing import NamedTuple

from lfl.languages.contextfree.analysis import is_finite
from lfl.languages.contextfree.enumeration import levels
from lfl.languages.contextfree.grammar import Grammar
from lfl.languages.probabilistic.distances import Gap
from lfl.languages.probabilistic.inside import Parser, short_rules
from lfl.languages.probabilistic.models import Model, expected_length, machine_of, mass, prob
from lfl.languages.probabilistic.sums import Number, log2_bounds, surprisal_bounds
from lfl.languages.structure import language_of
from lfl.languages.words import Word
from lfl.logic import enclosures, reals
from lfl.logic.enclosures import Enclosure, TooWide
from lfl.logic.limits import TooLarge, Unsettled, check_deadline

MAX_STRINGS = 300_000

_MOST_COMPARED = 500
_LONGEST_COMPARED = 40
_GUARD_BITS = 40
_ZERO, _ONE = Fraction(0), Fraction(1)


class Listed(NamedTuple):
    """Bounds on the weights of the strings of one length in two models, and on the mass of each in longer strings.

    The two bounds on a rational weight are equal, and the lower one on a positive weight is positive.
    """

    weights: dict[Word, tuple[Enclosure, Enclosure]]
    rests: list[Enclosure]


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


_weight = lru_cache(maxsize=1 << 16)(prob)


def differing_word(first: Model, second: Model) -> Word | None:
    """A short string whose weights differ. None means that each has few strings, and that they agree on all."""
    compared = 0
    for length, (own, other) in enumerate(zip_longest(_levels(first), _levels(second), fillvalue=list[Word]())):
        for word in dict.fromkeys([*own, *other]):
            compared += 1
            if compared > _MOST_COMPARED or length > _LONGEST_COMPARED:
                raise Unsettled(f"the weights agree on the first {compared - 1} strings, which proves nothing")
            if reals.compare(_weight(first, word), _weight(second, word)) != 0:
                return word
    return None


def _bounds(value: Number, bits: int) -> Enclosure:
    """Of a number that is positive unless it is the rational 0."""
    if not isinstance(value, reals.Irrational):
        return Fraction(value), Fraction(value)
    while True:
        check_deadline()
        with suppress(TooWide):
            if (bounds := reals.enclose(value, bits))[0] > 0:
                return bounds
        bits *= 2


def _listing(first: Model, second: Model, bits: int, both: bool = True) -> Iterator[Listed]:
    """Unless `both`, only the strings of the first are listed, and only its rest is right."""
    rests = [_bounds(mass(model), bits) for model in (first, second)]
    listed = 0
    levels_of = [chain(each, repeat([])) for each in (_levels(first), _levels(second) if both else ())]
    for own, others in zip(*levels_of, strict=True):
        check_deadline()
        listed += len(own) + len(others)
        if listed > MAX_STRINGS:
            raise TooLarge(f"bounds from {MAX_STRINGS:,} strings are not tight enough")
        weights = {
            word: (_bounds(_weight(first, word), bits), _bounds(_weight(second, word), bits))
            for word in dict.fromkeys(own + others)
        }
        taken = [_total(pair[side] for pair in weights.values()) for side in (0, 1)]
        rests = [
            (max(low - most, _ZERO), high - least) for (low, high), (least, most) in zip(rests, taken, strict=True)
        ]
        yield Listed(weights, rests)


def _total(parts: Iterable[Enclosure]) -> Enclosure:
    low = high = _ZERO
    for below, above in parts:
        low, high = low + below, high + above
    return low, high


def _within_effort(first: Model, second: Model, bits: int, both: bool = True) -> Iterator[Listed]:
    """The listing, until the rest is negligible or the parsing done is in proportion to the precision asked."""
    work = 0
    for length, level in enumerate(_listing(first, second, bits + _GUARD_BITS, both)):
        yield level
        work += (1 + len(level.weights)) * (length + 4) ** 3
        if work > 8 * bits**4 or sum(high for _, high in level.rests[: 1 + both]) * (1 << bits + 8) < 1:
            return


def _pairs(listed: list[Listed]) -> Iterator[tuple[Enclosure, Enclosure]]:
    return (pair for level in listed for pair in level.weights.values())


def enclose_overlap(first: Model, second: Model, bits: int) -> Enclosure:
    listed = list(_within_effort(first, second, bits))
    low, high = _total((min(p[0], q[0]), min(p[1], q[1])) for p, q in _pairs(listed))
    return low, high + min(most for _, most in listed[-1].rests)


def _difference(p: Enclosure, q: Enclosure) -> Enclosure:
    return max(p[0] - q[1], q[0] - p[1], _ZERO), max(p[1] - q[0], q[1] - p[0])


def enclose_l2(first: Model, second: Model, bits: int) -> Enclosure:
    listed = list(_within_effort(first, second, bits))
    low, high = _total((least**2, most**2) for least, most in starmap(_difference, _pairs(listed)))
    return enclosures.sqrt((low, high + sum(most**2 for _, most in listed[-1].rests)), bits)


def largest_gap(first: Model, second: Model) -> Gap:
    best, reached = Gap(_ZERO, None), _ZERO
    listing = _listing(first, second, 2 * _GUARD_BITS)
    while True:
        level = next(listing)
        for word, pair in level.weights.items():
            least, most = _difference(*pair)
            if most > reached:
                gap = reals.subtract(_weight(first, word), _weight(second, word))
                gap = reals.multiply(reals.sign(gap), gap)
                if reals.compare(gap, best.size) > 0:
                    best, reached = Gap(gap, word), least
        if all(high <= reached for _, high in level.rests):
            return best


def _surprisal(p: Enclosure, q: Enclosure, bits: int) -> Enclosure:
    """Of -p log2(q), where 0 < q <= 1."""
    if p[0] == p[1] and q[0] == q[1]:
        return surprisal_bounds({q[0]: p[0]}, bits)
    return surprisal_bounds({min(q[1], _ONE): p[0]}, bits)[0], surprisal_bounds({q[0]: p[1]}, bits)[1]


def enclose_cross_entropy(first: Model, second: Model, bits: int) -> Enclosure:
    """The first has mass 1 and a finite expected length. The second gives each of its strings weight."""
    listed = list(_within_effort(first, second, bits, both=False))
    low, high = _total(_surprisal(p, q, bits + 16) for p, q in _pairs(listed))
    least, rest = listed[-1].rests[0]
    if not rest:
        return low, high
    read = sum(len(word) * p[0] for level in listed for word, (p, _) in level.weights.items())
    symbols = reals.enclose(expected_length(first), bits + 16)[1] - read
    if first != second:
        return low, high - (symbols + 2 * rest) * log2_bounds(_least_step(second), bits)[0]
    # No string left out has more weight than the rest of the mass. And no code beats the entropy (Gibbs).
    own = surprisal_bounds({min(rest, _ONE): least}, bits + 16)[0], surprisal_bounds({rest: rest}, bits + 16)[1]
    per_symbol = log2_bounds(Fraction(len(first.symbols) + 1), bits)[1]
    return low + own[0], high + own[1] + 2 * (rest - least) + (symbols + rest) * per_symbol


def _least_step(model: Model) -> Fraction:
    """A number x such that a string of length n > 0 has the weight 0, or at least x^(n + 2)."""
    if (machine := machine_of(model)) is not None:
        return min(machine.least_weight, *machine.starts.values())
    assert isinstance(model, Grammar)
    rules = short_rules(model)
    parser = Parser(rules, Fraction, rules.empty.bounds(64)[0], rules.solid)
    # Its derivation has n - 1 rules that branch, and 2n - 1 chains of unit rules.
    branches = [rule.weight for rule in rules.rules if len(rule.right) == 2]
    chains: list[Fraction] = [weight for row in parser.above for weight in row.values()]
    least = min([Fraction(1), *branches]) * min([Fraction(1), *chains]) ** 2
    if not least:
        raise Unsettled("some category derives the empty string with too small a weight")
    return least


def first_without_weight(first: Model, second: Model) -> Word | None:
    """A short string to which the first gives weight and the second none. None says nothing."""
    listed = _within_effort(first, second, 24, both=False)
    return next((word for level in listed for word, (_, q) in level.weights.items() if not q[1]), None)


def all_weights(first: Model, second: Model) -> list[tuple[Number, Number]] | None:
    """Both weights of each string of the first, if it has finitely many."""
    if not (is_finite(first) if isinstance(first, Grammar) else language_of(first).is_finite()):
        return None
    words = list(islice(chain.from_iterable(_levels(first)), MAX_STRINGS + 1))
    if len(words) > MAX_STRINGS:
        raise TooLarge(f"the first has more than {MAX_STRINGS:,} strings")
    return [(_weight(first, word), _weight(second, word)) for word in words]
