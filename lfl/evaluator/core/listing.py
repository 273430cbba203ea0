"""Listing the elements of finite sets."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from typing import Any

from lfl.evaluator.evaluator import NO_VARIABLES, Env, Evaluator
from lfl.evaluator.flat.alternatives import generic
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.listings import MAX_LISTED, Listing, extent, without_repeats
from lfl.evaluator.values import Combination, Described, Listed, is_plain, ordered
from lfl.kernel.limits import OutOfTime, Unsettled
from lfl.kernel.typed.terms import TRUE, Term, make
from lfl.kernel.typed.types import INT

HANDLERS = Handlers()

_BOXED = ("number", "int", "real", "tuple", "vector")


def bound_case(comprehension: Term, element: Any) -> Env | None:
    """The values of a comprehension's variables at an element; None if it has the wrong length for them."""
    variables = comprehension.args[1].args[:-1]
    values = element if comprehension.data else (element,)
    return dict(zip(variables, values, strict=True)) if len(values) == len(variables) else None


def assignments(
    ev: Evaluator, binders: Sequence[tuple[Term, Term]], env: Env, distinct: bool = False, lazily: bool = False
) -> Listing | None:
    """Every way to give the variables values from their domains, or None if a domain cannot be listed.

    A domain that mentions an earlier variable is listed only when it is reached, and may then raise `Unsettled`.
    So the result shows that the cases are finitely many only once it has been gone through to its end.
    With `lazily`, the same holds of a domain that is a family whose own domains mention its parameters.
    """
    variables = {variable for variable, _ in binders}

    def listed(domain: Term, case: Env) -> Iterable[Any] | None:
        value = ev.value(domain, case)
        is_lazy = lazily and isinstance(value, Described) and value.op == "family"
        items = _members(ev, value) if is_lazy else ev.elements(value)
        return items if items is None or not distinct or isinstance(items, range) else without_repeats(ev, items)

    fixed = {
        place: listed(domain, env) for place, (_, domain) in enumerate(binders) if variables.isdisjoint(domain.free)
    }
    if any(items is None for items in fixed.values()):
        return None

    def extend(place: int, case: Env) -> Iterator[Env]:
        variable, domain = binders[place]
        items = fixed[place] if place in fixed else listed(domain, case)
        if items is None:
            raise Unsettled(f"the domain of {variable.data} cannot be listed")
        for item in items:
            if place + 1 == len(binders):
                yield {**case, variable: item}
            else:
                yield from extend(place + 1, {**case, variable: item})

    return Listing(lambda: extend(0, env), math.prod(extent(items or ()) for items in fixed.values()))


def parameter_cases(ev: Evaluator, family: Term, env: Env, distinct: bool = False) -> Listing | None:
    """The values of a family's parameters that meet its `where` condition."""
    *variables, body = family.args[0].args
    *domains, where, _ = body.args
    cases = assignments(ev, list(zip(variables, domains, strict=True)), env, distinct)
    return cases and Listing(lambda: (case for case in cases if ev.holds(where, case)), cases.most)


def _members(ev: Evaluator, family: Described) -> Listing | None:
    """As with `assignments`, the listing may turn out not to end."""
    cases = parameter_cases(ev, family.term, NO_VARIABLES)
    member = make("member", ev.term_of(family), *family.term.args[0].args[:-1], type=family.term.type.element)
    return cases and Listing(lambda: (ev.value(member, case) for case in cases), cases.most)


def _count_parameters(ev: Evaluator, family: Term) -> float | None:
    """How many values the parameters have at most, or None unless every domain, dependent or not, is seen to end."""
    *variables, body = family.args[0].args
    binders = list(zip(variables, body.args, strict=False))
    dependent = [place for place, (_, domain) in enumerate(binders) if domain.free]
    last = max(dependent, default=0)
    starts = [NO_VARIABLES]
    for place in range(last + 1):
        listings = [assignments(ev, binders[place : place + 1], start) for start in starts]
        most = sum(each.most for each in listings if each)
        if None in listings or (place < last and most > MAX_LISTED):
            return None
        starts = [case for each in listings for case in each or ()] if place < last else []
    rest = assignments(ev, binders[last + 1 :], NO_VARIABLES)
    return None if rest is None else most * rest.most


@HANDLERS.operation("elements", frozenset | range | Listed)
def _finite(ev: Evaluator, items: Any) -> Iterable[Any]:
    if isinstance(items, frozenset):
        return ordered(items, ev.alphabet)
    return items.items if isinstance(items, Listed) else items


@HANDLERS.operation("elements", Described)
def _described(ev: Evaluator, described: Described) -> Any:
    term = described.term
    if term.op == "family":
        most = ev.remembered(("parameters", term), lambda: _count_parameters(ev, term))
        members = None if most is None else _members(ev, described)
        return NotImplemented if members is None or most is None else Listing(members.__iter__, most)
    if term.op != "comprehension":
        return NotImplemented
    candidates = ev.elements(ev.value(term.args[0]))
    if (candidates is None or extent(candidates) > MAX_LISTED) and term.type.element.name in _BOXED:
        candidates = _box(ev, term) or candidates
    if candidates is None:
        return NotImplemented
    return Listing(lambda: (each for each in candidates if ev.contains(described, each)), extent(candidates))


def _box(ev: Evaluator, comprehension: Term) -> Listing | None:
    """Whole numbers or tuples of them that include the set, when its condition bounds each on both sides."""
    try:
        only = generic(Flattener(ev), comprehension)
    except OutOfTime:
        raise
    except Unsettled:
        return None
    if only.defined is not TRUE or any(each.type != INT for each in only.variables):
        return None
    low, high = dict.fromkeys(only.variables, -math.inf), dict.fromkeys(only.variables, math.inf)
    for part in only.condition.args if only.condition.op == "and" else [only.condition]:
        if part.op in ("<", "<=", "=="):
            for left, right in [part.args, part.args[::-1]] if part.op == "==" else [part.args]:
                if left in high and right.op == "number":
                    high[left] = min(high[left], math.floor(right.data))
                if right in low and left.op == "number":
                    low[right] = max(low[right], math.ceil(left.data))
    components = only.element.args if only.element.op == "tuple" else (only.element,)
    if components != only.variables or -math.inf in low.values() or math.inf in high.values():
        return None
    sides = [range(int(low[each]), int(high[each]) + 1) for each in components]
    return _product(sides) if only.element.op == "tuple" else Listing(lambda: sides[0], extent(sides[0]))


def _product(factors: Sequence[Iterable[Any]]) -> Listing:
    return Listing(lambda: product(*map(_within_limit, factors)), math.prod(map(extent, factors)))


def _within_limit(items: Iterable[Any]) -> Iterable[Any]:
    if extent(items) > 10 * MAX_LISTED:
        raise Unsettled("a domain is too large to list")
    return items


def _merged(ev: Evaluator, listings: Sequence[Iterable[Any]]) -> Iterable[Any]:
    """The items of all the listings, smallest first if they are few enough to sort."""
    if sum(map(extent, listings)) > MAX_LISTED:
        return chain(*listings)
    items = [*chain(*listings)]
    return ordered(set(items), ev.alphabet) if all(map(is_plain, items)) else items


@HANDLERS.operation("elements", Combination, last=True)
def _combination(ev: Evaluator, combination: Combination) -> Any:
    op, parts = combination.op, combination.parts
    if op == "power":
        base = ev.elements(parts[0]) if parts[1] else ()
        return NotImplemented if base is None else _product([list(_within_limit(base))] * parts[1])
    if op in ("inter", "minus"):
        listings = [items for part in parts[: 1 if op == "minus" else None] if (items := ev.elements(part)) is not None]
        if not listings:
            return NotImplemented
        candidates = min(listings, key=extent)
        return Listing(lambda: (each for each in candidates if ev.contains(combination, each)), extent(candidates))
    listings = [items for part in parts if (items := ev.elements(part)) is not None]
    if len(listings) < len(parts):
        return NotImplemented
    if op == "union":
        return Listing(lambda: _merged(ev, listings), sum(map(extent, listings)))
    pairs = _product(listings)
    return Listing(lambda: (ev.apply("union", *map(ev.as_set, pair)) for pair in pairs), pairs.most)
