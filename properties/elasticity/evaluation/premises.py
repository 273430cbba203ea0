"""Procedures for the premises of the library's theorems, where evaluating them as they are written would fail."""

import math
from typing import Any

from lfl.evaluator.definedness import require_defined_sets
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.procedures import satisfy
from lfl.evaluator.values import Function
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import variable
from lfl.kernel.typed.types import INT
from lfl.logic import formulas as f
from lfl.logic.terms import variables_of
from lfl.properties.elasticity.evaluation.classes import is_discrete, is_finite, operands, point_of, superclasses
from lfl.properties.elasticity.evaluation.growth import eventually
from lfl.properties.elasticity.evaluation.members import is_bounded

HANDLERS = Handlers()


@HANDLERS.operation("definition _is_cut_from")
def is_cut_from(ev: Evaluator, inner: Any, outer: Any) -> Any:
    """A class is within one from which it is cut, and within a union that has all of its operands."""
    return outer in superclasses(ev, inner) or all(e in operands(outer) for e in operands(inner)) or NotImplemented


def is_finite_set(ev: Evaluator, members: Any) -> bool:
    size = ev.attempt("size", members)
    if size is not NotImplemented:
        return bool(size < math.inf)
    point = point_of(ev, members)
    if is_discrete(*variables_of(point)):
        return ev.holds(is_bounded(ev.term_of(members), point))
    reached = ev.measure("size", members, cuts={math.inf: False}).reaches(math.inf)
    if reached is None:
        raise Unsettled("it is not known whether a set is finite")
    return not reached


@HANDLERS.operation("definition finite")
def _finite(ev: Evaluator, members: Any) -> Any:
    if isinstance(members, frozenset) or not ev.term_of(members).type.is_class:
        return is_finite_set(ev, members) if ev.inside_rule else NotImplemented
    if not is_finite(ev, members):
        return NotImplemented
    require_defined_sets(ev, members)
    return True


@HANDLERS.operation("definition _in_the_end")
def in_the_end(ev: Evaluator, target: Any, chain: Function) -> Any:
    """Each point is in M(n) once the terms that shrink are small enough, and those that grow are large enough."""
    point, n, flattener = point_of(ev, target), variable("n", INT), Flattener(ev)
    inside, defined = flattener.formula(lambda: flattener.member(point, ev.term_of(target)))
    reached = f.all_of(flattener.formula(lambda: flattener.member(point, chain.at(n))))
    return satisfy(ev, f.not_(f.all_of([defined, f.implies(inside, eventually(reached, n))]))) is None or NotImplemented
