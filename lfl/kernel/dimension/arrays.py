"""Flat arithmetic formulas evaluated on whole arrays of values at once."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lfl.classes.table import Bits
from lfl.kernel.dimension.definition import Definition, Values
from lfl.logic.limits import Unsettled, check_deadline
from lfl.logic.terms import Term, subterms
from lfl.logic.types import BOOL, INT

Array = NDArray[Any]

_SAFE = 1 << 62
_CELLS_AT_ONCE = 1 << 18
_MAX_EXPONENT = 4096

_LOGIC: Mapping[str, Callable[..., Any]] = {
    "<": np.less,
    "<=": np.less_equal,
    "==": np.equal,
    "iff": np.equal,
    "not": np.logical_not,
    "and": lambda *parts: reduce(np.logical_and, parts),
    "or": lambda *parts: reduce(np.logical_or, parts),
    "if": np.where,
    "neg": np.negative,
}
_ARITHMETIC = frozenset(("add", "mul", "div", "mod", "floor", "pow"))


def evaluable(*terms: Term) -> bool:
    """Whether the terms are rational arithmetic with no quantifier."""
    return all(
        (each.op in _LOGIC or each.op in _ARITHMETIC or each.op in ("var", "number", "bool"))
        and (each.op != "pow" or each.args[1].type == INT)
        and each.type.name in ("bool", "int", "real")
        for term in terms
        for each in subterms(term)
    )


def exact_array(values: Sequence[Any]) -> Array:
    """Machine integers where they are enough, and otherwise Python's own numbers."""
    kinds = set(map(type, values))
    if not kinds <= {bool, int, Fraction}:
        raise Unsettled("a value is not rational")
    if kinds == {bool}:
        return np.array(values, dtype=bool)
    small = Fraction not in kinds and max(map(abs, values), default=0) < _SAFE
    return np.array(values, dtype=np.int64 if small else object)


def exactly(term: Term, values: Mapping[Term, Array]) -> Array:
    """The exact values of an evaluable term, given arrays from `exact_array` that broadcast together."""
    return _evaluate(term, dict(values), lambda value: exact_array([value]), _exact)


def roughly(term: Term, values: Mapping[Term, Array]) -> Array:
    """The same in floating point, which is good for guessing and decides nothing."""
    with np.errstate(all="ignore"):
        return _evaluate(term, dict(values), lambda value: np.array([to_float(value)]), _rough)


def to_float(value: Any) -> float:
    return float(max(-1e300, min(1e300, value)))


def _evaluate(
    term: Term, done: dict[Term, Array], constant: Callable[[Any], Array], arithmetic: Callable[..., Array]
) -> Array:
    if term not in done:
        parts = [_evaluate(each, done, constant, arithmetic) for each in term.args]
        if term.op in ("number", "bool"):
            done[term] = np.array([term.data]) if term.type == BOOL else constant(term.data)
        else:
            done[term] = _LOGIC[term.op](*parts) if term.op in _LOGIC else arithmetic(term.op, *parts)
    return done[term]


def _rough(op: str, *parts: Array) -> Array:
    ops: Mapping[str, Any] = {"add": np.add, "mul": np.multiply, "div": np.divide, "mod": np.mod, "pow": np.power}
    return np.floor(parts[0]) if op == "floor" else reduce(ops[op], parts)


def _exact(op: str, *parts: Array) -> Array:
    if op in ("add", "mul"):
        combine = operator.add if op == "add" else operator.mul
        if any(part.dtype == object for part in parts) or (
            reduce(combine, (max(1, int(np.abs(part).max(initial=0))) for part in parts)) >= _SAFE
        ):
            parts = tuple(part.astype(object) for part in parts)
        return reduce(combine, parts)
    if op == "mod":
        return np.where(parts[1] > 0, parts[0] % np.where(parts[1] > 0, parts[1], 1), 0)
    if op == "pow" and parts[1].size == 1 and 1 <= parts[1].item() <= 64:
        return _exact("mul", *[parts[0]] * int(parts[1].item()))
    scalar: Any = {"floor": math.floor, "div": _quotient, "pow": _power}[op]
    return np.asarray(np.frompyfunc(scalar, len(parts), 1)(*(part.astype(object) for part in parts)), dtype=object)


def _quotient(left: int | Fraction, right: int | Fraction) -> Fraction:
    return Fraction(left) / right if right else Fraction(0)


def _power(base: int | Fraction, exponent: int) -> int | Fraction:
    if abs(exponent) > _MAX_EXPONENT:
        raise Unsettled(f"an exponent is above {_MAX_EXPONENT}")
    return _quotient(1, base ** -int(exponent)) if exponent < 0 else base ** int(exponent)


def columns(variables: Sequence[Term], rows: Sequence[Values]) -> dict[Term, Array]:
    return {each: exact_array([row[place] for row in rows]) for place, each in enumerate(variables)}


def satisfied(formula: Term, variables: Sequence[Term], rows: Sequence[Values]) -> Bits:
    """Which rows of values make the formula true."""
    if not rows:
        return np.zeros(0, dtype=bool)
    return np.broadcast_to(exactly(formula, columns(variables, rows)), len(rows))


def membership(definition: Definition, members: Sequence[Values], points: Sequence[Values]) -> Bits:
    """Whether each valid member (a row) holds each point of the universe (a column), exactly."""
    holds = np.zeros((len(members), len(points)), dtype=bool)
    if not points:
        return holds
    across = {each: array[None, :] for each, array in columns(definition.point, points).items()}
    step = max(1, _CELLS_AT_ONCE // len(points))
    for start in range(0, len(members), step):
        check_deadline()
        down = columns(definition.parameters, members[start : start + step])
        values = across | {each: array[:, None] for each, array in down.items()}
        holds[start : start + step] = exactly(definition.holds, values)
    return holds
