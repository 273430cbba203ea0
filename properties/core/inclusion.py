"""The tactic for inclusion."""

from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.facts import Question
from lfl.evaluator.findings import note
from lfl.evaluator.theorems import Argument, Use


def between(ev: Evaluator, question: Question, given: Any) -> Argument:
    (inner, outer), (middle,) = question.term.args, question.hints
    steps = (inner, middle), (middle, outer)
    rejections = tuple(note("rejection", "{C} is not included in {D}", C=small, D=large) for small, large in steps)
    return Argument([Use("subset_transitive", (inner, middle, outer), rejections)])
