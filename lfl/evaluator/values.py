"""The values that terms denote, and the term that denotes a value.

A number is an int, a Fraction, `reals.Irrational` or `math.inf`. A string is a tuple of symbols. A finite set of
plain values is a frozenset or a range. Topics add objects of their own, and register `write` for them.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import singledispatch
from itertools import islice
from typing import Any

from lfl.evaluator import topics
from lfl.kernel import reals
from lfl.kernel.limits import Unsettled
from lfl.kernel.reals import Irrational
from lfl.kernel.typed.terms import Term, apply, boolean, function, make, number, spread, string, tuple_term
from lfl.kernel.typed.types import ANY, LONGEST_TYPED_TUPLE, NUMBER, Type, class_of, join, list_of, map_of, set_of
from lfl.logic.real_terms import real_term

_EMPTY = make("set", type=set_of(ANY))
_FEW_ITEMS = 100
_MOST_WRITTEN_OUT = 1_000_000


class Text(tuple[Any, ...]):
    """A list. None is a pause."""


class Pairs(tuple[tuple[Any, Any], ...]):
    """A map, as its (key, value) pairs."""


@dataclass(frozen=True)
class Listed:
    """A finite set of values that `==` cannot compare, such as sets given by conditions. Items may be equal."""

    items: tuple[Any, ...]


@dataclass(frozen=True)
class Combination:
    """The union, inter, minus or pairwise unions of sets, or the Cartesian power (base, n), left uncomputed."""

    op: str
    parts: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Described:
    """A set given by a closed term: a comprehension, a family, word powers, or a domain such as `Nat`."""

    term: Term
    written: Term | None = field(default=None, repr=False)  # a shorter term for it, such as `Segments(3)`

    @property
    def op(self) -> str:
        return self.term.op

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Described) and self.term.key is other.term.key

    def __hash__(self) -> int:
        return hash(self.term.key)


@dataclass(frozen=True, eq=False)
class Function:
    """A closed lambda."""

    term: Term

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Function) and self.term.key is other.term.key

    def __hash__(self) -> int:
        return hash(self.term.key)

    def at(self, *arguments: Term) -> Term:
        """The body at these terms. One tuple may stand for several arguments, and the other way round."""
        return apply(self.term, *spread(arguments, len(self.term.args) - 1))


def restricted(given: Term, domain: Term) -> Term:
    """A lambda as an element of `Functions(A, B)`, which has no value outside A. Any other term stays as it is."""
    if given.op != "lambda":
        return given
    if domain.op != "Functions":
        raise Unsettled("a function can be given only for a variable whose domain is written `Functions(A, B)`")
    *variables, body = given.args
    point = variables[0] if len(variables) == 1 else tuple_term(variables)
    inside, kind = make("in", point, domain.args[0]), body.type
    if body.op == "if" and body.args[0] is inside and body.args[2].op == "choice" and body.args[2].args[0] is _EMPTY:
        return given
    return function(variables, make("if", inside, body, make("choice", _EMPTY, type=kind), type=kind))


def is_number(value: Any) -> bool:
    return type(value) in (int, Fraction, float, reals.Irrational)


def is_plain(value: Any) -> bool:
    """Whether Python's `==` and `hash` treat the value as the claim language does."""
    if isinstance(value, tuple):
        return (bool(value) and type(value[0]) is str) or all(map(is_plain, value))  # a string may be very long
    return value is None or type(value) in (int, str, bool, Fraction, float, frozenset)


def finite_set(items: Iterable[Any]) -> frozenset[Any] | Listed:
    listed = tuple(items)
    # Many items would be compared pair by pair, so ranges are written out where that makes them all plain.
    if len(listed) > _FEW_ITEMS and all(type(each) in (frozenset, range) for each in listed):
        in_ranges = sum(max(0, each.stop - each.start) for each in listed if type(each) is range)
        if in_ranges <= _MOST_WRITTEN_OUT:
            return frozenset(map(frozenset, listed))
    return frozenset(listed) if all(map(is_plain, listed)) else Listed(listed)


class _SymbolRanks(dict[str, tuple[int, str]]):
    """One key for each symbol, which all its occurrences in a long string share."""

    def __init__(self, alphabet: Sequence[str]) -> None:
        self._places = {symbol: place for place, symbol in enumerate(alphabet)}

    def __missing__(self, symbol: str) -> tuple[int, str]:
        return self.setdefault(symbol, (self._places.get(symbol, len(self._places)), symbol))


def ordered(items: Iterable[Any], alphabet: Sequence[str] = ()) -> list[Any]:
    """Plain values, smallest first: strings and sets by length, and then symbols in the alphabet's order."""
    symbol_rank = _SymbolRanks(alphabet).__getitem__

    def rank(value: Any) -> Any:
        if isinstance(value, str):
            return symbol_rank(value)
        if isinstance(value, Text):
            return len(value), [[] if each is None else [rank(each)] for each in value]
        if isinstance(value, tuple):
            return len(value), [*map(symbol_rank if value and type(value[0]) is str else rank, value)]
        return (len(value), sorted(map(rank, value))) if isinstance(value, frozenset) else value

    return sorted(items, key=rank)


def _common(terms: Iterable[Term]) -> Type:
    common = ANY
    for term in terms:
        common = join(common, term.type) or common
    return common


def is_numeric(value: Any) -> bool:
    """Whether the value is evidently made of numbers and truth values. The empty set and the empty tuple are not."""
    if isinstance(value, Described):
        return _is_numeric_type(value.term.type)
    if isinstance(value, Combination | Listed):
        return any(map(is_numeric, value.parts if isinstance(value, Combination) else value.items[:1]))
    if type(value) is tuple:
        return bool(value) and all(map(is_numeric, value))
    if isinstance(value, frozenset):
        return any(map(is_numeric, islice(value, 2)))
    return isinstance(value, int | Fraction | float | Irrational | range)


def _is_numeric_type(kind: Type) -> bool:
    kind = kind.plain
    return all(map(_is_numeric_type, kind.args)) if kind.args else kind.name in ("number", "int", "real", "bool")


def literal(value: Any, expected: Type = ANY) -> Term:
    """A closed term for the value, which prints as text that reads back as the same term."""
    if isinstance(value, Term):
        return value
    if isinstance(value, bool):
        return boolean(value)
    if isinstance(value, int | Fraction):
        return number(value)
    if isinstance(value, Pairs):
        terms = [literal(each) for pair in value for each in pair]
        return make("map", *terms, type=map_of(_common(terms[::2]), _common(terms[1::2])))
    if isinstance(value, Text | list) or (isinstance(value, tuple) and expected.name == "list"):
        terms = [literal(each) for each in value]
        return make("list", *terms, type=list_of(_common(terms)))
    if type(value) is tuple:
        is_string = isinstance(value[0], str) if value else expected.name not in ("tuple", "vector")
        return string(value) if is_string else tuple_term(map(literal, value))
    if isinstance(value, frozenset | set | Listed):
        terms = [literal(each) for each in (value.items if isinstance(value, Listed) else ordered(value))]
        return make("set", *terms, type=set_of(_common(terms)))
    if write.dispatch(value.__class__) is write.dispatch(object):
        topics.load_all()  # the topic of its type may not have had its turn
    return write(value)


@singledispatch
def write(value: Any) -> Term:
    """The literal for an object. Each topic registers its own types."""
    raise Unsettled(f"a value of the kind {type(value).__name__} cannot be written as a term")


@write.register(type(None))
def _pause(value: None) -> Term:
    return make("pause", type=ANY)


@write.register
def _infinite(value: float) -> Term:
    if not math.isinf(value):
        raise TypeError("numbers are exact: use an int or a Fraction, not a float")
    infinity = make("inf", type=NUMBER)
    return infinity if value > 0 else make("neg", infinity, type=NUMBER)


@write.register
def _range(value: range) -> Term:
    return make("range", number(value.start), number(value.stop - 1), type=set_of(NUMBER))


@write.register
def _described(value: Described) -> Term:
    return value.term if value.written is None else value.written


@write.register
def _function(value: Function) -> Term:
    return value.term


@write.register
def _combination(value: Combination) -> Term:
    return combined(value.op, [literal(each) for each in value.parts])


def combined(op: str, parts: Sequence[Term]) -> Term:
    if op == "power":
        base, count = parts[0].type.element, parts[1].data if parts[1].op == "number" else -1
        is_tuple = count in range(LONGEST_TYPED_TUPLE + 1)  # as in a claim
        return make(
            op, *parts, type=set_of(Type("tuple", (base,) * int(count)) if is_tuple else Type("vector", (base,)))
        )
    common = _common(parts).plain
    return make(op, *parts, type=class_of(ANY) if op == "unions" and not common.is_class else common)


@write.register
def _irrational(value: reals.Irrational) -> Term:
    return real_term(value)
