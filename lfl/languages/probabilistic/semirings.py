"""The usual semirings with a star, and a check of their laws."""

import operator
from collections.abc import Iterable
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple, TypeVar

from lfl.kernel import reals
from lfl.kernel.limits import NoValue, check_deadline
from lfl.languages.probabilistic.laws import LAWS, Law
from lfl.languages.probabilistic.paths import INF, PROBABILITY, Semiring, geometric, plus, times

__all__ = ["BOOLEAN", "ENTROPY", "PROBABILITY", "TROPICAL", "VITERBI", "BrokenLaw", "Semiring", "broken_law"]

K = TypeVar("K")


def _no_negative_cycle(cost: Any) -> Any:
    if cost < 0:
        raise NoValue("a cycle has negative cost, so no path is cheapest")
    return 0


_Pair = tuple[Fraction, reals.Real]


def _pair_product(left: _Pair, right: _Pair) -> _Pair:
    return left[0] * right[0], reals.add(reals.multiply(left[0], right[1]), reals.multiply(right[0], left[1]))


def _pair_star(pair: _Pair) -> _Pair:
    if pair[0] >= 1:
        raise NoValue("the cycles through a state weigh 1 or more, so the sum over paths diverges")
    total = geometric(pair[0])
    return total, reals.multiply(total, total, pair[1])


VITERBI: Semiring[Any] = Semiring(Fraction(0), Fraction(1), max, times, lambda x: Fraction(1) if x <= 1 else INF)
BOOLEAN: Semiring[bool] = Semiring(False, True, operator.or_, operator.and_, lambda _: True)
TROPICAL: Semiring[Any] = Semiring(INF, 0, min, plus, _no_negative_cycle)

ENTROPY: Semiring[_Pair] = Semiring(
    (Fraction(0), 0),
    (Fraction(1), 0),
    lambda left, right: (left[0] + right[0], reals.add(left[1], right[1])),
    _pair_product,
    _pair_star,
)
"""Pairs of finite numbers: with infinities of both signs, multiplication would not distribute."""


class BrokenLaw(NamedTuple):
    law: str
    elements: tuple[Any, ...]
    left: Any
    right: Any


_STAR_LAWS: list[Law] = [
    ("star(x) == 1 + x * star(x)", 1, lambda k, x: (k.star(x), k.add(k.one, k.multiply(x, k.star(x))))),
    ("star(x) == 1 + star(x) * x", 1, lambda k, x: (k.star(x), k.add(k.one, k.multiply(k.star(x), x)))),
]


def broken_law(semiring: Semiring[K], elements: Iterable[K]) -> BrokenLaw | None:
    """A law that fails on these elements. None shows a semiring only if they are all its elements."""
    listed = list(elements)
    for law, arity, sides in LAWS + (_STAR_LAWS if semiring.star else []):
        for chosen in product(listed, repeat=arity):
            check_deadline()
            left, right = sides(semiring, *chosen)
            if left != right:
                return BrokenLaw(law, chosen, left, right)
    return None
