"""Infinite elasticity, infinite thickness and limit points as infinite cliques.

An endless sequence of members has an endless subsequence from one part of the class, and a subsequence of a clique
is a clique. So the parts are taken one at a time.
"""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, evidence, finding
from lfl.evaluator.flat.classes import FlatClass, Part, flat_class
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.procedures import replay, satisfy
from lfl.kernel.limits import Unsettled, check_deadline, seconds_left, time_limit
from lfl.kernel.typed.terms import Term, substitute, subterms, variable
from lfl.kernel.typed.types import BOOL, INT, REAL, STRING
from lfl.logic import formulas as f
from lfl.logic.elimination import without_quantifiers
from lfl.logic.solver import solve, solver_name
from lfl.properties.automatic.evaluation.operations import languages
from lfl.properties.elasticity.evaluation.classes import is_discrete, not_a_member
from lfl.properties.elasticity.evaluation.members import (
    always_rivalled,
    another,
    copies,
    generic,
    includes,
    is_infinite,
    member_at,
    properly_includes,
    with_sets,
)
from lfl.properties.elasticity.evaluation.scales import CliqueProblem, NotLinear, has_clique

HANDLERS = Handlers()

if TYPE_CHECKING:
    from lfl.classes.automatic.cliques import Pumped


def elasticity_problem(flat: FlatClass, part: Part) -> CliqueProblem:
    """A node is a point and a member that lacks it, and each member holds the points of the earlier nodes."""
    later = (*flat.coordinates, *part.parameters)
    earlier = copies(later)
    holds_earlier = substitute(part.member, {each: earlier[each] for each in flat.coordinates})
    node = f.all_of([flat.universe, part.valid, f.not_(part.member)])
    if any(each.type == STRING for each in flat.coordinates):  # this confines the point to the alphabet
        node = f.all_of([node, f.exists(part.parameters, f.all_of([part.valid, part.member]))])
    return CliqueProblem(node, holds_earlier, tuple(earlier.values()), later)


def thickness_problem(flat: FlatClass, part: Part) -> CliqueProblem:
    """A node is a point and a member that holds it. The point stays the same, and the members all differ."""
    other, point = another(part), copies(flat.coordinates)
    same = f.all_of([includes(flat, part, other), includes(flat, other, part)])
    edge = f.all_of([*(f.equal(*each) for each in point.items()), f.not_(same)])
    node = f.all_of([flat.universe, part.valid, part.member])
    return CliqueProblem(node, edge, (*point.values(), *other.parameters), (*flat.coordinates, *part.parameters))


def chain_problem(flat: FlatClass, limit: Part, links: Part) -> tuple[CliqueProblem, Part]:
    """A node is a number n and a member inside `limit` that holds it up to n. Both grow strictly."""
    low, high = another(links), another(links)
    m, n = variable("m", INT), variable("n", INT)
    node = [limit.valid, high.valid, f.at_most(f.ZERO, n), includes(flat, high, limit), includes(flat, limit, high, n)]
    edge = f.all_of([f.less(m, n), properly_includes(flat, low, high)])
    return CliqueProblem(f.all_of(node), edge, (*low.parameters, m), (*high.parameters, n)), high


def pumped_clique(ev: Evaluator, problem: CliqueProblem, shared: tuple[Term, ...] = ()) -> "list[Pumped] | None":
    from lfl.properties.automatic.evaluation.procedures import clique

    ev.rely("automata")
    formula = f.all_of([problem.node, problem.edge])
    return ev.remembered(
        ("clique", problem, shared), lambda: clique(formula, problem.earlier, problem.later, shared, languages(ev))
    )


def is_arithmetic(problem: CliqueProblem) -> bool:
    parts = subterms(f.all_of([problem.node, problem.edge]))
    return all(each.type in (BOOL, INT, REAL) for each in (*problem.later, *(p for p in parts if p.op == "var")))


def has_quantifiers(problem: CliqueProblem) -> bool:
    return any(each.op in ("forall", "exists") for each in subterms(f.all_of([problem.node, problem.edge])))


def quantifier_free(problem: CliqueProblem) -> CliqueProblem:
    if has_quantifiers(problem) and not f.is_linear(problem.node, problem.edge):
        raise NotLinear
    return problem._replace(node=without_quantifiers(problem.node), edge=without_quantifiers(problem.edge))


def clique_exists(ev: Evaluator, problem: CliqueProblem) -> bool:
    if not is_arithmetic(problem):
        return pumped_clique(ev, problem) is not None
    if has_quantifiers(problem) and is_discrete(*problem.later):
        with suppress(Unsettled), time_limit(seconds_left() / 2):
            return pumped_clique(ev, problem) is not None
        check_deadline()
    formula = has_clique(quantifier_free(problem))[0]
    model = solve(formula)
    ev.rely(solver_name())
    if model is not None:
        replay(ev, formula, {each: model[each] for each in formula.free})
    return model is not None


def _has_no_chain(ev: Evaluator, flat: FlatClass, links: Part) -> bool:
    """Whether the members of a part evidently cannot grow for ever. That is a smaller problem than having a limit."""

    def search() -> bool:
        low, high = another(links), another(links)
        growing = CliqueProblem(high.valid, properly_includes(flat, low, high), low.parameters, high.parameters)
        with suppress(Unsettled), time_limit(seconds_left() / (8 if is_discrete(*flat.coordinates) else 1)):
            return not clique_exists(ev, growing)
        return False

    return ev.remembered(("no chain", flat, links), search)


def limit_of(ev: Evaluator, flat: FlatClass, limits: Part, links: Part) -> Term | None:
    """A member of one part that is the union of a strictly growing chain from another, if there is one."""
    if not links.parameters or (is_discrete(*flat.coordinates) and satisfy(ev, is_infinite(flat, limits)) is None):
        return None
    if _has_no_chain(ev, flat, links):
        return None
    if satisfy(ev, f.all_of([limits.valid, always_rivalled(flat, limits, links)])) is None:
        return None
    problem = chain_problem(flat, limits, links)[0]
    if not limits.parameters:
        return limits.term if clique_exists(ev, problem) else None
    found = pumped_clique(ev, problem, limits.parameters)
    if found is None:
        return None
    values = [each.at(0) for each in found[len(problem.later) :]]
    return member_at(ev, limits, dict(zip(limits.parameters, values, strict=True)))


@HANDLERS.proof_rule("ramsey")
def ramsey(ev: Evaluator, question: Question) -> Any:
    """See `lfl.properties.elasticity.evaluation.scales` and `lfl.classes.automatic.cliques` for the two procedures."""
    ev.rely("Ramsey's theorem")
    if question.op == "finite_thickness":
        flat = flat_class(ev, question.args[0])
        for part in flat.parts:
            if part.parameters and clique_exists(ev, thickness_problem(flat, part)):
                return Finding(False, (evidence("elasticity.crowded", flat=flat, part=part),))
        return finding(True, "thin", "each element is in finitely many different members")
    if question.op == "infinite_elasticity":
        flat = flat_class(ev, question.args[0])
        for part in flat.parts:
            if part.parameters and clique_exists(ev, elasticity_problem(flat, part)):
                template = "among the members {part} is an endless sequence, each holding what the earlier ones lack"
                return finding(True, "elastic", template, part=generic(part))
        template = "every sequence of members, each holding the elements that the earlier ones lacked, comes to an end"
        return finding(False, "inelastic", template)
    if question.op == "limit_point":
        if (outsider := not_a_member(ev, question)) is not None:
            return outsider
        flat, limits = with_sets(ev, *question.args)
    else:
        flat = flat_class(ev, question.args[0])
        limits = flat.parts
    for candidate in limits:
        for links in flat.parts:
            if (limit := limit_of(ev, flat, candidate, links)) is not None:
                template = "{L} is the union of a strictly growing chain of members {links}"
                return finding(True, "limit", template, L=limit, links=generic(links))
    subject = "it is not" if question.op == "limit_point" else "no member is"
    return finding(False, "no_limit", f"{subject} the union of a strictly growing chain of members")
