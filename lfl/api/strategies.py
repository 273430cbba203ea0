"""Hypothesis strategies for your own tests: members of a class, and elements and texts of a language.

A string is drawn as the `str` that a claim would have between quotes.
"""

from typing import Any

from hypothesis import strategies as st

from lfl.api.expression import Expression, Value, wrap
from lfl.evaluator.checker import ClaimEvaluator
from lfl.evaluator.values import literal
from lfl.explanations.readable import readable
from lfl.languages.words import Alphabet, spell
from lfl.logic.describing import describe
from lfl.runner.evaluators import new_evaluator
from lfl.search import texts as drawing


def in_kernel(value: Value) -> tuple[ClaimEvaluator, Any, Alphabet]:
    """An evaluator that decides at once, the value in it, and the alphabet that the value is written in."""
    expression = wrap(value)
    alphabet = expression.scope().alphabet or ()
    evaluator = new_evaluator()
    evaluator.reset(alphabet)
    evaluator.inside_rule = True
    return evaluator, evaluator.as_set(evaluator.value(expression.term())), alphabet


def class_in_kernel(collection: Value) -> tuple[ClaimEvaluator, Any, Alphabet]:
    kind = wrap(collection).term().type
    if not kind.is_class:
        raise TypeError(f"members are drawn from a class, but this is {describe(kind)}; a class of one is {{L}}")
    return in_kernel(collection)


def as_python(item: Any, alphabet: Alphabet) -> Any:
    is_string = type(item) is tuple and all(isinstance(each, str) for each in item)
    return spell(item, alphabet) if is_string else item


def in_alphabet(member: Any, alphabet: Alphabet) -> Expression:
    expression = wrap(readable(literal(member)))
    expression.alphabet = alphabet or None
    return expression


def member_strategy(collection: Value) -> st.SearchStrategy[Expression]:
    """Members of a class. They shrink towards the simplest."""
    evaluator, value, alphabet = class_in_kernel(collection)
    return drawing.members(evaluator, value).map(lambda member: in_alphabet(member, alphabet))


def element_strategy(language: Value) -> st.SearchStrategy[Any]:
    """Elements of a language, or of a set of numbers or tuples."""
    evaluator, value, alphabet = in_kernel(language)
    return drawing.elements(evaluator, value).map(lambda item: as_python(item, alphabet))


def text_strategy(language: Value, max_size: int = 12, pauses: bool = False) -> st.SearchStrategy[list[Any]]:
    """Lists of elements, with None for a pause if `pauses` is set."""
    return drawing.texts(element_strategy(language), max_size, pauses)
