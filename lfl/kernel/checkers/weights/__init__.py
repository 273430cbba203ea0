"""Checkers for sums of weights. Each raises `Unsettled` unless its certificate meets the conditions that it states."""

from collections.abc import Iterable
from fractions import Fraction

from lfl.kernel.checkers import need


def need_weights(values: Iterable[object]) -> None:
    need(all(isinstance(value, int | Fraction) and value >= 0 for value in values), "non-negative rationals")
