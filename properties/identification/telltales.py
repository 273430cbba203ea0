"""Deciding whether members have tell-tales, with a closed form for them or for the rivals where one is found."""

from typing import Any

from lfl.evaluator.findings import Finding
from lfl.evaluator.flat.classes import flat_class
from lfl.evaluator.procedures import satisfy
from lfl.kernel.limits import OutOfTime, Unsettled
from lfl.kernel.typed.terms import Term, function, substitute, variable
from lfl.kernel.typed.types import INT
from lfl.logic import formulas as f
from lfl.properties.elasticity.evaluation.classes import built_ins, is_discrete
from lfl.properties.elasticity.evaluation.countable import (
    REAL_PARAMETERS,
    has_countably_many_members,
    need_countable_universe,
)
from lfl.properties.elasticity.evaluation.members import always_rivalled, another, is_rival, member_at, with_sets
from lfl.properties.elasticity.evaluation.scales import CliqueProblem
from lfl.properties.elasticity.witnesses import closed_forms, decide, is_beyond_automata, optional, patience
from lfl.properties.goals import Goal
from lfl.properties.identification.evaluation.angluin import has_finite_members
from lfl.properties.identification.formulas import offer_telltales
from lfl.properties.identification.guesses import offer_likely_chains
from lfl.properties.identification.operands import by_operands
from lfl.properties.identification.samples import MOST_ELEMENTS, small_telltale

_SHARE_FOR_A_FORMULA = 1 / 4
_SHARE_BEFORE_DECIDING = 1 / 2
_MOST_ON_TRIAL = 8  # elements of a tell-tale that is not known to exist


def given(goal: Goal) -> None:
    decide(goal, "angluin")


def thickness(goal: Goal) -> None:
    has_whole_parameters = is_discrete(*flat_class(goal.evaluator, goal.args[0]).whole.parameters)
    with patience(goal):
        decide(goal, "thickness" if has_whole_parameters else "ramsey")


def of_members(goal: Goal) -> None:
    evaluator = goal.evaluator
    is_hard = goal.op == "identifiable" and is_beyond_automata(goal)
    if is_hard:
        need_countable_universe(evaluator, goal.args[0])
    if tried := is_hard or (goal.op == "identifiable" and _has_finite_members(goal)):
        with optional(_SHARE_BEFORE_DECIDING):
            offer_telltales(goal)
    if goal.op == "has_telltale" and (isinstance(goal.args[1], frozenset | range) or is_beyond_automata(goal)):
        _offer_sample(goal, most=_MOST_ON_TRIAL)
    try:
        with evaluator.mode(inside_rule=True), patience(goal):
            found = evaluator.attempt("by angluin", goal.question)
            if found is NotImplemented:
                holds, argument = by_operands(evaluator, goal.question)
                found = Finding(holds, argument.notes or ())
    except OutOfTime:
        if is_hard and not has_countably_many_members(flat_class(evaluator, goal.args[0])):
            raise Unsettled(REAL_PARAMETERS) from None
        raise
    if not found.holds and found.notes[0].kind == "rivals":
        member = found.notes[0].values["L"]
        member = evaluator.as_set(evaluator.value(member)) if isinstance(member, Term) else member
        with optional():
            _offer_rivals(goal, member)
        with optional(_SHARE_FOR_A_FORMULA):
            offer_likely_chains(goal, [member])
    elif goal.op == "identifiable" and found.holds and not tried:
        with optional(_SHARE_FOR_A_FORMULA):
            offer_telltales(goal)
    elif goal.op == "has_telltale" and found.holds:
        _offer_sample(goal)
    goal.offer(found.holds, "angluin")


def _offer_sample(goal: Goal, most: int = MOST_ELEMENTS) -> None:
    with optional(_SHARE_FOR_A_FORMULA):
        goal.offer(True, "angluin", small_telltale(goal.evaluator, goal.args[0], goal.args[1], most))


def _has_finite_members(goal: Goal) -> bool:
    """Then tell-tales are sure to be found, and checking them takes far less than the decision."""
    with optional(_SHARE_FOR_A_FORMULA):
        return not built_ins(goal.args[0]) and has_finite_members(goal.evaluator, goal.args[0]) is True
    return False


def _offer_rivals(goal: Goal, member: Any) -> None:
    evaluator, inside = goal.evaluator, goal.op != "self_monitoring"
    flat, (target,) = with_sets(evaluator, goal.args[0], member)
    n, m, before = (variable(name, INT) for name in "nmm")
    for part in flat.parts:
        if satisfy(evaluator, always_rivalled(flat, target, part, inside)) is None:
            continue
        rival = another(part)
        node = f.all_of([f.at_most(f.ZERO, m), is_rival(flat, rival, target, m, inside)])
        problem = CliqueProblem(node, f.less(before, m), (*another(part).parameters, before), (*rival.parameters, m))
        if not inside:  # a larger member serves for every n
            larger = f.forall([m], f.implies(f.at_most(f.ZERO, m), node))
            if (found := satisfy(evaluator, larger, rival.parameters)) is not None:
                goal.offer(False, "rivals", member, function([n], member_at(evaluator, rival, found)))
        for values in closed_forms(goal, problem, n):
            goal.offer(False, "rivals", member, function([n], substitute(rival.term, values)))
