"""The L1, L2 and L-infinity distances between weighted automata of finite mass."""

import operator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from lfl.languages.probabilistic.machine import Machine, Pairs, Vector, accumulate
from lfl.languages.probabilistic.paths import sums_to_end
from lfl.languages.probabilistic.semirings import INF, PROBABILITY, VITERBI
from lfl.languages.probabilistic.sums import MAX_EXACT_PRODUCTS, Chain
from lfl.languages.probabilistic.unfolding import MAX_NODES, Beliefs, Unfolding, enclose_unfolding
from lfl.languages.words import Word
from lfl.logic import reals
from lfl.logic.enclosures import Enclosure
from lfl.logic.limits import TooLarge, check_deadline

_STEPS_BEFORE_DOUBT = 50
_MAX_CEILING_PRODUCTS = 500


class Gap(NamedTuple):
    """The largest difference in weight, and a string that has it unless it is 0."""

    size: Any
    word: Word | None


def squared_l2(first: Machine, second: Machine) -> reals.Real:
    """The sum of p(w) q(w) is the mass of a product automaton."""
    squares, mixed, other_squares = (
        Pairs(*pair).machine(operator.mul).mass for pair in ((first, first), (first, second), (second, second))
    )
    return reals.add(squares, reals.multiply(-2, mixed), other_squares)


def same_weights(first: Machine, second: Machine) -> bool:
    return differing_word(first, second) is None


def differing_word(first: Machine, second: Machine) -> Word | None:
    """A shortest string whose weights differ, if any. A basis of the forward vectors settles it (Tzeng 1992)."""
    both = first.beside(second)
    basis: dict[int, Vector] = {}
    pending: list[tuple[Word, Vector]] = [((), both.starts)]
    for word, vector in pending:
        if 2 * first.stop({state: w for state, w in vector.items() if state < len(first.arcs)}) != both.stop(vector):
            return word
        rest = dict(vector)
        while rest and (pivot := min(rest)) in basis:
            check_deadline()
            factor = -rest[pivot] / basis[pivot][pivot]
            for state, weight in basis[pivot].items():
                accumulate(rest, state, factor * weight)
            rest = {state: weight for state, weight in rest.items() if weight}
        if rest:
            basis[min(rest)] = rest
            symbols = dict.fromkeys(symbol for state in vector for symbol in both.arcs[state])
            pending += [((*word, symbol), both.step(vector, symbol)) for symbol in symbols]
    return None


def largest_gap(first: Machine, second: Machine, enough: Any = INF) -> Gap:
    """Prefixes are extended while a string after them could beat the best so far, or until a gap is `enough`."""
    best = Gap(Fraction(0), None)
    if not first.arcs and not second.arcs:
        return best
    first, second = first.pushed, second.pushed
    size = len(first.arcs)
    beliefs = Beliefs(first.beside(second))
    sides = range(size), range(size, size + len(second.arcs))
    ceilings = _heaviest_strings(first) + _heaviest_strings(second)
    queue: list[tuple[Fraction, int, Fraction, int, Word]] = []
    ticket = count()
    expanded = set()

    def offer(scale: Fraction, belief: int, prefix: Word) -> None:
        vector = beliefs.vectors[belief]
        ceiling = max(sum(w * ceilings[state] for state, w in vector.items() if state in side) for side in sides)
        heappush(queue, (-scale * ceiling / sum(vector.values()), next(ticket), scale, belief, prefix))

    start = beliefs.enter(beliefs.machine.starts)
    offer(start.factor, start.belief, ())
    while queue and -queue[0][0] > best.size and best.size < enough:
        _, _, scale, belief, prefix = heappop(queue)
        # Ceilings only fall along a string, so a belief comes up first with its largest scale.
        if belief not in expanded:
            check_deadline()
            expanded.add(belief)
            if len(expanded) == _STEPS_BEFORE_DOUBT and not best.size and same_weights(first, second):
                break
            if len(queue) > MAX_NODES:
                raise TooLarge(f"more than {MAX_NODES:,} prefixes could still lead to the largest difference")
            gap = scale * abs(beliefs.stop(belief, sides[0]) - beliefs.stop(belief, sides[1]))
            if gap > best.size:
                best = Gap(gap, prefix)
            for symbol, step in beliefs.steps(belief).items():
                offer(scale * step.factor, step.belief, (*prefix, symbol))
    return best


@lru_cache(maxsize=1024)
def _heaviest_strings(machine: Machine) -> list[Fraction]:
    """For each state of a stochastic machine, a bound on the weight of any one string from it."""
    if machine.deterministic:
        leaving = (sorted(machine.leaving(state), key=lambda arc: arc[2]) for state in range(len(machine.arcs)))
        rows = [{target: weight for _, target, weight in arcs} for arcs in leaving]
        with suppress(TooLarge):
            return sums_to_end(VITERBI, rows, machine.finals, _MAX_CEILING_PRODUCTS)
    return [Fraction(1)] * len(machine.arcs)


def closed_overlap(first: Machine, second: Machine) -> reals.Real | None:
    """The sum of min(p(w), q(w)), if a finite graph gives it. L1 is both masses less twice this."""
    if not first.arcs or not second.arcs:
        return 0
    if same_weights(first, second):
        return first.pushed.mass  # type: ignore[no-any-return]
    unfolding = _Overlap(first.pushed, second.pushed)
    if not unfolding.exhaust():
        return None
    gains = [
        (unfolding.gain(node, 0) if number in unfolding.rows else unfolding.tails[number])[0]
        for number, node in enumerate(unfolding.nodes)
    ]
    return unfolding.chain.total(gains)  # type: ignore[no-any-return]


def enclose_overlap(first: Machine, second: Machine, bits: int) -> Enclosure:
    first, second = first.pushed, second.pushed
    return enclose_unfolding(_Overlap(first, second), partial(_overlap_on_grid, first, second), bits)


def _overlap_on_grid(first: Machine, second: Machine, grid: int, bits: int, max_nodes: int) -> Enclosure:
    """The overlap is concave, which gives the lower bound.

    It is also the least error of any rule that guesses which machine made a string. The upper bound is the error
    of the rule that guesses by rounded beliefs.
    """
    low = _Overlap(first, second, spread=grid).enclose(bits, max_nodes)[0]
    rule = _Overlap(first, second, grid=grid)
    rule.explore(bits, max_nodes)
    return low, rule.error_of_guessing(bits)


class _Overlap(Unfolding):
    """A node is a belief over the states of both machines."""

    def __init__(self, first: Machine, second: Machine, grid: int | None = None, spread: int | None = None) -> None:
        self.spread = spread
        self.beliefs = Beliefs(first.beside(second), grid)
        self.size = len(first.arcs)
        self.sides = range(self.size), range(self.size, self.size + len(second.arcs))
        exact = grid is None and spread is None
        self.ratios = _largest_ratios(first, second, exact), _largest_ratios(second, first, exact)
        start = self.beliefs.enter(self.beliefs.machine.starts)
        super().__init__({start.belief: start.factor})

    def successors(self, node: int) -> dict[Any, Fraction]:
        following: dict[Any, Fraction] = {}
        for step in self.beliefs.steps(node).values():
            settled = self.spread is None or len(set(self.tail(step.belief))) == 1
            mixture = {step.belief: Fraction(1)} if settled else self.beliefs.spread(step.belief, self.spread or 0)
            for belief, share in mixture.items():
                accumulate(following, belief, step.factor * share)
        return following

    def gain(self, node: int, bits: int) -> Enclosure:
        now = min(self.beliefs.stop(node, side) for side in self.sides)
        return now, now

    def error_of_guessing(self, bits: int) -> Fraction:
        """At the end of a string, or at a belief that was not expanded, the lighter machine's weight is lost."""
        machine, beliefs = self.beliefs.machine, self.beliefs
        pairs = [(state, self.nodes[0]) for state in machine.starts]
        numbers = {pair: number for number, pair in enumerate(pairs)}
        rows: list[Vector] = []
        losses = []
        for state, belief in pairs:
            check_deadline()
            rows.append({})
            if self.numbers[belief] in self.rows:
                weights: list[Any] = [beliefs.stop(belief, side) for side in self.sides]
                at_stake = machine.finals.get(state, Fraction(0))
                for symbol, target, weight in machine.leaving(state):
                    pair = (target, beliefs.steps(belief)[symbol].belief)
                    if numbers.setdefault(pair, len(pairs)) == len(pairs):
                        pairs.append(pair)
                    accumulate(rows[-1], numbers[pair], weight)
            else:
                weights = [sum(w for each, w in beliefs.vectors[belief].items() if each in side) for side in self.sides]
                at_stake = Fraction(1)
            losses.append(at_stake if state in self.sides[weights[1] < weights[0]] else Fraction(0))
        starts = dict(enumerate(machine.starts.values()))
        return Chain(starts, rows).contraction.enclose(starts, losses, bits)[1]

    def tail(self, node: int) -> Enclosure:
        vector = self.beliefs.vectors[node]
        total = sum(vector.values())
        own = sum(weight for state, weight in vector.items() if state < self.size)
        smaller = Fraction(min(own, total - own), total)
        if len(vector) == 2 and smaller:
            p, q = vector
            pair = (p, q - self.size)
            # If one machine is lighter on each string that both have from here, the overlap is its weight on those.
            for ratios, states, light, heavy in ((self.ratios[0], pair, p, q), (self.ratios[1], pair[::-1], q, p)):
                ratio, shared = ratios.get(states, (INF, 0))
                if ratio <= Fraction(vector[heavy], vector[light]):
                    return (Fraction(vector[light], total) * shared,) * 2
        return Fraction(0), smaller


def _largest_ratios(first: Machine, second: Machine, partial_too: bool) -> dict[tuple[int, int], tuple[Any, Any]]:
    """For pairs of states of deterministic machines, the supremum of p(w) / q(w) and the sum of p(w), over the strings
    from there that have weight in both. Unless `partial_too`, only pairs with the sum 1 are given."""
    if not (first.deterministic and second.deterministic):
        return {}
    pairs = Pairs(first, second)
    ends = {state: weight / other for state, (weight, other) in pairs.finals.items()}
    stops = {state: weight for state, (weight, _) in pairs.finals.items()}
    try:
        ratios = sums_to_end(VITERBI, pairs.rows(operator.truediv, max), ends, MAX_EXACT_PRODUCTS)
        shared = sums_to_end(PROBABILITY, pairs.rows(lambda w, _: w, operator.add), stops, MAX_EXACT_PRODUCTS)
    except TooLarge:
        return {}
    found = zip(pairs.states, ratios, shared, strict=True)
    return {pair: (ratio, total) for pair, ratio, total in found if partial_too or total == 1}
