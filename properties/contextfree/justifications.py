"""Membership in a class of languages, from a grammar."""

from typing import Any

from lfl.evaluator.facts import Question
from lfl.kernel.typed.terms import make
from lfl.tactics.confirmation import Confirmation


def equal_to_hint(confirmation: Confirmation, question: Question, *_: Any) -> None:
    """The hint is in the class by the way it is written, and the language equals it."""
    confirmation.know(question.term, confirmation.prove(make("in", question.hints[0], question.term.args[1])))
