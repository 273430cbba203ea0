"""The form that the algorithms work on: a weighted automaton with no empty arc, no zero and no useless state."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

from lfl.kernel.checkers.weights import machine as plain
from lfl.kernel.checkers.weights import summed
from lfl.kernel.data.automaton import Automaton, Weight
from lfl.kernel.limits import NoValue, TooLarge, check_deadline
from lfl.languages.probabilistic.paths import PROBABILITY, closure, infinite, reachable, reversed_arcs, sums_to_end

MAX_PRODUCT_STATES = 200_000

Vector = dict[int, Fraction]
Moves = dict[str, Vector]


class InfiniteWeight(NoValue):
    def __init__(self, message: str = "the steps that read nothing give some string an infinite weight") -> None:
        super().__init__(message)


class Machine(plain.Machine):
    @staticmethod
    def build(
        starts: Mapping[Any, Weight],
        finals: Mapping[Any, Weight],
        arcs: Iterable[tuple[Hashable, str | None, Hashable, Weight]],
    ) -> "Machine":
        """From states of any kind. The symbol of an empty arc is None."""
        numbers = {state: number for number, state in enumerate(starts)}
        listed = [
            (numbers.setdefault(source, len(numbers)), symbol, numbers.setdefault(target, len(numbers)), weight)
            for source, symbol, target, weight in arcs
            if weight
        ]
        links: list[dict[int, None]] = [{} for _ in numbers]
        for source, _, target, _ in listed:
            links[source][target] = None
        ends = {numbers[state]: weight for state, weight in finals.items() if weight and state in numbers}
        useful = reachable(links, range(len(starts))) & reachable(reversed_arcs(links), ends)
        place = {state: number for number, state in enumerate(sorted(useful))}
        moves: list[Moves] = [{} for _ in place]
        silent: list[Vector] = [{} for _ in place]
        for source, symbol, target, weight in listed:
            if source in place and target in place:
                row = silent[place[source]] if symbol is None else moves[place[source]].setdefault(symbol, {})
                accumulate(row, place[target], weight if isinstance(weight, Fraction) else Fraction(weight))
        first = {place[state]: Fraction(weight) for state, weight in enumerate(starts.values()) if state in place}
        last = {place[state]: Fraction(weight) for state, weight in ends.items() if state in place}
        machine = Machine(first, last, moves)
        return machine._after(silent) if any(silent) else machine

    @staticmethod
    def of(automaton: Automaton, starts: Iterable[int] | None = None) -> "Machine":
        finals = dict(zip(automaton.finals, automaton.final_weights, strict=True))
        return Machine.build(dict.fromkeys(automaton.starts if starts is None else starts, 1), finals, automaton.arcs)

    def _after(self, silent: list[Vector]) -> "Machine":
        finals: Vector = {}
        arcs = []
        for source, row in enumerate(closure(PROBABILITY, silent)):
            check_deadline()
            for middle, weight in row.items():
                if infinite(weight):
                    raise InfiniteWeight
                if middle in self.finals:
                    accumulate(finals, source, weight * self.finals[middle])
                arcs += [(source, symbol, target, weight * w) for symbol, target, w in self.leaving(middle)]
        return Machine.build(self.starts, finals, arcs)

    @cached_property
    def rows(self) -> list[Vector]:
        """The arcs without their symbols."""
        return [summed(entry for row in moves.values() for entry in row.items()) for moves in self.arcs]

    @cached_property
    def stochastic(self) -> bool:
        """At each state, stopping and the arcs weigh 1 together. As each state can finish, it then has mass 1."""
        return all(sum(row.values(), self.finals.get(state, 0)) == 1 for state, row in enumerate(self.rows))

    @cached_property
    def deterministic(self) -> bool:
        return len(self.starts) <= 1 and all(len(row) == 1 for moves in self.arcs for row in moves.values())

    @cached_property
    def pushed(self) -> "Machine":
        """The same weights on strings from a stochastic machine, whose starts carry the mass."""
        if self.stochastic:
            return self
        masses = sums_to_end(PROBABILITY, self.rows, self.finals)
        if any(map(infinite, masses)):
            raise NoValue("the weights of the strings sum to inf")
        arcs = [
            {symbol: {q: w * masses[q] / masses[p] for q, w in row.items()} for symbol, row in moves.items()}
            for p, moves in enumerate(self.arcs)
        ]
        starts = {state: weight * masses[state] for state, weight in self.starts.items()}
        return Machine(starts, {state: weight / masses[state] for state, weight in self.finals.items()}, arcs)

    @cached_property
    def lumped(self) -> "Machine":
        """The same weights on strings, stochastic, with states merged that stop and move alike."""
        machine = self.pushed
        blocks = [0] * len(machine.arcs)
        while True:
            check_deadline()
            numbers: dict[Hashable, int] = {}
            refined = []
            for state, block in enumerate(blocks):
                moves = summed(((symbol, blocks[q]), weight) for symbol, q, weight in machine.leaving(state))
                refined.append(numbers.setdefault((block, frozenset(moves.items())), len(numbers)))
            if refined == blocks:
                break
            blocks = refined
        starts = summed((blocks[state], weight) for state, weight in machine.starts.items())
        members = {block: state for state, block in enumerate(blocks)}
        arcs = [(b, symbol, blocks[q], w) for b, state in members.items() for symbol, q, w in machine.leaving(state)]
        return Machine.build(starts, {blocks[state]: weight for state, weight in machine.finals.items()}, arcs)

    @cached_property
    def least_weight(self) -> Fraction:
        weights = (weight for state in range(len(self.arcs)) for _, _, weight in self.leaving(state))
        return min([Fraction(1), *self.finals.values(), *weights])

    @cached_property
    def unambiguous(self) -> bool:
        """No string has two paths: no useful state of the square pairs two different states."""
        return self.deterministic or all(p == q for p, q in Pairs(self, self).useful)

    def automaton(self) -> Automaton:
        """The same weights on strings. Empty arcs from a new start carry those of the starts."""
        arcs = [(state, *arc) for state in range(len(self.arcs)) for arc in self.leaving(state)]
        if all(weight == 1 for weight in self.starts.values()):
            return Automaton.build(self.starts, self.finals, arcs)
        return Automaton.build([-1], self.finals, [*((-1, None, *start) for start in self.starts.items()), *arcs])


class Pairs:
    """The pairs of states that some string reaches in two machines, with both weights of each step."""

    def __init__(self, first: Machine, second: Machine) -> None:
        self.states = [(p, q) for p in first.starts for q in second.starts]
        self.starts = {n: (first.starts[p], second.starts[q]) for n, (p, q) in enumerate(self.states)}
        self.finals: dict[int, tuple[Fraction, Fraction]] = {}
        self.arcs: list[list[tuple[str, int, Fraction, Fraction]]] = []
        numbers = {pair: number for number, pair in enumerate(self.states)}
        for number, (p, q) in enumerate(self.states):
            check_deadline()
            if len(self.states) > MAX_PRODUCT_STATES:
                raise TooLarge(f"the product of the automata has more than {MAX_PRODUCT_STATES:,} states")
            if p in first.finals and q in second.finals:
                self.finals[number] = first.finals[p], second.finals[q]
            self.arcs.append([])
            for symbol, target, weight in first.leaving(p):
                for other, other_weight in second.arcs[q].get(symbol, {}).items():
                    if numbers.setdefault((target, other), len(numbers)) == len(self.states):
                        self.states.append((target, other))
                    self.arcs[number].append((symbol, numbers[target, other], weight, other_weight))

    @cached_property
    def useful(self) -> list[tuple[int, int]]:
        links = [{arc[1]: None for arc in arcs} for arcs in self.arcs]
        return [self.states[number] for number in reachable(reversed_arcs(links), self.finals)]

    def machine(self, combine: Callable[[Fraction, Fraction], Fraction]) -> Machine:
        arcs = [(p, symbol, q, combine(a, b)) for p, row in enumerate(self.arcs) for symbol, q, a, b in row]
        starts, finals = (
            {state: combine(*pair) for state, pair in ends.items()} for ends in (self.starts, self.finals)
        )
        return Machine.build(starts, finals, arcs)


def accumulate(vector: dict[Any, Fraction], key: Hashable, weight: Fraction) -> None:
    vector[key] = vector[key] + weight if key in vector else weight
