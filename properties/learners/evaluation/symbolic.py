"""A given iterative learner on a text whose items depend on variables."""

from collections.abc import Sequence
from typing import Any

from lfl.evaluator.definedness import require_defined_sets
from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.flat.flattener import Flattener
from lfl.evaluator.flat.shapes import evaluated
from lfl.evaluator.handlers import Handlers
from lfl.kernel.typed.terms import TRUE, Term, make
from lfl.properties.learners.evaluation.iterative import Iterative
from lfl.properties.learners.evaluation.statements import both, given

HANDLERS = Handlers()


def _written_out(ev: Evaluator, learner: Term, text: Term) -> tuple[Iterative, list[Term]] | None:
    if learner.free or text.op != "list" or not isinstance(value := ev.value(learner), Iterative):
        return None
    require_defined_sets(ev, value.family)
    return value, [item for item in text.args if item.op != "pause"]


def _state(flattener: Flattener, learner: Iterative, items: Sequence[Term], premise: Term = TRUE) -> Term:
    """The state after the items. Where the premise holds, each item and each step must have a value."""
    state = learner.state(learner.first)
    for item in items:
        evaluated(flattener, item)
        state = learner.after(state, [item])
        flattener.need(flattener.flat(given(premise, learner.valid(state))), "the learner leaves its class")
    return state


@HANDLERS.operation("flatten")
def _locking(ev: Evaluator, flattener: Flattener, term: Term, args: Sequence[Term]) -> Any:
    if term.op != "locking" or (found := _written_out(ev, term.args[0], args[2])) is None:
        return NotImplemented
    (learner, items), target = found, term.args[1]
    inside = both(*(make("in", item, target) for item in items))
    return flattener.flat(both(inside, learner.locked(_state(flattener, learner, items, inside), target)))


@HANDLERS.operation("flat_call", Iterative)
def _guess(ev: Evaluator, learner: Iterative, flattener: Flattener, term: Term) -> Any:
    if (found := _written_out(ev, *term.args)) is None:
        return NotImplemented
    return learner.guess(_state(flattener, *found))
