"""Cross-entropy between weighted automata, in bits. Entropy is the cross-entropy of an automaton with itself.

The first has mass 1, and the second gives each of its strings weight.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from lfl.evaluator.certificates import Find
from lfl.kernel import reals
from lfl.kernel.checkers import need
from lfl.kernel.checkers.weights import summed, unfoldings
from lfl.kernel.checkers.weights.unfoldings import Beliefs, Factor, Graph, Visit
from lfl.kernel.enclosures import Enclosure
from lfl.languages.probabilistic.machine import Machine, Pairs, accumulate
from lfl.languages.probabilistic.paths import PROBABILITY, sums_to_end
from lfl.properties.probability.evaluation.weighted.certificates import certificate
from lfl.properties.probability.evaluation.weighted.sums import Chain, surprisal_bounds, total_weight


def closed_cross_entropy(find: Find, first: Machine, second: Machine) -> reals.Real | None:
    """The value, if a finite graph gives it."""
    if second.unambiguous:
        return _along_paths(find, first.pushed, second)
    for tracker in certificate(find, "cross-entropy", first.pushed, second.pushed, None):
        graph, visits = unfoldings.tracked(first.pushed, second.pushed, *tracker)
        exact = all(each.factors and all(x.least == x.most for _, x in each.factors) for each in visits)
        need(exact, "each belief is followed exactly")
        gains = [summed((x.least, weight) for weight, x in each.factors or ()) for each in visits]
        mass = total_weight(find, second.pushed)
        return reals.subtract(Chain(find, *graph).total_surprisal(gains), reals.log2(mass))
    return None


def _along_paths(find: Find, first: Machine, second: Machine) -> reals.Real:
    """With one path a string in the second, log q(w) is a sum along the paths of the product (Cortes et al. 2008)."""
    pairs = Pairs(first, second)
    rows = [summed((target, weight) for _, target, weight, _ in arcs) for arcs in pairs.arcs]
    finals = {state: weights[0] for state, weights in pairs.finals.items()}
    if second.deterministic:
        onward: list[Any] = [1] * len(rows)
    else:
        onward = sums_to_end(PROBABILITY, rows, finals)
        rows = [{target: weight for target, weight in row.items() if onward[target]} for row in rows]
    gains: list[dict[Fraction, Fraction]] = [{} for _ in rows]
    for state, gain in enumerate(gains):
        for _, target, weight, other in pairs.arcs[state]:
            accumulate(gain, other, weight if second.deterministic else weight * onward[target])
        if state in finals:
            accumulate(gain, pairs.finals[state][1], finals[state])
    starts = {state: weights[0] for state, weights in pairs.starts.items() if onward[state]}
    entering = [
        reals.multiply(weight, onward[state], reals.log2(pairs.starts[state][1])) for state, weight in starts.items()
    ]
    return reals.subtract(Chain(find, starts, rows).total_surprisal(gains), reals.add(*entering))


def enclose_cross_entropy(find: Find, first: Machine, second: Machine, bits: int) -> Enclosure:
    first, second = first.pushed, second.pushed
    if first is second:
        return _enclose_entropy(find, first, bits)
    trackers = certificate(find, "cross-entropy", first, second, bits)
    runs = [unfoldings.tracked(first, second, *tracker) for tracker in trackers]
    need(bool(runs), "a bound on each side")
    low = max(_surprisal_below(find, *run, bits + 2) for run in runs)
    high = min(_surprisal_above(find, first, second, *run, lambda x: x.least, bits + 2) for run in runs)
    scale = surprisal_bounds({Fraction(total_weight(find, second)): Fraction(1)}, bits)
    return low + scale[0], high + scale[1]


def _enclose_entropy(find: Find, machine: Machine, bits: int) -> Enclosure:
    """Entropy is concave, which gives the lower bound. The cross-entropy against any distribution is an upper one.

    The factors' totals make a distribution only if the string alone decides how far it is followed, and not its path.
    So at a belief that has moves, each state is followed.
    """
    mixtures, trackers = certificate(find, "entropy", machine, bits)
    need(bool(mixtures and trackers), "a bound on each side")
    lows = []
    for each in mixtures:
        graph, beliefs = unfoldings.under_mixtures(machine, *each)
        gains = [_next_symbol_entropy(machine, beliefs, number, bits + 2) for number in range(len(graph.rows))]
        lows.append(Chain(find, *graph).enclose(gains, bits + 2)[0])
    runs = (unfoldings.tracked(machine, machine, vectors, moves) for vectors, moves in trackers)
    return max(lows), min(_surprisal_above(find, machine, machine, *run, lambda x: x.total, bits + 2) for run in runs)


def _next_symbol_entropy(machine: Machine, beliefs: Beliefs, number: int, bits: int) -> Fraction:
    following, denominator = beliefs.steps(number)
    chances = [Fraction(sum(vector.values()), denominator) for vector in following.values()]
    return surprisal_bounds(summed((p, p) for p in [beliefs.stop(number, machine.finals), *chances] if p), bits)[0]


def _surprisal_below(find: Find, graph: Graph, visits: list[Visit], bits: int) -> Fraction:
    """What follows a pair that is not followed further weighs at most 1, so it costs at least 0."""
    gains = [surprisal_bounds(summed((x.most, p) for p, x in each.factors or ()), bits)[0] for each in visits]
    return Chain(find, *graph).enclose(gains, bits)[0]


def _surprisal_above(
    find: Find,
    first: Machine,
    second: Machine,
    graph: Graph,
    visits: list[Visit],
    pick: Callable[[Factor], Fraction],
    bits: int,
) -> Fraction:
    """After a pair that is not followed further, a string of length n has a path from a state of the belief. That
    costs at most the surprisal of the state, and n + 1 times that of the lightest step."""
    dearest = surprisal_bounds({second.least_weight: Fraction(1)}, 8)[1]
    lengths = Chain(find, first.starts, first.rows).visits_from
    gains = [
        dearest * lengths[state] + (sum(belief.values()) // min(belief.values())).bit_length()
        if factors is None
        else surprisal_bounds(summed((pick(x), p) for p, x in factors), bits)[1]
        for state, belief, factors in visits
    ]
    return Chain(find, *graph).enclose(gains, bits)[1]
