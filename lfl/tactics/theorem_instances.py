"""The library's theorems, at the types of given values."""

from collections.abc import Sequence

from lfl.claims.library import at_types, pattern, theorem
from lfl.kernel.typed.terms import Term
from lfl.kernel.typed.types import Type
from lfl.logic.terms import universals


def theorem_instance(name: str, value_types: Sequence[Type]) -> Term | None:
    """The theorem's formula, with X and Y as values of these types for its first variables need them."""
    if (found := theorem(name)) is None:
        return None
    return at_types(found, value_types, [pattern(each.type) for each, _ in universals(found.term)])
