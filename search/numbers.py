"""Tuples of numbers and truth values, simplest first."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, product

from lfl.kernel.limits import check_deadline
from lfl.kernel.typed.types import BOOL, INT, Type

Value = bool | int | Fraction


def _of_size(sort: Type, size: int) -> list[Value]:
    if sort == BOOL:
        return [bool(size)] if size < 2 else []
    if size == 0:
        return [0]
    parts = [] if sort == INT else [each for each in range(1, size) if math.gcd(each, size) == 1]
    positive: list[Value] = [
        size,
        *(Fraction(each, size) for each in parts),
        *(Fraction(size, each) for each in parts[1:]),
    ]
    return [*positive, *(-each for each in positive)]


def by_size(sorts: Sequence[Type]) -> Iterator[tuple[Value, ...]]:
    """Every tuple once, in order of the largest numerator or denominator in it."""
    smaller: list[list[Value]] = [[] for _ in sorts]
    for size in count():
        newest = [_of_size(sort, size) for sort in sorts]
        if not any(newest):
            return
        for first in reversed(range(len(sorts))):
            check_deadline()
            if all(smaller[:first]):
                later = [old + new for old, new in zip(smaller[first + 1 :], newest[first + 1 :], strict=True)]
                yield from product(*smaller[:first], newest[first], *later)
        for old, new in zip(smaller, newest, strict=True):
            old.extend(new)
