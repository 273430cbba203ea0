"""Sequences and chains in closed form."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

from lfl.evaluator.flat.classes import flat_class
from lfl.kernel.limits import Unsettled, check_deadline, seconds_left, time_limit
from lfl.kernel.typed.terms import Term, function, substitute, variable
from lfl.kernel.typed.types import INT
from lfl.logic import formulas as f
from lfl.properties.elasticity.evaluation import ramsey
from lfl.properties.elasticity.evaluation.classes import built_ins, is_discrete
from lfl.properties.elasticity.evaluation.members import with_sets
from lfl.properties.elasticity.evaluation.scales import CliqueProblem
from lfl.properties.goals import Goal


@contextmanager
def optional(share: float = 0.4) -> Iterator[None]:
    """For the search for a closed form, which must leave time for a decision without one."""
    with suppress(Unsettled), time_limit(seconds_left() * share):
        yield
    check_deadline()


def is_curved(goal: Goal) -> bool:
    """Whether the class has a formula, but not a linear one."""
    with suppress(Unsettled):
        if not built_ins(goal.args[0]):
            flat = flat_class(goal.evaluator, goal.args[0])
            return not f.is_linear(flat.universe, flat.whole.valid, flat.whole.member)
    return False


def is_beyond_automata(goal: Goal) -> bool:
    """Whether the class has a formula that is curved or has real numbers."""
    with suppress(Unsettled):
        if not built_ins(goal.args[0]):
            flat = flat_class(goal.evaluator, goal.args[0])
            return is_curved(goal) or not is_discrete(*flat.coordinates, *flat.whole.parameters)
    return False


def patience(goal: Goal) -> AbstractContextManager[None]:
    """The solver settles nested quantifiers over products quickly or not at all."""
    return time_limit(seconds_left() / 12 if is_curved(goal) else math.inf)


def closed_forms(goal: Goal, problem: CliqueProblem, n: Term) -> Iterator[dict[Term, Term]]:
    """Candidates for the nth node of an infinite clique, simplest first."""

    def nodes(found: Iterable[Sequence[Term]]) -> Iterator[dict[Term, Term]]:
        return (dict(zip(problem.later, each, strict=True)) for each in found)

    pumped = None
    if not ramsey.is_arithmetic(problem) or (ramsey.has_quantifiers(problem) and is_discrete(*problem.later)):
        from lfl.classes.automatic.codings import Binary
        from lfl.search import pumping

        if (pumped := ramsey.pumped_clique(goal.evaluator, problem)) is None:
            return
        if not any(isinstance(each.track.coding, Binary) for each in pumped):
            yield from nodes(pumping.closed_forms(pumped, n))
            return
    if ramsey.is_arithmetic(problem):
        from lfl.search.sequences import closed_form

        linear = None
        with optional(0.5 if pumped else 1):
            linear = closed_form(ramsey.quantifier_free(problem), n)
        yield from nodes([linear] if linear else [])
    if pumped:
        yield from nodes(pumping.straightened(pumped, n))
        yield from nodes(pumping.closed_forms(pumped, n))


def elasticity(goal: Goal) -> None:
    flat, n = flat_class(goal.evaluator, goal.args[0]), variable("n", INT)
    for part in flat.parts:
        with optional():
            for node in closed_forms(goal, ramsey.elasticity_problem(flat, part), n) if part.parameters else ():
                goal.offer(
                    True, "sequences", *(function([n], substitute(each, node)) for each in (flat.point, part.term))
                )
    decide(goal, "ramsey")


def decide(goal: Goal, rule: str, *hints: Any) -> None:
    """Offer whatever a rule that decides the goal concludes, or raise the reason why it cannot."""
    evaluator = goal.evaluator
    with evaluator.mode(inside_rule=True):
        found = evaluator.attempt(f"by {rule}", goal.question, *hints)
    if found is not NotImplemented:
        goal.offer(found.holds, rule, *hints)


def offer_chain(goal: Goal, holds: bool, limit: Any, source: Any) -> None:
    """Offer `by limit` for a member, with a chain from each part of `source` in turn."""
    flat, (whole,) = with_sets(goal.evaluator, source, limit)
    n = variable("n", INT)
    for links in flat.parts:
        with optional():
            if ramsey.limit_of(goal.evaluator, flat, whole, links) is not None:
                problem, link = ramsey.chain_problem(flat, whole, links)
                for node in closed_forms(goal, problem, n):
                    goal.offer(holds, "limit", limit, function([n], substitute(link.term, node)))


def limit_point(goal: Goal) -> None:
    evaluator = goal.evaluator
    with evaluator.mode(inside_rule=True), patience(goal):
        found = evaluator.attempt("by ramsey", goal.question)
    if found.holds:
        with optional():
            limit = goal.args[1] if goal.args[1:] else evaluator.value(found.notes[0].values["L"])
            offer_chain(goal, True, limit, goal.args[0])
    goal.offer(found.holds, "ramsey")
