"""How a set in a flat formula is built, and when it has a value."""

from functools import partial
from typing import TYPE_CHECKING

from lfl.evaluator.flat.guards import is_whole
from lfl.evaluator.listings import small_listing, without_repeats
from lfl.evaluator.values import Combination, Described, Function, Listed, literal, restricted
from lfl.evaluator.weights import require_no_weights
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import (
    FALSE,
    TRUE,
    Term,
    apply,
    make,
    with_args,
)
from lfl.kernel.typed.types import LANGUAGE
from lfl.logic import formulas as f

if TYPE_CHECKING:
    from lfl.evaluator.flat.flattener import Flattener

MAX_EXPANDED = 2000  # cases of a finite domain that are written out one by one


def unfolded(flattener: "Flattener", term: Term) -> Term:
    """The body of the template, function or class that a term applies."""
    if term in flattener.members:
        return flattener.members[term]
    head, arguments = term.args[0], [flattener.flat(each) for each in term.args[1:]]
    if head.op == "definition":
        return _defined_value(flattener, with_args(term, [head, *arguments]))
    if term.op != "member":
        return (Function(head) if head.op == "lambda" else flattener.ev.value(_given(head))).at(*arguments)
    family = shape(flattener, head)
    if family.op == "if":
        branches = (make("member", each, *arguments, type=term.type) for each in family.args[1:])
        return make("if", family.args[0], *branches, type=term.type)
    *domains, _, _ = apply(family.args[0], *arguments).args
    *domains, where, body = apply(family.args[0], *map(restricted, arguments, domains)).args
    inside = [flattener.formula(partial(flattener.member, *pair)) for pair in zip(arguments, domains, strict=True)]
    valid = flattener.connect(False, [*inside, flattener.guarded_formula(where)])
    flattener.need(valid, "a class has no member outside its parameters")
    return body


def _defined_value(flattener: "Flattener", call: Term) -> Term:
    definition, *arguments = call.args
    name = definition.args[0].args[0].data
    if not call.free:
        return call
    if definition.data[1] is not None:
        raise Unsettled(f"{name} is recursive, so it can be computed at given arguments, but not for all at once")
    *domains, _ = apply(definition.args[0], definition, *arguments).args
    *domains, body = apply(definition.args[0], definition, *map(restricted, arguments, domains)).args
    inside = (flattener.formula(partial(flattener.member, *pair)) for pair in zip(arguments, domains, strict=True))
    flattener.need(flattener.connect(False, inside), f"{name} has no value outside the domains of its parameters")
    return body


def _given(term: Term) -> Term:
    if term.free:
        raise Unsettled(f"`{term.op}` can be computed at given arguments, but not for all at once")
    return term


def shape(flattener: "Flattener", collection: Term) -> Term:
    """An equal term whose op says how the set is built. An object such as a regular language stays as it is."""
    if not collection.free:
        value = flattener.ev.as_set(flattener.ev.value(collection))
        if isinstance(value, Described):
            return value.term
        is_structure = isinstance(value, frozenset | range | Listed | Combination)
        return flattener.ev.term_of(value) if is_structure else make("object", collection, type=collection.type)
    if collection.type.is_class:
        require_no_weights([collection])
    if collection.op in ("instance", "apply", "member"):
        return shape(flattener, unfolded(flattener, collection))
    if collection.op == "call" and not collection.args[0].free:
        learner = flattener.ev.value(collection.args[0])
        if (guess := flattener.ev.attempt("flat_call", learner, flattener, collection)) is not NotImplemented:
            return shape(flattener, guess)
    if collection.op == "complement":
        everything = make("String", type=collection.type, alphabet=collection.alphabet)
        return shape(flattener, make("minus", everything, *collection.args, type=collection.type))
    if collection.op == "content" and (text := flattener.flat(collection.args[0])).op == "list":
        return shape(flattener, make("set", *(each for each in text.args if each.op != "pause"), type=collection.type))
    if collection.op == "index":
        return shape(flattener, flattener.open(collection))
    _require_value(flattener, collection)
    return collection


def _require_value(flattener: "Flattener", collection: Term) -> None:
    """A set has a value only if the parts that the evaluator computes at once have one, whether or not they matter."""
    op, args = collection.op, collection.args

    if op == "if":
        branches = (partial(_has_value, flattener, each) for each in args[1:])
        flattener.choose(flattener.flat(args[0]), *branches)
    elif op == "range":
        among_numbers(flattener, f.ZERO, collection)
    elif op in ("set", "union", "inter", "minus", "unions", "power", "comprehension", "concat", "prefixes", "powerset"):
        for part in args[: 1 if op == "comprehension" else None]:
            is_strings = op != "set" and part.type.plain == LANGUAGE  # here weights do not count
            (shape if is_strings else evaluated)(flattener, part)


def _has_value(flattener: "Flattener", collection: Term) -> Term:
    shape(flattener, collection)
    return TRUE


def evaluated(flattener: "Flattener", term: Term) -> Term:
    """As `flat`, which leaves a set as it is; here a set must have a value too."""
    if term.type.is_set:
        shape(flattener, term)
    return flattener.flat(term)


def listed(flattener: "Flattener", collection: Term, distinct: bool = False) -> list[Term] | None:
    """The elements of a small set that depends on no variable."""
    ev = flattener.ev
    items = None if collection.free else small_listing(ev, ev.value(collection), MAX_EXPANDED)
    if items is None:
        return None
    terms = [ev.term_of(each, collection.type.element) for each in (without_repeats(ev, items) if distinct else items)]
    return [flattener.flat(each) for each in terms]


def among_numbers(flattener: "Flattener", element: Term, domain: Term) -> Term:
    ends = [flattener.flat(each) for each in domain.args] if domain.op == "range" else []
    for end in ends:
        flattener.need(FALSE if end.op == "inf" else is_whole(end), "each end of a range must be a whole number")
    if element.op == "inf" or domain.op == "Real":
        return FALSE if element.op == "inf" else TRUE
    lower = [f.at_most(f.ZERO, element)] if domain.op == "Nat" else []
    between = [f.at_most(ends[0], element), f.at_most(element, ends[1])] if ends else []
    return f.all_of([is_whole(element), *lower, *between])


def dimension_of(flattener: "Flattener", power: Term) -> int:
    count = flattener.flat(power.args[1])
    if count.op != "number":
        raise Unsettled("the number of components of a tuple depends on a variable")
    return flattener.ev.value(make("power", literal(frozenset()), count, type=power.type)).parts[1]  # type: ignore[no-any-return]
