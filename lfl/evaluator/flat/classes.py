"""A class as flat formulas over one point and the parameters of its members."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, NamedTuple

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import evidence
from lfl.evaluator.flat.alternatives import Alternative, Split, alternatives, point_for, ranging
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.procedures import require_defined
from lfl.evaluator.values import literal
from lfl.kernel.limits import NoValue, Unsettled
from lfl.kernel.typed.terms import TRUE, Term, number, string, substitute, variable
from lfl.kernel.typed.types import INT, REAL, STRING
from lfl.logic import formulas as f
from lfl.logic.terms import variables_of


class Part(NamedTuple):
    """Some of the members: one for each value of `parameters` that meets `valid`."""

    parameters: tuple[Term, ...]
    valid: Term
    member: Term  # when a point of the universe is in the member
    term: Term  # the member as a user writes it, such as `Segments(k)`, over the same parameters


@dataclass(frozen=True)
class FlatClass:
    """The members are the sets `{ point | universe and part.member }`. Each has a value at every point."""

    point: Term  # a variable, or a tuple of them
    universe: Term
    parts: tuple[Part, ...]  # one for each operand of a union and each listed member

    @property
    def coordinates(self) -> list[Term]:
        return variables_of(self.point)

    @cached_property
    def whole(self) -> Part:
        """All the parts as one. If there are several, the first parameter is the number of the part."""
        if len(self.parts) == 1:
            return self.parts[0]
        which = variable("part", INT)
        chosen = [(f.equal(which, number(place)), part) for place, part in enumerate(self.parts)]
        parameters = dict.fromkeys(each for part in self.parts for each in part.parameters)
        # A string that a part does not use is made empty, as it would otherwise have no alphabet.
        empty = {each: f.equal(each, string(())) for each in parameters if each.type == STRING}
        unused = [f.all_of(empty[each] for each in empty if each not in part.parameters) for part in self.parts]
        return Part(
            (which, *parameters),
            f.any_of(f.all_of([guard, part.valid, rest]) for (guard, part), rest in zip(chosen, unused, strict=True)),
            f.any_of(f.all_of([guard, part.member]) for guard, part in chosen),
            which,
        )

    def member_term(self, values: Mapping[Term, Any]) -> Term:
        """The member at these values of `whole.parameters`. A value may be a term, as in `Segments(n)`."""
        part = self.parts[values[self.whole.term] if len(self.parts) > 1 else 0]
        return substitute(part.term, {each: literal(values[each], each.type) for each in part.parameters})

    def placed(self, value: Any) -> dict[Term, Term] | None:
        """The coordinates of a point, for `formulas.instantiate`. None if its sort keeps it out of every member."""
        return _placed(self.point, value)


def _placed(pattern: Term, value: Any) -> dict[Term, Term] | None:
    if pattern.op == "tuple":
        parts = list(map(_placed, pattern.args, value))
        if len(value) != len(pattern.args) or None in parts:
            return None
        return {each: term for part in parts for each, term in (part or {}).items()}
    if pattern.type in (INT, REAL):
        if isinstance(value, float) or (pattern.type == INT and isinstance(value, Fraction) and value.denominator > 1):
            return None
        if not isinstance(value, int | Fraction):
            raise Unsettled("the coordinates of a point must be rational")
    return {pattern: literal(value, pattern.type)}


def flat_class(ev: Evaluator, collection: Any) -> FlatClass:
    """Raises `NoValue` if a member has no value somewhere, and `Unsettled` if no formula describes the class."""
    return flat_union(ev, collection, [collection], ranging)


def flat_union(ev: Evaluator, collection: Any, pieces: Sequence[Any], split: Split) -> FlatClass:
    """As `flat_class`, for the union of the pieces, with the parts in their order."""
    term, terms = ev.term_of(collection), tuple(map(ev.term_of, pieces))
    return ev.remembered(("flat class", term, terms, split), partial(_flatten, ev, term, terms, split))


def _flatten(ev: Evaluator, term: Term, pieces: Sequence[Term], split: Split) -> FlatClass:
    flattener = Flattener(ev)
    ranges, defined = flattener.guarded(
        lambda: [e for piece in pieces for e in alternatives(flattener, piece, split=split)]
    )
    require_defined(ev, flattener, defined, ())
    points: list[Alternative] = []
    for each in ranges or ():
        inside = flattener.guarded(partial(alternatives, flattener, each.element))[0]
        if inside is None:
            require_defined(ev, flattener, f.not_(each.condition), each.variables)
        points += inside or ()
    static = term.type.element
    point = point_for(flattener, points, static.element if static.is_set else static)
    parts = []
    for each in ranges or ():
        member, has_value = flattener.formula(partial(flattener.member, point, each.element))
        defined = f.all_of([each.defined, f.implies(each.condition, has_value)])
        try:
            require_defined(ev, flattener, defined, (*each.variables, *variables_of(point)))
        except NoValue as error:
            raise NoValue(f"the class is not defined: {error}") from None
        parts.append(Part(each.variables, each.condition, member, each.element))
    shared = [set(f.conjuncts(part.member)) for part in parts]
    universe = [each for each in (f.conjuncts(parts[0].member) if parts else ()) if each.free <= point.free]
    universe = [each for each in universe if all(each in conjuncts for conjuncts in shared)]
    trimmed = (
        part._replace(member=f.all_of(each for each in f.conjuncts(part.member) if each not in universe))
        for part in parts
    )
    if parts and all(part.valid is not TRUE for part in parts):
        ev.rely(evidence("core.empty_class", family=term, conditions=[part.valid for part in parts]))
    return FlatClass(point, f.all_of(universe), tuple(trimmed))
