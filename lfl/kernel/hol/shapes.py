"""Copying a certificate into plain data of the type that its checker expects.

The checkers' theorems are about exact numbers in ordinary lists, sets and dictionaries. They fail for a fraction made
of 64-bit integers, for an iterator that a first pass uses up, for a subclass with methods of its own, and for a list
that the search changes after the check.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from lfl.kernel.hol.terms import Term


class WrongShape(Exception):
    pass


def copy_as(shape: object, value: object) -> Any:
    """Raises `WrongShape` unless the value has this type.

    A numpy array is too large to copy, so it must not be kept after its check. Parts of type `object` stay as they are.
    """
    return _copier(shape)(value)


@cache
def _copier(shape: Any) -> Callable[[Any], Any]:
    """The function that copies a value of this type. A list may stand for a tuple, and an `int` for a fraction."""
    kind = get_origin(shape)
    if kind is None:
        return _class_copier(shape)
    if hasattr(kind, "dtype"):  # a numpy array; importing numpy would slow the claims that need none
        return lambda value: _array(kind, get_args(get_args(shape)[-1])[0], value)
    parts = [_copier(part) for part in get_args(shape) if part is not ...]
    if kind in (UnionType, Union):
        return lambda value: _first_that_fits(parts, value)
    if kind in (dict, Mapping):
        return lambda value: {parts[0](key): parts[1](each) for key, each in _container(dict, value).items()}
    if kind in (set, frozenset):
        return lambda value: kind(map(parts[0], _container(set | frozenset, value)))
    if kind in (list, Sequence):
        return lambda value: list(map(parts[0], _container(list | tuple, value)))
    if ... in get_args(shape):
        return lambda value: tuple(map(parts[0], _container(list | tuple, value)))
    return lambda value: _fields(parts, _container(list | tuple, value))


def _class_copier(kind: type) -> Callable[[Any], Any]:
    """A named tuple or a data class is copied by the types of its fields."""
    if kind is object:
        return lambda value: value
    if kind is Term:  # its constructor has checked it
        return partial(_exactly, kind)
    if kind is Fraction:
        return _fraction
    if fields := {name: _copier(shape) for name, shape in get_type_hints(kind).items()}:
        return lambda value: kind(*(copy(getattr(_exactly(kind, value), name)) for name, copy in fields.items()))
    return partial(_exactly, kind)


def _array(kind: type, entries: type, value: Any) -> Any:
    if _exactly(kind, value).dtype != entries:
        raise WrongShape
    return value


def _exactly(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise WrongShape
    return value


def _fraction(value: Any) -> Fraction:
    if type(value) is not Fraction:
        return Fraction(_exactly(int, value))
    if type(value.numerator) is not int or type(value.denominator) is not int:
        raise WrongShape
    return value


def _container(kind: type | UnionType, value: Any) -> Any:
    if not isinstance(value, kind):
        raise WrongShape
    return value


def _fields(copiers: list[Callable[[Any], Any]], values: Any) -> tuple[Any, ...]:
    if len(values) != len(copiers):
        raise WrongShape
    return tuple([copy(value) for copy, value in zip(copiers, values, strict=True)])


def _first_that_fits(copiers: list[Callable[[Any], Any]], value: Any) -> Any:
    for copy in copiers:
        try:
            return copy(value)
        except WrongShape:
            continue
    raise WrongShape
