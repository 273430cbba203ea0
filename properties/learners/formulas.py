"""Questions about an iterative learner whose answers are hints."""

from collections.abc import Callable

from lfl.kernel.typed.terms import Term, variable
from lfl.kernel.typed.types import tuple_of
from lfl.logic.terms import for_some
from lfl.properties.learners.evaluation.iterative import Iterative
from lfl.properties.learners.evaluation.statements import both, every, negated, some


def state_variable(learner: Iterative) -> Term:
    types = [each.type for each in learner.parameters]
    return variable("h", types[0] if len(types) == 1 else tuple_of(*types))


def some_state(learner: Iterative, body: Callable[[Term], Term]) -> Term:
    binders, state = learner.any_state()
    return for_some(binders, both(learner.admitted(state), body(state)))


def entered(learner: Iterative, state: Term, target: Term) -> Term:
    """That some element of the target leads to this state from another."""

    def leads_there(h: Term) -> Term:
        moves = negated(learner.same(h, state))
        return some("x", target, lambda x: both(moves, learner.same(learner.after(h, [x]), state)))

    return some_state(learner, leads_there)


def no_text_reaches(
    learner: Iterative, target: Term, length: int, condition: Callable[[Term, list[Term]], Term]
) -> Term:
    """That no text of this length from the target meets `condition(state, items)`."""

    def over(chosen: list[Term]) -> Term:
        if len(chosen) == length:
            return negated(condition(learner.after(learner.state(learner.first), chosen), chosen))
        return every("x", target, lambda x: over([*chosen, x]))

    return over([])
