"""The fast algorithms' bare answers, for a search. The kernel checks again whatever the search finds with them."""

from lfl.classes import membership
from lfl.classes.families import Family
from lfl.languages.regular import RegularLanguage
from lfl.logic.builtins import language_classes


def answer(op: str, element: object, family: Family) -> bool | float | None:
    """`element in family` or `least(element, family)`. None unless the element is a regular language."""
    if (
        not isinstance(element, RegularLanguage)
        or family.name not in language_classes()
        or family.name == "ContextFree"
    ):
        return None
    return membership.contains(family, element) if op == "in" else membership.least(family, element)
