"""Which goals the bounded search takes on, and with how much of the time."""

from lfl.evaluator import procedures
from lfl.evaluator.core.listing import assignments
from lfl.kernel.limits import seconds_left, time_limit
from lfl.kernel.typed.terms import Term, subterms
from lfl.kernel.typed.types import LANGUAGES, Type
from lfl.logic.bound import search_bound
from lfl.logic.terms import quantified
from lfl.properties.goals import Goal

_LISTED_PER_SECOND = 50_000  # More than evaluation manages.
_SHARE_BEFORE_LISTING = 0.2
_STATES_BEFORE_GRAMMARS = 2
_GENERAL_DOMAINS = ("powerset", "Classes", "Functions", "Learners")
_SECONDS_IF_GENERAL = 0.5  # Only their finite elements are tried, and the time is better spent on a proof.


def _formula(goal: Goal) -> Term | None:
    """The goal as a quantified formula, unless it is about numbers alone or compares two plain sets."""
    if goal.op == "subset" and not any(each.type.is_class for each in goal.term.args):
        return None
    formula = procedures.as_formula(goal.evaluator, goal.question)
    return None if all(_is_arithmetic(each.type) for each in subterms(formula) if each.op == "var") else formula


def _domains(formula: Term) -> list[Term]:
    return [each.args[0] for each in subterms(formula) if each.op in ("forall", "exists")]


def _is_arithmetic(kind: Type) -> bool:
    if kind.name in ("tuple", "vector"):
        return all(map(_is_arithmetic, kind.args))
    return kind.name in ("bool", "number", "int", "real")


def search_finite_classes(goal: Goal) -> None:
    """Over built-in classes with many members, a witness is sought before every case is listed."""
    binders, _ = quantified(goal.term)
    if not any(domain.type == LANGUAGES and domain.alphabet is not None for _, domain in binders):
        return
    cases = assignments(goal.evaluator, binders, {})
    if cases is not None:
        hopeless = cases.most > _LISTED_PER_SECOND * seconds_left()
        with time_limit(seconds_left() * (1 if hopeless else _SHARE_BEFORE_LISTING)):
            search(goal)
        for holds in (goal.op == "forall", goal.op != "forall"):
            goal.offer(holds, "cases")


def search_grammars(goal: Goal) -> None:
    """The smallest automata go first, as they are the plainer witnesses."""
    domains = [domain for _, domain in quantified(goal.term)[0]]
    if all(domain.op == "ContextFree" for domain in domains) and search_bound.get() is None:
        from lfl.properties.conjectures.grammars import try_grammars

        remarks, token = len(goal.remarks), search_bound.set(_STATES_BEFORE_GRAMMARS)
        try:
            search(goal)
        finally:
            search_bound.reset(token)
            del goal.remarks[remarks:]
        try_grammars(goal, [domain.alphabet or () for domain in domains])


def search(goal: Goal) -> None:
    formula = _formula(goal)
    if formula is not None and not any("exhausted" in each.values for each in goal.remarks):
        from lfl.properties.conjectures.running import run_search

        is_general = any(each.op in _GENERAL_DOMAINS for each in _domains(formula))
        with time_limit(_SECONDS_IF_GENERAL if is_general else seconds_left()):
            run_search(goal, formula)
