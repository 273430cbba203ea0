"""Arithmetic. A number is real in the logic if its form shows that it is finite, and is otherwise `EXTENDED`."""

from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING

from lfl.claims.meaning.types import Inexpressible, is_number
from lfl.kernel.hol import terms as hol
from lfl.kernel.hol.terms import EXTENDED
from lfl.logic.terms import TRUE, Term, function, make, number, tolerance
from lfl.logic.types import NUMBER, Type

if TYPE_CHECKING:
    from lfl.claims.meaning.formulas import Env, Meaning

_INFINITY = hol.make("tuple", hol.number(1), hol.number(0))
_PRIMITIVE = ("add", "mul", "div", "floor", "sqrt", "exp", "ln", "<", "<=")
_INCREASING = ("floor", "ceil", "sqrt", "exp", "ln", "log2")  # each is inf at inf, and has no value at -inf
_ARITHMETIC = (*_PRIMITIVE, *_INCREASING, "neg", "abs", "pow", "mod", ">", ">=", "==")


def finite_part(value: hol.Term) -> hol.Term:
    """The number as a real one, for use where `inf` gives no value. There 0 stands for `inf` and `-inf`."""
    return hol.make("project", value, data=1) if value.type == EXTENDED else value


def _extended(value: hol.Term) -> hol.Term:
    return value if value.type == EXTENDED else hol.make("tuple", hol.number(0), value)


def is_finite(value: hol.Term) -> hol.Term:
    return hol.make("==", hol.make("project", _extended(value), data=0), hol.number(0))


def alike(values: Sequence[hol.Term]) -> Sequence[hol.Term]:
    """The numbers in one type: all `EXTENDED` if one of them is."""
    return [*map(_extended, values)] if any(each.type == EXTENDED for each in values) else values


def translated(meaning: "Meaning", term: Term, env: "Env", kind: Type) -> hol.Term | None:
    op, args = term.op, term.args
    if op == "number":
        return hol.number(term.data)
    if op == "inf":
        return _INFINITY
    if op in ("sum", "product") and args[0].op == "family":
        return _series(meaning, term, env)
    if op in ("sum", "product"):
        raise Inexpressible(f"a general proof cannot speak of this `{op}`")
    if op == "approx":
        error = make("abs", make("add", args[0], number(-args[1].data), type=NUMBER), type=NUMBER)
        return meaning.of(make("<", error, number(tolerance(term))), env)
    if op in _ARITHMETIC or (op in ("min", "max") and len(args) > 1):
        return _operation(meaning, op, [meaning.of(each, env, NUMBER) for each in args])
    return None


def _operation(meaning: "Meaning", op: str, values: Sequence[hol.Term]) -> hol.Term:
    values = alike(values)
    if op in (">", ">="):
        return _operation(meaning, op.replace(">", "<"), values[::-1])
    if op == "neg":
        return _operation(meaning, "mul", [hol.number(-1), *values])
    if op in ("min", "max"):

        def better(left: hol.Term, right: hol.Term) -> hol.Term:
            in_order = _operation(meaning, "<=" if op == "min" else ">=", [left, right])
            return hol.make("if", in_order, left, right)

        return reduce(better, values)
    if op == "==":
        return hol.make("==", *values)
    if op == "mod":
        return meaning.defined("_mod", *map(finite_part, values))
    if values[0].type != EXTENDED:
        return hol.make(op, *values) if op in _PRIMITIVE else meaning.defined(_DEFINED[op], *values)
    if op in _INCREASING:
        at_finite = _extended(_operation(meaning, op, [finite_part(values[0])]))
        return hol.make("if", is_finite(values[0]), at_finite, _INFINITY)
    name = f"_extended_{_NAMES.get(op, op)}"
    return meaning.defined(name, *values) if op == "abs" else reduce(lambda x, y: meaning.defined(name, x, y), values)


_DEFINED = {"pow": "_pow", "abs": "_abs", "ceil": "_ceil", "log2": "_log2"}
_NAMES = {"<": "below", "<=": "at_most"}


def _series(meaning: "Meaning", term: Term, env: "Env") -> hol.Term | None:
    """A sum or a product of finite numbers, over one range."""
    *variables, packed = term.args[0].args[0].args
    domain, *_, where, value = packed.args
    if len(variables) > 1 or domain.op != "range" or not is_number(value.type):
        raise Inexpressible(f"a general proof cannot speak of this `{term.op}`")
    neutral = number(1 if term.op == "product" else 0)
    counted = value if where is TRUE else make("if", where, value, neutral, type=NUMBER)
    return meaning.by_library(f"_{term.op}", [function(variables, counted), *domain.args], env)
