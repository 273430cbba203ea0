"""That each point is in the end in the sets of a sequence, whose bounds may be such as 1/(n + 1) or 2^n."""

from lfl.claims.meaning.formulas import meaning, statement
from lfl.evaluator.facts import Question
from lfl.kernel.hol.cases import fresh
from lfl.kernel.hol.evaluation import Evaluation
from lfl.kernel.hol.first_order import FirstOrder
from lfl.kernel.hol.terms import apply, number
from lfl.kernel.hol.types import REAL
from lfl.properties.core.sequence_facts import is_basic, sequences_in
from lfl.tactics.confirmation import Confirmation
from lfl.tactics.reasoning import Reasoning


def in_the_end(confirmation: Confirmation, question: Question) -> None:
    reasoning, (limit, links) = Reasoning(confirmation), meaning(question.term).args[1:]
    reduction = FirstOrder(Evaluation(statement))
    holds = reduction.of(apply(apply(links, fresh(REAL)), fresh(limit.type.args[0])))
    places = []
    for each in filter(is_basic, sequences_in(reduction, holds, holds)):
        if each.op == "div":
            places.append(reasoning.use("_reciprocal_vanishes", each.args[1].args[1]))
        elif each.args[1].data < 1:
            places.append(reasoning.use("_power_vanishes", each.args[1]))
    total, *others = (
        reasoning.formula(each).args[1] for each in places or [reasoning.use("_reciprocal_vanishes", number(1))]
    )
    for each in others:
        total = reasoning.formula(reasoning.use("_sum_vanishes", total, each)).args[1]
    reasoning.use("_reached_by_limit", limit, links, total)
