"""Offers the theorems on built-in classes for a claim about the languages of one."""

from lfl.logic.bound import search_bound
from lfl.logic.builtins.families import NAMES
from lfl.logic.terms import quantified, subterms
from lfl.logic.types import LANGUAGE, LANGUAGES
from lfl.properties.goals import Goal


def by_theorems(goal: Goal) -> None:
    if goal.term.args[0].type == LANGUAGES:
        goal.offer(goal.op == "exists", "irregular")
    if any(domain.type in (LANGUAGES, LANGUAGE) for _, domain in quantified(goal.term)[0]):
        goal.offer(goal.op == "forall", "closure")
    if goal.op == "forall" and goal.term.args[0].type in (LANGUAGES, LANGUAGE) and search_bound.get() is None:
        goal.offer(True, "laws")
    if goal.op == "forall" and any(each.op in NAMES and each.free for each in subterms(goal.term)):
        goal.offer(True, "indices")
