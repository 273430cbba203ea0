"""Quantifiers over sets in flat formulas, and the inclusions and sizes that they express."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lfl.evaluator.flat.alternatives import Alternative, ranging
from lfl.evaluator.flat.guards import Guarded, kleene
from lfl.evaluator.flat.membership import member
from lfl.evaluator.flat.shapes import evaluated, listed, shape
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import (
    TRUE,
    Term,
    apply,
    make,
)
from lfl.kernel.typed.types import INT
from lfl.logic import formulas as f

if TYPE_CHECKING:
    from lfl.evaluator.flat.flattener import Flattener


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
