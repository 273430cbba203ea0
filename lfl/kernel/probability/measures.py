"""Probabilities, entropies and distances."""

from collections.abc import Callable
from typing import Any

from lfl.kernel.contextfree.conversions import grammar_of
from lfl.kernel.evaluator import Evaluator
from lfl.kernel.findings import Explained, Finding, evidence
from lfl.kernel.registry import operation
from lfl.kernel.regular import regular
from lfl.languages.automaton import Automaton
from lfl.languages.probabilistic import events, measures, models
from lfl.languages.probabilistic.models import Model
from lfl.logic import reals
from lfl.logic.limits import Unsettled

BASIS = "path sums"


def _register(name: str, compute: Callable[..., Any], wording: str = "bad_sums") -> None:
    @operation(name, basis=BASIS)
    def measure(ev: Evaluator, *weighted: Model) -> Explained:
        value = compute(*weighted)
        return Explained(value, (evidence(f"probability.{wording}", value=value, weighted=weighted),))


_register("mass", models.mass, "faults")
_register("expected_length", models.expected_length, "criticality")
_register("entropy", measures.entropy)
_register("cross_entropy", measures.cross_entropy, "divergence")
_register("kl", measures.kl, "divergence")
_register("l1", measures.l1)
_register("l2", measures.l2)


@operation("prob", basis=BASIS)
def _prob(ev: Evaluator, model: Model, event: Any) -> Explained:
    if type(event) is tuple:
        value = models.prob(model, event)
    elif (language := regular(ev, event)) is not None:
        value = models.mass(events.within(model, language))
    elif (grammar := grammar_of(ev, event)) is not None:
        value = models.mass(events.derived_by(model, grammar))
    else:
        raise Unsettled("the probability of an event needs it as a regular language or an unambiguous grammar")
    return Explained(value, (evidence("probability.bad_sums", value=value, weighted=(model,)),))


@operation("consistent", basis=BASIS)
def _consistent(ev: Evaluator, model: Model) -> Finding:
    holds = models.consistent(model)
    return Finding(holds, (evidence("probability.consistency", holds=holds, model=model),))


@operation("linf", basis=BASIS)
def _linf(ev: Evaluator, *weighted: Model) -> Explained:
    size, word = measures.linf(*weighted)
    return Explained(reals.checked(size), (evidence("probability.gap", word=word, weighted=weighted),))


@operation("distinguishability", basis=BASIS)
def _distinguishability(ev: Evaluator, automaton: Automaton) -> Explained:
    closest = measures.distinguishability(automaton)
    size = reals.checked(closest.size) if closest.states else closest.size
    return Explained(size, (evidence("probability.closest_states", closest=closest, automaton=automaton),))
