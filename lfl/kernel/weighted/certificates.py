"""Asking for a certificate, and making a copy of it that has the shape which its checker expects.

The checkers' theorems are about exact numbers in ordinary lists, sets and dictionaries. They fail for a fraction made
of 64-bit integers, for an iterator that a first pass uses up, and for a list that the search changes after the check.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin

from lfl.kernel.weighted import Find
from lfl.logic.limits import Unsettled

_Word = tuple[str, ...]
_Vector = dict[int, Fraction]
_Groups = list[tuple[_Vector, _Vector, _Vector]]
_Beliefs = list[dict[int, int]]
_Moves = dict[int, dict[str, int]]
_Mixtures = tuple[_Beliefs, _Vector, list[dict[str, _Vector]]]
_Node = int | str | tuple[int, int]
_Lookaheads = set[str | None]
_ParserState = tuple[dict[tuple[int, int], _Lookaheads], dict[int | str, int]]

_SHAPES: dict[str, object] = {
    "least solution": tuple[_Groups, list[tuple[list[_Vector], _Vector]]],
    "solution of ones": tuple[_Groups, _Vector | None],
    "visits": list[int],
    "path totals": list[int],
    "same weights": tuple[_Word | None, dict[int, _Vector] | None],
    "largest gap": tuple[_Word | None, tuple[list[Fraction], list[_Vector]]],
    "overlap": tuple[list[_Mixtures], list[tuple[dict[_Node, dict[str, _Node]], set[_Node]]]],
    "entropy": tuple[list[_Mixtures], list[tuple[_Beliefs, _Moves]]],
    "cross-entropy": list[tuple[_Beliefs, _Moves, set[tuple[int, int]]]],
    "parser": tuple[set[int], list[_Lookaheads], list[_ParserState]] | None,
    "short strings": list[_Word],
    "differing string": _Word | None,
    "string of largest gap": tuple[_Word, list[_Word]],
}


def certificate(find: Find, kind: str, *objects: object) -> Any:
    """A copy that only the caller holds. It shows nothing until a checker accepts it."""
    offered = find(kind, *objects)
    try:
        return _copier(_SHAPES[kind])(offered)
    except _WrongShape:
        raise Unsettled(f"a certificate about weights failed its check: the shape of the {kind}") from None


class _WrongShape(Exception):
    pass


@cache
def _copier(shape: Any) -> Callable[[Any], Any]:
    """The function that copies a value of this type. A list may stand for a tuple, and an `int` for a fraction."""
    kind = get_origin(shape)
    if kind is None:
        return _fraction if shape is Fraction else lambda value: _exactly(shape, value)
    parts = [_copier(part) for part in get_args(shape) if part is not ...]
    if kind is UnionType:
        return lambda value: _first_that_fits(parts, value)
    if kind is dict:
        return lambda value: {parts[0](key): parts[1](each) for key, each in _container(dict, value).items()}
    if kind is set:
        return lambda value: set(map(parts[0], _container(set | frozenset, value)))
    if kind is list or ... in get_args(shape):
        return lambda value: kind(map(parts[0], _container(list | tuple, value)))
    return lambda value: _fields(parts, _container(list | tuple, value))


def _exactly(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise _WrongShape
    return value


def _fraction(value: Any) -> Fraction:
    if type(value) is not Fraction:
        return Fraction(_exactly(int, value))
    if type(value.numerator) is not int or type(value.denominator) is not int:
        raise _WrongShape
    return value


def _container(kind: type | UnionType, value: Any) -> Any:
    if not isinstance(value, kind):
        raise _WrongShape
    return value


def _fields(copiers: list[Callable[[Any], Any]], values: Any) -> tuple[Any, ...]:
    if len(values) != len(copiers):
        raise _WrongShape
    return tuple([copy(value) for copy, value in zip(copiers, values, strict=True)])


def _first_that_fits(copiers: list[Callable[[Any], Any]], value: Any) -> Any:
    for copy in copiers:
        try:
            return copy(value)
        except _WrongShape:
            continue
    raise _WrongShape
