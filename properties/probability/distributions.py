"""What is tried on a claim about `Distribution`. Each `forall` loads this module, so it imports little."""

from typing import TYPE_CHECKING

from lfl.kernel.checker import Kernel
from lfl.logic.terms import Term, subterms
from lfl.properties.goals import Goal

if TYPE_CHECKING:
    from lfl.search.conjectures.spaces import Space

_SYMBOLS_WITHOUT_ALPHABET = ("a", "b", "c", "d")


def by_inequalities(goal: Goal) -> None:
    if goal.term.args[0].op == "Distribution":
        goal.offer(goal.op == "forall", "inequalities")


def by_largest_gap(goal: Goal) -> None:
    if any(each.op == "prob" for each in subterms(goal.term)):
        goal.offer(True, "largest_gap")


def space(kernel: Kernel, domain: Term) -> "Space":
    from lfl.search.distributions import Distributions

    return Distributions(kernel.alphabet or _SYMBOLS_WITHOUT_ALPHABET)
