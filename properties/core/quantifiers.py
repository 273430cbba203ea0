"""A decision procedure where one applies, and otherwise a look at small values."""

from contextlib import suppress
from itertools import islice

from lfl.evaluator import procedures
from lfl.evaluator.core.listing import assignments
from lfl.evaluator.findings import note
from lfl.evaluator.flat.alternatives import bound_values, filled
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.values import literal
from lfl.kernel.limits import OutOfTime, Unsettled, check_deadline, seconds_left, time_limit
from lfl.kernel.typed.terms import FALSE, Term, substitute
from lfl.kernel.typed.types import BOOL, INT, REAL
from lfl.logic import formulas
from lfl.logic.terms import quantified
from lfl.properties.goals import Goal
from lfl.search.numbers import by_size

_MOST_TRIED = 20_000
_MOST_CASES = 10**8


def decide(goal: Goal) -> None:
    with goal.evaluator.mode(inside_rule=True):
        found = procedures.settle(goal.evaluator, goal.question)
    if found.witness:
        goal.offer(found.holds, "witness", *found.witness)
    goal.offer(found.holds, "decision")


def list_cases(goal: Goal) -> None:
    cases = assignments(goal.evaluator, quantified(goal.term)[0], {})
    if cases and cases.most <= _MOST_CASES:
        for holds in (goal.op == "forall", goal.op != "forall"):
            goal.offer(holds, "cases")


def count(goal: Goal) -> None:
    evaluator = goal.evaluator
    with evaluator.mode(inside_rule=True):
        found = evaluator.attempt("by counting", goal.question)
    if found is not NotImplemented:
        (goal.exactly if found.low == found.high else goal.at_least)(found.low, "counting")


def try_small_values(goal: Goal) -> None:
    """Evaluate the formula at small numbers. Instances can refute a `forall`, and never prove it."""
    evaluator = goal.evaluator
    formula = procedures.as_formula(evaluator, goal.question)
    (binders, body), flattener = quantified(formula), Flattener(evaluator)
    variables = [bound for bound, _ in binders]

    try:
        (cases,) = bound_values(flattener, binders)
    except (Unsettled, ValueError):
        return
    if not cases.variables or any(each.type not in (BOOL, INT, REAL) for each in cases.variables):
        return
    checked: list[tuple[Term, ...]] = []
    skipped = False
    with suppress(OutOfTime):
        for values in islice(by_size([each.type for each in cases.variables]), _MOST_TRIED):
            check_deadline()
            written = dict(zip(cases.variables, map(literal, values), strict=True))
            if formulas.instantiate(cases.condition, written) is FALSE:
                continue
            witness = substitute(cases.element, written).args
            try:
                with time_limit(seconds_left() / 2):
                    decisive = evaluator.holds(filled(binders, body, witness)) == (formula.op == "exists")
            except Unsettled:
                skipped = True
                continue
            if decisive:
                goal.offer(formula.op == "exists", "witness", *witness)
            elif not skipped or len(variables) > 1:
                checked.append(witness)
    found = "no witness" if formula.op == "exists" else "no counterexample"
    if checked and cases.element.args == cases.variables and [each.type for each in cases.variables] == [INT]:
        ends = [pick(each[0].data for each in checked) for pick in (min, max)]
        goal.remark(
            note(
                "searched",
                found + " with {name} from {low} to {high}",
                name=variables[0].data,
                low=ends[0],
                high=ends[1],
            )
        )
    elif checked:
        goal.remark(note("searched", found + " among {count} small values", count=len(checked)))
    if checked:
        goal.remark(note("searched", "instances prove nothing about the rest, and no decision procedure settled it"))
