"""Fitting lines `c + d*n` of natural numbers so that a relation holds between the points at every i < j."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lfl.kernel.typed.terms import Term, make, number, variable
from lfl.kernel.typed.types import INT, NUMBER
from lfl.languages.powers.least import least_vector
from lfl.logic import formulas as f
from lfl.logic.solver import Solver

_FIRST_PAIRS = ((0, 1), (1, 2), (0, 1009), (1009, 1010), (5040, 10**6))
_MOST_ROUNDS = 12


class Line(NamedTuple):
    start: int
    step: int

    def at(self, index: Term) -> Term:
        return f.add(f.mul(number(self.step), index), number(self.start))

    def written(self, index: Term) -> Term:
        """As a user would write it."""
        slope = index if self.step == 1 else make("mul", number(self.step), index, type=NUMBER)
        if not self.step or not self.start:
            return slope if self.step else number(self.start)
        return make("add", slope, number(self.start), type=NUMBER)


def fit_lines(count: int, relation: Callable[[Sequence[Term], Sequence[Term]], Term]) -> list[Line] | None:
    """At given i and j the relation is linear in the coefficients. Solve for a few, and add each pair that fails."""
    unknowns = [(variable("c", INT), variable("d", INT)) for _ in range(count)]
    every = [each for pair in unknowns for each in pair]

    def at(*pair: int) -> Term:
        return relation(*([f.add(start, f.mul(number(index), step)) for start, step in unknowns] for index in pair))

    solver = Solver(*(f.at_most(f.ZERO, each) for each in every), *(at(*pair) for pair in _FIRST_PAIRS))
    i, j = variable("i", INT), variable("j", INT)
    for _ in range(_MOST_ROUNDS):
        values = least_vector(solver, every)
        if values is None:
            return None
        lines = list(map(Line, values[::2], values[1::2]))
        holds = relation([line.at(i) for line in lines], [line.at(j) for line in lines])
        failure = least_vector(Solver(f.at_most(f.ZERO, i), f.less(i, j), f.not_(holds)), (i, j))
        if failure is None:
            return lines
        solver.add(at(*failure))
    return None
