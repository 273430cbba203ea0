"""PAC learnability and sample sizes, from the bounds that are known on the size and the dimension of the class."""

import math

from lfl.claims.meaning.formulas import meaning
from lfl.kernel.facts import Question
from lfl.logic.terms import make
from lfl.logic.types import NUMBER
from lfl.properties.dimension.tactics import INFINITY
from lfl.tactics.confirmation import Confirmation, negation


def pac_learnable(confirmation: Confirmation, question: Question) -> None:
    finite = make("<", make("vc", *question.term.args, type=NUMBER), INFINITY)
    fact = confirmation.prove(finite if question.expected else negation(finite))
    formula = question.term if question.expected else negation(question.term)
    definition = confirmation.steps.step("unfold", meaning(question.term))
    confirmation.know(formula, confirmation.follows(meaning(formula), fact, definition))
