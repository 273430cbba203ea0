"""Cross-entropy between weighted automata, in bits. Entropy is the cross-entropy of an automaton with itself."""

import operator
from fractions import Fraction
from functools import partial
from typing import Any

from lfl.languages.probabilistic.machine import Machine, Pairs, accumulate
from lfl.languages.probabilistic.paths import sums_to_end
from lfl.languages.probabilistic.semirings import PROBABILITY
from lfl.languages.probabilistic.sums import Chain, surprisal_bounds
from lfl.languages.probabilistic.unfolding import Beliefs, Unfolding, enclose_unfolding
from lfl.logic import reals
from lfl.logic.enclosures import Enclosure


def closed_cross_entropy(first: Machine, second: Machine) -> reals.Real | None:
    """The value, if a finite graph gives it. The first has mass 1, and the second gives each of its strings weight."""
    if second.unambiguous:
        return _along_paths(first.pushed, second)
    unfolding = _Surprisal(first.pushed, second.pushed, None)
    if not unfolding.exhaust():
        return None
    total = unfolding.chain.total_surprisal([unfolding.logarithms(node) for node in unfolding.nodes])
    return reals.subtract(total, reals.log2(second.mass))


def enclose_cross_entropy(first: Machine, second: Machine, bits: int) -> Enclosure:
    first, second = first.pushed, second.pushed
    if first is second:
        return enclose_unfolding(_Entropy(first, None), partial(_entropy_on_grid, first), bits)

    def on_grid(grid: int, bits: int, max_nodes: int) -> Enclosure:
        return _Surprisal(first, second, grid + 2).enclose(bits, max_nodes)

    low, high = enclose_unfolding(_Surprisal(first, second, None), on_grid, bits)
    scale = surprisal_bounds({Fraction(second.mass): Fraction(1)}, bits)
    return low + scale[0], high + scale[1]


def _entropy_on_grid(machine: Machine, grid: int, bits: int, max_nodes: int) -> Enclosure:
    """Entropy is concave, which gives the lower bound. It is at most the cross-entropy with rounded beliefs."""
    low = _Entropy(machine, grid).enclose(bits, max_nodes)[0]
    return low, _Surprisal(machine, machine, grid, widen=False).enclose(bits, max_nodes)[1]


def _along_paths(first: Machine, second: Machine) -> reals.Real:
    """With one path a string in the second, log q(w) is a sum along the paths of the product (Cortes et al. 2008)."""
    pairs = Pairs(first, second)
    rows = pairs.rows(lambda weight, _: weight, operator.add)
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
    return reals.subtract(Chain(starts, rows).total_surprisal(gains), reals.add(*entering))


class _Surprisal(Unfolding):
    """A node is a state of the first machine and a belief of the second. Its value is their cross-entropy.

    On a grid, `widen` allows for the rounding of beliefs. Without it, the rounded beliefs are the second machine.
    """

    def __init__(self, first: Machine, second: Machine, grid: int | None, widen: bool = True) -> None:
        self.widen = widen
        self.first = first
        self.beliefs = Beliefs(second, grid)
        self.states = range(len(second.arcs))
        self.worst = _worst_costs(first, second)
        start = self.beliefs.enter(second.starts).belief
        super().__init__({(state, start): weight for state, weight in first.starts.items()})

    def successors(self, node: tuple[int, int]) -> dict[Any, Fraction]:
        steps = self.beliefs.steps(node[1])
        following: dict[Any, Fraction] = {}
        for symbol, target, weight in self.first.leaving(node[0]):
            accumulate(following, (target, steps[symbol].belief), weight)
        return following

    def logarithms(self, node: tuple[int, int]) -> dict[Fraction, Fraction]:
        state, belief = node
        gain: dict[Fraction, Fraction] = {}
        for symbol, _, weight in self.first.leaving(state):
            accumulate(gain, self.beliefs.steps(belief)[symbol].factor, weight)
        if state in self.first.finals:
            accumulate(gain, self.beliefs.stop(belief, self.states), self.first.finals[state])
        return gain

    def gain(self, node: tuple[int, int], bits: int) -> Enclosure:
        low, high = surprisal_bounds(self.logarithms(node), bits)
        error = max((step.error for step in self.beliefs.steps(node[1]).values()), default=0) * Fraction(3, 2)
        return (low - error, high + error) if error and self.widen else (low, high)

    def tail(self, node: tuple[int, int]) -> Enclosure:
        weights = self.beliefs.vectors[node[1]].values()
        return Fraction(0), self.worst[node[0]] + (sum(weights) // min(weights)).bit_length()


def _worst_costs(first: Machine, second: Machine) -> list[Fraction]:
    """A string of length n has a path in the second machine, which costs at most n + 1 times the dearest step."""
    dearest = surprisal_bounds({second.least_weight: Fraction(1)}, 8)[1]
    return [dearest * steps for steps in first.chain.contraction.visits_from()]


class _Entropy(Unfolding):
    """A node is a belief, and its value is the entropy of what follows."""

    def __init__(self, machine: Machine, spread: int | None) -> None:
        self.beliefs = Beliefs(machine)
        self.spread = spread
        self.states = range(len(machine.arcs))
        self.worst = max(_worst_costs(machine, machine)) + len(machine.arcs).bit_length()
        super().__init__({self.beliefs.enter(machine.starts).belief: Fraction(1)})

    def successors(self, node: int) -> dict[Any, Fraction]:
        following: dict[Any, Fraction] = {}
        for step in self.beliefs.steps(node).values():
            mixture = {step.belief: 1} if self.spread is None else self.beliefs.spread(step.belief, self.spread)
            for belief, share in mixture.items():
                accumulate(following, belief, step.factor * share)
        return following

    def gain(self, node: int, bits: int) -> Enclosure:
        chances: dict[Fraction, Fraction] = {}
        for chance in (self.beliefs.stop(node, self.states), *(s.factor for s in self.beliefs.steps(node).values())):
            if chance:
                accumulate(chances, chance, chance)
        return surprisal_bounds(chances, bits)

    def tail(self, node: int) -> Enclosure:
        return Fraction(0), self.worst
