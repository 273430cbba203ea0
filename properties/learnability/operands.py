"""The operands of a union of classes."""

from collections.abc import Callable
from typing import Any, NamedTuple

from lfl.classes.families import Family
from lfl.kernel import hol
from lfl.kernel.limits import Unsettled
from lfl.kernel.typed.terms import Term, make, number
from lfl.kernel.typed.types import LANGUAGES
from lfl.properties.learnability.scales import Scaling, strings_over


class Operand(NamedTuple):
    term: Term
    value: Any
    meaning: hol.Term

    @property
    def strings(self) -> hol.Term:
        """Of a built-in class: those over its alphabet."""
        return strings_over(self.value.alphabet)


def operand(scaling: Scaling, term: Term, like: Term | None = None) -> Operand:
    return Operand(term, scaling.value(term), scaling.of(term, like))


def operands_of(scaling: Scaling, term: Term, like: Term | None = None) -> list[Operand]:
    if term.op == "union":
        return [each for part in term.args for each in operands_of(scaling, part, term if like is None else like)]
    return [operand(scaling, term, like)]


def built_in(family: Family, name: str, *sizes: int) -> Term:
    """Another built-in class over the same alphabet."""
    return make(name, *map(number, sizes), type=LANGUAGES, alphabet=family.alphabet)


def prove_inclusion(scaling: Scaling, smaller: Term, larger: Term) -> None:
    if scaling.of(smaller, larger) is scaling.of(larger, smaller):
        scaling.included(scaling.of(smaller, larger), scaling.of(larger, smaller))
    else:
        scaling.confirmation.prove(make("subset", smaller, larger))


def includes(scaling: Scaling, collection: Term, part: Operand, name: str, *sizes: int) -> hol.Term:
    """Know that the class includes a built-in one, as its operand does. Returns the class."""
    smaller, whole = built_in(part.value, name, *sizes), scaling.of(collection)
    prove_inclusion(scaling, smaller, part.term)
    scaling.through(scaling.of(smaller), part.meaning, whole)
    return whole


def some_operand(scaling: Scaling, collection: Term, test: Callable[[Any], object]) -> Operand:
    for each in operands_of(scaling, collection):
        if isinstance(each.value, Family) and test(each.value):
            return each
    raise Unsettled("no operand is such a built-in class")
