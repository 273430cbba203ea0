"""An equivalent formula whose quantifiers are over numbers, truth values and strings, as far as unfolding gives one.

Closed parts are computed, definitions are unfolded, sets are compared by their elements and tuples by their
components. A quantifier over the members of a class becomes one over their parameters. What resists stays as it is.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from lfl.kernel.hol import listing
from lfl.kernel.hol.definitions import is_use, unfolded
from lfl.kernel.hol.terms import (
    BOOL,
    FALSE,
    REAL,
    STRING,
    TRUE,
    Term,
    Type,
    apply,
    conjuncts,
    for_all,
    is_among,
    make,
    number,
    replaced,
    variable,
)
from lfl.kernel.hol.values import Listed, is_plain
from lfl.logic.limits import check_deadline

if TYPE_CHECKING:
    from lfl.kernel.hol.evaluation import Evaluation

SCALARS = (BOOL, REAL, STRING)
_FEW_CASES = 12  # a quantifier over so few numbers is written out
_MOST_CASES = 2000


class NotFirstOrder(Exception):
    """A quantifier over sets or functions is left, or a recursion of unknown depth."""


class Case(NamedTuple):
    """All values of a term, for the values of its variables that meet the conditions."""

    variables: tuple[Term, ...]
    conditions: tuple[Term, ...]
    value: Term


def fresh(kind: Type) -> Term:
    return variable(object(), kind)


def connected(op: str, parts: Sequence[Term]) -> Term:
    """`and` or `or`, without the parts that make no difference."""
    decisive = FALSE if op == "and" else TRUE
    flat = dict.fromkeys(each for part in parts for each in (part.args if part.op == op else [part]))
    return decisive if decisive in flat else next(iter(flat)) if len(flat) == 1 else make(op, *flat)


def negated(formula: Term) -> Term:
    return FALSE if formula is TRUE else TRUE if formula is FALSE else make("not", formula)


class FirstOrder:
    def __init__(self, ev: "Evaluation") -> None:
        self._ev = ev
        self._done: dict[Term, Term] = {}

    def of(self, term: Term) -> Term:
        if term not in self._done:
            check_deadline()
            value = self._ev.known(term)
            is_explicit = value is not None and (term.type != REAL or is_plain(value))
            self._done[term] = self._ev.term_of(value, term.type) if is_explicit else self.reduced(term)
        return self._done[term]

    def reduced(self, term: Term) -> Term:
        """The same, without an attempt to compute the term as a whole."""
        op, args = term.op, term.args
        if op == "forall":
            return self._universal(term)
        if op == "apply":
            return self._applied(term)
        if op in ("lambda", "defined", "choice") or not args:
            return term
        if op in ("if", "implies") and (condition := self.of(args[0])) in (TRUE, FALSE):
            return self.of(args[1]) if condition is TRUE else TRUE if op == "implies" else self.of(args[2])
        if op in ("and", "or"):
            parts: list[Term] = []
            for each in args:
                parts.append(self.of(each))
                if parts[-1] is (FALSE if op == "and" else TRUE):
                    break
            return connected(op, parts)
        parts = list(map(self.of, args))
        if op == "not":
            return negated(parts[0])
        if op == "==":
            return self._equation(*parts)
        if op == "project" and parts[0].op == "if":
            condition, *branches = parts[0].args
            return self.of(make("if", condition, *(make(op, each, data=term.data) for each in branches)))
        result = make(op, *parts, data=term.data)
        return result if result is term or result.free else self.of(result)

    def _equation(self, left: Term, right: Term) -> Term:
        if left is right:
            return TRUE
        if left.type.name == "tuple":
            sides = [[make("project", e, data=place) for e in (left, right)] for place in range(len(left.type.args))]
        elif left.op == right.op == "sequence" and left.data == right.data:
            if len(left.args) != len(right.args):
                return FALSE
            sides = [list(pair) for pair in zip(left.args, right.args, strict=True)]
        elif left.type.name == "function":
            xs = list(map(fresh, left.type.args[:-1]))
            agree = make("==", apply(left, *xs), apply(right, *xs))
            for x in xs:
                agree = for_all(x, agree)
            return self.reduced(agree)
        else:
            return make("==", left, right)
        return self.of(make("and", *(make("==", *pair) for pair in sides)))

    def _applied(self, term: Term) -> Term:
        head, *arguments = map(self.of, term.args)
        if head.op in ("lambda", "if"):
            return self.of(apply(head, *arguments))
        if (items := self._items(head)) is not None:
            return self.of(is_among(arguments[0], items))
        use = apply(head, *arguments)
        if head.op == "constant" and arguments[0].op == "sequence" and not arguments[0].data[1]:
            items = arguments[0].args
            if head.data[0] == ("len", None) and use.type == REAL and len(arguments) == 1:
                return number(len(items))
            if head.data[0] == ("index", None) and head.type.args[1:] == (REAL, arguments[0].type.args[0]):
                for place, item in enumerate(items, 1):
                    use = make("if", make("==", arguments[1], number(place)), item, use)
                return _picked(items, arguments[1]) or use
        if not is_use(use):
            return use
        if head.op == "defined" and head.data[1] is not None and arguments[head.data[1]].op != "number":
            raise NotFirstOrder
        try:
            return self.of(unfolded(use))
        except NotFirstOrder:
            if head.op == "defined" and head.data[1] is not None:
                raise
            return use

    def _items(self, collection: Term) -> Sequence[Term] | None:
        """The elements of a set that is given as a list of them."""
        if collection.op == "value" and isinstance(value := collection.data[0], frozenset | Listed):
            return [self._ev.term_of(each, collection.type.args[0]) for each in self._ev.listed(value)]
        return collection.args if collection.op == "set" else None

    def _universal(self, term: Term) -> Term:
        x = fresh(term.args[0].type.args[0])
        body = apply(term.args[0], x)
        guard, claim = body.args if body.op == "implies" else (TRUE, body)
        results = []
        for case in self._cases(x, guard, claim):
            condition = self.of(make("and", *case.conditions))
            holds = TRUE if condition is FALSE else self.of(replaced(claim, {x: case.value}))
            formula = holds if condition is TRUE or holds is TRUE else make("implies", condition, holds)
            for each in reversed(case.variables):
                formula = for_all(each, formula) if each in formula.free else formula
            results.append(formula)
        return connected("and", results)

    def _cases(self, x: Term, guard: Term, claim: Term) -> list[Case]:
        """Cases that give exactly the values of x that satisfy the guard."""
        items = listing.solutions(self._ev, x, guard, {}) if guard.free <= {x} and x.type != BOOL else None
        if items is not None and len(items) <= (_MOST_CASES if _is_needed(x, claim) else _FEW_CASES):
            return [Case((), (), self._ev.term_of(each, x.type)) for each in items]
        found = None if x.type in SCALARS else self._described(x, guard)
        if found is not None:
            return found
        variables, value = _general(x.type, self._length(x, guard))
        return [Case(variables, (replaced(guard, {x: value}),), value)]

    def _described(self, x: Term, formula: Term) -> list[Case] | None:
        """Cases from the form of a condition on x: an equation, a choice of such, or one for some parameter."""
        if (value := listing.other_side(x, formula)) is not None:
            return [Case((), (), value)]
        if formula.op == "apply" and formula.args[1:] == (x,) and x not in formula.args[0].free:
            collection = self.of(formula.args[0])
            items = self._items(collection)
            inner = apply(collection, x) if items is None else is_among(x, items)
            return None if inner.op == "apply" and inner.args[0] is collection else self._described(x, inner)
        if formula.op == "if" and x not in formula.args[0].free:
            condition, then, otherwise = formula.args
            branches = make("and", condition, then), make("and", negated(condition), otherwise)
            return self._described(x, make("or", *branches))
        if formula.op == "or":
            options = [self._described(x, each) for each in formula.args]
            return None if None in options else [case for each in options for case in each or ()]
        if formula.op == "and":
            for part in (parts := conjuncts(formula)):
                if (cases := self._described(x, part)) is not None:
                    rest = make("and", *(each for each in parts if each is not part))
                    return [c._replace(conditions=(*c.conditions, replaced(rest, {x: c.value}))) for c in cases]
        if (witnessed := listing.witnessed(formula)) and x not in witnessed[1].free:
            p, guard, body = witnessed
            found = []
            for outer in self._cases(p, guard, body):
                if (cases := self._described(x, replaced(body, {p: outer.value}))) is None:
                    return None
                found += [Case(outer.variables + c.variables, outer.conditions + c.conditions, c.value) for c in cases]
            return found
        return None

    def _length(self, x: Term, guard: Term) -> int | None:
        """The length that the guard gives a vector."""
        for part in conjuncts(guard) if x.type.name == "vector" else ():
            if part.op == "apply" and part.args[1:] == (x,) and (inner := self.of(part.args[0])).op == "lambda":
                if (length := self._length(x, apply(inner, x))) is not None:
                    return length
            elif part.op == "==" and part.args[0] is length_of(x) and type(n := self._ev.known(part.args[1])) is int:
                return n if 0 <= n <= _MOST_CASES else None
        return None


def length_of(vector: Term) -> Term:
    return apply(Term("constant", (), (("len", None), Type("function", (vector.type, REAL)))), vector)


def _picked(items: Sequence[Term], place: Term) -> Term | None:
    return items[int(place.data) - 1] if place.op == "number" and place.data in range(1, len(items) + 1) else None


def _general(kind: Type, length: int | None = None) -> tuple[tuple[Term, ...], Term]:
    """New variables, and a term of them that takes each value of the type, or each vector of this length."""
    if kind in SCALARS:
        return (x := fresh(kind),), x
    if kind.name != "tuple" and length is None:
        raise NotFirstOrder
    parts = [_general(each) for each in (kind.args if length is None else kind.args * length)]
    variables, values = tuple(x for each, _ in parts for x in each), [value for _, value in parts]
    return variables, make("tuple", *values) if length is None else make("sequence", *values, data=(kind, ()))


def _is_needed(x: Term, claim: Term) -> bool:
    """Whether the claim uses x where arithmetic cannot: as a set, an index or an argument of a definition."""
    if x.type not in SCALARS:
        return x.type.name != "tuple"
    pending, seen = [claim], set()
    while pending:
        if x in (part := pending.pop()).free and part not in seen:
            if part.op == "apply" and part.type != BOOL:
                return True
            seen.add(part)
            pending += part.args
    return False
