"""Bounds on the sums x = g + M g + M^2 g + ..., for a matrix M with no negative entry.

Whole numbers stand for multiples of a power of 2, as they are many times faster than fractions.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from lfl.kernel.checkers import need

Rows = Sequence[Mapping[int, Fraction]]


def _rises(rows: Rows, vector: Sequence[int]) -> list[int]:
    """M y - y, each entry rounded down by at most the length of its row."""
    need(len(vector) == len(rows) and all(isinstance(each, int) for each in vector), "a whole number for each state")
    return [
        sum([weight.numerator * vector[target] // weight.denominator for target, weight in row.items()]) - own
        for row, own in zip(rows, vector, strict=True)
    ]


def visit_bounds(rows: Rows, vector: Sequence[int], bits: int) -> list[Fraction]:
    """For each state, an upper bound on the weight of all paths from it: v = vector / 2^bits.

    If v >= 0 and 1 + M v <= v, then the sums for g = 1 converge and are at most v.
    """
    for row, own, rise in zip(rows, vector, _rises(rows, vector), strict=True):
        need(own >= 0 and (1 << bits) + rise + len(row) <= 0, "1 + M v <= v")
    return [Fraction(own, 1 << bits) for own in vector]


def largest_residual(rows: Rows, gains: Sequence[Fraction], vector: Sequence[int], bits: int) -> Fraction:
    """A bound r on each entry of |g + M y - y|, for y = vector / 2^bits. Then |x - y| <= r * `visit_bounds`."""
    residuals = (
        abs((gain.numerator << bits) // gain.denominator + rise) + len(row) + 1
        for row, gain, rise in zip(rows, gains, _rises(rows, vector), strict=True)
    )
    return Fraction(max(residuals, default=0), 1 << bits)
