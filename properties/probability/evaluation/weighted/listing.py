"""Measures of grammars that no automaton matches: a sum over some strings, and a bound from the mass of the rest."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import islice, starmap
from typing import NamedTuple

from lfl.evaluator.certificates import Find
from lfl.kernel import enclosures, reals
from lfl.kernel.checkers import need
from lfl.kernel.checkers.grammars.analysis import is_finite
from lfl.kernel.checkers.grammars.operations import all_strings
from lfl.kernel.checkers.weights.models import Model
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.enclosures import Enclosure, TooWide
from lfl.kernel.limits import TooLarge, Unsettled, check_deadline
from lfl.languages.structure import language_of
from lfl.languages.words import Word
from lfl.properties.probability.evaluation.weighted.certificates import certificate
from lfl.properties.probability.evaluation.weighted.distances import Gap
from lfl.properties.probability.evaluation.weighted.inside import Parser, short_rules
from lfl.properties.probability.evaluation.weighted.models import expected_length, machine_of, mass, prob
from lfl.properties.probability.evaluation.weighted.sums import Number, log2_bounds, surprisal_bounds

MAX_STRINGS = 300_000
GUARD_BITS = 40

_ZERO, _ONE = Fraction(0), Fraction(1)

weight = lru_cache(maxsize=2 * MAX_STRINGS)(prob)  # the search for strings has just computed each of them


def bounds_on(value: Number, bits: int) -> Enclosure:
    """Bounds on a number that is the rational 0, or else positive. In that case the lower bound is positive too."""
    if not isinstance(value, reals.Irrational):
        return Fraction(value), Fraction(value)
    while True:
        check_deadline()
        with suppress(TooWide):
            if (bounds := reals.enclose(value, bits))[0] > 0:
                return bounds
        bits *= 2


class Listed(NamedTuple):
    """Bounds on the weights of some strings in two models, and on the mass of each in all other strings.

    The two bounds on a rational weight are equal, and the lower one on a positive weight is positive.
    """

    weights: dict[Word, tuple[Enclosure, Enclosure]]
    rests: list[Enclosure]


def listed(find: Find, first: Model, second: Model, words: Iterable[Word], bits: int) -> Listed:
    """The bounds for these strings and the empty one. They hold whichever strings are given."""
    weights = {
        word: (bounds_on(weight(find, first, word), bits), bounds_on(weight(find, second, word), bits))
        for word in dict.fromkeys([(), *words])
    }
    rests = []
    for side, model in enumerate((first, second)):
        low, high = bounds_on(mass(find, model), bits)
        least, most = _total(pair[side] for pair in weights.values())
        rests.append((max(low - most, _ZERO), high - least))
    return Listed(weights, rests)


def _short_strings(find: Find, first: Model, second: Model, bits: int, both: bool = True) -> Listed:
    return listed(
        find, first, second, certificate(find, "short strings", find, first, second, bits, both), bits + GUARD_BITS
    )


def differing_word(find: Find, first: Model, second: Model) -> Word | None:
    """A string whose weights differ. None means that each has finitely many, and that they agree on all."""
    word = certificate(find, "differing string", find, first, second)
    if word is not None:
        need(reals.compare(weight(find, first, word), weight(find, second, word)) != 0, "the weights differ")
        return tuple(word)
    for pairs in (all_weights(find, first, second), all_weights(find, second, first)):
        need(pairs is not None and all(reals.compare(*pair) == 0 for pair in pairs), "all weights agree")
    return None


def _total(parts: Iterable[Enclosure]) -> Enclosure:
    low = high = _ZERO
    for below, above in parts:
        low, high = low + below, high + above
    return low, high


def enclose_overlap(find: Find, first: Model, second: Model, bits: int) -> Enclosure:
    weights, rests = _short_strings(find, first, second, bits)
    low, high = _total((min(p[0], q[0]), min(p[1], q[1])) for p, q in weights.values())
    return low, high + min(most for _, most in rests)


def difference(p: Enclosure, q: Enclosure) -> Enclosure:
    return max(p[0] - q[1], q[0] - p[1], _ZERO), max(p[1] - q[0], q[1] - p[0])


def enclose_l2(find: Find, first: Model, second: Model, bits: int) -> Enclosure:
    weights, rests = _short_strings(find, first, second, bits)
    low, high = _total((least**2, most**2) for least, most in starmap(difference, weights.values()))
    return enclosures.sqrt((low, high + sum(most**2 for _, most in rests)), bits)


def gap_at(find: Find, first: Model, second: Model, word: Word) -> reals.Real:
    gap = reals.subtract(weight(find, first, word), weight(find, second, word))
    return reals.multiply(reals.sign(gap), gap)


def largest_gap(find: Find, first: Model, second: Model) -> Gap:
    """No listed string has a larger gap than the one found, and neither model has that much mass left."""
    word, words = certificate(find, "string of largest gap", find, first, second)
    weights, rests = listed(find, first, second, [word, *words], 2 * GUARD_BITS)
    size, least = gap_at(find, first, second, word), difference(*weights[word])[0]
    need(all(high <= least for _, high in rests), "little mass is left")
    close = (other for other, pair in weights.items() if difference(*pair)[1] > least)
    need(all(reals.compare(gap_at(find, first, second, other), size) <= 0 for other in close), "no gap is larger")
    return Gap(size, word if size != 0 else None)


def _surprisal(p: Enclosure, q: Enclosure, bits: int) -> Enclosure:
    """Bounds on -p log2(q), where 0 < q <= 1."""
    if p[0] == p[1] and q[0] == q[1]:
        return surprisal_bounds({q[0]: p[0]}, bits)
    return surprisal_bounds({min(q[1], _ONE): p[0]}, bits)[0], surprisal_bounds({q[0]: p[1]}, bits)[1]


def enclose_cross_entropy(find: Find, first: Model, second: Model, bits: int) -> Enclosure:
    """The first has mass 1 and a finite expected length. The second gives each of its strings weight."""
    weights, ((least, rest), _) = _short_strings(find, first, second, bits, both=False)
    low, high = _total(_surprisal(p, q, bits + 16) for p, q in weights.values() if p[1])
    rest = min(rest, _ONE)  # the bounds below need this, and those on the mass may be loose
    if not rest:
        return low, high
    read = sum(len(word) * p[0] for word, (p, _) in weights.items())
    symbols = reals.enclose(expected_length(find, first), bits + 16)[1] - read
    if first != second:
        return low, high - (symbols + 2 * rest) * log2_bounds(_least_step(find, second), bits)[0]
    # No string left out has more weight than the rest of the mass. And no code beats the entropy (Gibbs).
    own = surprisal_bounds({rest: least}, bits + 16)[0], surprisal_bounds({rest: rest}, bits + 16)[1]
    per_symbol = log2_bounds(Fraction(len(first.symbols) + 1), bits)[1]
    return low + own[0], high + own[1] + 2 * (rest - least) + (symbols + rest) * per_symbol


def _least_step(find: Find, model: Model) -> Fraction:
    """A number x such that a string of length n > 0 has the weight 0, or at least x^(n + 2)."""
    if (machine := machine_of(find, model)) is not None:
        return min(machine.least_weight, *machine.starts.values())
    assert isinstance(model, Grammar)
    rules = short_rules(find, model)
    parser = Parser(rules, Fraction, rules.empty.bounds(64)[0], rules.solid)
    # Its derivation has n - 1 rules that branch, and 2n - 1 chains of unit rules.
    branches = [rule.weight for rule in rules.rules if len(rule.right) == 2]
    chains: list[Fraction] = [weight for row in parser.above for weight in row.values()]
    least = min([Fraction(1), *branches]) * min([Fraction(1), *chains]) ** 2
    if not least:
        raise Unsettled("some category derives the empty string with too small a weight")
    return least


def first_without_weight(find: Find, first: Model, second: Model) -> Word | None:
    """A short string to which the first gives weight and the second none. None says nothing."""
    weights = _short_strings(find, first, second, 24, both=False).weights
    return next((word for word, (p, q) in weights.items() if p[0] and not q[1]), None)


def all_weights(find: Find, first: Model, second: Model) -> list[tuple[Number, Number]] | None:
    """Both weights of each string of the first, if it has finitely many."""
    if not (is_finite(first) if isinstance(first, Grammar) else language_of(first).is_finite()):
        return None
    strings = all_strings(first, MAX_STRINGS) if isinstance(first, Grammar) else language_of(first).words()
    words = list(islice(strings, MAX_STRINGS + 1))
    if len(words) > MAX_STRINGS:
        raise TooLarge(f"the first has more than {MAX_STRINGS:,} strings")
    return [(weight(find, first, word), weight(find, second, word)) for word in words]
