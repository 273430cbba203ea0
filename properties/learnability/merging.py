"""The strings that a finite sample forces into a reversible language, as steps of the logic."""

from lfl.kernel.hol.terms import Term
from lfl.tactics.reasoning import Reasoning, defined


def forced_by_merging(reasoning: Reasoning, strings: Term, seen: Term, forced: Term, k: Term) -> None:
    """Know that each member of `Reversible[k]` or `TailClosed[k]` that holds the strings seen holds those forced."""
    definition = reasoning.steps.step("unfold", guess := defined("_Reversible_guess", strings, k, seen))
    inside = defined("_subset", forced, reasoning.formula(definition).args[1])
    reasoning.follows(inside, definition, reasoning.fact(defined("_subset", forced, guess)))
    for each in reasoning.parts_of(reasoning.use("_forced_by_merging", strings, seen, forced, k)):
        reasoning.confirmation.record(each)
