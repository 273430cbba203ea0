"""The structure of a class that the theorems need: its operands, and the shape of its points."""

from collections.abc import Sequence
from typing import Any

from lfl.classes.families import Family
from lfl.classes.inclusions import inclusion
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import Finding, note
from lfl.evaluator.flat.alternatives import alternatives, point_for
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.values import Combination, Described
from lfl.kernel.typed.terms import Term
from lfl.kernel.typed.types import REAL, STRING


def operands(collection: Any) -> list[Any]:
    """The classes of which this is the `union`."""
    if isinstance(collection, Combination) and collection.op == "union":
        return [each for part in collection.parts for each in operands(part)]
    return [collection]


def built_ins(collection: Any) -> list[Family]:
    """The built-in classes from which this one is combined, in any way."""
    if isinstance(collection, Combination):
        return [each for part in collection.parts for each in built_ins(part)]
    return [collection] if isinstance(collection, Family) else []


def lies_in(family: Any, name: str) -> bool:
    return isinstance(family, Family) and inclusion(family, Family(name, (), family.alphabet)) is not None


def superclasses(ev: Evaluator, collection: Any) -> Sequence[Any]:
    """The classes from which this one is cut, by `inter`, by `-` or by a condition."""
    if isinstance(collection, Described) and collection.op == "comprehension":
        return [ev.as_set(ev.value(collection.term.args[0]))]
    if isinstance(collection, Combination) and collection.op in ("inter", "minus"):
        return collection.parts[: 1 if collection.op == "minus" else None]
    return []


def is_finite(ev: Evaluator, collection: Any) -> bool:
    """Whether the class evidently has finitely many members."""
    if isinstance(collection, Family):
        return collection.is_finite
    if isinstance(collection, Combination):
        finite = [is_finite(ev, part) for part in collection.parts]
        return finite[0] if collection.op == "minus" else any(finite) if collection.op == "inter" else all(finite)
    return ev.elements(collection) is not None


def is_discrete(*variables: Term) -> bool:
    """Whether the variables have countably many values, only finitely many of them below each size."""
    return all(each.type != REAL for each in variables)


def point_of(ev: Evaluator, members: Any) -> Term:
    """A flat variable, or a tuple of them, that can be any element of a set."""
    term, flattener = ev.term_of(members), Flattener(ev)
    ranges = [] if term.type.element == STRING else alternatives(flattener, term)
    return point_for(flattener, ranges, term.type.element)


def not_a_member(ev: Evaluator, question: Question) -> Finding | None:
    """The answer to a question about a member, if the set that it names is none."""
    collection, candidate = question.args[:2]
    if found := ev.contains(collection, candidate):
        return None
    return Finding(False, (note("outsider", "{L} is not a member of the class", L=candidate), *found.notes))
