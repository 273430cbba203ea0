"""The L1, L2 and L-infinity distances between weighted automata of finite mass."""

import operator
from fractions import Fraction
from typing import Any, NamedTuple

from lfl.evaluator.certificates import Find
from lfl.kernel import reals
from lfl.kernel.checkers import need
from lfl.kernel.checkers.weights import gaps, unfoldings
from lfl.kernel.enclosures import Enclosure
from lfl.languages.probabilistic.machine import Machine, Pairs
from lfl.languages.probabilistic.paths import INF
from lfl.languages.words import Word
from lfl.properties.probability.evaluation.weighted.certificates import certificate
from lfl.properties.probability.evaluation.weighted.sums import Chain, Number, total_weight


class Gap(NamedTuple):
    """The largest difference in weight, and a string that has it unless it is 0."""

    size: Any
    word: Word | None


def squared_l2(find: Find, first: Machine, second: Machine) -> reals.Real:
    """The sum of p(w) q(w) is the mass of a product automaton."""
    products = (Pairs(*pair).machine(operator.mul) for pair in ((first, first), (first, second), (second, second)))
    squares, mixed, other_squares = (total_weight(find, product) for product in products)
    return reals.add(squares, reals.multiply(-2, mixed), other_squares)


def same_weights(find: Find, first: Machine, second: Machine) -> bool:
    return differing_word(find, first, second) is None


def differing_word(find: Find, first: Machine, second: Machine) -> Word | None:
    word, basis = certificate(find, "same weights", first, second)
    if word is None:
        gaps.check_same_weights(first, second, basis or {})
        return None
    need(first.weight(word) != second.weight(word), "the weights differ")
    return tuple(word)


def largest_gap(find: Find, first: Machine, second: Machine, enough: Any = INF) -> Gap:
    """The largest gap, or any that is at least `enough`."""
    first, second = first.pushed, second.pushed
    word, cover = certificate(find, "largest gap", first, second, enough)
    if word is None:
        need(not enough or same_weights(find, first, second), "no string has a gap")
        return Gap(Fraction(0), None)
    size = abs(first.weight(word) - second.weight(word))
    if size < enough:
        gaps.check_largest_gap(first, second, size, *cover)
    return Gap(size, word)


def closed_overlap(find: Find, first: Machine, second: Machine) -> Number | None:
    """The sum of min(p(w), q(w)), if its two bounds meet. L1 is both masses less twice this."""
    if not first.arcs or not second.arcs:
        return 0
    if same_weights(find, first, second):
        return total_weight(find, first.pushed)
    below, above = _overlap_sums(find, first.pushed, second.pushed, None)
    lows, highs = ({chain.total(gains) for chain, gains in sums} for sums in (below, above))
    return next(iter(lows & highs), None)


def enclose_overlap(find: Find, first: Machine, second: Machine, bits: int) -> Enclosure:
    below, above = _overlap_sums(find, first.pushed, second.pushed, bits)
    need(bool(below and above), "a bound on each side")
    low = max(chain.enclose(gains, bits + 2)[0] for chain, gains in below)
    return low, min(chain.enclose(gains, bits + 2)[1] for chain, gains in above)


_Sums = list[tuple[Chain, list[Fraction]]]


def _overlap_sums(find: Find, first: Machine, second: Machine, bits: int | None) -> tuple[_Sums, _Sums]:
    """Totals that are at most the overlap (the sum of min(p(w), q(w))), and totals that are at least it."""
    mixtures, rules = certificate(find, "overlap", first, second, bits)
    both, below = first.beside(second), []
    for each in mixtures:
        graph, beliefs = unfoldings.under_mixtures(both, *each)
        stops = [(beliefs.stop(n, first.finals), beliefs.stop(n, both.finals)) for n in range(len(graph.rows))]
        below.append((Chain(find, *graph), [min(own, total - own) for own, total in stops]))
    errors = [unfoldings.guessing_errors(first, second, *rule) for rule in rules]
    return below, [(Chain(find, *graph), gains) for graph, gains in errors]
