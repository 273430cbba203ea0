"""Variables that range over a set, and over the values that a run of quantifiers binds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from lfl.evaluator.flat.guards import Guarded, kleene
from lfl.evaluator.flat.membership import condition_at, member
from lfl.evaluator.flat.shapes import MAX_EXPANDED, dimension_of, listed, shape
from lfl.evaluator.member_order import comes_from_lists, smallest_first
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import FALSE, NAT, TRUE, Term, apply, make, string, substitute, tuple_term, variable
from lfl.kernel.typed.types import BOOL, INT, NAT_SET, REAL, STRING, Type, tuple_of
from lfl.languages.words import Alphabet, shortlex_key
from lfl.logic import formulas as f
from lfl.logic.terms import variables_of

if TYPE_CHECKING:
    from lfl.evaluator.flat.flattener import Flattener


class Alternative(NamedTuple):
    """Some of a set's elements: `element`, for the values of `variables` that meet `condition`.

    `defined` is when the condition has a value. An element that is a set is a term such as `C(p)`, not flattened.
    """

    variables: tuple[Term, ...]
    condition: Term
    defined: Term
    element: Term

    def restricted(self, extra: Guarded) -> "Alternative":
        condition, defined = kleene(False, [(self.condition, self.defined), extra])
        return self._replace(condition=condition, defined=defined)

    def joined(self, other: "Alternative", element: Term) -> "Alternative":
        both = self.restricted((other.condition, other.defined))
        return both._replace(variables=self.variables + other.variables, element=element)


Binders = Sequence[tuple[Term, Term]]


Split = Callable[["Flattener", Term, str], list[Alternative]]


_UNIT = Alternative((), TRUE, TRUE, tuple_term(()))


def _fresh(sort: Type, name: str) -> Term:
    return tuple_term(_fresh(each, name) for each in sort.args) if sort.name == "tuple" else variable(name, sort)


def _joined_sort(left: Type, right: Type) -> Type:
    if left.name == right.name == "tuple" and len(left.args) == len(right.args):
        return tuple_of(*map(_joined_sort, left.args, right.args))
    if left != right and {left, right} != {INT, REAL}:
        raise Unsettled("a set mixes tuples of different lengths")
    return left if left == right else REAL


def point_for(flattener: "Flattener", ranges: Iterable[Alternative], static: Type, name: str = "x") -> Term:
    """A new variable, or a tuple of them, of the narrowest sort that holds all these elements."""
    sort = None
    for each in ranges:
        element = flattener.guarded(partial(flattener.flat, each.element))[0]
        if element is not None:
            _require_first_order(element)
            sort = element.type if sort is None else _joined_sort(sort, element.type)
    return _fresh(sort or _default_sort(static), name)


def _require_first_order(element: Term) -> None:
    if element.op == "inf" or (element.type.is_set and element.op != "var") or element.op == "list":
        raise Unsettled("the points of a class must be numbers, truth values, strings, or tuples of them")
    for each in element.args if element.op == "tuple" else ():
        _require_first_order(each)


def _default_sort(static: Type) -> Type:
    if static.name in ("tuple", "vector"):
        return tuple_of(*map(_default_sort, static.args))
    return static if static in (BOOL, STRING) else INT


def generic(flattener: "Flattener", collection: Term, name: str = "x") -> Alternative:
    """A set of first-order values as one alternative, whose element is its variable or a tuple of its variables."""
    point = point_for(flattener, alternatives(flattener, collection), collection.type.element, name)
    condition, defined = flattener.formula(lambda: member(flattener, point, collection))
    return Alternative(tuple(variables_of(point)), condition, defined, point)


def _are_first_order(flattener: "Flattener", ranges: Sequence[Alternative]) -> bool:
    try:
        for each in ranges:
            _require_first_order(flattener.flat(each.element) if not each.element.free else each.element)
    except Unsettled:
        return False
    return True


def ranging(flattener: "Flattener", collection: Term, name: str = "x") -> list[Alternative]:
    """The alternatives of a set, merged into one where its elements allow."""
    ranges = alternatives(flattener, collection, name)
    if len(ranges) < 2 or collection.type.element.is_set or collection.type.element == STRING:
        return ranges
    return [generic(flattener, collection, name)] if _are_first_order(flattener, ranges) else ranges


@dataclass(frozen=True)
class ByValue:
    """As `ranging`, but a whole number or a string is itself the variable, however its set is computed.

    Listed strings stay apart, in shortlex order, as more can be decided of a string that is given. So do listed sets.
    """

    alphabet: Alphabet

    def __call__(self, flattener: "Flattener", collection: Term, name: str) -> list[Alternative]:
        ev, sort = flattener.ev, collection.type.element
        if sort.is_set and not collection.free and comes_from_lists(ev, members := ev.value(collection)):
            terms = (ev.term_of(each, sort) for each in smallest_first(ev, members, self.alphabet))
            return [_UNIT._replace(element=flattener.flat(each)) for each in terms]
        ranges = alternatives(flattener, collection, name, self)
        if sort == STRING and not any(each.variables for each in ranges):
            words = sorted((each.data for each in listed(flattener, collection) or ()), key=shortlex_key(self.alphabet))
            return [_UNIT._replace(element=string(word)) for word in words] or ranges
        if not ranges or sort.is_set or not _are_first_order(flattener, ranges):
            return ranges
        merged = generic(flattener, collection, name)
        return ranges if len(ranges) == 1 and any(each.type == REAL for each in merged.variables) else [merged]


def alternatives(
    flattener: "Flattener", collection: Term, name: str = "x", split: Split = ranging
) -> list[Alternative]:
    """Alternatives that together give exactly the elements of the set. `split` gives those of a class's parameters."""
    built = shape(flattener, collection)
    op, args = built.op, built.args

    def of(part: Term) -> list[Alternative]:
        return alternatives(flattener, part, name, split)

    def inside(each: Alternative, part: Term, wanted: bool) -> Guarded:
        value, defined = flattener.formula(lambda: member(flattener, flattener.flat(each.element), part))
        return value if wanted else f.not_(value), defined

    sorts = {"Real": REAL, "Int": INT, "Nat": INT, "range": INT, "var": INT, "NatSet": NAT_SET, "strings": STRING}
    if op in sorts or (op == "object" and built.type.element == STRING):
        point = variable(name, sorts.get(op, STRING))
        return [Alternative((point,), member(flattener, point, collection), TRUE, point)]
    if op in ("concat", "prefixes"):
        word = variable(name, STRING)
        return [Alternative((word,), *flattener.formula(lambda: member(flattener, word, built)), word)]
    if op == "set":
        return [_UNIT._replace(element=flattener.flat(each)) for each in args]
    if op == "union":
        return [each for part in args for each in of(part)]
    if op in ("inter", "minus"):
        ranges = of(args[0])
        for part in args[1:]:
            ranges = [each.restricted(inside(each, part, op == "inter")) for each in ranges]
        return ranges
    if op == "comprehension":
        return [each.restricted(condition_at(flattener, built, flattener.flat(each.element))) for each in of(args[0])]
    if op == "if":
        condition = flattener.flat(args[0])
        branches = zip((condition, f.not_(condition)), args[1:], strict=True)
        return [each.restricted((guard, TRUE)) for guard, part in branches if guard is not FALSE for each in of(part)]
    if op == "power":
        return tuples(flattener, [(name, lambda _: args[0])] * dimension_of(flattener, built))
    if op == "unions":
        pairs = tuples(flattener, [(name, lambda _, part=part: part) for part in args], split)
        return [each._replace(element=make("union", *each.element.args, type=built.type.element)) for each in pairs]
    if op in ("family", "powers"):
        return _members(flattener, collection, built, split if built.type.is_class else ranging)
    if (
        op == "object"
        and (term := flattener.ev.attempt("description", flattener.ev.value(args[0]))) is not NotImplemented
    ):
        return of(term)
    if op == "powerset" and isinstance(split, ByValue) and not collection.free:
        return split(flattener, collection, name)  # a listing follows the order in which the base is stored
    items = listed(flattener, collection) if op in ("object", "powerset") else None
    if items is None:
        raise Unsettled("a set or class here has no description by a formula")
    return [_UNIT._replace(element=each) for each in items]


def one_by_one(flattener: "Flattener", collection: Term, name: str) -> list[Alternative]:
    """As `ranging`, but with an alternative for each element of a small set."""
    items = listed(flattener, collection)
    return ranging(flattener, collection, name) if items is None else [_UNIT._replace(element=each) for each in items]


def tuples(
    flattener: "Flattener",
    domains: Sequence[tuple[str, Callable[[Sequence[Term]], Term]]],
    split: Split = ranging,
) -> list[Alternative]:
    """Alternatives for tuples whose each component's domain may depend on the components before it."""
    ranges = [_UNIT]
    for name, domain in domains:
        extended = []
        for start in ranges:
            further, defined = flattener.guarded(partial(split, flattener, domain(start.element.args), name))
            if defined is not TRUE:
                flattener.need(f.forall(start.variables, f.implies(start.condition, defined)))
            extended += [start.joined(each, tuple_term((*start.element.args, each.element))) for each in further or ()]
        ranges = extended
        if len(ranges) > MAX_EXPANDED:
            raise Unsettled(f"a formula splits into more than {MAX_EXPANDED} cases")
    return ranges


def filled(binders: Binders, term: Term, elements: Sequence[Term]) -> Term:
    """The term with these elements for the first variables."""
    return substitute(term, {bound: each for (bound, _), each in zip(binders, elements, strict=False)})


def bound_values(flattener: "Flattener", binders: Binders, split: Split = ranging) -> list[Alternative]:
    """Alternatives for the tuples of values that a run of quantifiers ranges over."""
    return tuples(flattener, [(bound.data, partial(filled, binders, domain)) for bound, domain in binders], split)


def _members(flattener: "Flattener", collection: Term, built: Term, split: Split) -> list[Alternative]:
    binder = built.args[0]
    variables = binder.args[:-1]

    def domain(place: int, earlier: Sequence[Term]) -> Term:
        return NAT if built.op == "powers" else apply(binder, *earlier, *variables[place:]).args[place]

    ranges = []
    domains = [(bound.data, partial(domain, place)) for place, bound in enumerate(variables)]
    for each in tuples(flattener, domains, split):
        *_, where, body = apply(binder, *each.element.args).args
        if built.op == "family":
            head = collection if collection.type.name == "family" else built
            named = make("member", head, *each.element.args, type=body.type)
            if not named.free.isdisjoint(each.variables):  # otherwise the claim may name it elsewhere, unguarded
                flattener.members[named] = body
            body = named
        ranges.append(each.restricted(flattener.guarded_formula(where))._replace(element=body))
    return ranges
