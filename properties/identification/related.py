"""Settling a property from related ones: of the class's operands, of a comparable class, or of the class itself."""

from contextlib import suppress
from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.values import Combination, Described
from lfl.kernel.limits import Unsettled, check_deadline
from lfl.properties.elasticity.evaluation.classes import built_ins, operands, superclasses
from lfl.properties.goals import Goal
from lfl.properties.identification.evaluation.built_in import simple_subclasses
from lfl.properties.identification.implications import FLAWS, OF_THE_CLASS, premises


def _is(goal: Goal, well: bool, op: str, *args: Any) -> bool:
    """Whether it can be proved that all is well with the property, or that it is not."""
    with suppress(Unsettled):
        return goal.evaluator.decide(op, *args).holds == (well != (op in FLAWS))
    check_deadline()
    return False


def operands_of(goal: Goal) -> None:
    (collection, *member), flaw = goal.args, goal.op in FLAWS
    for whole in superclasses(goal.evaluator, collection):
        if _is(goal, True, goal.op, whole, *member):
            goal.offer(not flaw, "monotonicity", whole)
    if not isinstance(collection, Combination):
        return
    if collection.op in ("union", "unions") and goal.op in ("infinite_elasticity", "finite_thickness"):
        goal.offer(not flaw, "wright")
    if collection.op == "union":
        for part in operands(collection):
            if _is(goal, False, goal.op, part, *member):
                goal.offer(flaw, "monotonicity", part)


def beside_finite_classes(goal: Goal) -> None:
    """Wright's theorem spares listing a finite built-in class in pairwise unions."""
    collection = goal.args[0]
    families = built_ins(collection)
    if families and all(each.is_finite for each in families) and getattr(collection, "op", "") == "unions":
        if goal.op == "infinite_elasticity":
            goal.offer(False, "wright")
        elif "infinite_elasticity" in premises(goal.op, True) and _is(goal, True, "infinite_elasticity", collection):
            goal.offer(goal.op not in FLAWS, "hierarchy")


def members_of_a_class(goal: Goal) -> None:
    """A claim that each member has a tell-tale or is no limit point is one about the class, and so is its negation."""
    evaluator, (member, body) = goal.evaluator, goal.term.args[1].args
    asked = body.args[0] if body.op == "not" else body
    if asked.op not in OF_THE_CLASS or asked.args[1] is not member or asked.args[0].free:
        return
    op, is_general = OF_THE_CLASS[asked.op], goal.op == "forall"
    if ((asked.op in FLAWS) != (asked is body)) != is_general:
        return
    found = evaluator.decide(op, evaluator.as_set(evaluator.value(asked.args[0])))
    if found.holds != (op in FLAWS):
        goal.offer(is_general, "each_member")
    elif named := [each.values["L"] for each in found.notes if "L" in each.values]:
        goal.offer(not is_general, "witness", named[0])


def comparable_classes(goal: Goal) -> None:
    """A combination of built-in classes may lie above or below one that a theorem settles."""
    (collection, *member), flaw = goal.args, goal.op in FLAWS
    families = built_ins(collection)
    if all(each in operands(collection) for each in families):
        return
    for other in dict.fromkeys([*families, Family("Finite", (), families[0].alphabet)]):
        for well, pair in ((True, (collection, other)), (False, (other, collection))):
            if _is_evident_subclass(goal, *pair) and _is(goal, well, goal.op, other, *member):
                goal.offer(well != flaw, "monotonicity", other)


def _is_evident_subclass(goal: Goal, inner: Any, outer: Any) -> bool:
    with suppress(Unsettled), goal.evaluator.mode(inside_rule=False, may_ask=False):
        return goal.evaluator.subset(inner, outer).holds
    return False


def through_a_subclass(goal: Goal) -> None:
    inner, outer = goal.args
    if isinstance(outer, Family) and isinstance(inner, Described):
        for middle in simple_subclasses(goal.evaluator, outer):
            if middle != outer:
                goal.offer(True, "between", middle)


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
