"""Checking names and types: a syntax node becomes a typed term, or raises `SourceError`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction

from lfl.claims import applications, literals, names, operators
from lfl.claims.member_order import with_orders_of
from lfl.claims.mistakes import Mistake, error, mismatch
from lfl.claims.scope import Scope
from lfl.claims.syntax import Node
from lfl.claims.tokens import require_unqualified
from lfl.logic.terms import Term, function, make, number, tuple_term, variable
from lfl.logic.types import ANY, BOOL, INT, NUMBER, REAL, Type, family_of, fits, join, list_of, map_of, set_of

MAX_DEPTH = 250  # of a term, with its definitions written out
MAX_COMPONENTS = 10_000


def _has_too_many_parts(whole: Type) -> bool:
    """A type that doubles at each definition would take for ever to compare."""
    parts = list(whole.args)
    for part in parts:
        if len(parts) > MAX_COMPONENTS:
            return True
        parts += part.args
    return False


class Checker:
    def __init__(self, scope: Scope, showing: bool = False) -> None:
        self.scope = scope
        self.showing = showing
        self.bound: dict[str, Term] = {}
        self.fixed: dict[str, Term] = {}  # in a proof, the variables of the `forall`s that are being proved

    def term(self, node: Node, expected: Type = ANY) -> Term:
        """`expected` only gives a lambda's parameters their types. `typed` also enforces it."""
        if node.kind == "lambda":
            return self._lambda(node, expected)
        if node.kind not in _FORMS:
            raise error(node, _MISPLACED.get(node.kind, "a value is expected here"))
        term = _FORMS[node.kind](self, node)
        if term.depth > MAX_DEPTH:
            raise error(node, f"with its definitions written out, this is nested more than {MAX_DEPTH} deep")
        if term.op in ("tuple", "power") and _has_too_many_parts(term.type):
            raise error(node, f"with those inside it, a tuple may have at most {MAX_COMPONENTS:,} components")
        return term

    def typed(self, node: Node, expected: Type, role: str) -> Term:
        term = self.term(node, expected)
        if not fits(term.type, expected, {}):
            raise mismatch(node, role, expected, term)
        return term

    def collection(self, node: Node, role: str) -> Term:
        term = self.term(node)
        if not term.type.is_set:
            raise mismatch(node, role, "a set or a class", term)
        return term

    def common(self, nodes: Sequence[Node], terms: Sequence[Term], role: str) -> Type:
        """The type that all the terms fit."""
        found = ANY
        for node, term in zip(nodes, terms, strict=True):
            joined = join(found, term.type)
            if joined is None:
                raise mismatch(node, role, found, term)
            found = joined
        return NUMBER if found in (INT, REAL) else found

    @contextmanager
    def nested(self, scope: Scope | None = None) -> Iterator[None]:
        saved = self.scope, self.bound
        self.scope, self.bound = scope or self.scope, dict(self.bound)
        try:
            yield
        finally:
            self.scope, self.bound = saved

    def under(self, alphabet: tuple[str, ...], node: Node) -> Term:
        with self.nested(self.scope.over(alphabet)):
            return self.term(node)

    def bind(self, nodes: Sequence[Node], types: Sequence[Type]) -> list[Term]:
        """New variables, until the enclosing `nested` block ends."""
        _require_new_names(nodes)
        variables = [variable(node.value, loose(each)) for node, each in zip(nodes, types, strict=True)]
        self.bound.update((each.data, each) for each in variables)
        return variables

    def binders(self, nodes: Sequence[Node]) -> list[tuple[Term, Term]]:
        _require_new_names([name for binder in nodes for name in binder.children[:-1]])
        found: list[tuple[Term, Term]] = []
        for binder in nodes:
            *named, domain_node = binder.children
            domain = self.collection(domain_node, "a domain")
            found += [(each, domain) for each in self.bind(named, [domain.type.element] * len(named))]
        return found

    def _lambda(self, node: Node, expected: Type) -> Term:
        *named, body = node.children
        wanted = expected.args[:-1] if expected.name == "function" else (NUMBER,) * len(named)
        if len(wanted) == 1 and len(named) > 1 and wanted[0].name in ("tuple", "vector", "any"):
            given = wanted[0].args if wanted[0].name == "tuple" else (wanted[0].args or (NUMBER,)) * len(named)
        else:
            given = wanted
        if len(given) != len(named):
            raise error(node, f"this function should take {len(given)} argument{'s' * (len(given) != 1)}")
        with self.nested():
            variables = self.bind(named, [NUMBER if each == ANY else each for each in given])
            result = function(variables, self.term(body))
        if given is wanted:
            return result
        return make("lambda", *result.args, type=Type("function", (*wanted, result.args[-1].type)))

    def template(self, parameters: Sequence[Node], body: Node) -> Term:
        with self.nested():
            variables = self.bind(parameters, [NUMBER] * len(parameters))
            return function(variables, self.term(body))


def _require_new_names(nodes: Sequence[Node]) -> None:
    seen = set()
    for node in nodes:
        require_unqualified(node)
        if node.value in seen:
            raise error(node, f"the name {node.value} is listed twice")
        seen.add(node.value)


def loose(precise: Type) -> Type:
    """A constant's type says whether it is whole. A variable's must not."""
    if precise in (INT, REAL):
        return NUMBER
    return precise._replace(args=tuple(map(loose, precise.args))) if precise.args else precise


def _quantifier(checker: Checker, node: Node) -> Term:
    with checker.nested():
        binders = checker.binders(node.children[:-1])
        term = checker.typed(node.children[-1], BOOL, f"the body of `{node.kind}`")
    if 2 * len(binders) > MAX_DEPTH:  # each is a quantifier and its lambda
        raise error(node, f"a quantifier may have at most {MAX_DEPTH // 2} variables")
    for bound, domain in reversed(binders):
        term = make(node.kind, domain, function([bound], with_orders_of(domain, bound, term)))
    return term


def _generator(checker: Checker, node: Node) -> Term:
    with checker.nested():
        binders = checker.binders(node.children[2:])
        where = checker.typed(node.children[1], BOOL, "a `where` condition")
        body = checker.term(node.children[0])
    _require_element(node.children[0], body.type)
    variables = [bound for bound, _ in binders]
    packed = tuple_term([*(domain for _, domain in binders), where, body])
    return make(
        "family", function(variables, packed), type=family_of(tuple(v.type for v in variables), loose(body.type))
    )


def _comprehension(checker: Checker, node: Node) -> Term:
    head, domain_node, condition = node.children
    domain = checker.collection(domain_node, "a domain")
    element, apart = domain.type.element, head.kind == "tuple"
    named = head.children if apart else (head,)
    types = element.args * len(named) if apart and element.name == "vector" else element.args if apart else (element,)
    if element == ANY:
        types = (ANY,) * len(named)
    elif apart and (element.name not in ("tuple", "vector") or len(types) != len(named)):
        raise Mistake("names do not fit the domain", head, element=element)
    with checker.nested():
        binder = function(checker.bind(named, types), checker.typed(condition, BOOL, "the condition of a set"))
    return make("comprehension", domain, binder, type=domain.type.plain, data=apart)


def _conditional(checker: Checker, node: Node) -> Term:
    condition = checker.typed(node.children[0], BOOL, "the condition of `if`")
    branches = [checker.term(each) for each in node.children[1:]]
    common = checker.common(node.children[1:], branches, "like the other branch, this one")
    return make("if", condition, *branches, type=loose(common))


def _items(checker: Checker, nodes: Sequence[Node], role: str) -> tuple[list[Term], Type]:
    terms = [checker.term(each) for each in nodes]
    common = checker.common(nodes, terms, f"like the others, this {role}")
    if common.plain.name in ("function", "hierarchy"):
        raise mismatch(nodes[0], f"this {role}", "a value", terms[0])
    return terms, loose(common)


def _set(checker: Checker, node: Node) -> Term:
    terms, element = _items(checker, node.children, "element")
    _require_element(node, element)
    return make("set", *terms, type=set_of(element))


def _require_element(node: Node, element: Type) -> None:
    if not operators.is_comparable(element):
        raise Mistake("not an element of any set", node, element=element)


def _list(checker: Checker, node: Node) -> Term:
    def is_pause(item: Node) -> bool:
        return any(each.name == "pause" for each in names.builtin_forms(checker, item))

    terms, item = _items(checker, [each for each in node.children if not is_pause(each)], "item")
    rest = iter(terms)
    items = [make("pause", type=ANY) if is_pause(each) else next(rest) for each in node.children]
    return make("list", *items, type=list_of(item))


def _map(checker: Checker, node: Node) -> Term:
    (keys, key), (values, value) = (
        _items(checker, node.children[::2], "key"),
        _items(checker, node.children[1::2], "value"),
    )
    places = {each: place for place, each in enumerate(keys)}
    for place, each in enumerate(keys):
        if places[each] != place:
            raise error(node.children[2 * places[each]], "this key is listed twice")
    return make("map", *(each for pair in zip(keys, values, strict=True) for each in pair), type=map_of(key, value))


def _number(checker: Checker, node: Node) -> Term:
    try:
        return number(int(node.value) if node.value.isdigit() else Fraction(node.value))
    except ValueError:
        raise error(node, f"{node.value} is not a number") from None


_FORMS: dict[str, Callable[[Checker, Node], Term]] = {
    "term": lambda _, node: node.value,
    "number": _number,
    "name": names.resolve,
    "tuple": lambda checker, node: tuple_term(map(checker.term, node.children)),
    "set": _set,
    "list": _list,
    "map": _map,
    "forall": _quantifier,
    "exists": _quantifier,
    "generator": _generator,
    "comprehension": _comprehension,
    "if": _conditional,
    "call": applications.call,
    "index": applications.index,
    **literals.FORMS,
    **operators.FORMS,
}
_MISPLACED = {
    "star": "`*` stands for all the indices of a class at once, as in Reversible[*]",
    "by": "`by` belongs after a claim, or after a lemma inside `steps(...)`",
}
