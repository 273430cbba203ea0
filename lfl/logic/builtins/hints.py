"""The rules whose hints have types that depend on the part of the claim that the rule is about."""

from collections.abc import Callable

from lfl.kernel.typed.terms import Term
from lfl.kernel.typed.types import Type, function_of, parameters_of
from lfl.logic.terms import quantified


def _witness_types(subject: Term) -> list[Type]:
    if subject.op in ("forall", "exists"):
        return [bound.type for bound, _ in quantified(subject)[0]]
    return [subject.args[0].type if subject.op == "in" else subject.args[0].type.element]


def _operands(collection: Term) -> list[Term]:
    if collection.op == "instance" and collection.args[0].op == "lambda":
        return _operands(collection.args[0].args[-1])
    return [part for each in collection.args for part in _operands(each)] if collection.op == "union" else [collection]


def _one_function_each(subject: Term) -> list[Type] | None:
    """For a union of classes, each function takes the parameters of its own operand."""
    families = [each.type for each in _operands(subject.args[0]) if each.type.name == "family"]
    return [function_of((parameters_of(each),), subject.args[0].type.element) for each in families] or None


HINTS_FOR: dict[str, Callable[[Term], list[Type] | None]] = {"witness": _witness_types, "telltales": _one_function_each}
