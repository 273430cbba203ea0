"""Membership, inclusion, equality and the Boolean operations, for sets however they are described."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

from lfl.evaluator.core import arithmetic
from lfl.evaluator.core.comparisons import element_of
from lfl.evaluator.core.connectives import connect, first_with, negation
from lfl.evaluator.core.listing import bound_case
from lfl.evaluator.evaluator import Env, Evaluator
from lfl.evaluator.findings import Finding, Note, evidence, finding
from lfl.evaluator.flat.membership import bounded_above, holds_everything, is_part
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import small_listing
from lfl.evaluator.values import (
    Combination,
    Described,
    Function,
    Listed,
    finite_set,
    is_plain,
    literal,
    ordered,
    restricted,
)
from lfl.evaluator.weights import holds_weights, is_weighted, require_unmixed
from lfl.kernel import reals
from lfl.kernel.limits import Unsettled, seconds_left, time_limit
from lfl.kernel.typed.terms import NAT, Term

HANDLERS = Handlers()

_MOST_TABULATED = 2000
_SECONDS_FOR_LEAST = 1
_MOST_COMPARED = 64  # members that a set is compared with one by one, before a decision procedure is asked
_SET_METHODS = {"union": frozenset.union, "inter": frozenset.intersection, "minus": frozenset.difference}


def _by_definition(ev: Evaluator, element: Term, env: Env, collection: Any) -> bool:
    if element.op == "member":
        return is_part(ev.value(element.args[0], env), collection)
    if not isinstance(collection, Combination) or element.op != "union" or len(element.args) != 2:
        return False
    if collection.op == "union":
        return any(_by_definition(ev, element, env, part) for part in collection.parts)
    pairs = zip(element.args, collection.parts, strict=False)
    return collection.op == "unions" and all(belongs(ev, each, env, part) for each, part in pairs)


def belongs(ev: Evaluator, element: Term, env: Env, collection: Any) -> Finding:
    """Membership of a term's value. `C(p)` is in C as soon as it has a value."""
    value = ev.value(element, env)
    if _by_definition(ev, element, env, collection):
        return finding(True, "member", "{member} is a member by definition", member=value)
    return ev.contains(collection, element_of(ev, element, value, collection))


def bound_value(ev: Evaluator, element: Term, env: Env, domain: Any) -> Any:
    """The value that a variable over this domain takes for one of its elements."""
    value = element_of(ev, element, ev.value(element, env), domain)
    if holds_weights(domain):
        require_unmixed(value, domain)
    return on_its_domain(value, domain)


def on_its_domain(value: Any, domain: Any) -> Any:
    if not isinstance(value, Function):
        return value
    return Function(restricted(value.term, domain.term if isinstance(domain, Described) else literal(domain)))


@HANDLERS.formula_form("in")
def _in(ev: Evaluator, term: Term, env: Env, explain: bool) -> Finding:
    collection = ev.value(term.args[1], env)
    found = belongs(ev, term.args[0], env, collection)
    if not explain or (found.notes and not isinstance(collection, Combination)):
        return found
    element = ev.value(term.args[0], env)
    if isinstance(collection, frozenset) and len(collection) > _MOST_TABULATED and not term.args[1].free:
        collection = term.args[1]  # to tell it as written, and not sort it for each claim
    said = evidence("core.element", holds=found.holds, element=element, collection=collection, why=found.notes)
    return Finding(found.holds, (said,))


@HANDLERS.formula_form("subset")
def _subset(ev: Evaluator, term: Term, env: Env, explain: bool) -> Finding:
    return ev.subset(*(ev.unweighted(each) if is_weighted(each) else each for each in ev.arguments(term, env)))


@HANDLERS.formula_form("proper_subset")
def _proper_subset(ev: Evaluator, term: Term, env: Env, explain: bool) -> Finding:
    left, right = ev.arguments(term, env)

    def differ() -> Finding:
        found = negation(ev.subset(right, left))
        return found if found else _about(ev, False, "equal", "{right} has no element that {left} lacks", left, right)

    return connect(False, [lambda: ev.subset(left, right), differ], lambda part: part())


def _is_whole(value: Any) -> bool:
    return not isinstance(value, float) and reals.compare(value, reals.floor(value)) == 0


@HANDLERS.operation("in", object, frozenset | range | Listed)
def _in_finite(ev: Evaluator, element: Any, items: Any) -> Finding | bool:
    if isinstance(items, range):
        return _is_whole(element) and items.start <= reals.floor(element) < items.stop
    if isinstance(items, frozenset) and is_plain(element):
        return element in items
    return connect(True, ev.elements(items) or (), lambda item: Finding(ev.equal(element, item).holds))


@HANDLERS.operation("in", object, Described)
def _in_described(ev: Evaluator, element: Any, described: Described) -> Any:
    term = described.term
    if holds_everything(term):
        return True
    if term.op == "Real":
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
    return ev.judge(bounded_above(ev.term_of(candidate)))


@HANDLERS.operation("in", object, Combination)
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


def _as_frozenset(ev: Evaluator, collection: Any) -> frozenset[Any] | None:
    items = small_listing(ev, collection, _MOST_TABULATED) if _is_described(collection) else None
    listed = None if items is None else finite_set(items)
    return listed if isinstance(listed, frozenset) else None


def _table(ev: Evaluator, collection: Any) -> dict[frozenset[Any], Any] | None:
    """A small class of small sets, by the elements of its members."""
    members, table = small_listing(ev, collection, _MOST_TABULATED), dict[frozenset[Any], Any]()
    for member in members or ():
        if (elements := _as_frozenset(ev, member)) is None:
            return None
        table.setdefault(elements, member)
    return None if members is None else table


def _is_filtered(collection: Any) -> bool:
    """Such a set is listed by asking what is in it, so its listing cannot answer that."""
    return isinstance(collection, Described | Combination) and collection.op in ("comprehension", "inter", "minus")


@HANDLERS.operation("in", object, Described | Combination, last=True)
def _in_tabulated_class(ev: Evaluator, element: Any, collection: Any) -> Any:
    elements = None if isinstance(element, int) or _is_filtered(collection) else _as_frozenset(ev, element)
    table = None if elements is None else ev.remembered(("table", collection), lambda: _table(ev, collection))
    return NotImplemented if elements is None or table is None else _matched(element, table.get(elements))


def _matched(element: Any, member: Any) -> Finding:
    if member is None:
        return finding(False, "member", "{element} differs from each member", element=element)
    return finding(True, "member", "{element} is {member}", element=element, member=member)


@HANDLERS.operation("in", last=True)
def _in_listed_class(ev: Evaluator, element: Any, collection: Any) -> Any:
    items = None if _is_filtered(collection) else small_listing(ev, collection, _MOST_COMPARED)
    if items is None:
        return NotImplemented
    match = first_with(True, items, lambda item: ev.equal(element, ev.as_item(item)))
    return _matched(element, None if match is None else match[0])


def _about(ev: Evaluator, holds: bool, kind: str, template: str, left: Any, right: Any, **values: Any) -> Finding:
    if not ev.explaining:
        return Finding(holds)
    return finding(holds, kind, template, left=ev.term_of(left), right=ev.term_of(right), **values)


def outside(ev: Evaluator, element: Any, left: Any, right: Any, why: tuple[Note, ...] = ()) -> Finding:
    """Why one set is not within another."""
    found = _about(
        ev, False, "counterexample", "{element} is in {left} but not in {right}", left, right, element=element
    )
    return Finding(False, (*found.notes, *(each for each in why if each.kind != "core.element")))


def _by_elements(ev: Evaluator, items: Sequence[Any], left: Any, right: Any) -> Finding:
    missing = first_with(False, items, lambda item: ev.contains(right, item))
    if missing:
        return outside(ev, missing[0], left, right, missing[1].notes)
    if not items:
        return _about(ev, True, "vacuous", "this holds only because {left} is empty", left, right)
    return _about(ev, True, "inclusion", "each element of {left} was found in {right}", left, right)


@HANDLERS.operation("subset", frozenset | Listed)
def _listed_subset(ev: Evaluator, left: Any, right: Any) -> Finding:
    return _by_elements(ev, list(ev.elements(left) or ()), left, right)


@HANDLERS.operation("subset", last=True)
def _any_subset(ev: Evaluator, left: Any, right: Any) -> Any:
    if isinstance(right, Described) and holds_everything(right.term):
        return True
    if isinstance(left, Combination) and left.op == "union":
        return _all_within(ev, [(part, right) for part in left.parts])
    items = small_listing(ev, left)
    if items is not None:
        return _by_elements(ev, list(items), left, right)
    if _is_described(left) and _is_described(right):
        return NotImplemented  # a decision procedure takes the whole
    if isinstance(right, Combination) and right.op == "inter":
        return _all_within(ev, [(left, part) for part in right.parts])
    enough = [(part, right) for part in _operands(left, "inter") or _operands(left, "minus")[:1]]
    enough += [(left, part) for part in _operands(right, "union")]
    found = first_with(True, enough, lambda pair: ev.subset(*pair))
    return found[1] if found else NotImplemented


def _operands(collection: Any, op: str) -> tuple[Any, ...]:
    return collection.parts if isinstance(collection, Combination) and collection.op == op else ()


def _is_described(collection: Any) -> bool:
    if isinstance(collection, Combination):
        return all(map(_is_described, collection.parts))
    return isinstance(collection, Described | Listed | frozenset | range | int)


@HANDLERS.operation("==", frozenset, frozenset)
def _equal_finite(ev: Evaluator, left: frozenset[Any], right: frozenset[Any]) -> Finding:
    if left == right:
        return finding(True, "equal", "both sets have the same elements")
    element = ordered(left ^ right, ev.alphabet)[0]
    return outside(ev, element, *((left, right) if element in left else (right, left)))


@HANDLERS.operation("==", last=True)
def _equal_sets(ev: Evaluator, left: Any, right: Any) -> Finding:
    found = _all_within(ev, [(left, right), (right, left)])
    return Finding(True, (evidence("core.equal_sets", both_ways=found.notes),)) if found and found.notes else found


def _all_within(ev: Evaluator, pairs: Sequence[tuple[Any, Any]]) -> Finding:
    """Each first set is within its second. Of the natural numbers or strings that show otherwise, the least is told."""
    start, untried = len(ev.trace), iter(pairs)
    found = connect(False, untried, lambda pair: ev.subset(*pair))
    least = _ranked_element(found) if ev.explaining and not ev.inside_rule else None
    for pair in untried if least else ():
        middle, other = len(ev.trace), Finding(True)
        with suppress(Unsettled), time_limit(min(_SECONDS_FOR_LEAST, seconds_left() / 4)):
            other = ev.subset(*pair)
        element = _ranked_element(other)
        if element is not None and element != least and ordered([least, element], ev.alphabet)[0] == element:
            found, least = other, element
            del ev.trace[start:middle]
        else:
            del ev.trace[middle:]
    return found


def _ranked_element(found: Finding) -> Any:
    element = found.notes[0].values.get("element") if found.notes and not found else None
    is_word = type(element) is tuple and all(isinstance(each, str) for each in element)
    return element if is_word or (type(element) is int and element >= 0) else None


def _add_combination(op: str) -> None:
    @HANDLERS.operation(op)
    def of_finite_sets(ev: Evaluator, *parts: Any) -> Any:
        if op == "unions" or not all(isinstance(part, frozenset) for part in parts):
            return NotImplemented
        return reduce(_SET_METHODS[op], parts)

    @HANDLERS.operation(op, last=True)
    def uncomputed(ev: Evaluator, *parts: Any) -> Combination:
        return Combination(op, parts)


for _op in ("union", "inter", "minus", "unions"):
    _add_combination(_op)
