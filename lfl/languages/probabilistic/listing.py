"""Measures of grammars that no automaton matches: short strings are listed, and the rest is bounded by its mass."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import count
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
from lfl.logic.enclosures import Enclosure
from lfl.logic.limits import TooLarge, Unsettled, check_deadline

MAX_STRINGS = 300_000

_ZERO = Fraction(0)


class Listed(NamedTuple):
    """The weights of the strings of one length in two models, and the mass that each has in longer strings."""

    weights: dict[Word, tuple[Fraction, Fraction]]
    rests: tuple[Number, Number]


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
    while True:
        yield []


@lru_cache(maxsize=1 << 16)
def _weight(model: Model, word: Word) -> Fraction:
    weight = prob(model, word)
    if isinstance(weight, reals.Irrational):
        raise Unsettled("the weights of single strings are irrational")
    return Fraction(weight)


def _listing(first: Model, second: Model, both: bool = True) -> Iterator[Listed]:
    """Unless `both`, only the strings of the first are listed, and only its rest is right."""
    rests = mass(first), mass(second)
    listed = 0
    for own, others in zip(_levels(first), _levels(second) if both else ([] for _ in count()), strict=True):
        check_deadline()
        listed += len(own) + len(others)
        if listed > MAX_STRINGS:
            raise TooLarge(f"bounds from {MAX_STRINGS:,} strings are not tight enough")
        weights = {word: (_weight(first, word), _weight(second, word)) for word in dict.fromkeys(own + others)}
        taken = [sum(pair[side] for pair in weights.values()) for side in (0, 1)]
        rests = reals.subtract(rests[0], taken[0]), reals.subtract(rests[1], taken[1])
        yield Listed(weights, rests)


def _within_effort(first: Model, second: Model, bits: int, both: bool = True) -> Iterator[Listed]:
    """The listing, until the rest is negligible or the parsing done is in proportion to the precision asked."""
    work = 0
    for length, level in enumerate(_listing(first, second, both)):
        yield level
        work += (1 + len(level.weights)) * (length + 4) ** 3
        rest = sum(reals.enclose(rest, bits + 16)[1] for rest in level.rests[: 1 + both])
        if work > 8 * bits**4 or rest * (1 << bits + 8) < 1:
            return


def _rests(level: Listed, bits: int) -> list[Enclosure]:
    return [(max(low, _ZERO), high) for low, high in (reals.enclose(rest, bits + 16) for rest in level.rests)]


def enclose_overlap(first: Model, second: Model, bits: int) -> Enclosure:
    listed = list(_within_effort(first, second, bits))
    total = sum((min(pair) for level in listed for pair in level.weights.values()), _ZERO)
    return total, total + min(high for _, high in _rests(listed[-1], bits))


def enclose_l2(first: Model, second: Model, bits: int) -> Enclosure:
    listed = list(_within_effort(first, second, bits))
    total = sum(((p - q) ** 2 for level in listed for p, q in level.weights.values()), _ZERO)
    return enclosures.sqrt((total, total + sum(high**2 for _, high in _rests(listed[-1], bits))), bits)


def largest_gap(first: Model, second: Model) -> Gap:
    best = Gap(_ZERO, None)
    listing = _listing(first, second)
    while True:
        level = next(listing)
        for word, (p, q) in level.weights.items():
            if abs(p - q) > best.size:
                best = Gap(abs(p - q), word)
        if all(high <= best.size for _, high in _rests(level, 32)):
            return best


def enclose_cross_entropy(first: Model, second: Model, bits: int) -> Enclosure:
    """The first has mass 1 and a finite expected length. The second gives each of its strings weight."""
    listed = list(_within_effort(first, second, bits, both=False))
    low = high = _ZERO
    symbols = reals.enclose(expected_length(first), bits + 16)[1]
    for length, level in enumerate(listed):
        for p, q in level.weights.values():
            below, above = surprisal_bounds({q: p}, bits + 16)
            low, high, symbols = low + below, high + above, symbols - length * p
    rest = Fraction(listed[-1].rests[0])
    if not rest:
        return low, high
    # No string left out has more weight than the rest of the mass. And no code beats the entropy (Gibbs).
    if first == second:
        own = surprisal_bounds({rest: rest}, bits + 16)
        per_symbol = log2_bounds(Fraction(len(first.symbols) + 1), bits)[1]
        return low + own[0], high + own[1] + (symbols + rest) * per_symbol
    return low, high - (symbols + 2 * rest) * log2_bounds(_least_step(second), bits)[0]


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
    return next((word for level in listed for word, (_, q) in level.weights.items() if not q), None)


def all_weights(first: Model, second: Model) -> list[tuple[Fraction, Fraction]] | None:
    """Both weights of each string of the first, if it has finitely many."""
    if not (is_finite(first) if isinstance(first, Grammar) else language_of(first).is_finite()):
        return None
    weights: list[tuple[Fraction, Fraction]] = []
    for level in _listing(first, second, both=False):
        weights += level.weights.values()
        if level.rests[0] == 0:
            break
    return weights
