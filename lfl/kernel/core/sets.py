"""Membership, inclusion, equality and the Boolean operations, for sets however they are described."""

from functools import reduce
from typing import Any

from lfl.kernel.core import arithmetic
from lfl.kernel.core.comparisons import measured
from lfl.kernel.core.connectives import connect, first_with, negation
from lfl.kernel.core.listing import bound_case
from lfl.kernel.evaluator import Env, Evaluator, formula_form
from lfl.kernel.findings import Finding, finding, note
from lfl.kernel.listings import small_listing
from lfl.kernel.registry import operation
from lfl.kernel.values import Combination, Described, Listed, is_plain, ordered
from lfl.logic import reals
from lfl.logic.terms import Term, function, make, variable
from lfl.logic.types import NAT_SET, NUMBER

NAT = make("Nat", type=NAT_SET)

_SET_METHODS = {"union": frozenset.union, "inter": frozenset.intersection, "minus": frozenset.difference}


def _is_part(family: Any, collection: Any) -> bool:
    if isinstance(collection, Combination) and collection.op == "union":
        return any(_is_part(family, part) for part in collection.parts)
    return isinstance(collection, Described) and collection == family


def belongs(ev: Evaluator, element: Term, env: Env, collection: Any) -> Finding:
    """Membership of a term's value. `C(p)` is in C as soon as it has a value."""
    value = ev.value(element, env)
    if element.op == "member" and _is_part(ev.value(element.args[0], env), collection):
        return finding(True, "member", "{member} is a member by definition", member=value)
    as_written = getattr(collection, "as_written", False)  # a domain of automata, and not of their languages
    return ev.contains(collection, ev.as_set(value) if element.type.is_set and not as_written else value)


@formula_form("in")
def _in(ev: Evaluator, term: Term, env: Env, explain: bool) -> Finding:
    found = belongs(ev, term.args[0], env, ev.value(term.args[1], env))
    if found.notes or not explain:
        return found
    template = "{element} is in {set}" if found else "{element} is not in {set}"
    return finding(
        found.holds, "element", template, element=ev.value(term.args[0], env), set=ev.close(term.args[1], env)
    )


@formula_form("subset")
def _subset(ev: Evaluator, term: Term, env: Env, explain: bool) -> Finding:
    return ev.subset(*measured(ev, term, env))


@formula_form("proper_subset")
def _proper_subset(ev: Evaluator, term: Term, env: Env, explain: bool) -> Finding:
    left, right = ev.arguments(term, env)

    def differ() -> Finding:
        found = negation(ev.subset(right, left))
        return found if found else finding(False, "equal", "the second set has no element that the first lacks")

    return connect(False, [lambda: ev.subset(left, right), differ], lambda part: part())


def _is_whole(value: Any) -> bool:
    return not isinstance(value, float) and reals.compare(value, reals.floor(value)) == 0


@operation("in", object, frozenset | range | Listed)
def _in_finite(ev: Evaluator, element: Any, items: Any) -> Finding | bool:
    if isinstance(items, range):
        return _is_whole(element) and items.start <= reals.floor(element) < items.stop
    if isinstance(items, frozenset) and is_plain(element):
        return element in items
    return connect(True, ev.elements(items) or (), lambda item: Finding(ev.equal(element, item).holds))


@operation("in", object, Described)
def _in_described(ev: Evaluator, element: Any, described: Described) -> Any:
    term = described.term
    if term.op in ("Real", "strings"):
        return not isinstance(element, float)
    if term.op in ("Nat", "Int"):
        return _is_whole(element) and (term.op == "Int" or arithmetic.compare(element, 0) >= 0)
    if term.op == "NatSet":
        return _is_finite_set_of_naturals(ev, element)
    if term.op != "comprehension":
        return NotImplemented
    case = bound_case(term, element)
    inside = ev.contains(ev.value(term.args[0]), element)
    return bool(inside) and case is not None and ev.holds(term.args[1].args[-1], case)


def _is_finite_set_of_naturals(ev: Evaluator, candidate: Any) -> Finding:
    natural = ev.subset(candidate, Described(NAT))
    if not natural or ev.elements(candidate) is not None:
        return Finding(natural.holds)
    x, bound = variable("x", NUMBER), variable("b", NUMBER)
    below = make("forall", ev.term_of(candidate), function([x], make("<=", x, bound)))
    return ev.judge(make("exists", NAT, function([bound], below)))


@operation("in", object, Combination)
def _in_combination(ev: Evaluator, element: Any, combination: Combination) -> Any:
    op, parts = combination.op, combination.parts
    if op == "power":
        return len(element) == parts[1] and connect(False, element, lambda each: ev.contains(parts[0], each))
    if op == "unions":
        return NotImplemented

    def within(place: int) -> Finding:
        found = ev.contains(parts[place], element)
        return negation(found) if op == "minus" and place else found

    return connect(op == "union", range(len(parts)), within)


@operation("in", last=True)
def _in_listed_class(ev: Evaluator, element: Any, collection: Any) -> Any:
    items = small_listing(ev, collection, limit=64)
    if items is None:
        return NotImplemented
    match = first_with(True, items, lambda item: ev.equal(element, ev.as_set(item)))
    if match:
        return finding(True, "member", "{element} is {member}", element=element, member=match[0])
    return finding(False, "member", "{element} differs from each member", element=element)


def outside(element: Any, why: Finding, first: str = "first", second: str = "second") -> Finding:
    template = f"{{element}} is in the {first} and not in the {second}"
    return Finding(False, (note("counterexample", template, element=element), *why.notes))


@operation("subset", frozenset | Listed)
def _listed_subset(ev: Evaluator, left: Any, right: Any) -> Any:
    items = small_listing(ev, left, limit=10**9)
    missing = first_with(False, items or (), lambda item: ev.contains(right, item))
    if missing:
        return outside(*missing)
    if not items:
        return finding(True, "vacuous", "this holds only because the first set is empty")
    return finding(True, "inclusion", "each element of the first set was found in the second")


@operation("subset", last=True)
def _any_subset(ev: Evaluator, left: Any, right: Any) -> Any:
    if isinstance(left, Combination) and left.op == "union":
        return connect(False, left.parts, lambda part: ev.subset(part, right))
    items = small_listing(ev, left)
    return NotImplemented if items is None else _listed_subset(ev, Listed(tuple(items)), right)


@operation("==", frozenset, frozenset)
def _equal_finite(ev: Evaluator, left: frozenset[Any], right: frozenset[Any]) -> Finding:
    if left == right:
        return finding(True, "equal", "both sets have the same elements")
    element = ordered(left ^ right, ev.alphabet)[0]
    return outside(element, Finding(False), *(("first", "second") if element in left else ("second", "first")))


@operation("==", last=True)
def _equal_sets(ev: Evaluator, left: Any, right: Any) -> Finding:
    def backwards() -> Finding:
        found = ev.subset(right, left)
        swap = {"the first": "the second", "the second": "the first"}
        turned = [each._replace(template=_swapped(each.template, swap)) for each in found.notes]
        return Finding(found.holds, tuple(turned))

    found = connect(False, [lambda: ev.subset(left, right), backwards], lambda part: part())
    return Finding(found.holds, tuple(each for each in found.notes if each.kind != "vacuous"))


def _swapped(template: str, swap: dict[str, str]) -> str:
    (one, other), _ = swap.items()
    return other.join(part.replace(other, one) for part in template.split(one))


def _register_combination(op: str) -> None:
    @operation(op)
    def of_finite_sets(ev: Evaluator, *parts: Any) -> Any:
        if op == "unions" or not all(isinstance(part, frozenset) for part in parts):
            return NotImplemented
        return reduce(_SET_METHODS[op], parts)  # type: ignore[arg-type]

    @operation(op, last=True)
    def uncomputed(ev: Evaluator, *parts: Any) -> Combination:
        return Combination(op, parts)


for _op in ("union", "inter", "minus", "unions"):
    _register_combination(_op)
