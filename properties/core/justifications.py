"""The rules for quantifiers, as steps of the logic."""

from typing import Any

from lfl.claims.meaning.formulas import meaning
from lfl.kernel import procedures
from lfl.kernel.facts import Question
from lfl.kernel.values import literal
from lfl.logic.terms import make
from lfl.tactics.confirmation import Confirmation, negation


def witness(confirmation: Confirmation, question: Question, *_: Any) -> None:
    """An inclusion or a membership first becomes the quantified formula that defines it."""
    ev, stated = confirmation.ev, question.term
    if question.op == "==":
        for side in stated.args:
            inside = make("in", question.hints[0], side)
            confirmation.prove(inside if confirmation.holds(inside) else negation(inside))
        return
    formula = procedures.as_formula(ev, question)
    formula = formula if formula.op == "exists" else negation(formula)
    confirmation.know(formula, confirmation.witnessed(formula, question.hints))


def least_element(confirmation: Confirmation, question: Question) -> None:
    confirmation.use("_least_element", *question.term.args, literal(confirmation.ev.value(question.term)))


def decision(confirmation: Confirmation, question: Question) -> None:
    """The decision step goes first, as there may be far too many cases to evaluate."""
    formula = question.term
    place = confirmation.steps.step("decide", meaning(formula))
    confirmation.know(formula if confirmation.steps.formula(place) is meaning(formula) else negation(formula), place)
