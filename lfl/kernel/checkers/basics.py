"""Numbers, strings, lists and finite sets."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from lfl.kernel.hol.terms import BOOL, EXTENDED, REAL, STRING, Type, function_type, set_type
from lfl.kernel.hol.values import MOST_LISTED, Procedure, T, Value, extended, whole
from lfl.logic import reals
from lfl.logic.limits import TooLarge, Unsettled, check_deadline

if TYPE_CHECKING:
    from lfl.kernel.hol.evaluation import Evaluation

LIST, VECTOR, SET = Type("list", (T,)), Type("vector", (T,)), set_type(T)
_NUMBERS, _TERMS = Type("vector", (REAL,)), function_type([REAL], REAL)


def _plain(compute: Callable[..., Value]) -> Callable[..., Value]:
    return lambda _, *arguments: compute(*arguments)


def _item(items: tuple[Value, ...], place: Value) -> Value:
    """Counted from 1. Nothing is known of the item at a pause."""
    if whole(place, 1) > len(items) or items[place - 1] is None:
        raise Unsettled("there is no item at this place")
    return items[place - 1]


def _repeated(word: tuple[str, ...], count: Value) -> tuple[str, ...]:
    if len(word) * whole(count, 0) > 5 * MOST_LISTED:
        raise TooLarge("a string is too long")
    return word * count if word else ()


def _size(ev: "Evaluation", collection: Value) -> Value:
    return extended(len(ev.distinct(ev.listed(collection))))


def _over(combine: Callable[..., Value]) -> Callable[..., Value]:
    """The sum or the product of f(x), for each element x of a finite set."""

    def compute(ev: "Evaluation", collection: Value, f: Value) -> Value:
        check_deadline()
        return combine(*[ev.call(f, each) for each in ev.distinct(ev.listed(collection))])

    return compute


def _over_range(combine: Callable[..., Value]) -> Callable[..., Value]:
    def compute(ev: "Evaluation", f: Value, low: Value, high: Value) -> Value:
        if whole(high) - whole(low) > MOST_LISTED:
            raise TooLarge("a sum or a product has too many terms")
        return combine(*[ev.call(f, each) for each in range(low, high + 1)])

    return compute


def _binomial(n: Value, k: Value) -> int:
    if min(whole(k), whole(n, 0) - k) * n.bit_length() > 8 * reals.MAX_BITS:
        raise TooLarge("a binomial coefficient is too large")
    return math.comb(n, k) if k >= 0 else 0


def _power(base: Value, exponent: Value) -> Value:
    return reals.power(base, exponent)


PROCEDURES = (
    Procedure("_pow", (REAL, REAL), REAL, _plain(_power)),
    Procedure("binom", (REAL, REAL), REAL, _plain(_binomial)),
    Procedure("_sum", (_TERMS, REAL, REAL), REAL, _over_range(reals.add)),
    Procedure("_product", (_TERMS, REAL, REAL), REAL, _over_range(reals.multiply)),
    Procedure("sum", (SET, function_type([T], REAL)), REAL, _over(reals.add)),
    Procedure("product", (SET, function_type([T], REAL)), REAL, _over(reals.multiply)),
    *(Procedure("len", (kind,), REAL, _plain(len)) for kind in (STRING, LIST, VECTOR)),
    *(Procedure("index", (kind, REAL), T, _plain(_item)) for kind in (LIST, VECTOR)),
    *(Procedure("concat", (kind, kind), kind, _plain(tuple.__add__)) for kind in (STRING, LIST)),
    Procedure("repeat", (STRING, REAL), STRING, _plain(_repeated)),
    Procedure("reverse", (STRING,), STRING, _plain(lambda word: word[::-1])),
    Procedure("prefix", (STRING, STRING), BOOL, _plain(lambda u, word: word[: len(u)] == u)),
    Procedure("suffix", (STRING, STRING), BOOL, _plain(lambda u, word: word[::-1][: len(u)] == u[::-1])),
    Procedure("size", (SET,), EXTENDED, _size),
)
