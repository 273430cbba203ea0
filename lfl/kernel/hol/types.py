"""Simple types, with type variables. A set is a function to truth values."""

from collections.abc import Sequence
from typing import NamedTuple


class Type(NamedTuple):
    """`function` has its parameters and then its result. A name that starts with `?` is a type variable."""

    name: str
    args: tuple["Type", ...] = ()


BOOL, REAL, STRING = Type("bool"), Type("real"), Type("string")
# A number that may be infinite is a pair: (0, x) for the real number x, (1, 0) for inf and (-1, 0) for -inf.
EXTENDED = Type("tuple", (REAL, REAL))
Typing = tuple[tuple[Type, Type], ...]  # a type for each of some type variables


def function_type(parameters: Sequence[Type], result: Type) -> Type:
    return Type("function", (*parameters, result))


def set_type(element: Type) -> Type:
    return function_type([element], BOOL)


HOMOMORPHISM = set_type(Type("tuple", (STRING, STRING)))  # each of some symbols, with its image


class IllTyped(Exception):
    pass


def type_with(kind: Type, typing: Typing) -> Type:
    if kind.name.startswith("?"):
        return dict(typing).get(kind, kind)
    return Type(kind.name, tuple(type_with(each, typing) for each in kind.args))


def matches(pattern: Type, kind: Type, typing: dict[Type, Type]) -> bool:
    """Whether some types for the pattern's type variables make it this type. They are added to `typing`."""
    if pattern.name.startswith("?"):
        return typing.setdefault(pattern, kind) == kind
    is_alike = pattern.name == kind.name and len(pattern.args) == len(kind.args)
    return is_alike and all(matches(*pair, typing) for pair in zip(pattern.args, kind.args, strict=True))
