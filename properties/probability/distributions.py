"""What is tried on a claim about `Distribution`. Each `forall` loads this module, so it imports little."""

from typing import TYPE_CHECKING

from lfl.evaluator.checker import ClaimEvaluator
from lfl.kernel.typed.terms import Term, subterms
from lfl.logic.terms import quantified
from lfl.properties.goals import Goal

if TYPE_CHECKING:
    from lfl.search.conjectures.spaces import Space

_SYMBOLS_WITHOUT_ALPHABET = ("a", "b", "c", "d")


def by_inequalities(goal: Goal) -> None:
    parts = subterms(goal.term)
    if any(each.op == "Distribution" or (each.op == "prob" and each.args[1].free) for each in parts):
        goal.offer(goal.op == "forall", "inequalities")


def by_largest_gap(goal: Goal) -> None:
    if any(each.op == "prob" for each in subterms(goal.term)):
        goal.offer(goal.op == "forall", "largest_gap")


def by_recurrence(goal: Goal) -> None:
    body = quantified(goal.term)[1]
    if body.op == "==" and any(each.op in ("prob", "pow", "sum") and each.args[-1].free for each in subterms(body)):
        goal.offer(True, "recurrence")


def space(evaluator: ClaimEvaluator, domain: Term) -> "Space":
    from lfl.search.distributions import Distributions

    return Distributions(domain.alphabet or _SYMBOLS_WITHOUT_ALPHABET)
