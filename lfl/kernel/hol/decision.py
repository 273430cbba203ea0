"""The truth of a closed formula whose quantifiers cannot be listed."""

from typing import TYPE_CHECKING

from lfl.kernel.checkers.table import string_theories
from lfl.kernel.hol import arithmetic
from lfl.kernel.hol.first_order import FirstOrder, NotFirstOrder, negated
from lfl.kernel.hol.terms import FALSE, TRUE, Term
from lfl.logic.limits import Unsettled

if TYPE_CHECKING:
    from lfl.kernel.hol.evaluation import Evaluation


def truth(ev: "Evaluation", universal: Term) -> bool:
    try:
        sentence = FirstOrder(ev).reduced(universal)
    except NotFirstOrder:
        raise Unsettled("a quantifier over sets or functions is left") from None
    if sentence in (TRUE, FALSE):
        return sentence is TRUE
    for decide in string_theories():
        if (found := decide(ev, sentence)) is not None:
            return found
    if arithmetic.is_unsatisfiable(negated(sentence)):
        return True
    if arithmetic.is_unsatisfiable(sentence):
        return False
    raise Unsettled("the solver could not settle a quantified formula")
