"""The flat formula for being in a set."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from lfl.evaluator.flat.guards import Guarded, is_whole
from lfl.evaluator.flat.shapes import among_numbers, dimension_of, shape
from lfl.evaluator.values import Combination, Described
from lfl.kernel.typed.terms import FALSE, NAT, TRUE, Term, apply, make, variable
from lfl.kernel.typed.types import NUMBER, STRING
from lfl.logic import formulas as f
from lfl.logic.terms import for_all, for_some

if TYPE_CHECKING:
    from lfl.evaluator.flat.flattener import Flattener

_EVERYTHING = ("universe", "strings")


def member(flattener: "Flattener", element: Term, collection: Term) -> Term:
    """The formula for a flat element, or a set term, being in a set."""
    built = shape(flattener, collection)
    op, args = built.op, built.args

    def inside(part: Term, item: Term = element) -> Guarded:
        return flattener.formula(lambda: member(flattener, item, part))

    is_picked = element.op == "member" and not element.args[0].free and not collection.free
    if is_picked and is_part(flattener.ev.value(element.args[0]), flattener.ev.value(collection)):
        shape(flattener, element)  # `C(p)` is in C wherever it has a value
        return TRUE
    if op in ("Real", "Int", "Nat", "range"):
        return among_numbers(flattener, element, built)
    if (op == "NatSet" and element.op == "var") or holds_everything(built):
        return TRUE
    if op in ("powerset", "Classes"):
        base = args[0] if op == "powerset" else make("powerset", args[0], type=built.type.element)
        return flattener.flat(make("subset", element, base))
    if op == "Functions" and not element.free and not built.free:
        return flattener.flat(make("in", element, built))
    if op == "NatSet":
        return flattener.flat(make("and", make("subset", element, NAT), bounded_above(element)))
    if op == "var":
        if element.op == "inf":
            return FALSE
        return f.all_of([is_whole(element), make("in", f.floor(element), built)])
    if op == "set":
        return f.any_of([flattener.compare("==", element, flattener.flat(each)) for each in args])
    if op == "power":
        if len(element.args) != dimension_of(flattener, built):
            return FALSE
        return flattener.connect(False, (inside(args[0], each) for each in element.args))
    if op == "comprehension":
        return flattener.connect(
            False, _lazily(lambda: inside(args[0]), lambda: condition_at(flattener, built, element))
        )
    if op in ("union", "inter"):
        return flattener.connect(op == "union", map(inside, args))
    if op == "minus":
        others = [(f.not_(value), defined) for value, defined in map(inside, args[1:])]
        return flattener.connect(False, [inside(args[0]), *others])
    if op == "if":
        return flattener.choose(flattener.flat(args[0]), *(partial(member, flattener, element, e) for e in args[1:]))
    if op == "concat":
        return _in_concatenation(flattener, element, args)
    if op == "prefixes":
        return flattener.quantify(True, args[0], lambda each: flattener.flat(make("prefix", element, each)))
    if op == "family" and element.op == "member" and shape(flattener, element.args[0]) is built:
        shape(flattener, element)  # `C(p)` is in C as soon as it has a value
        return TRUE
    if built.free and not element.free and element.type.is_set:
        special = flattener.ev.attempt("indexed_membership", flattener, element, built)
        if special is not NotImplemented:
            return special  # type: ignore[no-any-return]
    if op == "object":
        ev, value = flattener.ev, flattener.ev.as_set(flattener.ev.value(args[0]))
        special = ev.attempt("membership", flattener, element, value)
        if special is not NotImplemented:
            return special  # type: ignore[no-any-return]
        if not element.free:
            return flattener.flat(make("in", element, args[0]))
        if element.type == STRING:
            return make("in", element, args[0])
    return flattener.quantify(True, collection, lambda each: flattener.compare("==", element, flattener.flat(each)))


def is_part(family: Any, collection: Any) -> bool:
    if isinstance(collection, Combination) and collection.op == "union":
        return any(is_part(family, part) for part in collection.parts)
    return isinstance(collection, Described) and collection == family


def holds_everything(domain: Term) -> bool:
    return holds_everything(domain.args[0]) if domain.op in ("powerset", "Classes") else domain.op in _EVERYTHING


def bounded_above(numbers: Term) -> Term:
    """That no number of the set passes some natural number. A set of naturals is then finite."""
    x, bound = variable("x", NUMBER), variable("b", NUMBER)
    return for_some([(bound, NAT)], for_all([(x, numbers)], make("<=", x, bound)))


def _in_concatenation(flattener: "Flattener", word: Term, parts: Sequence[Term]) -> Term:
    """Each part is a string or a language."""
    place = next((place for place, each in enumerate(parts) if each.type != STRING), None)
    if place is None:
        return flattener.flat(make("==", word, make("concat", *parts, type=STRING)))
    before, after = parts[:place], parts[place + 1 :]
    return flattener.quantify(
        True, parts[place], lambda each: _in_concatenation(flattener, word, [*before, each, *after])
    )


def _lazily(*parts: Callable[[], Guarded]) -> Iterator[Guarded]:
    return (part() for part in parts)


def condition_at(flattener: "Flattener", comprehension: Term, element: Term) -> Guarded:
    binder = comprehension.args[1]
    components = element.args if comprehension.data else (element,)
    if len(components) != len(binder.args) - 1:
        return FALSE, TRUE
    return flattener.guarded_formula(apply(binder, *components))
