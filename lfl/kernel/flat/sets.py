"""Sets in flat formulas: the formula for being in one, and variables that range over one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from lfl.kernel.flat.guards import Guarded, is_whole, kleene
from lfl.kernel.listings import small_listing, without_repeats
from lfl.kernel.values import Combination, Described, Function, Listed, literal
from lfl.logic import formulas as f
from lfl.logic.limits import Unsettled
from lfl.logic.terms import (
    FALSE,
    NAT,
    TRUE,
    Term,
    apply,
    function,
    make,
    substitute,
    tuple_term,
    variable,
    variables_of,
)
from lfl.logic.types import BOOL, INT, NAT_SET, NUMBER, REAL, STRING, Type, tuple_of

if TYPE_CHECKING:
    from lfl.kernel.flat.flattener import Flattener

MAX_EXPANDED = 2000  # cases of a finite domain that are written out one by one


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


def unfolded(flattener: "Flattener", term: Term) -> Term:
    """The body of the template, function or class that a term applies."""
    if term in flattener.members:
        return flattener.members[term]
    head, arguments = term.args[0], [flattener.flat(each) for each in term.args[1:]]
    if term.op != "member":
        return (Function(head) if head.op == "lambda" else flattener.ev.value(_given(head))).at(*arguments)
    family = shape(flattener, head)
    if family.op == "if":
        branches = (make("member", each, *arguments, type=term.type) for each in family.args[1:])
        return make("if", family.args[0], *branches, type=term.type)
    *domains, where, body = apply(family.args[0], *arguments).args
    inside = [flattener.formula(partial(member, flattener, *pair)) for pair in zip(arguments, domains, strict=True)]
    valid = flattener.connect(False, [*inside, flattener.guarded_formula(where)])
    flattener.need(valid, "a class has no member outside its parameters")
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
    if collection.op in ("instance", "apply", "member"):
        return shape(flattener, unfolded(flattener, collection))
    if collection.op == "complement":
        everything = make("String", type=collection.type, alphabet=collection.alphabet)
        return shape(flattener, make("minus", everything, *collection.args, type=collection.type))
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
        _among_numbers(flattener, f.ZERO, collection)
    elif op in ("set", "union", "inter", "minus", "unions", "power", "comprehension", "concat", "prefixes"):
        for part in args[: 1 if op == "comprehension" else None]:
            evaluated(flattener, part)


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


def member(flattener: "Flattener", element: Term, collection: Term) -> Term:
    """The formula for a flat element, or a set term, being in a set."""
    built = shape(flattener, collection)
    op, args = built.op, built.args

    def inside(part: Term, item: Term = element) -> Guarded:
        return flattener.formula(lambda: member(flattener, item, part))

    if op in ("Real", "Int", "Nat", "range"):
        return _among_numbers(flattener, element, built)
    if op == "strings" or (op == "NatSet" and element.op == "var"):
        return TRUE
    if op == "NatSet":
        x, bound = variable("x", NUMBER), variable("b", NUMBER)
        below = make("forall", element, function([x], make("<=", x, bound)))
        return flattener.flat(make("and", make("subset", element, NAT), make("exists", NAT, function([bound], below))))
    if op == "var":
        if element.op == "inf":
            return FALSE
        return f.all_of([is_whole(element), make("in", f.floor(element), built)])
    if op == "set":
        return f.any_of([flattener.compare("==", element, flattener.flat(each)) for each in args])
    if op == "power":
        if len(element.args) != _dimension(flattener, built):
            return FALSE
        return flattener.connect(False, (inside(args[0], each) for each in element.args))
    if op == "comprehension":
        return flattener.connect(False, _lazily(lambda: inside(args[0]), lambda: _condition(flattener, built, element)))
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
        return quantify(flattener, True, args[0], lambda each: flattener.flat(make("prefix", element, each)))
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
    return quantify(flattener, True, collection, lambda each: flattener.compare("==", element, flattener.flat(each)))


def _in_concatenation(flattener: "Flattener", word: Term, parts: Sequence[Term]) -> Term:
    """Each part is a string or a language."""
    place = next((place for place, each in enumerate(parts) if each.type != STRING), None)
    if place is None:
        return flattener.flat(make("==", word, make("concat", *parts, type=STRING)))
    before, after = parts[:place], parts[place + 1 :]
    return quantify(
        flattener, True, parts[place], lambda each: _in_concatenation(flattener, word, [*before, each, *after])
    )


def _lazily(*parts: Callable[[], Guarded]) -> Iterator[Guarded]:
    return (part() for part in parts)


def _among_numbers(flattener: "Flattener", element: Term, domain: Term) -> Term:
    ends = [flattener.flat(each) for each in domain.args] if domain.op == "range" else []
    for end in ends:
        flattener.need(FALSE if end.op == "inf" else is_whole(end), "each end of a range must be a whole number")
    if element.op == "inf" or domain.op == "Real":
        return FALSE if element.op == "inf" else TRUE
    lower = [f.at_most(f.ZERO, element)] if domain.op == "Nat" else []
    between = [f.at_most(ends[0], element), f.at_most(element, ends[1])] if ends else []
    return f.all_of([is_whole(element), *lower, *between])


def _dimension(flattener: "Flattener", power: Term) -> int:
    count = flattener.flat(power.args[1])
    if count.op != "number":
        raise Unsettled("the number of components of a tuple depends on a variable")
    return flattener.ev.value(make("power", literal(frozenset()), count, type=power.type)).parts[1]  # type: ignore[no-any-return]


def _condition(flattener: "Flattener", comprehension: Term, element: Term) -> Guarded:
    binder = comprehension.args[1]
    components = element.args if comprehension.data else (element,)
    if len(components) != len(binder.args) - 1:
        return FALSE, TRUE
    return flattener.guarded_formula(apply(binder, *components))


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


def ranging(flattener: "Flattener", collection: Term, name: str = "x") -> list[Alternative]:
    """The alternatives of a set, merged into one where its elements allow."""
    ranges = alternatives(flattener, collection, name)
    if len(ranges) < 2 or collection.type.element.is_set or collection.type.element == STRING:
        return ranges
    try:
        for each in ranges:
            _require_first_order(flattener.flat(each.element) if not each.element.free else each.element)
    except Unsettled:
        return ranges
    return [generic(flattener, collection, name)]


def alternatives(flattener: "Flattener", collection: Term, name: str = "x") -> list[Alternative]:
    """Alternatives that together give exactly the elements of the set."""
    built = shape(flattener, collection)
    op, args = built.op, built.args

    def of(part: Term) -> list[Alternative]:
        return alternatives(flattener, part, name)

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
        return [each.restricted(_condition(flattener, built, flattener.flat(each.element))) for each in of(args[0])]
    if op == "if":
        condition = flattener.flat(args[0])
        branches = zip((condition, f.not_(condition)), args[1:], strict=True)
        return [each.restricted((guard, TRUE)) for guard, part in branches if guard is not FALSE for each in of(part)]
    if op == "power":
        return tuples(flattener, [(name, lambda _: args[0])] * _dimension(flattener, built))
    if op == "unions":
        pairs = tuples(flattener, [(name, lambda _, part=part: part) for part in args])
        return [each._replace(element=make("union", *each.element.args, type=built.type.element)) for each in pairs]
    if op in ("family", "powers"):
        return _members(flattener, collection, built)
    if (
        op == "object"
        and (term := flattener.ev.attempt("description", flattener.ev.value(args[0]))) is not NotImplemented
    ):
        return of(term)
    items = listed(flattener, args[0]) if op == "object" else None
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


def at(binders: Binders, term: Term, elements: Sequence[Term]) -> Term:
    """The term with these elements for the first variables."""
    return substitute(term, {bound: each for (bound, _), each in zip(binders, elements, strict=False)})


def assignments(flattener: "Flattener", binders: Binders, split: Split = ranging) -> list[Alternative]:
    """Alternatives for the tuples of values that a run of quantifiers ranges over."""
    return tuples(flattener, [(bound.data, partial(at, binders, domain)) for bound, domain in binders], split)


def _members(flattener: "Flattener", collection: Term, built: Term) -> list[Alternative]:
    binder = built.args[0]
    variables = binder.args[:-1]

    def domain(place: int, earlier: Sequence[Term]) -> Term:
        return NAT if built.op == "powers" else apply(binder, *earlier, *variables[place:]).args[place]

    ranges = []
    for each in tuples(flattener, [(bound.data, partial(domain, place)) for place, bound in enumerate(variables)]):
        *_, where, body = apply(binder, *each.element.args).args
        if built.op == "family":
            head = collection if collection.type.name == "family" else built
            named = make("member", head, *each.element.args, type=body.type)
            if not named.free.isdisjoint(each.variables):  # otherwise the claim may name it elsewhere, unguarded
                flattener.members[named] = body
            body = named
        ranges.append(each.restricted(flattener.guarded_formula(where))._replace(element=body))
    return ranges


def quantify(flattener: "Flattener", exists: bool, domain: Term, body: Callable[[Term], Term]) -> Term:
    """`exists` or `forall` over a set. The body gets each element, flattened unless it is a set."""
    expanded = listed(flattener, domain) if not domain.type.is_class or domain.op == "set" else None
    if expanded is not None:
        return flattener.connect(exists, (flattener.formula(partial(body, each)) for each in expanded))
    return flattener.connect(exists, (_over(flattener, exists, each, body) for each in ranging(flattener, domain)))


def case_of(flattener: "Flattener", exists: bool, cases: Alternative, body: Callable[[Term], Term]) -> Guarded:
    """`condition and body`, or `condition implies body`."""
    guard = cases.condition if exists else f.not_(cases.condition)
    inner = flattener.formula(lambda: body(evaluated(flattener, cases.element)))
    return kleene(not exists, [(guard, cases.defined), inner])


def _over(flattener: "Flattener", exists: bool, cases: Alternative, body: Callable[[Term], Term]) -> Guarded:
    value, defined = case_of(flattener, exists, cases, body)
    everywhere = f.forall(cases.variables, defined)
    if everywhere is not TRUE:
        deciding = f.exists(cases.variables, f.all_of([defined, value if exists else f.not_(value)]))
        everywhere = f.any_of([everywhere, deciding])
    return (f.exists if exists else f.forall)(cases.variables, value), everywhere


def subset(flattener: "Flattener", left: Term, right: Term) -> Term:
    if not left.free and not right.free:
        return flattener.flat(make("subset", left, right))
    shape(flattener, right)  # it must have a value, even if the left set is empty
    return quantify(flattener, False, left, lambda each: member(flattener, each, right))


def _both(flattener: "Flattener", left: Term, right: Term, back: bool) -> Term:
    def backwards() -> Term:
        included = subset(flattener, right, left)
        return included if back else f.not_(included)

    forwards = partial(subset, flattener, left, right)
    return flattener.connect(False, (flattener.formula(each) for each in (forwards, backwards)))


def equal(flattener: "Flattener", left: Term, right: Term) -> Term:
    return _both(flattener, left, right, True)


def _quantifier(flattener: "Flattener", term: Term) -> Term:
    domain, binder = term.args
    return quantify(flattener, term.op == "exists", domain, lambda each: flattener.flat(apply(binder, each)))


def _size(flattener: "Flattener", term: Term) -> Term:
    built = shape(flattener, term.args[0])
    if built.op == "var":
        return make("size", built, type=INT)
    if built.op == "range":
        low, high = map(flattener.flat, built.args)
        return f.ite(f.at_most(low, high), f.add(high, f.neg(low), f.ONE), f.ZERO)
    candidates = [flattener.flat(each) for each in built.args] if built.op == "set" else None
    if built.op == "comprehension":
        candidates = listed(flattener, built.args[0], distinct=True)
    if candidates is None:
        raise Unsettled("`size` can be computed for a given set, but not for all at once")

    def counts(place: int) -> Term:
        if built.op != "set":
            return member(flattener, candidates[place], built)
        return f.not_(f.any_of([flattener.compare("==", candidates[place], each) for each in candidates[:place]]))

    return f.add(*(f.ite(counts(place), f.ONE, f.ZERO) for place in range(len(candidates))))


FORMS: dict[str, Callable[["Flattener", Term], Term]] = {
    "in": lambda flattener, term: member(flattener, evaluated(flattener, term.args[0]), term.args[1]),
    "subset": lambda flattener, term: subset(flattener, *term.args),
    "proper_subset": lambda flattener, term: _both(flattener, term.args[0], term.args[1], False),
    "forall": _quantifier,
    "exists": _quantifier,
    "size": _size,
}
