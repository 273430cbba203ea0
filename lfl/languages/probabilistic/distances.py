"""How far the weights of a string in two automata can differ, for `lfl.kernel.checkers.weights.gaps` to check."""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import Any

from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.probabilistic.machine import Machine, Vector, accumulate
from lfl.languages.probabilistic.paths import sums_to_end
from lfl.languages.probabilistic.semirings import VITERBI
from lfl.languages.probabilistic.unfolding import MAX_NODES, Beliefs
from lfl.languages.words import Word

_STEPS_BEFORE_DOUBT = 50
_MAX_CEILING_PRODUCTS = 500

Basis = dict[int, Vector]
Cover = tuple[list[Fraction], list[Vector]]


def word_or_basis(first: Machine, second: Machine) -> tuple[Word | None, Basis | None]:
    """A shortest string whose weights differ, or else a basis of the forward vectors (Tzeng 1992)."""
    both = first.beside(second)
    basis: Basis = {}
    pending: list[tuple[Word, Vector]] = [((), both.starts)]
    for word, vector in pending:
        if 2 * first.stop(vector) != both.stop(vector):
            return word, None
        rest = vector
        while rest and (pivot := min(rest)) in basis:
            rest = _without(rest, pivot, basis[pivot])
        if rest:
            basis[pivot] = {state: Fraction(weight, rest[pivot]) for state, weight in rest.items()}
            pending += [((*word, symbol), following) for symbol, following in both.steps(vector).items()]
    for pivot in sorted(basis, reverse=True):
        for later in (basis[pivot].keys() & basis.keys()) - {pivot}:
            basis[pivot] = _without(basis[pivot], later, basis[later])
    return None, basis


def _without(vector: Vector, pivot: int, row: Vector) -> Vector:
    """The vector less the multiple of the row that clears the pivot, where the row has a 1."""
    check_deadline()
    rest, factor = dict(vector), -vector[pivot]
    for state, weight in row.items():
        accumulate(rest, state, factor * weight)
    return {state: weight for state, weight in rest.items() if weight}


def largest_gap(first: Machine, second: Machine, enough: Any) -> tuple[Word | None, Cover]:
    """For stochastic machines, a string with the largest gap if that is not 0, and what shows that none is larger.

    Prefixes are extended while a string after them could beat the best so far, or until a gap is `enough`.
    """
    if not first.arcs and not second.arcs:
        return None, ([], [])
    best, word = Fraction(0), None
    size = len(first.arcs)
    beliefs = Beliefs(first.beside(second))
    sides = range(size), range(size, size + len(second.arcs))
    ceilings = _heaviest_strings(first) + _heaviest_strings(second)
    queue: list[tuple[Fraction, int, Fraction, int, Word]] = []
    ticket = count()
    expanded: dict[int, Fraction] = {}

    def offer(scale: Fraction, belief: int, prefix: Word) -> None:
        vector = beliefs.vectors[belief]
        ceiling = max(sum(w * ceilings[state] for state, w in vector.items() if state in side) for side in sides)
        heappush(queue, (-scale * ceiling / sum(vector.values()), next(ticket), scale, belief, prefix))

    start = beliefs.enter(beliefs.machine.starts)
    offer(start.factor, start.belief, ())
    while queue and -queue[0][0] > best and best < enough:
        _, _, scale, belief, prefix = heappop(queue)
        # Ceilings only fall along a string, so a belief comes up first with its largest scale.
        if belief not in expanded:
            check_deadline()
            expanded[belief] = scale / sum(beliefs.vectors[belief].values())
            if len(expanded) == _STEPS_BEFORE_DOUBT and not best and word_or_basis(first, second)[0] is None:
                break
            if len(queue) > MAX_NODES:
                raise TooLarge(f"more than {MAX_NODES:,} prefixes could still lead to the largest difference")
            gap = scale * abs(beliefs.stop(belief, sides[0]) - beliefs.stop(belief, sides[1]))
            if gap > best:
                best, word = gap, prefix
            for symbol, step in beliefs.steps(belief).items():
                offer(scale * step.factor, step.belief, (*prefix, symbol))
    needed = expanded.items() if best < enough else ()
    return word, (ceilings, [{state: unit * w for state, w in beliefs.vectors[n].items()} for n, unit in needed])


@lru_cache(maxsize=1024)
def _heaviest_strings(machine: Machine) -> list[Fraction]:
    """For each state of a stochastic machine, a bound on the weight of any one string from it."""
    if machine.deterministic:
        leaving = (sorted(machine.leaving(state), key=lambda arc: arc[2]) for state in range(len(machine.arcs)))
        rows = [{target: weight for _, target, weight in arcs} for arcs in leaving]
        with suppress(TooLarge):
            return sums_to_end(VITERBI, rows, machine.finals, _MAX_CEILING_PRODUCTS)
    return [Fraction(1)] * len(machine.arcs)
