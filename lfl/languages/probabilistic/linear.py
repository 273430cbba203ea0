"""Rigorous bounds on path sums too large to compute exactly.

Floating point only proposes. Integers then check that the sums converge, and bound how far the proposal is off.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from lfl.logic.limits import TooLarge, check_deadline

ROUNDS_BEFORE_DENSE = 2_000
MAX_DENSE_STATES = 4_000
_UNIT = 1 << 20
_GUARD_BITS = 80


class Contraction:
    """Non-negative arcs M, with a checked vector v for which 1 + M v <= v, so that v bounds the sum of all M^k 1."""

    def __init__(self, arcs: Sequence[Mapping[int, Fraction]]) -> None:
        self.arcs = [[(target, w.numerator, w.denominator) for target, w in row.items()] for row in arcs]
        self._sources = np.repeat(np.arange(len(arcs)), [len(row) for row in arcs])
        self._targets = np.array([target for row in arcs for target in row], dtype=np.intp)
        self._weights = np.array([min(top, bottom << 900) / bottom for row in self.arcs for _, top, bottom in row])
        self.steps = [math.ceil(2 * _UNIT * value) for value in self._propose([1.0] * len(arcs))]
        for bound, row in zip(self.steps, self.arcs, strict=True):
            if bound < _UNIT + sum(top * abs(self.steps[target]) // bottom + 1 for target, top, bottom in row):
                raise self._diverges()

    def visits_from(self) -> list[Fraction]:
        """For each state, a bound on the weight of all paths from it."""
        return [Fraction(bound, _UNIT) for bound in self.steps]

    def enclose(
        self, starts: Mapping[int, Fraction], gains: Sequence[Fraction], bits: int
    ) -> tuple[Fraction, Fraction]:
        """Bounds, about 2^-bits apart, on the sum over paths from the starts of their weight times their last gain."""
        scale = bits + _GUARD_BITS
        rows = [[(target, (top << scale) // bottom) for target, top, bottom in row] for row in self.arcs]
        constants = [(gain.numerator << scale) // gain.denominator for gain in gains]
        reach = sum((weight * self.steps[state] for state, weight in starts.items()), Fraction(0)) / _UNIT
        values, residuals = [0] * len(rows), constants
        worst, before = max(map(abs, residuals), default=0), math.inf
        while worst * reach > 1 << _GUARD_BITS and 2 * worst < before:
            steps = self._propose([residual / worst for residual in residuals])
            values = [value + (int(step * 2**60) * worst >> 60) for value, step in zip(values, steps, strict=True)]
            residuals = [
                constant - value + (sum([weight * values[target] for target, weight in row]) >> scale)
                for constant, value, row in zip(constants, values, rows, strict=True)
            ]
            worst, before = max(map(abs, residuals)), worst
        rounding = 2 + max(map(len, rows), default=0) * (1 + (max(map(abs, values), default=0) >> scale))
        middle = sum((weight * values[state] for state, weight in starts.items()), Fraction(0))
        error = (worst + rounding) * reach
        return (middle - error) / (1 << scale), (middle + error) / (1 << scale)

    def _propose(self, gains: list[float]) -> list[float]:
        size = len(gains)
        term = total = np.array(gains)
        rounds = 0
        with np.errstate(all="ignore"):
            while size and 1e-14 < np.abs(term).max() < 1e200:
                check_deadline()
                rounds += 1
                if rounds > ROUNDS_BEFORE_DENSE and size <= MAX_DENSE_STATES:
                    total = self._solve_dense(gains)
                    break
                term = np.bincount(self._sources, self._weights * term[self._targets], size)
                total = total + term
        if not (np.abs(total) < 1e100).all():
            raise self._diverges()
        return list(total.tolist())

    def _solve_dense(self, gains: list[float]) -> NDArray[np.float64]:
        matrix = np.eye(len(gains))
        matrix[self._sources, self._targets] -= self._weights
        try:
            return np.asarray(np.linalg.solve(matrix, gains), dtype=np.float64)
        except np.linalg.LinAlgError:
            raise self._diverges() from None

    def _diverges(self) -> TooLarge:
        return TooLarge(f"a sum over the paths of {len(self.arcs):,} states diverges, or nearly does")
