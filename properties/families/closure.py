"""Offers the closure theorems for a claim about all languages of a class."""

from lfl.logic.types import LANGUAGES
from lfl.properties.goals import Goal


def by_theorems(goal: Goal) -> None:
    if goal.term.args[0].type == LANGUAGES:
        goal.offer(True, "closure")
