"""Thickness, and which built-in classes meet the premises of the library's theorems."""

from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, finding, require
from lfl.evaluator.flat.classes import FlatClass, flat_class
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.flat.guards import finite
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.procedures import satisfy, solution
from lfl.evaluator.values import Function
from lfl.kernel.limits import NoValue
from lfl.kernel.typed.terms import variable
from lfl.kernel.typed.types import INT
from lfl.logic import formulas as f
from lfl.properties.elasticity.evaluation.classes import lies_in, operands
from lfl.properties.elasticity.evaluation.members import another, at_every_size, generic, includes, point_at, small
from lfl.properties.identification.evaluation.built_in import (
    GAPS,
    all_strings,
    gaps_of,
    includes_class,
    is_deletion_closed,
)

HANDLERS = Handlers()


@HANDLERS.proof_rule("thickness", basis="counting")
def thickness(ev: Evaluator, question: Question, *bound: Function) -> Finding:
    """Finitely many members hold a point exactly when each equals one whose parameters are below some bound."""
    flat, n = flat_class(ev, question.args[0]), variable("n", INT)
    if bound:
        return _bounded_parameters(ev, flat, *bound)
    for part in flat.parts:
        if part.parameters:
            twin = another(part)
            same = [twin.valid, small(twin.parameters, n), includes(flat, part, twin), includes(flat, twin, part)]
            late = f.all_of([part.valid, part.member, f.not_(f.exists(twin.parameters, f.all_of(same)))])
            crowded = f.all_of([flat.universe, at_every_size(n, f.exists(part.parameters, late))])
            if (found := solution(ev, crowded, flat.coordinates)) is not None:
                point = point_at(ev, flat, found)
                return finding(False, "thick", "{x} is in infinitely many members {part}", x=point, part=generic(part))
    return finding(True, "thin", "each element is in finitely many different members")


def _bounded_parameters(ev: Evaluator, flat: FlatClass, bound: Function) -> Finding:
    flattener, written = Flattener(ev), bound.at(flat.point)
    size, defined = flattener.guarded(lambda: flattener.flat(written))
    if size is None:
        raise NoValue("the bound has no value")
    for part in flat.parts:
        within = f.all_of([defined, small(part.parameters, *finite([size]))])
        beyond = satisfy(ev, f.all_of([flat.universe, part.valid, part.member, f.not_(within)]))
        require(beyond is None, "a member {part} holds a point whose bound its parameters pass", part=generic(part))
    template = "the members that hold {x} have parameters of size at most {b}, and so are finitely many"
    return finding(True, "thin", template, x=flat.point, b=written)


@HANDLERS.operation("definition has_finite_subsets", basis="inclusion theorems")
def _has_finite_subsets(ev: Evaluator, collection: Any, language: Any) -> Any:
    wide = (each for each in operands(collection) if includes_class(each, "Finite"))
    return any(ev.subset(language, all_strings(each)) for each in wide) or NotImplemented


@HANDLERS.operation("definition finitely_approximates", basis="closure under subsequences")
def _has_subsequences(ev: Evaluator, collection: Any, language: Any) -> Any:
    """The subsequences of finitely many strings of a member of `SP[*]` form a finite member within it."""
    return any(is_deletion_closed(e) and ev.contains(e, language) for e in operands(collection)) or NotImplemented


def _is_over(ev: Evaluator, family: Any, strings: Any) -> bool:
    return isinstance(family, Family) and ev.equal(all_strings(family), strings).holds


@HANDLERS.operation("definition omits_any", basis=GAPS)
@HANDLERS.operation("definition has_cofinite_subsets", basis=GAPS)
def _omits_any(ev: Evaluator, collection: Any, strings: Any, *count: int) -> Any:
    wide = (each for each in operands(collection) if includes_class(each, "Cofinite") or (gaps_of(each),) == count)
    return any(_is_over(ev, each, strings) for each in wide) or NotImplemented


@HANDLERS.operation("definition omits_at_most", basis=GAPS)
def _omits_at_most(ev: Evaluator, collection: Any, strings: Any, count: int) -> Any:
    counts = [gaps_of(each) if _is_over(ev, each, strings) else None for each in operands(collection)]
    return all(each is not None and each <= count for each in counts) or NotImplemented


@HANDLERS.operation("definition omits_finitely_many", basis=GAPS)
def _omits_finitely_many(ev: Evaluator, family: Any, strings: Any) -> Any:
    return (lies_in(family, "Cofinite") and _is_over(ev, family, strings)) or NotImplemented
