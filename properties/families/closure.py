"""Offers the theorems on built-in classes, and the laws of all languages, for a quantified claim."""

from lfl.kernel.typed.terms import subterms
from lfl.kernel.typed.types import LANGUAGE, LANGUAGES, STRING
from lfl.logic.bound import search_bound
from lfl.logic.builtins import language_classes
from lfl.logic.terms import quantified
from lfl.properties.goals import Goal


def by_theorems(goal: Goal) -> None:
    binders, _ = quantified(goal.term)
    about_languages = any(bound.type.plain in (LANGUAGE, STRING) for bound, _ in binders)
    if goal.term.args[0].type == LANGUAGES:
        goal.offer(goal.op == "exists", "irregular")
    if about_languages:
        goal.offer(goal.op == "forall", "closure")
    if goal.op == "forall" and about_languages and search_bound.get() is None:  # A bound asks for the search.
        goal.offer(True, "laws")
    if goal.op == "forall" and any(each.op in language_classes() and each.free for each in subterms(goal.term)):
        goal.offer(True, "indices")
