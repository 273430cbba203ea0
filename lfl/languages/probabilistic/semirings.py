"""Semirings with a star, and a check of their laws."""

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any, Generic, NamedTuple, TypeVar

from lfl.logic import reals
from lfl.logic.limits import NoValue, check_deadline

K = TypeVar("K")

INF: Any = math.inf


@dataclass(frozen=True)
class Semiring(Generic[K]):
    """`star(x)` is the sum of all powers of x, from the zeroth on. Only sums over cycles need it."""

    zero: K
    one: K
    add: Callable[[K, K], K]
    multiply: Callable[[K, K], K]
    star: Callable[[K], K] | None = None


def infinite(value: object) -> bool:
    """The only float among exact numbers is `inf`."""
    return isinstance(value, float)


def _add(left: Any, right: Any) -> Any:
    return INF if isinstance(left, float) or isinstance(right, float) else left + right


def _multiply(left: Any, right: Any) -> Any:
    if isinstance(left, float) or isinstance(right, float):
        return INF if left and right else 0
    return left * right


def _geometric(ratio: Any) -> Any:
    return 1 / (1 - Fraction(ratio)) if ratio < 1 else INF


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
    total = _geometric(pair[0])
    return total, reals.multiply(total, total, pair[1])


PROBABILITY: Semiring[Any] = Semiring(Fraction(0), Fraction(1), _add, _multiply, _geometric)
"""The non-negative rationals and `inf`, with 0 * inf = 0."""

VITERBI: Semiring[Any] = Semiring(Fraction(0), Fraction(1), max, _multiply, lambda x: Fraction(1) if x <= 1 else INF)
BOOLEAN: Semiring[bool] = Semiring(False, True, operator.or_, operator.and_, lambda _: True)
TROPICAL: Semiring[Any] = Semiring(INF, 0, min, _add, _no_negative_cycle)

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


_Law = tuple[str, int, Callable[..., tuple[Any, Any]]]

LAWS: list[_Law] = [
    ("0 + x == x", 1, lambda k, x: (k.add(k.zero, x), x)),
    ("1 * x == x", 1, lambda k, x: (k.multiply(k.one, x), x)),
    ("x * 1 == x", 1, lambda k, x: (k.multiply(x, k.one), x)),
    ("0 * x == 0", 1, lambda k, x: (k.multiply(k.zero, x), k.zero)),
    ("x * 0 == 0", 1, lambda k, x: (k.multiply(x, k.zero), k.zero)),
    ("x + y == y + x", 2, lambda k, x, y: (k.add(x, y), k.add(y, x))),
    ("(x + y) + z == x + (y + z)", 3, lambda k, x, y, z: (k.add(k.add(x, y), z), k.add(x, k.add(y, z)))),
    (
        "(x * y) * z == x * (y * z)",
        3,
        lambda k, x, y, z: (k.multiply(k.multiply(x, y), z), k.multiply(x, k.multiply(y, z))),
    ),
    (
        "x * (y + z) == x * y + x * z",
        3,
        lambda k, x, y, z: (k.multiply(x, k.add(y, z)), k.add(k.multiply(x, y), k.multiply(x, z))),
    ),
    (
        "(x + y) * z == x * z + y * z",
        3,
        lambda k, x, y, z: (k.multiply(k.add(x, y), z), k.add(k.multiply(x, z), k.multiply(y, z))),
    ),
]
"""Each law in words, with its number of variables and the two sides as a function of the semiring and of those."""

_STAR_LAWS: list[_Law] = [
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
