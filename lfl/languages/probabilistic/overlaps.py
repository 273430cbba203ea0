"""Certificates that bound the overlap of two stochastic automata: the sum of min(p(w), q(w)) over all strings."""

import math
from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.probabilistic.machine import Machine, Pairs, Vector
from lfl.languages.probabilistic.paths import INF, sums_to_end
from lfl.languages.probabilistic.semirings import VITERBI
from lfl.languages.probabilistic.unfolding import Beliefs, Mixtures, Unfolding, explored, mixtures

_MAX_RATIO_PRODUCTS = 40_000

Rule = tuple[dict[Hashable, dict[str, Hashable]], set[Hashable]]
"""The moves of an automaton that guesses which machine made a string, and the nodes at which it guesses the first."""


def overlap(first: Machine, second: Machine, bits: int | None) -> tuple[list[Mixtures], list[Rule]]:
    """Mixtures for lower bounds, and rules for upper ones. Without `bits`, only if finitely many prefixes settle it."""
    if closed := _closed(first, second):
        return [closed.mixtures()], [closed.rule()]
    if bits is None:
        return [], []

    def on_grid(grid: int) -> list[_Overlap]:
        return [_Overlap(first, second, spread=grid), _Overlap(first, second, grid=grid)]

    found = explored(_Overlap(first, second), on_grid, bits)
    below = [each.mixtures() for each in found if each.beliefs.grid is None]
    return below, [each.rule() for each in found if each.spread is None]


@lru_cache(maxsize=8)
def _closed(first: Machine, second: Machine) -> "_Overlap | None":
    unfolding = _Overlap(first, second)
    return unfolding if unfolding.exhaust() else None


class _Overlap(Unfolding):
    """A node is a belief over the states of both machines."""

    def __init__(self, first: Machine, second: Machine, grid: int | None = None, spread: int | None = None) -> None:
        self.spread = spread
        self.both = first.beside(second)
        self.beliefs = Beliefs(self.both, grid)
        self.size = len(first.arcs)
        self.steps: dict[int, dict[str, Vector]] = {}
        self.ratios = _largest_ratios(first, second)
        start = self.beliefs.enter(self.both.starts)
        super().__init__({start.belief: start.factor})

    def successors(self, node: int) -> Iterator[tuple[int, Fraction]]:
        self.steps[node] = {
            symbol: self.beliefs.mixture(step, self.spread if self.spread and self.doubt(step.belief) else None)
            for symbol, step in self.beliefs.steps(node).items()
        }
        return (entry for mixture in self.steps[node].values() for entry in mixture.items())

    def doubt(self, node: int) -> float:
        vector = self.beliefs.vectors[node]
        total, own = sum(vector.values()), sum(weight for state, weight in vector.items() if state < self.size)
        if own in (0, total) or self._light_and_heavy(node):
            return 0
        return max(min(own, total - own) / total, math.ulp(0))

    def _light_and_heavy(self, node: int) -> tuple[int, int] | None:
        """The belief's two states, if the first of them is the lighter on each string that both have from here."""
        vector = self.beliefs.vectors[node]
        if self.ratios and len(vector) == 2:
            p, q = vector
            for light, heavy in ((p, q), (q, p)):
                if self.ratios.get((light, heavy), INF) <= Fraction(vector[heavy], vector[light]):
                    return light, heavy
        return None

    def _shared_steps(self, light: int, heavy: int) -> Iterator[tuple[str, int, int, Fraction]]:
        for symbol, target, weight in self.both.leaving(light):
            for other in self.both.arcs[heavy].get(symbol, ()):
                yield symbol, target, other, weight

    def mixtures(self) -> Mixtures:
        """Once one side stays the lighter, the other is cut down to the least that keeps it so: a belief for a pair."""
        steps = dict(self.steps)
        pending = [node for node in self.nodes if node not in steps]
        for node in pending:
            check_deadline()
            if node not in steps and (pair := self._light_and_heavy(node)):
                vector, steps[node] = self.beliefs.vectors[node], {}
                for symbol, light, heavy, weight in self._shared_steps(*pair):
                    if ratio := self.ratios[light, heavy]:
                        share = weight * vector[pair[0]] / sum(vector.values())
                        step = self.beliefs.enter({light: share, heavy: share * ratio})
                        steps[node][symbol] = {step.belief: step.factor}
                        pending.append(step.belief)
        return mixtures(self.beliefs, steps)

    def rule(self) -> Rule:
        """Guess the heavier side. Once one stays the lighter a node is a pair of states, and then a side alone."""
        moves: dict[Hashable, dict[str, Hashable]] = {}
        guess_first: set[Hashable] = {"first"}
        pairs: list[tuple[Hashable, int, int]] = []
        for node in self.nodes:
            vector = self.beliefs.vectors[node]
            if node in self.expanded:
                moves[node] = dict(self.beliefs.moves(node))
                own, total = (self.beliefs.stop(node, range(end)) for end in (self.size, len(self.both.arcs)))
            elif pair := self._light_and_heavy(node):
                pairs.append((node, *pair))
                continue
            else:
                own = Fraction(sum(weight for state, weight in vector.items() if state < self.size))
                total = Fraction(sum(vector.values()))
            if 2 * own > total:
                guess_first.add(node)
        for name, light, heavy in pairs:
            check_deadline()
            if name not in moves:
                sides = {state: "first" if state < self.size else "second" for state in (light, heavy)}
                moves[name] = {symbol: side for state, side in sides.items() for symbol in self.both.arcs[state]}
                for symbol, target, other, _ in self._shared_steps(light, heavy):
                    moves[name][symbol] = target, other
                    pairs.append(((target, other), target, other))
                if (heavy if heavy in self.both.finals else light) < self.size:
                    guess_first.add(name)
        return moves, guess_first


@lru_cache(maxsize=8)
def _largest_ratios(first: Machine, second: Machine) -> dict[tuple[int, int], Any]:
    """For deterministic machines side by side, and a state of each in either order: the supremum of the ratio of the
    weights from them, over the strings that have weight from both."""
    if not (first.deterministic and second.deterministic):
        return {}
    ratios: dict[tuple[int, int], Any] = {}
    for one, other, shifts in ((first, second, (0, len(first.arcs))), (second, first, (len(first.arcs), 0))):
        pairs = Pairs(one, other)
        ends = {state: weight / against for state, (weight, against) in pairs.finals.items()}
        rows = [{q: ratio for ratio, q in sorted((a / b, q) for _, q, a, b in arcs)} for arcs in pairs.arcs]
        try:
            found = sums_to_end(VITERBI, rows, ends, _MAX_RATIO_PRODUCTS)
        except TooLarge:
            continue
        ratios |= {(p + shifts[0], q + shifts[1]): ratio for (p, q), ratio in zip(pairs.states, found, strict=True)}
    return ratios
