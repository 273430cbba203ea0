"""Thickness, and what is known of classes with every finite language and of the cofinite languages."""

import math
from typing import Any

from lfl.classes.families import Family
from lfl.kernel.elasticity.classes import is_finite, lies_in, not_a_member, operands
from lfl.kernel.elasticity.members import another, at_every_size, generic, includes, point_at, small
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.facts import Bounds, Question
from lfl.kernel.findings import Finding, finding, note, require
from lfl.kernel.flat.classes import FlatClass, flat_class
from lfl.kernel.flat.flattener import Flattener
from lfl.kernel.flat.guards import finite
from lfl.kernel.identification.built_in import (
    GAPS,
    all_strings,
    gaps_of,
    includes_class,
    is_deletion_closed,
)
from lfl.kernel.procedures import satisfy, solution
from lfl.kernel.registry import operation, proof_rule
from lfl.kernel.values import Function
from lfl.logic import formulas as f
from lfl.logic.limits import NoValue
from lfl.logic.terms import variable
from lfl.logic.types import INT


@proof_rule("thickness", basis="counting")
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


@operation("definition has_finite_subsets", basis="inclusion theorems")
def _has_finite_subsets(ev: Evaluator, collection: Any, language: Any) -> Any:
    wide = (each for each in operands(collection) if includes_class(each, "Finite"))
    return any(ev.subset(language, all_strings(each)) for each in wide) or NotImplemented


@operation("definition finitely_approximates", basis="closure under subsequences")
def _has_subsequences(ev: Evaluator, collection: Any, language: Any) -> Any:
    """The subsequences of finitely many strings of a member of `SP[*]` form a finite member within it."""
    return any(is_deletion_closed(e) and ev.contains(e, language) for e in operands(collection)) or NotImplemented


@proof_rule("gaps", basis=GAPS)
def gaps(ev: Evaluator, question: Question) -> Any:
    """Over a non-empty alphabet, any k strings can be the missing ones."""
    parts = operands(question.args[0])
    for each in parts:
        if isinstance(each, Family):
            all_strings(each)
    if question.op in ("limit_point", "has_limit_point"):
        return _no_chain(ev, question, parts)
    unbounded = any(includes_class(each, "Cofinite") for each in parts)
    counts = [count for count in map(gaps_of, parts) if count is not None]
    require(unbounded or bool(counts), "no operand of the class is Co[k], or has every cofinite language")
    most = math.inf if unbounded else max(counts)
    if question.op == "vc":
        notes = [note("theorem", "of any {k} strings, a member can lack just those that a labelling rejects", k=most)]
        if unbounded:
            notes = [note("theorem", "of any finitely many strings, a member can lack just those to be rejected")]
        elif len(counts) == len(parts) and len({frozenset(each.alphabet) for each in parts}) == 1:
            return Bounds(most, most, (*notes, note("theorem", "no member lacks {k} strings", k=most + 1)))
        return Bounds(most, math.inf, tuple(notes))
    require(most > 0, "Co[0] has a single member")
    if question.op == "self_monitoring":
        return finding(False, "theorem", "after any finite sample, another member lacks a longer string instead")
    template = "let s(n) be a string of length n, and let L(n) lack s(n) and otherwise only longer strings"
    return finding(True, "theorem", template)


def _no_chain(ev: Evaluator, question: Question, parts: list[Any]) -> Finding:
    if question.op == "limit_point" and (outsider := not_a_member(ev, question)) is not None:
        return outsider
    for each in parts:
        ends = lies_in(each, "Cofinite") or is_finite(ev, each) or not ev.decide("infinite_elasticity", each)
        require(ends, "{C} may have an endless chain", C=each)
    return finding(False, "theorem", "a cofinite language can grow only finitely often, so every growing chain ends")
