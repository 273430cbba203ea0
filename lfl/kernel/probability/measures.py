"""Probabilities, entropies and distances, with what a reader needs to follow them."""

from collections.abc import Callable
from typing import Any

from lfl.kernel.evaluator import Evaluator
from lfl.kernel.findings import Explained, Finding, Note, note
from lfl.kernel.registry import operation
from lfl.languages.automaton import Automaton
from lfl.languages.probabilistic import measures, models
from lfl.languages.probabilistic.models import Model
from lfl.languages.probabilistic.semirings import infinite
from lfl.languages.words import Word
from lfl.logic import reals

BASIS = "path sums"


def _faults(*weighted: Model) -> tuple[Note, ...]:
    found = dict.fromkeys(map(models.fault, weighted))
    return tuple(note("weights", "{cause}", cause=str(fault)) for fault in found if fault)


def _bad_sums(ev: Evaluator, *weighted: Model) -> tuple[Note, ...]:
    """Weights that do not sum to 1 are most often a slip, so each value computed from them says where they are."""
    found = dict.fromkeys(map(models.misweighted, weighted)) if ev.explaining else {}
    return tuple(note("weights", "{cause}", cause=str(fault)) for fault in found if fault)


@operation("prob", object, tuple, basis=BASIS)
def _prob(ev: Evaluator, model: Model, word: Word) -> Explained:
    return Explained(models.prob(model, word), _bad_sums(ev, model))


@operation("mass", basis=BASIS)
def _mass(ev: Evaluator, model: Model) -> Explained:
    return Explained(models.mass(model), _faults(model))


@operation("consistent", basis=BASIS)
def _consistent(ev: Evaluator, model: Model) -> Finding:
    holds = models.consistent(model)
    if not ev.explaining:
        return Finding(holds)
    if models.fault(model) is None:
        why = "a final state can be reached" if isinstance(model, Automaton) else "a derivation ends with probability 1"
        return Finding(True, (note("mass", "the weights sum to 1 at each step, and from each place " + why),))
    template = "the mass is {mass}" + ", although {cause}" * holds + ": {cause}" * (not holds)
    total = models.mass(model) if holds or models.mass_is_cheap(model) else "below 1"
    return Finding(holds, (note("mass", template, mass=total, cause=str(models.fault(model))),))


@operation("expected_length", basis=BASIS)
def _expected_length(ev: Evaluator, model: Model) -> Explained:
    length = models.expected_length(model)
    why = note("critical", "the grammar is critical: its first-moment matrix has spectral radius 1")
    return Explained(length, (why,) * infinite(length))


@operation("entropy", basis=BASIS)
def _entropy(ev: Evaluator, model: Model) -> Any:
    return measures.entropy(model)


def _register_divergence(name: str, compute: Callable[[Model, Model], Any]) -> None:
    @operation(name, basis=BASIS)
    def divergence(ev: Evaluator, first: Model, second: Model) -> Explained:
        value = compute(first, second)
        word = measures.uncovered_word(first, second) if infinite(value) and first != second and ev.explaining else None
        if word is None:
            return Explained(value, _bad_sums(ev, second))
        template = "{word} has probability {weight} in the first, and 0 in the second"
        return Explained(value, (note("support", template, word=word, weight=models.prob(first, word)),))


_register_divergence("cross_entropy", measures.cross_entropy)
_register_divergence("kl", measures.kl)


@operation("l1", basis=BASIS)
def _l1(ev: Evaluator, first: Model, second: Model) -> Explained:
    return Explained(measures.l1(first, second), _bad_sums(ev, first, second))


@operation("l2", basis=BASIS)
def _l2(ev: Evaluator, first: Model, second: Model) -> Explained:
    return Explained(measures.l2(first, second), _bad_sums(ev, first, second))


@operation("linf", basis=BASIS)
def _linf(ev: Evaluator, first: Model, second: Model) -> Explained:
    size, word = measures.linf(first, second)
    notes = _bad_sums(ev, first, second)
    if word is not None and ev.explaining:
        weights = {"first": models.prob(first, word), "second": models.prob(second, word)}
        notes += (note("gap", "the largest difference is on {word}: {first} against {second}", word=word, **weights),)
    return Explained(reals.checked(size), notes)


@operation("distinguishability", basis=BASIS)
def _distinguishability(ev: Evaluator, automaton: Automaton) -> Explained:
    size, states, word = measures.distinguishability(automaton)
    if not states:
        return Explained(size, (note("vacuous", "there are no two states to tell apart"),))
    template = "states {one} and {other} " + ("agree on each string" if word is None else "are closest: see {word}")
    closest = note("closest", template, one=states[0], other=states[1], word=word)
    return Explained(reals.checked(size), (closest, *_bad_sums(ev, automaton)))
