"""Formulas that speak of all members, all parameters or all indices at once."""

from lfl.claims.meaning.formulas import meaning
from lfl.kernel.facts import Question
from lfl.kernel.hol import terms as hol
from lfl.logic.terms import subterms
from lfl.properties.learnability.scales import Scaling
from lfl.tactics.confirmation import Confirmation
from lfl.tactics.reasoning import Reasoning, name_of

_OF_MEMBERS = ("telltale", "has_telltale")
_BY_LENGTH = ("Finite", "Cofinite", "Co")


def is_cut_from(confirmation: Confirmation, question: Question) -> None:
    reasoning, goal = Reasoning(confirmation), meaning(question.term)
    reasoning.follows(goal, reasoning.included(goal.args[1], goal.args[2]), reasoning.steps.step("unfold", goal))


def by_levels(confirmation: Confirmation, question: Question) -> None:
    """A quantified formula or an inclusion, with tell-tales or finite languages in it."""
    parts = list(subterms(question.term))
    classes = [each.args[1] for each in parts if (each.op == "in" and each.free) or each is question.term]
    if not any(each.op in _OF_MEMBERS and each.free for each in parts) and not any(
        part.op in _BY_LENGTH for each in classes if each.op != "lambda" for part in subterms(each)
    ):
        return
    scaling, atom = Scaling(confirmation, question.term), meaning(question.term)

    def rule(term: hol.Term) -> int | None:
        is_operation = term.op == "apply" and name_of(term.args[0]) in ("_union", "_inter", "_minus")
        if term is atom and name_of(term) == "_subset" or (is_operation and term.args[1].type.name == "function"):
            return scaling.steps.step("unfold", term)
        return scaling.at_levels(term)

    scaling.after_rewriting(atom if question.expected else hol.make("not", atom), rule)
