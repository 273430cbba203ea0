"""Arithmetic on exact numbers and `inf`, and the functions of strings and tuples."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cmp_to_key
from itertools import chain
from typing import Any, cast

from lfl.evaluator.core.listing import parameter_cases
from lfl.evaluator.evaluator import Env, Evaluator
from lfl.evaluator.findings import Finding, finding
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import MAX_LISTED, Listing, without_repeats
from lfl.evaluator.values import Described
from lfl.kernel import enclosures, reals
from lfl.kernel.limits import NoValue, TooLarge, Unsettled
from lfl.kernel.typed.terms import Term

HANDLERS = Handlers()

Number = Any  # a `reals.Real`, or a float that is inf or -inf

MAX_LENGTH = 10**7  # of a string
MAX_FACTORIAL = 50_000


def compare(left: Number, right: Number) -> int:
    if isinstance(left, float) or isinstance(right, float):
        left, right = (each if isinstance(each, float) else 0 for each in (left, right))
    return reals.compare(left, right)


def add(*values: Number) -> Number:
    infinite = {each for each in values if isinstance(each, float)}
    if len(infinite) > 1:
        raise NoValue("inf - inf has no value")
    return infinite.pop() if infinite else reals.add(*values)


def multiply(*values: Number) -> Number:
    if not any(isinstance(each, float) for each in values):
        return reals.multiply(*values)
    sign = math.prod(compare(each, 0) for each in values)
    if sign == 0:
        raise NoValue("zero times inf has no value")
    return sign * math.inf


def divide(left: Number, right: Number) -> Number:
    if isinstance(right, float):
        _finite("inf / inf", left)
        return 0
    return multiply(left, reals.divide(1, right)) if isinstance(left, float) else reals.divide(left, right)


def _finite(what: str, *values: Number) -> None:
    if any(isinstance(each, float) for each in values):
        raise NoValue(f"{what} has no value")


def whole(value: Number, what: str, least: float = -math.inf) -> int:
    """The value as an int, or `NoValue` with a message that names what it is."""
    if isinstance(value, reals.Irrational) and compare(value, reals.floor(value)) == 0:
        value = reals.floor(value)
    if not isinstance(value, int | Fraction) or value.denominator != 1 or value < least:
        raise NoValue(f"{what} must be a whole number" + (f", at least {least}" if least > -math.inf else ""))
    return int(value)


def _modulo(left: Number, modulus: Number) -> Number:
    _finite("a remainder with inf", left, modulus)
    if compare(modulus, 0) <= 0:
        raise NoValue("a remainder by zero or by a negative modulus has no value")
    if isinstance(left, reals.Irrational) or isinstance(modulus, reals.Irrational):
        return reals.subtract(left, reals.multiply(modulus, reals.floor(reals.divide(left, modulus))))
    return reals.checked(left % modulus)


def _power(base: Number, exponent: Number) -> Number:
    if (base == math.inf and compare(exponent, 0) > 0) or (exponent == math.inf and compare(base, 1) > 0):
        return math.inf
    _finite("this power with inf", base, exponent)
    return reals.power(base, exponent)


def _increasing(name: str, function: Callable[[Any], Number]) -> Callable[[Number], Number]:
    def extended(value: Number) -> Number:
        if value == math.inf:
            return value
        _finite(f"{name}(-inf)", value)
        return function(value)

    return extended


def _binomial(top: Number, bottom: Number) -> int:
    n, k = whole(top, "the n of binom(n, k)", 0), whole(bottom, "the k of binom(n, k)")
    if min(k, n - k) * n.bit_length() > reals.MAX_BITS:
        raise TooLarge(f"a binomial coefficient may have more than {reals.MAX_BITS} binary digits")
    return math.comb(n, k) if k >= 0 else 0


def _factorial(value: Number) -> int:
    if whole(value, "the n of factorial(n)", 0) > MAX_FACTORIAL:
        raise TooLarge(f"factorial is computed only up to {MAX_FACTORIAL}")
    return math.factorial(whole(value, "n"))


def _dot(left: Sequence[Number], right: Sequence[Number]) -> Number:
    if len(left) != len(right):
        raise NoValue("the inner product of tuples of different lengths has no value")
    return add(*map(multiply, left, right))


def _root(coefficients: Sequence[Number], low: Number, high: Number) -> Number:
    if not all(isinstance(each, int | Fraction) for each in (*coefficients, low, high)) or low >= high:
        raise NoValue("root takes rational coefficients, and rational ends with the lower one first")
    if enclosures.count_roots(coefficients, low, high) != 1:
        raise NoValue("the polynomial does not have exactly one root in the interval")
    return reals.root(coefficients, low, high)


def _extreme(pick: Callable[..., Number]) -> Callable[..., Number]:
    def extreme(*values: Number) -> Number:
        if not values:
            raise NoValue(f"the {pick.__name__} of nothing has no value")
        return pick(values, key=cmp_to_key(compare))

    return extreme


def _repeat(word: tuple[str, ...], times: Number) -> tuple[str, ...]:
    count = whole(times, "the exponent of a word", 0)
    _short_enough(len(word) * count)
    return word * count if word else word


def _short_enough(length: int) -> None:
    if length > MAX_LENGTH:
        raise TooLarge(f"a string has more than {MAX_LENGTH} symbols")


def _index(items: Sequence[Any], place: Number) -> Any:
    if whole(place, "an index", 1) > len(items):
        raise NoValue(f"an index is past the end of a tuple or list of length {len(items)}")
    if (item := items[whole(place, "an index") - 1]) is None:
        raise NoValue("a text has no item at a pause")
    return item


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "add": add,
    "mul": multiply,
    "neg": lambda value: multiply(-1, value),
    "div": divide,
    "mod": _modulo,
    "pow": _power,
    "abs": lambda value: value if compare(value, 0) >= 0 else multiply(-1, value),
    "floor": _increasing("floor", reals.floor),
    "ceil": _increasing("ceil", lambda value: -reals.floor(reals.negate(value))),
    "sqrt": _increasing("sqrt", reals.sqrt),
    "exp": _increasing("exp", reals.exp),
    "ln": _increasing("ln", reals.ln),
    "log2": _increasing("log2", reals.log2),
    "root": _root,
    "binom": _binomial,
    "factorial": _factorial,
    "dot": _dot,
    "len": len,
    "index": _index,
    "repeat": _repeat,
}
AGGREGATES: dict[str, Callable[..., Number]] = {
    "sum": add,
    "product": multiply,
    "min": _extreme(min),
    "max": _extreme(max),
}


@HANDLERS.value_form(*_FUNCTIONS)
def _strict(ev: Evaluator, term: Term, env: Env) -> Any:
    return _FUNCTIONS[term.op](*[ev.value(each, env) for each in term.args])


@HANDLERS.value_form("inf")
def _infinity(ev: Evaluator, term: Term, env: Env) -> Number:
    return term.data or math.inf  # in a flat formula, the term carries its sign


@HANDLERS.value_form(*AGGREGATES)
def _aggregate(ev: Evaluator, term: Term, env: Env) -> Number:
    first = term.args[0]
    if first.op == "family":
        cases = parameter_cases(ev, first, env, distinct=True)
        values = None if cases is None else [ev.value(first.args[0].args[-1].args[-1], case) for case in cases]
    elif first.type.is_set:
        numbers = ev.value(first, env)
        if (listing := ev.elements(numbers)) is not None:
            values = without_repeats(ev, listing)
        else:
            values = _least_natural(ev, numbers) if term.op == "min" else None
    else:
        values = list(ev.value(first, env) if len(term.args) == 1 else ev.arguments(term, env))
    if values is None:
        if term.op == "sum" and (total := ev.attempt("series", ev.close(first, env))) is not NotImplemented:
            return cast(Number, total)
        raise Unsettled(f"`{term.op}` needs a finite domain that can be listed")
    return AGGREGATES[term.op](*values)


def _least_natural(ev: Evaluator, numbers: Any) -> list[int] | None:
    """The first element of a set that a condition picks from `Nat`, if it comes early."""
    domain = numbers
    while isinstance(domain, Described) and domain.op == "comprehension":
        domain = ev.value(domain.term.args[0])
    if not (isinstance(domain, Described) and domain.op == "Nat"):
        return None
    tried = Listing(lambda: range(MAX_LISTED), MAX_LISTED)
    return next(([each] for each in tried if ev.contains(numbers, each)), None)


@HANDLERS.operation("concat")
def _concat(ev: Evaluator, *words: Any) -> Any:
    if not all(type(each) is tuple for each in words):
        return NotImplemented
    _short_enough(sum(map(len, words)))
    return tuple(chain.from_iterable(words))


@HANDLERS.operation("reverse", tuple)
def _reverse(ev: Evaluator, word: tuple[str, ...]) -> tuple[str, ...]:
    return word[::-1]


@HANDLERS.operation("prefix")
def _prefix(ev: Evaluator, start: tuple[str, ...], word: tuple[str, ...]) -> Finding:
    holds = word[: len(start)] == start
    return finding(holds, "string", "{w} starts with {u}" if holds else "{w} does not start with {u}", w=word, u=start)


@HANDLERS.operation("suffix")
def _suffix(ev: Evaluator, end: tuple[str, ...], word: tuple[str, ...]) -> Finding:
    holds = len(end) <= len(word) and word[len(word) - len(end) :] == end
    return finding(holds, "string", "{w} ends with {u}" if holds else "{w} does not end with {u}", w=word, u=end)
