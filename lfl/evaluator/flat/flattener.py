"""Flattening a term whose free variables are flat ones. Closed parts are evaluated.

A flat formula is total, so beside it goes the condition under which the term has a value. Where that holds, the flat
formula agrees with the evaluator.
"""

from collections.abc import Callable
from functools import partial, reduce
from itertools import chain, repeat
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.flat import membership, quantifiers
from lfl.evaluator.flat.functions import FUNCTIONS, absolute, irrational
from lfl.evaluator.flat.guards import Guarded, Guards, finite
from lfl.evaluator.flat.shapes import evaluated, listed, unfolded
from lfl.evaluator.values import Text
from lfl.evaluator.weights import may_hold_weights, require_no_weights
from lfl.kernel import reals
from lfl.kernel.limits import NoValue, Unsettled, check_deadline
from lfl.kernel.typed.terms import FALSE, TRUE, Term, apply, make, number, tolerance, tuple_term, variable
from lfl.kernel.typed.types import ANY, INT, NAT_SET, REAL, Type, list_of
from lfl.logic import formulas as f


class Flattener(Guards):
    def __init__(self, ev: Evaluator) -> None:
        super().__init__()
        self.ev = ev
        self.members: dict[Term, Term] = {}  # each `C(p)` whose parameters an alternative keeps valid, with its body
        self._done: dict[Term, tuple[Term, list[Term]]] = {}

    def flat(self, term: Term) -> Term:
        """A flat formula, number or string, or a tuple of these. A set stays as it is, for `member`."""
        if term.op in ("var", "number", "bool", "string"):
            return term
        require_no_weights([term])
        if term.type.is_set:
            return term
        if term not in self._done:
            check_deadline()
            start = len(self._needs)
            result = self.open(term) if term.free else self._closed(term)
            self._needs[start:] = dict.fromkeys(self._needs[start:])
            self._done[term] = result, self._needs[start:]
        else:
            self._needs.extend(self._done[term][1])
        return self._done[term][0]

    def guarded_formula(self, term: Term) -> Guarded:
        return self.formula(lambda: self.flat(term))

    def member(self, element: Term, collection: Term) -> Term:
        return membership.member(self, element, collection)

    def quantify(self, exists: bool, domain: Term, body: Callable[[Term], Term]) -> Term:
        return quantifiers.quantify(self, exists, domain, body)

    def _closed(self, term: Term) -> Term:
        return self._constant(self.ev.value(term), term.type)

    def _constant(self, value: Any, kind: Type) -> Term:
        if isinstance(value, reals.Irrational):
            return irrational(value)
        if isinstance(value, float):
            return make("inf", type=REAL, data=value)
        if isinstance(value, Text):
            item = kind.args[0] if kind.name == "list" else ANY
            return make("list", *(self._constant(each, item) for each in value), type=list_of(item))
        if type(value) is tuple and value and not isinstance(value[0], str):
            kinds = chain(kind.args, repeat(kind.args[0] if kind.name == "vector" else ANY))
            return tuple_term(map(self._constant, value, kinds))
        return self.ev.term_of(value, kind)

    def open(self, term: Term) -> Term:
        op = term.op
        if op in _LAZY:
            return _LAZY[op](self, term)
        if op in quantifiers.FORMS:
            return quantifiers.FORMS[op](self, term)
        if op == "==" and term.args[0].type.is_set and not all(map(may_hold_weights, term.args)):
            return quantifiers.equal(self, *term.args)  # beside a plain language, weights do not count
        args = [self.flat(each) for each in term.args]
        if all(each.op in ("number", "bool", "string") for each in args):
            return self._closed(make(op, *args, type=term.type, data=term.data, alphabet=term.alphabet))
        if op in _ORDERS:
            return self.compare(op, *args)
        if op == "approx":
            unit = number(tolerance(term))
            return f.less(absolute(self, f.sub(*finite(args))), unit)
        if op in FUNCTIONS:
            return FUNCTIONS[op](self, *finite(args))
        special = self.ev.attempt("flatten", self, term, args)
        if special is NotImplemented:
            raise Unsettled(f"`{op}` can be computed at given arguments, but not for all at once")
        return special  # type: ignore[no-any-return]

    def compare(self, op: str, left: Term, right: Term) -> Term:
        if op == "==" and left.op == right.op == "tuple" and len(left.args) == len(right.args):
            return f.all_of(self.compare(op, *pair) for pair in zip(left.args, right.args, strict=True))
        if op == "==" and left.op == right.op == "list":
            if [each.op == "pause" for each in left.args] != [each.op == "pause" for each in right.args]:
                return FALSE
            return self.compare(op, tuple_term(left.args), tuple_term(right.args))
        if left.type.is_set:
            return quantifiers.equal(self, left, right)
        if "inf" in (left.op, right.op):
            left, right = (number((each.data > 0) * 2 - 1) if each.op == "inf" else f.ZERO for each in (left, right))
        return _ORDERS[op](left, right)


def _and_or(flattener: Flattener, term: Term) -> Term:
    parts = [make("not", term.args[0]), term.args[1]] if term.op == "implies" else term.args
    return flattener.connect(term.op != "and", map(flattener.guarded_formula, parts))


def _conditional(flattener: Flattener, term: Term) -> Term:
    return flattener.choose(flattener.flat(term.args[0]), *(partial(flattener.flat, each) for each in term.args[1:]))


def _application(flattener: Flattener, term: Term) -> Term:
    return flattener.flat(unfolded(flattener, term))


def _aggregate(flattener: Flattener, term: Term) -> Term:
    first = term.args[0]
    if first.op == "family":
        items = _summands(flattener, first)
    elif first.op == "var" and first.type == NAT_SET and term.op in ("min", "max"):
        x = variable("x", INT)
        flattener.need(f.exists([x], make("in", x, first)), f"the {term.op} of nothing has no value")
        return make(term.op, first, type=INT)
    elif first.op == "set" and term.op in ("min", "max"):
        items = [(TRUE, flattener.flat(each)) for each in first.args]
    elif first.type.is_set:
        raise Unsettled(f"`{term.op}` needs a finite domain that can be listed")
    else:
        flat = flattener.flat(first).args if len(term.args) == 1 else map(flattener.flat, term.args)
        items = [(TRUE, each) for each in flat]
    finite([each for _, each in items])
    if term.op in ("sum", "product"):
        combine, neutral = (f.add, f.ZERO) if term.op == "sum" else (f.mul, f.ONE)
        return combine(*(f.ite(counts, each, neutral) for counts, each in items))
    if any(counts is not TRUE for counts, _ in items):
        raise Unsettled(f"the `where` of a {term.op} depends on a variable")
    if not items:
        raise NoValue(f"the {term.op} of nothing has no value")

    def better(left: Term, right: Term) -> Term:
        return f.ite(f.at_most(left, right), *((left, right) if term.op == "min" else (right, left)))

    return reduce(better, [each for _, each in items])


def _summands(flattener: Flattener, family: Term) -> list[tuple[Term, Term]]:
    """Each term of `x for ...`, with the condition under which it counts."""
    binder = family.args[0]
    variables = binder.args[:-1]
    cases: list[tuple[Term, ...]] = [()]
    for place in range(len(variables)):
        extended = []
        for case in cases:
            items = listed(flattener, apply(binder, *case, *variables[place:]).args[place], distinct=True)
            if items is None:
                raise Unsettled("a sum needs a finite domain that does not depend on a variable")
            extended += [(*case, each) for each in items]
        cases = extended
    summands = []
    for case in cases:
        *_, where, summand = apply(binder, *case).args
        if (counts := flattener.flat(where)) is not FALSE:
            summands.append((counts, flattener.choose(counts, partial(flattener.flat, summand), lambda: f.ZERO)))
    return summands


_ORDERS: dict[str, Callable[[Term, Term], Term]] = {
    "<": f.less,
    "<=": f.at_most,
    "==": f.equal,
    ">=": lambda left, right: f.at_most(right, left),
    ">": lambda left, right: f.less(right, left),
}
_LAZY: dict[str, Callable[[Flattener, Term], Term]] = {
    **dict.fromkeys(("and", "or", "implies"), _and_or),
    **dict.fromkeys(("sum", "product", "min", "max"), _aggregate),
    **dict.fromkeys(("instance", "apply", "member"), _application),
    "if": _conditional,
    "tuple": lambda flattener, term: tuple_term(evaluated(flattener, each) for each in term.args),
    "list": lambda flattener, term: make("list", *map(flattener.flat, term.args), type=term.type),
}
