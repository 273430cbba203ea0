"""The casts: from a real number to one that may be infinite, and from a tuple to a vector, also inside other values."""

from collections.abc import Sequence
from functools import reduce

from lfl.kernel import hol
from lfl.kernel.hol.types import EXTENDED, REAL


def wider(left: hol.Type, right: hol.Type) -> hol.Type:
    """The type to which values of both are cast. The two must stand for types of the claim language that fit."""
    if left == right:
        return left
    if {left, right} == {REAL, EXTENDED}:
        return EXTENDED
    if {left.name, right.name} == {"tuple", "vector"}:
        return hol.Type("vector", (reduce(wider, (*left.args, *right.args)),))
    if left.name != right.name or len(left.args) != len(right.args):
        raise hol.IllTyped("cast")
    return hol.Type(left.name, tuple(map(wider, left.args, right.args)))


def alike(values: Sequence[hol.Term]) -> Sequence[hol.Term]:
    common = reduce(wider, [each.type for each in values]) if values else REAL
    return [cast(each, common) for each in values]


def cast(value: hol.Term, kind: hol.Type) -> hol.Term:
    """The same value in a wider type. The cast of a set is its image under the cast of its elements."""
    if value.type == kind:
        return value
    if (value.type, kind) == (REAL, EXTENDED):
        return hol.make("tuple", hol.number(0), value)
    if value.type.name == "tuple" and kind.name in ("tuple", "vector"):
        components = [hol.make("project", value, data=place) for place in range(len(value.type.args))]
        if kind.name == "vector":
            return hol.make("sequence", *(cast(each, kind.args[0]) for each in components), data=(kind, ()))
        return hol.make("tuple", *map(cast, components, kind.args))
    if value.op == "sequence":
        return hol.make("sequence", *(cast(each, kind.args[0]) for each in value.args), data=(kind, value.data[1]))
    if value.op == "set":
        return hol.make("set", *(cast(each, kind.args[0]) for each in value.args), data=kind.args[0])
    if value.type.args[1:] == kind.args[1:] == (hol.BOOL,) and kind.name == "function":
        x, y = hol.variable(object(), value.type.args[0]), hol.variable(object(), kind.args[0])
        return hol.function([y], exists(x, hol.apply(value, x), hol.make("==", y, cast(x, y.type))))
    raise hol.IllTyped("cast")


def exists(x: hol.Term, guard: hol.Term, formula: hol.Term) -> hol.Term:
    """`exists x in D: F` is `not forall x: x in D implies not F`."""
    return hol.make("not", hol.for_all(x, hol.make("implies", guard, hol.make("not", formula))))
