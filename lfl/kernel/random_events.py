"""The probability of a regular set of strings."""

from typing import Any

from lfl.kernel.evaluator import Evaluator
from lfl.kernel.probability.measures import BASIS
from lfl.kernel.registry import operation
from lfl.kernel.regular import regular
from lfl.languages.automaton import Automaton
from lfl.languages.probabilistic import events, models
from lfl.logic.limits import Unsettled


@operation("prob", basis=BASIS)
def _of_event(ev: Evaluator, model: models.Model, language: Any) -> Any:
    if type(language) is tuple:
        return NotImplemented
    if (event := regular(ev, language)) is None:
        raise Unsettled("the probability of an event is computed when the event is given as a regular language")
    if isinstance(model, Automaton):
        return models.mass(events.automaton_within(model, event))
    within = events.grammar_within(model, event)
    return models.mass(within) if within.rules else 0
