"""Certificates that bound the entropy and the cross-entropy of stochastic automata."""

import math
from collections.abc import Iterator
from fractions import Fraction

from lfl.languages.probabilistic.linear import visits
from lfl.languages.probabilistic.machine import Machine, Vector
from lfl.languages.probabilistic.unfolding import Beliefs, Mixtures, Unfolding, explored, mixtures

Moves = tuple[list[dict[int, int]], dict[int, dict[str, int]]]
"""Beliefs, and for some of them the belief that each symbol leads to."""

Tracker = tuple[list[dict[int, int]], dict[int, dict[str, int]], set[tuple[int, int]]]
"""The same, with the pairs of a state and a belief from which those moves are taken."""

_BITS = 20


def cross_entropy(first: Machine, second: Machine, bits: int | None) -> list[Tracker]:
    """Beliefs that follow the second machine. Without `bits`, all of them if they are few, and otherwise nothing."""
    exact = _Surprisal(first, second, None)
    if bits is None:
        return [exact.tracker()] if exact.exhaust() else []
    found = explored(exact, lambda grid: [_Surprisal(first, second, grid + 2)], bits, smooth=True)
    return [each.tracker() for each in found]


def entropy(machine: Machine, bits: int) -> tuple[list[Mixtures], list[Moves]]:
    """Mixtures of the corners of a grid for the lower bound, and rounded beliefs for the upper one."""
    start = _Entropy(machine, None)
    found: list[_Entropy | _Surprisal]
    found = explored(
        start, lambda grid: [_Entropy(machine, grid), _Surprisal(machine, machine, grid)], bits, smooth=True
    )
    below = [mixtures(each.beliefs, each.steps) for each in found if isinstance(each, _Entropy)]
    return below, [each.moves() for each in found if each is start or isinstance(each, _Surprisal)]


def _worst_costs(first: Machine, second: Machine) -> list[float]:
    """For each state of the first, the expected number of steps times the cost of the second's lightest step."""
    dearest = math.log2(second.least_weight.denominator) - math.log2(second.least_weight.numerator)
    return [dearest * steps / (1 << _BITS) for steps in visits(first.rows, _BITS)]


class _Surprisal(Unfolding):
    """A node is a state of the first machine and a belief of the second."""

    def __init__(self, first: Machine, second: Machine, grid: int | None) -> None:
        self.first = first
        self.beliefs = Beliefs(second, grid)
        self.worst = _worst_costs(first, second)
        start = self.beliefs.enter(second.starts).belief
        super().__init__({(state, start): weight for state, weight in first.starts.items()})

    def successors(self, node: tuple[int, int]) -> Iterator[tuple[tuple[int, int], Fraction]]:
        steps = self.beliefs.steps(node[1])
        return (((target, steps[symbol].belief), weight) for symbol, target, weight in self.first.leaving(node[0]))

    def doubt(self, node: tuple[int, int]) -> float:
        weights = self.beliefs.vectors[node[1]].values()
        return self.worst[node[0]] + (sum(weights) // min(weights)).bit_length()

    def moves(self) -> Moves:
        return self.beliefs.vectors, {belief: self.beliefs.moves(belief) for _, belief in self.expanded}

    def tracker(self) -> Tracker:
        return *self.moves(), self.expanded


class _Entropy(Unfolding):
    """A node is a belief. With `spread`, what follows it is a mixture of the corners of a grid."""

    def __init__(self, machine: Machine, spread: int | None) -> None:
        self.beliefs = Beliefs(machine)
        self.spread = spread
        self.steps: dict[int, dict[str, Vector]] = {}
        self.worst = max(_worst_costs(machine, machine)) + len(machine.arcs).bit_length()
        super().__init__({self.beliefs.enter(machine.starts).belief: Fraction(1)})

    def successors(self, node: int) -> Iterator[tuple[int, Fraction]]:
        steps = self.beliefs.steps(node)
        self.steps[node] = {symbol: self.beliefs.mixture(step, self.spread) for symbol, step in steps.items()}
        return (entry for mixture in self.steps[node].values() for entry in mixture.items())

    def doubt(self, node: int) -> float:
        return self.worst

    def moves(self) -> Moves:
        return self.beliefs.vectors, {belief: self.beliefs.moves(belief) for belief in self.steps}
