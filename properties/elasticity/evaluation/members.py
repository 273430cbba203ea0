"""Flat formulas about the members of a class: inclusion, and holding a set's small elements."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Note, evidence
from lfl.evaluator.flat.classes import FlatClass, Part, flat_class
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.values import Combination, Listed
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import FALSE, NAT, TRUE, Term, make, number, substitute, variable
from lfl.kernel.typed.types import BOOL, INT, NAT_SET, NUMBER, STRING
from lfl.logic import formulas as f
from lfl.logic.terms import for_all, for_some
from lfl.properties.elasticity.evaluation.classes import is_discrete


def copies(variables: Iterable[Term]) -> dict[Term, Term]:
    return {each: variable(each.data, each.type) for each in variables}


def another(part: Part) -> Part:
    """The same members, with new variables for the parameters."""
    fresh = copies(part.parameters)
    return Part(tuple(fresh.values()), *(substitute(each, fresh) for each in (part.valid, part.member, part.term)))


def renamed(flat: FlatClass) -> FlatClass:
    """The same class over a new point, so that quantifying over it captures no variable of another formula."""
    fresh = copies(flat.coordinates)
    parts = tuple(part._replace(member=substitute(part.member, fresh)) for part in flat.parts)
    return FlatClass(substitute(flat.point, fresh), substitute(flat.universe, fresh), parts)


def generic(part: Part) -> Note:
    """The member with its parameters as variables, for a note."""
    return evidence("elasticity.generic", part=part)


def member_at(ev: Evaluator, part: Part, values: Mapping[Term, Any]) -> Term:
    return substitute(part.term, {each: ev.term_of(values[each], each.type) for each in part.parameters})


def point_at(ev: Evaluator, flat: FlatClass, values: Mapping[Term, Any]) -> Term:
    return substitute(flat.point, {each: ev.term_of(values[each], each.type) for each in flat.coordinates})


def with_sets(ev: Evaluator, collection: Any, *given: Any) -> tuple[FlatClass, tuple[Part, ...]]:
    """A class, and some sets as parts without parameters over the same point."""
    point, flattener = flat_class(ev, Combination("union", (collection, Listed(given)))).point, Flattener(ev)

    def over_point(part: Part) -> Part:
        return part._replace(member=flattener.formula(lambda: flattener.member(point, part.term))[0])

    parts = tuple(map(over_point, flat_class(ev, collection).parts))
    return FlatClass(point, TRUE, parts), tuple(over_point(Part((), TRUE, TRUE, ev.term_of(each))) for each in given)


def small(variables: Sequence[Term], bound: Term) -> Term:
    """Magnitudes, lengths and the elements of sets are at most `bound`. Finitely many values meet this."""
    if not is_discrete(*variables):
        raise Unsettled("this is decided only over whole numbers, finite sets and strings")

    def within(each: Term) -> Term:
        if each.type == NAT_SET:
            element = variable("y", INT)
            return f.forall([element], f.implies(make("in", element, each), within(element)))
        if each.type == STRING:
            return f.at_most(make("len", each, type=INT), bound)
        return TRUE if each.type == BOOL else f.all_of([f.at_most(f.neg(bound), each), f.at_most(each, bound)])

    return f.all_of(map(within, variables))


def at_every_size(bound: Term, formula: Term) -> Term:
    return f.forall([bound], f.implies(f.at_most(f.ZERO, bound), formula))


def includes(flat: FlatClass, inner: Part, outer: Part, up_to: Term | None = None) -> Term:
    """`outer` holds all of `inner`, or all of it up to a size."""
    counted = TRUE if up_to is None else small(flat.coordinates, up_to)
    return f.forall(flat.coordinates, f.implies(f.all_of([flat.universe, counted, inner.member]), outer.member))


def properly_includes(flat: FlatClass, inner: Part, outer: Part) -> Term:
    return f.all_of([includes(flat, inner, outer), f.not_(includes(flat, outer, inner))])


def is_rival(flat: FlatClass, rival: Part, target: Part, up_to: Term, inside: bool = True) -> Term:
    """`rival` is a member other than `target` that holds its small elements, and with `inside`, no others than its."""
    within = includes(flat, rival, target)
    beyond = includes(flat, target, rival)
    differs = f.all_of([within, f.not_(beyond)]) if inside else f.not_(f.all_of([within, beyond]))
    return f.all_of([rival.valid, includes(flat, target, rival, up_to), differs])


def is_infinite(flat: FlatClass, part: Part) -> Term:
    """The parameters are those of a member with elements beyond every size."""
    n = variable("n", INT)
    large = f.all_of([flat.universe, part.member, f.not_(small(flat.coordinates, n))])
    return f.all_of([part.valid, at_every_size(n, f.exists(flat.coordinates, large))])


def always_rivalled(flat: FlatClass, target: Part, rivals: Part, inside: bool = True) -> Term:
    """Every finite subset of `target` is in some rival from one part. Its free variables are `target`'s."""
    rival, n = another(rivals), variable("n", INT)
    if not rival.parameters:
        return FALSE if inside else f.all_of([rival.valid, properly_includes(flat, target, rival)])
    return at_every_size(n, f.exists(rival.parameters, is_rival(flat, rival, target, n, inside)))


def within(element: Term, point: Term, bound: Term) -> Term:
    """The element, which has the shape of the flat `point`, has at most this magnitude or length."""
    if point.op == "tuple":
        types = element.type.args * (len(point.args) if element.type.name == "vector" else 1)
        components = (make("index", element, number(place), type=each) for place, each in enumerate(types, 1))
        return make("and", *(within(*pair, bound) for pair in zip(components, point.args, strict=True)), TRUE)
    if point.type == BOOL:
        return TRUE
    if point.type == NAT_SET:
        each = variable("y", NUMBER)
        return for_all([(each, element)], make("<=", each, bound))
    return make("<=", make("len" if point.type == STRING else "abs", element, type=NUMBER), bound)


def is_bounded(members: Term, point: Term) -> Term:
    """No element passes some magnitude or length. Over whole numbers and strings, the set is then finite."""
    x, bound = variable("x", members.type.element), variable("b", NUMBER)
    return for_some([(bound, NAT)], for_all([(x, members)], within(x, point, bound)))
