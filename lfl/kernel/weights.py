"""A weight that is left out counts as 1, so an automaton or grammar that lost its weights must not be measured."""

from copy import copy
from typing import Any, TypeVar

from lfl.logic.limits import NoValue

Model = TypeVar("Model")

_MARK = "_weights_dropped_by"  # no part of the object's structure: it decides only whether a measure has a value


def rebuilt_from(source: Any, result: Model, dropped_by: str = "") -> Model:
    """The result of an operation on the source, marked if that operation or an earlier one dropped weights."""
    cause = dropped_by if getattr(source, "weighted", False) else getattr(source, _MARK, "")
    if cause:
        result = copy(result)  # it may be shared with a cache
        vars(result)[_MARK] = cause
    return result


def with_weights(model: Model) -> Model:
    """The automaton or grammar, if its weights are its own."""
    if cause := getattr(model, _MARK, ""):
        raise NoValue(f"`{cause}` drops the weights, so its result gives no probabilities; `fit` gives it new weights")
    return model
