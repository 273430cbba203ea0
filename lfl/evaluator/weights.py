"""Where an automaton or grammar keeps its weights, and where it stands for its strings.

Two weighted objects are equal if each string weighs the same in both, and one equals a plain language if it has those
strings. Those two equalities do not chain, so a set holds weighted objects or plain languages, and never both.
"""

from collections.abc import Collection, Iterable
from copy import copy
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

from lfl.evaluator.values import Combination, Described, Listed
from lfl.kernel.data.automaton import Automaton
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.limits import NoValue, Unsettled
from lfl.kernel.reals import Irrational
from lfl.kernel.typed.terms import Term, subterms
from lfl.kernel.typed.types import LANGUAGE, Type

Model = TypeVar("Model")

_MARK = "_weights_dropped_by"  # no part of the object's structure: it decides only whether a measure has a value
_GIVE_WEIGHTS = (
    *("Distribution", "distribution", "normalised", "fit", "smooth", "treebank", "inside_outside"),
    *("clark_thollard", "castro_gavalda"),
)
# These compare the elements of their arguments, and would take two weighted objects with the same strings for one.
OF_ELEMENTS = ("powerset", "Classes", "Functions", "Learners", "choice", "content", "texts")
_PASS_ON = ("if", "index", "apply", "instance")  # the value is that of a part, whatever type the whole was given
_SCALARS = frozenset((int, str, bool, Fraction, float, Irrational, type(None)))


def is_point(value: Any) -> bool:
    """Whether the value is a number, a truth value, a string or a tuple of numbers, where no weights can arise."""
    return type(value) in _SCALARS or (type(value) is tuple and _SCALARS.issuperset(map(type, value)))


def is_weighted(value: Any) -> bool:
    return isinstance(value, Automaton | Grammar) and value.weighted


def _weightings(value: Any) -> set[bool]:
    """For the sets within a value, at any depth, whether each is weighted. The empty set is of both kinds."""
    if is_point(value) or (isinstance(value, frozenset) and not value):
        return set()
    if isinstance(value, Listed | Combination):
        value = value.items if isinstance(value, Listed) else value.parts
    if isinstance(value, tuple):
        return set().union(*map(_weightings, value))
    if isinstance(value, Described):
        return {may_hold_weights(value.term)}
    return {is_weighted(value) or hasattr(value, "of_weighted_objects")}


def holds_weights(value: Any) -> bool:
    return True in _weightings(value)


def require_unmixed(*values: Any) -> None:
    if len(_weightings(values)) > 1:
        raise NoValue("a set holds weighted objects or plain languages, not both; `language(P)` is the strings of P")


def _gives_weights(term: Term) -> bool:
    return term.op in _GIVE_WEIGHTS or is_weighted(term.data)


def _has_languages(kind: Type) -> bool:
    return kind.plain == LANGUAGE or any(map(_has_languages, kind.plain.args))


@lru_cache(maxsize=4096)
def may_hold_weights(term: Term, variables: frozenset[Term] = frozenset()) -> bool:
    """False only if the value is no weighted object and holds none. Of the free variables, only these may."""
    if not _has_languages(term.type) or (term.type == LANGUAGE and term.op not in (*_PASS_ON, "var")):
        return False
    parts = term.args
    if term.op == "family":
        *bound, body = term.args[0].args
        for each, domain in zip(bound, body.args, strict=False):
            variables |= {each} if may_hold_weights(domain, variables) else set()
        parts = body.args[-1:]
    return _gives_weights(term) or term in variables or any(may_hold_weights(each, variables) for each in parts)


def require_no_weights(terms: Iterable[Term]) -> None:
    """For a procedure that takes each automaton and grammar for its strings."""
    if any(map(may_hold_weights, terms)):
        raise Unsettled("weighted objects can be compared at given arguments, but not for all at once")


@lru_cache(maxsize=4096)
def _mentions_weights(term: Term) -> bool:
    return any(map(_gives_weights, subterms(term)))


def noting_weights(op: str, result: Any, inputs: Collection[Any], terms: Iterable[Term]) -> Any:
    """An operation's result, marked if it has no weights while the values or terms that it came from have some."""
    if not isinstance(result, Automaton | Grammar) or result.weighted or getattr(result, "rules", None) == ():
        return result
    mark: bool | str
    if op in _GIVE_WEIGHTS:
        name, mark = "weighted", True  # its weights all came to 1
    elif earlier := [getattr(each, _MARK) for each in inputs if hasattr(each, _MARK)]:
        name, mark = _MARK, earlier[0]
    elif any(map(holds_weights, inputs)) or any(map(_mentions_weights, terms)):
        name, mark = _MARK, op
    else:
        return result
    result = copy(result)  # it may be shared with a cache
    vars(result)[name] = mark
    return result


def with_weights(model: Model) -> Model:
    """The automaton or grammar, unless it lost its weights: a measure would count each of them as 1."""
    if cause := getattr(model, _MARK, ""):
        raise NoValue(f"`{cause}` drops the weights, so its result gives no probabilities; `fit` gives it new weights")
    return model
