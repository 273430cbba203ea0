"""Python's own values as terms, and the evaluator's values as Python's."""

import math
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any

from lfl.api.errors import ClaimError
from lfl.evaluator.values import Listed, Pairs, Text, is_plain, literal
from lfl.kernel import reals
from lfl.kernel.limits import Unsettled, time_limit
from lfl.kernel.typed.terms import Term
from lfl.languages.words import normalise

_PUBLIC_OBJECTS = ("lfl.kernel.checkers.", "lfl.kernel.data.", "lfl.languages.", "lfl.learners.")
_SECONDS_FOR_DIGITS = 5


class OnlyDescribed(Exception):
    """Python has no value for this one, as it has none for `Nat`."""


def as_term(value: Any) -> tuple[Term, tuple[str, ...]]:
    """The literal for a value that has no expression in it, and the symbols that the value brings."""
    value = _exact(value)
    try:
        return literal(value), tuple(getattr(value, "symbols", ()))
    except Unsettled:
        raise TypeError(f"lfl has no value of the type {type(value).__name__}") from None


def _exact(value: Any) -> Any:
    if isinstance(value, bool):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Real | Decimal):
        if math.isnan(value):
            raise ClaimError("nan is not a number")
        return float(value) if value in (math.inf, -math.inf) else Fraction(str(value))
    if isinstance(value, range) and value.step != 1:
        return frozenset(value)
    if type(value) is tuple:
        return tuple(map(normalise, value))
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return _exact(value.item())
    if any(each.__module__.startswith("automata.") for each in type(value).__mro__):
        from lfl.formats.libraries import from_automata_lib

        return from_automata_lib(value)
    return value


def as_python(value: Any) -> Any:
    """Raises `OnlyDescribed`."""
    module = type(value).__module__
    if module.startswith(_PUBLIC_OBJECTS):
        return value
    if isinstance(value, reals.Irrational):
        return _nearest_float(value)
    if isinstance(value, Pairs):
        return {as_python(key): as_python(each) for key, each in value}
    if isinstance(value, Text):
        return [*map(as_python, value)]
    if isinstance(value, Listed):
        return _as_set(value.items)
    if type(value) is tuple:
        return tuple(map(as_python, value))
    if module.startswith("lfl."):
        raise OnlyDescribed
    return value


def _nearest_float(value: reals.Irrational) -> float:
    """Or, for a number whose digits are costly, the best that some seconds give."""
    best = None
    with suppress(Unsettled), time_limit(_SECONDS_FOR_DIGITS):
        for best in reals.narrowing(value):
            if best[1] - best[0] <= abs(best[0]) / 2**70:
                break
    if best is None:
        raise OnlyDescribed
    return float(sum(best) / 2)


def _as_set(items: tuple[Any, ...]) -> frozenset[Any]:
    """Python's `==` must tell the elements apart as the claim language does."""
    from lfl.languages.regular import RegularLanguage

    elements = [frozenset(each) if isinstance(each, range) else as_python(each) for each in items]
    if not all(map(is_plain, elements)) and not all(isinstance(each, RegularLanguage) for each in elements):
        raise OnlyDescribed
    return frozenset(elements)
