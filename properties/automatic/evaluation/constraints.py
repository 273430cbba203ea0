"""The small logic that automata decide: a few atoms under not, and, iff and exists."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from lfl.kernel.limits import Unsettled, check_deadline
from lfl.kernel.typed.types import INT, STRING, Type
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Word


class NotAutomatic(Unsettled):
    """The formula is outside the logic that automata decide."""


@dataclass(eq=False)
class Unknown:
    sort: Type
    natural: bool = True  # false for a number that the formula may need to be negative


class Constraint:
    @property
    def parts(self) -> tuple["Constraint", ...]:
        return ()

    @cached_property
    def free(self) -> frozenset[Unknown]:
        return frozenset().union(*(part.free for part in self.parts))


@dataclass(eq=False)
class Atom(Constraint):
    unknowns: tuple[Unknown, ...]

    @cached_property
    def free(self) -> frozenset[Unknown]:
        return frozenset(self.unknowns)


@dataclass(eq=False)
class Sum(Atom):
    """A weighted sum is at most `bound`, or equal or congruent to it. A string counts its length, a set its size."""

    weights: tuple[int, ...]
    bound: int
    equal: bool = False
    modulus: int = 0


@dataclass(eq=False)
class Element(Atom):
    """The first unknown is in the second."""


@dataclass(eq=False)
class Mark(Atom):
    """A set holds the number `place`, or a Boolean unknown is true."""

    place: int = 0


@dataclass(eq=False)
class Ending(Atom):
    """The last string is the first (or, if there is only one, the empty string) followed by a member of `tails`."""

    tails: RegularLanguage
    gap: bool = False  # any string, in any symbols, may come before the tail


@dataclass(eq=False)
class Shift(Atom):
    """The second string is `front` followed by the first."""

    front: Word


@dataclass(eq=False)
class Not(Constraint):
    body: Constraint

    @property
    def parts(self) -> tuple[Constraint, ...]:
        return (self.body,)


@dataclass(eq=False)
class All(Constraint):
    conjuncts: tuple[Constraint, ...]

    @property
    def parts(self) -> tuple[Constraint, ...]:
        return self.conjuncts


@dataclass(eq=False)
class Iff(Constraint):
    left: Constraint
    right: Constraint

    @property
    def parts(self) -> tuple[Constraint, ...]:
        return self.left, self.right


@dataclass(eq=False)
class Exists(Constraint):
    bound: tuple[Unknown, ...]
    body: Constraint

    @property
    def parts(self) -> tuple[Constraint, ...]:
        return (self.body,)

    @cached_property
    def free(self) -> frozenset[Unknown]:
        return self.body.free.difference(self.bound)


def negation(body: Constraint) -> Constraint:
    return body.body if isinstance(body, Not) else Not(body)


def conjuncts(constraint: Constraint) -> tuple[Constraint, ...]:
    return constraint.conjuncts if isinstance(constraint, All) else (constraint,)


def conjunction(parts: Iterable[Constraint]) -> Constraint:
    spread = tuple(dict.fromkeys(each for part in parts for each in conjuncts(part)))
    return spread[0] if len(spread) == 1 else All(spread)


def disjunction(parts: Iterable[Constraint]) -> Constraint:
    return negation(conjunction(map(negation, parts)))


def settled(truth: bool) -> Constraint:
    return All(()) if truth else Not(All(()))


def atoms_of(constraint: Constraint) -> Iterator[Atom]:
    seen, pending = set(), [constraint]
    while pending:
        current = pending.pop()
        if current not in seen:
            seen.add(current)
            pending.extend(reversed(current.parts))
            if isinstance(current, Atom):
                yield current


def existential(bound: Sequence[Unknown], body: Constraint) -> Constraint:
    confine(bound, body)
    used = tuple(each for each in bound if each in body.free)
    return Exists(used, body) if used else body


def confine(bound: Sequence[Unknown], body: Constraint, every_solution: bool = False) -> None:
    """Find out which numbers `body` keeps natural, and refuse if it may need a string with a foreign symbol.

    A symbol is foreign if the formula does not mention it. Tracks have no digit for one, and the other free strings
    are taken to have none, as each is confined in its turn. Solutions with one may be dropped if others remain,
    unless `every_solution` is wanted.
    """
    for place, unknown in enumerate(bound):
        scope = Exists(tuple(bound[place + 1 :]), body)
        if unknown.sort == INT:
            unknown.natural = _Outsiders().value(scope, {unknown: True}) is False
        elif unknown.sort == STRING and unknown in body.free:
            strays, outsiders = {each: each is unknown for each in scope.free if each.sort == STRING}, _Outsiders()
            if outsiders.value(scope, strays) is not False and (every_solution or not outsiders.hurt(scope, strays)):
                raise NotAutomatic("a string in the formula is not confined to an alphabet")


class _Outsiders:
    """Three-valued evaluation, knowing only which numbers are negative and which strings have a foreign symbol."""

    def __init__(self) -> None:
        self._known: dict[tuple[Constraint, frozenset[tuple[Unknown, bool]]], bool | None] = {}

    def value(self, constraint: Constraint, strays: Mapping[Unknown, bool]) -> bool | None:
        relevant = {each: stray for each, stray in strays.items() if each in constraint.free}
        if constraint.free and not any(relevant.values()):
            return None
        key = constraint, frozenset(relevant.items())
        if key not in self._known:
            self._known[key] = self._value(constraint, relevant)
        return self._known[key]

    def hurt(self, constraint: Constraint, strays: Mapping[Unknown, bool], positive: bool = True) -> bool:
        """Whether the constraint, where it holds of the stray, holds of any string in its place."""
        if not any(strays.get(each) for each in constraint.free) or self.value(constraint, strays) == (not positive):
            return True
        if isinstance(constraint, Atom | Iff):
            return False
        return all(self.hurt(each, strays, positive != isinstance(constraint, Not)) for each in constraint.parts)

    def _value(self, constraint: Constraint, strays: dict[Unknown, bool]) -> bool | None:
        match constraint:
            case Not(body):
                inner = self.value(body, strays)
                return None if inner is None else not inner
            case All(parts):
                result: bool | None = True
                for part in sorted(parts, key=lambda each: len(each.free)):
                    if (inner := self.value(part, strays)) is False:
                        return False
                    result = result and inner
                return result
            case Iff(left, right):
                sides = self.value(left, strays), self.value(right, strays)
                return None if None in sides else sides[0] == sides[1]
            case Exists(bound, body):
                return self._either_way([each for each in bound if each.sort == STRING], body, strays)
            case Sum((only,), (weight,), bound, equal, 0) if only.sort == INT:
                low, high = (-math.inf, -weight) if weight > 0 else (-weight, math.inf)
                if equal:
                    return None if low <= bound <= high else False
                return True if high <= bound else False if low > bound else None
            case Ending(unknowns, _, True):
                return False if strays.get(unknowns[-1]) is False else None
            case Ending(unknowns) | Shift(unknowns):
                kinds = [strays.get(each) for each in unknowns]
                return False if len(kinds) == 1 or False in kinds else None
        return None

    def _either_way(self, strings: list[Unknown], body: Constraint, strays: dict[Unknown, bool]) -> bool | None:
        check_deadline()
        direct = self.value(body, strays)
        if direct is not None or not strings or all(each.sort != STRING for each in strays):
            return direct
        native = self._either_way(strings[1:], body, {**strays, strings[0]: False})
        if native is None:
            return None
        return native if native == self._either_way(strings[1:], body, {**strays, strings[0]: True}) else None
