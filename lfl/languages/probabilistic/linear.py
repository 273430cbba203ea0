"""Approximate path sums that are too large to compute exactly, for the evaluator to check.

Floating point proposes each correction, and whole numbers keep the residual.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from lfl.kernel.limits import TooLarge, check_deadline

ROUNDS_BEFORE_DENSE = 2_000
MAX_DENSE_STATES = 4_000

Rows = Sequence[Mapping[int, Fraction]]


def visits(rows: Rows, bits: int) -> list[int]:
    """2^bits times a vector v with 1 + M v <= v."""
    vector = [math.ceil(value * (2 << bits)) for value in _Matrix(rows).sums([1.0] * len(rows))]
    for own, row in zip(vector, rows, strict=True):
        if own < (1 << bits) + sum(w.numerator * abs(vector[q]) // w.denominator + 1 for q, w in row.items()):
            raise _diverges(len(rows))
    return vector


def totals(rows: Rows, gains: Sequence[Fraction], bits: int, sensitivity: Fraction) -> list[int]:
    """2^bits times the solution of x = gains + M x, refined until the residual is at most 1 / sensitivity."""
    matrix = _Matrix(rows)
    arcs = [[(target, (w.numerator << bits) // w.denominator) for target, w in row.items()] for row in rows]
    constants = [(gain.numerator << bits) // gain.denominator for gain in gains]
    values, residuals = [0] * len(rows), constants
    worst, before = max(map(abs, residuals), default=0), math.inf
    while worst * sensitivity > 1 and 2 * worst < before:
        steps = matrix.sums([residual / worst for residual in residuals])
        values = [value + (int(step * 2**60) * worst >> 60) for value, step in zip(values, steps, strict=True)]
        residuals = [
            constant - value + (sum([weight * values[target] for target, weight in row]) >> bits)
            for constant, value, row in zip(constants, values, arcs, strict=True)
        ]
        worst, before = max(map(abs, residuals)), worst
    return values


def _diverges(size: int) -> TooLarge:
    return TooLarge(f"a sum over the paths of {size:,} states diverges, or nearly does")


class _Matrix:
    def __init__(self, rows: Rows) -> None:
        self._sources = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
        self._targets = np.array([target for row in rows for target in row], dtype=np.intp)
        weights = (weight.as_integer_ratio() for row in rows for weight in row.values())
        self._weights = np.array([min(top, bottom << 900) / bottom for top, bottom in weights])

    def sums(self, gains: list[float]) -> list[float]:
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
            raise _diverges(len(gains))
        return list(total.tolist())

    def _solve_dense(self, gains: list[float]) -> NDArray[np.float64]:
        matrix = np.eye(len(gains))
        matrix[self._sources, self._targets] -= self._weights
        try:
            return np.asarray(np.linalg.solve(matrix, gains), dtype=np.float64)
        except np.linalg.LinAlgError:
            raise _diverges(len(gains)) from None
