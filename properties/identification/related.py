"""Settling a property from related ones: of the class's operands, or of the class itself."""

from contextlib import suppress
from typing import Any

from lfl.kernel.elasticity.classes import operands
from lfl.kernel.elasticity.implications import FLAWS
from lfl.kernel.identification.hierarchy import premises
from lfl.kernel.values import Combination
from lfl.logic.limits import Unsettled, check_deadline
from lfl.properties.goals import Goal


def _is(goal: Goal, well: bool, op: str, *args: Any) -> bool:
    """Whether it can be proved that all is well with the property, or that it is not."""
    with suppress(Unsettled):
        return goal.kernel.decide(op, *args).holds == (well != (op in FLAWS))
    check_deadline()
    return False


def operands_of(goal: Goal) -> None:
    (collection, *member), flaw = goal.args, goal.op in FLAWS
    if not isinstance(collection, Combination):
        return
    if collection.op in ("union", "unions") and goal.op in ("infinite_elasticity", "finite_thickness"):
        goal.offer(not flaw, "wright")
    if collection.op == "union":
        for part in operands(collection):
            if _is(goal, False, goal.op, part, *member):
                goal.offer(flaw, "monotonicity", part)
    elif collection.op in ("inter", "minus"):
        for part in collection.parts[: 1 if collection.op == "minus" else None]:
            if _is(goal, True, goal.op, part, *member):
                goal.offer(not flaw, "monotonicity", part)


def other_properties(goal: Goal) -> None:
    (collection, *member), flaw = goal.args, goal.op in FLAWS
    if goal.op == "limit_point" and _is(goal, True, "has_telltale", collection, *member):
        goal.offer(False, "hierarchy")
    if goal.op == "has_telltale" and _is(goal, False, "limit_point", collection, *member):
        goal.offer(False, "hierarchy")
    for well in (True, False):
        for premise in premises(goal.op, well)[::-1]:
            if _is(goal, well, premise, collection):
                goal.offer(well != flaw, "hierarchy")
