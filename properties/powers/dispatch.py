"""Chooses a method by the class in the claim, and imports nothing heavy unless one applies."""

from typing import Any

from lfl.classes.families import Family
from lfl.evaluator.values import Combination, Described
from lfl.kernel.typed.terms import subterms
from lfl.kernel.typed.types import LANGUAGE
from lfl.properties.goals import Goal


def membership(goal: Goal) -> None:
    language, family = goal.args
    if not isinstance(family, Family):
        return
    from lfl.properties.contextfree.members import needs_grammars
    from lfl.properties.powers import context_freeness, exchanges, regularity

    if not needs_grammars(language):
        return
    if family.name in ("Substitutable", "TailClosed"):
        exchanges.settle(goal)
    elif family.name == "Regular":
        regularity.refute(goal)
    elif family.name == "ContextFree":
        context_freeness.settle(goal)


def _families(collection: Any) -> list[Family]:
    if isinstance(collection, Combination):
        return [family for part in collection.parts for family in _families(part)]
    return [collection] if isinstance(collection, Family) else []


def whole_class(goal: Goal) -> None:
    collection = goal.args[0]
    closed = [each for each in _families(collection) if each.name in ("Substitutable", "TailClosed", "Reversible")]
    if closed:
        from lfl.properties.powers.subsets import find_infinite_set

        find_infinite_set(goal, closed[0])
    elif goal.op == "infinite_elasticity" and _has_word_powers(collection):
        from lfl.properties.powers.elasticity import find_sequences

        find_sequences(goal)


def _has_word_powers(collection: Any) -> bool:
    if not isinstance(collection, Described) or collection.op != "family":
        return False
    return collection.term.type.element == LANGUAGE and any(each.op == "powers" for each in subterms(collection.term))
