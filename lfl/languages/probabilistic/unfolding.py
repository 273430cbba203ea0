"""An automaton unfolded along its likeliest prefixes, for `lfl.kernel.checkers.weights.unfoldings` to check.

After a prefix, a stochastic machine is in a *belief*: its forward weights, scaled to sum to 1.
"""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.probabilistic.machine import Machine, Vector, accumulate

MAX_EXACT_NODES = 1_000
MAX_NODES = 300_000
_MAX_BELIEF_BITS = 20_000


class Step(NamedTuple):
    """The forward weights are `factor` times those of `belief`, or nearly so on a grid."""

    factor: Fraction
    belief: int


class Beliefs:
    """Beliefs by number, held as whole numbers. With a `grid`, those that agree to so many bits count as one."""

    def __init__(self, machine: Machine, grid: int | None = None) -> None:
        self.machine = machine
        self.grid = grid
        self.vectors: list[dict[int, int]] = []
        self._numbers: dict[Hashable, int] = {}
        self._steps: dict[int, dict[str, Step]] = {}
        self._whole: dict[int, tuple[int, list[tuple[str, int, int]]]] = {}

    def enter(self, vector: Vector) -> Step:
        scale = math.lcm(*(weight.denominator for weight in vector.values()))
        return self._step({state: int(weight * scale) for state, weight in vector.items()}, scale)

    def stop(self, belief: int, states: range) -> Fraction:
        """The weight of stopping now, in one of these states."""
        vector, finals = self.vectors[belief], self.machine.finals
        weights = [weight * finals[state] for state, weight in vector.items() if state in finals and state in states]
        return sum(weights[1:], weights[0]) / sum(vector.values()) if weights else Fraction(0)

    def steps(self, belief: int) -> dict[str, Step]:
        if belief not in self._steps:
            vector = self.vectors[belief]
            if max(vector.values()).bit_length() > _MAX_BELIEF_BITS:
                raise TooLarge(f"the weights after a prefix have more than {_MAX_BELIEF_BITS:,} binary digits")
            scale = math.lcm(*(self._arcs(state)[0] for state in vector))
            following: dict[str, dict[int, int]] = defaultdict(dict)
            for state, weight in vector.items():
                denominator, arcs = self._arcs(state)
                for symbol, target, arc in arcs:
                    row = following[symbol]
                    row[target] = row.get(target, 0) + weight * arc * (scale // denominator)
            scale *= sum(vector.values())
            self._steps[belief] = {symbol: self._step(row, scale) for symbol, row in following.items()}
        return self._steps[belief]

    def moves(self, belief: int) -> dict[str, int]:
        return {symbol: step.belief for symbol, step in self.steps(belief).items()}

    def mixture(self, step: Step, bits: int | None) -> Vector:
        """The forward weights after the step: a multiple of one belief, or with `bits`, spread over a grid."""
        if bits is None:
            return {step.belief: step.factor}
        return {belief: step.factor * share for belief, share in self._spread(step.belief, bits).items()}

    def _spread(self, belief: int, bits: int) -> Vector:
        """The belief as a mixture of the corners of its cell in a grid (Freudenthal's triangulation).

        A concave value is at least that of the mixture, and the loss is of second order in the size of the cell.
        """
        vector = self.vectors[belief]
        top = max(vector.values())
        sizes = {state: _leading_bits(weight, top, 0)[1] for state, weight in vector.items()}
        shifts = {state: size + max(0, bits - size // 2) for state, size in sizes.items()}
        finest = max(shifts.values())
        cells = {state: divmod(weight << shifts[state], top) for state, weight in vector.items()}
        corner = {state: cell[0] << finest - shifts[state] for state, cell in cells.items()}
        scale = sum(vector.values()) << finest
        mixture: Vector = {}
        above = top
        for rest, state in [*sorted(((cell[1], state) for state, cell in cells.items()), reverse=True), (0, -1)]:
            if rest < above:
                step = self._step({each: weight * (above - rest) for each, weight in corner.items()}, scale)
                accumulate(mixture, step.belief, step.factor)
            if not rest:
                break
            above = rest
            corner[state] += 1 << finest - shifts[state]
        return mixture

    def _arcs(self, state: int) -> tuple[int, list[tuple[str, int, int]]]:
        if state not in self._whole:
            arcs = self.machine.leaving(state)
            scale = math.lcm(*(weight.denominator for _, _, weight in arcs))
            self._whole[state] = scale, [(symbol, target, int(weight * scale)) for symbol, target, weight in arcs]
        return self._whole[state]

    def _step(self, vector: dict[int, int], scale: int) -> Step:
        total, common = sum(vector.values()), math.gcd(*vector.values())
        reduced = {state: vector[state] // common for state in sorted(vector)}
        key: Hashable = tuple(reduced.items())
        if self.grid is not None:
            key = tuple([(state, *_leading_bits(vector[state], total, self.grid)) for state in reduced])
        number = self._numbers.setdefault(key, len(self.vectors))
        if number == len(self.vectors):
            self.vectors.append(reduced)
        return Step(Fraction(total, scale), number)


def _leading_bits(part: int, total: int, bits: int) -> tuple[int, int]:
    """The share part/total as a whole number from 2^bits up to twice that, with the shift that makes it so."""
    shift = bits + total.bit_length() - part.bit_length() + 1
    leading = (part << shift) // total
    extra = leading.bit_length() - bits - 1
    return leading >> extra, shift - extra


class Unfolding(ABC):
    """Floats choose which nodes to expand. The checked bounds hold whatever they choose."""

    beliefs: Beliefs

    def __init__(self, starts: dict[Any, Fraction]) -> None:
        self.nodes = list(starts)
        self.numbers = {node: number for number, node in enumerate(starts)}
        self.starts = dict(enumerate(starts.values()))
        self.expanded: set[Any] = set()
        self.doubts = [self.doubt(node) for node in starts]

    @abstractmethod
    def successors(self, node: Any) -> Iterable[tuple[Any, Fraction]]: ...

    @abstractmethod
    def doubt(self, node: Any) -> float:
        """How far apart the bounds on the node's value are, if it is not expanded."""

    def exhaust(self) -> bool:
        """Expand each node whose value is in doubt, unless they are too many."""
        for number, doubt in enumerate(self.doubts):
            if len(self.nodes) > MAX_EXACT_NODES:
                return False
            if doubt:
                try:
                    self._expand(number)
                except TooLarge:
                    return False
        return True

    def _expand(self, number: int) -> list[tuple[int, float]]:
        check_deadline()
        row = []
        for node, weight in self.successors(self.nodes[number]):
            if self.numbers.setdefault(node, len(self.nodes)) == len(self.nodes):
                self.nodes.append(node)
                self.doubts.append(self.doubt(node))
            row.append((self.numbers[node], float(weight)))
        self.expanded.add(self.nodes[number])
        return row

    def explore(self, bits: int, max_nodes: int) -> float:
        """Expand the nodes that matter most, until the doubt that is left is below 2^-bits. Returns that doubt."""
        target = 2.0 ** -min(bits, 900)
        waiting = {number: float(weight) for number, weight in self.starts.items()}
        rows: dict[int, list[tuple[int, float]]] = {}
        threshold = 1.0
        while len(self.nodes) < max_nodes:
            check_deadline()
            heavy = [number for number, flow in waiting.items() if flow * self.doubts[number] > threshold]
            if not heavy:
                open_flows = [flow * self.doubts[number] for number, flow in waiting.items()]
                if sum(open_flows) <= target:
                    break
                threshold = max(open_flows) / 8
            for number in heavy:
                if number not in rows:
                    if len(self.nodes) >= max_nodes:
                        break
                    rows[number] = self._expand(number)
                flow = waiting.pop(number)
                for following, weight in rows[number]:
                    waiting[following] = waiting.get(following, 0) + flow * weight
        return sum(flow * self.doubts[number] for number, flow in waiting.items())


Kind = TypeVar("Kind", bound=Unfolding)


def explored(exact: Kind, on_grid: Callable[[int], Sequence[Kind]], bits: int, smooth: bool = False) -> list[Kind]:
    """The unfolding with exact beliefs, and if those multiply too fast, the ones for a grid of suitable size too.

    A grid loses little of a `smooth` value, so the exact unfolding is not worth its check if it left far more doubt.
    """
    max_nodes = 16 * bits * bits
    if max_nodes > MAX_NODES:
        raise TooLarge(f"bounds from {MAX_NODES:,} prefixes are not tight enough")
    left = exact.explore(bits + 2, max_nodes // 2)
    if left <= 2.0**-bits:
        return [exact]
    dimension = max(2, *map(len, exact.beliefs.vectors)) - 1
    grid = (max_nodes.bit_length() - 8) // dimension + 1
    others = list(on_grid(grid))
    left_on_grid = sum(each.explore(bits + 2, max_nodes) for each in others) + 2.0**-grid
    return others if smooth and left > 4 * left_on_grid else [exact, *others]


Mixtures = tuple[list[dict[int, int]], Vector, list[dict[str, Vector]]]


def mixtures(beliefs: Beliefs, steps: Mapping[int, Mapping[str, Vector]]) -> Mixtures:
    """The certificate for these steps from some beliefs. It numbers those first, and keeps only them in mixtures."""
    numbers = {belief: number for number, belief in enumerate(steps)}

    def kept(mixture: Vector) -> Vector:
        return {numbers[belief]: share for belief, share in mixture.items() if belief in numbers}

    start = beliefs.enter(beliefs.machine.starts)
    rows = [{symbol: kept(mixture) for symbol, mixture in row.items()} for row in steps.values()]
    return [beliefs.vectors[belief] for belief in steps], kept({start.belief: start.factor}), rows
