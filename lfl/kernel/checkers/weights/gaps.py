"""Bounds on the difference between the weights that two automata give to any one string.

The two stand side by side, as `first.beside(second)`. A string leads to a vector of forward weights over their states.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from lfl.kernel.checkers import need
from lfl.kernel.checkers.weights import need_weights, summed
from lfl.kernel.checkers.weights.machine import Machine, Vector


def _difference(first: Machine, both: Machine, vector: Vector) -> Fraction:
    return 2 * first.stop(vector) - both.stop(vector)


def check_same_weights(first: Machine, second: Machine, basis: Mapping[int, Vector]) -> None:
    """If a space of vectors holds the start and is closed under each symbol, it holds the vector of each string. So
    if the two weights agree on vectors that span it, they agree on each string (Schützenberger 1961).

    The basis is in reduced echelon form, by pivot, so the coordinates of a vector are its entries at the pivots.
    """
    both = first.beside(second)
    need_weights(abs(weight) for vector in basis.values() for weight in vector.values())
    need(all(_difference(first, both, vector) == 0 for vector in basis.values()), "the weights agree")
    for vector in [both.starts, *(following for each in basis.values() for following in both.steps(each).values())]:
        total = summed((q, times * w) for pivot, times in vector.items() for q, w in basis.get(pivot, {}).items())
        need({q: weight for q, weight in total.items() if weight} == vector, "the space holds each vector")


def check_largest_gap(
    first: Machine, second: Machine, gap: Fraction, ceilings: Sequence[Fraction], vectors: Sequence[Vector]
) -> None:
    """No string's weights differ by more than the gap.

    If c >= 0 is at least the final weights, and M c <= c for the matrix M of each symbol, then no string weighs more
    than c[p] from state p. Call a vector covered if by those ceilings neither automaton can pass the gap from it, or
    if it is a listed vector times at most 1. Let the start be covered; let each listed vector be within the gap, and
    all that follows it be covered. Then the vector of each string is covered, by induction on its length.
    """
    both = first.beside(second)
    need(len(ceilings) == len(both.arcs), "a ceiling for each state")
    need_weights([*ceilings, *(weight for vector in vectors for weight in vector.values())])
    for state, moves in enumerate(both.arcs):
        onward = [sum(weight * ceilings[target] for target, weight in row.items()) for row in moves.values()]
        need(max([both.finals.get(state, 0), *onward]) <= ceilings[state], "the ceilings hold")
    sizes = {_direction(vector): sum(vector.values()) for vector in vectors}
    need(all(abs(_difference(first, both, vector)) <= gap for vector in vectors), "each vector is within the gap")
    for vector in [both.starts, *(following for each in vectors for following in both.steps(each).values())]:
        heaviest = [Fraction(0), Fraction(0)]
        for state, weight in vector.items():
            heaviest[state >= len(first.arcs)] += weight * ceilings[state]
        need(max(heaviest) <= gap or sum(vector.values()) <= sizes.get(_direction(vector), 0), "each step is covered")


def _direction(vector: Vector) -> frozenset[tuple[int, Fraction]]:
    total = sum(vector.values(), Fraction(0))
    return frozenset((state, weight / total) for state, weight in vector.items() if weight)
