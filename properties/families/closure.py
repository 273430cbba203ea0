"""Offers the theorems on built-in classes for a claim about the languages of one."""

from lfl.logic.types import LANGUAGES
from lfl.properties.goals import Goal


def by_theorems(goal: Goal) -> None:
    if goal.term.args[0].type == LANGUAGES:
        goal.offer(goal.op == "exists", "irregular")
        if goal.op == "forall":
            goal.offer(True, "closure")
