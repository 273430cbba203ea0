"""What a reader needs to follow a probability, an entropy or a distance."""

from collections.abc import Iterable, Iterator
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Note, note
from lfl.kernel.checkers.weights.models import Model
from lfl.kernel.data.automaton import Automaton
from lfl.languages.probabilistic.paths import infinite
from lfl.languages.words import Word
from lfl.properties.probability import weight_faults
from lfl.properties.probability.evaluation.weighted import measures, models
from lfl.properties.probability.weight_faults import Fault, misweighted, remedy

_FEW_CATEGORIES = 25


def _causes(found: Iterable[Fault | None]) -> Iterator[Note]:
    return (note("weights", "{cause}", cause=str(fault)) for fault in dict.fromkeys(found) if fault)


def faults(ev: Evaluator, weighted: Iterable[Model], value: Any) -> Iterator[Note]:
    return _causes(weight_faults.fault(ev.find, model) for model in weighted)


def bad_sums(ev: Evaluator, weighted: Iterable[Model], value: Any = None) -> Iterator[Note]:
    """Weights that do not sum to 1 are most often a slip, so each value computed from them says where they are."""
    return _causes(map(misweighted, weighted))


def consistency(ev: Evaluator, model: Model, holds: bool) -> Iterator[Note]:
    fault, automaton = weight_faults.fault(ev.find, model), isinstance(model, Automaton)
    if fault is None:
        why = "a final state can be reached" if automaton else "a derivation ends with probability 1"
        yield note("mass", "the weights sum to 1 at each step, and from each place " + why)
    elif holds:
        yield note("mass", "the mass is {mass}, although {cause}", mass=1, cause=str(fault))
    else:
        # Where the weights sum to 1, the verdict did not need the mass, which is slow to find for a large grammar.
        cheap = isinstance(model, Automaton) or fault.kind == "sum" or len(model.names) <= _FEW_CATEGORIES
        total = models.mass(ev.find, model) if cheap else "below 1"
        yield note("mass", "the mass is {mass}: {cause}", mass=total, cause=f"{fault}{remedy(model)}")


def criticality(ev: Evaluator, weighted: Iterable[Model], value: Any) -> Iterator[Note]:
    if infinite(value):
        yield note("critical", "the grammar is critical: its first-moment matrix has spectral radius 1")


def divergence(ev: Evaluator, weighted: tuple[Model, Model], value: Any) -> Iterator[Note]:
    first, second = weighted
    word = measures.uncovered_word(ev.find, first, second) if infinite(value) and first != second else None
    if word is None:
        yield from bad_sums(ev, [second])
    else:
        template = "{word} has probability {weight} in the first, and 0 in the second"
        yield note("support", template, word=word, weight=models.prob(ev.find, first, word))


def gap(ev: Evaluator, weighted: tuple[Model, Model], word: Word | None) -> Iterator[Note]:
    yield from bad_sums(ev, weighted)
    if word is not None:
        first, second = (models.prob(ev.find, model, word) for model in weighted)
        template = "the largest difference is on {word}: {first} against {second}"
        yield note("gap", template, word=word, first=first, second=second)


def compared(ev: Evaluator, weighted: tuple[Model, Model], word: Word | None) -> Iterator[Note]:
    if word is None:
        yield note("equal", "each string has the same weight in both")
    else:
        first, second = (models.prob(ev.find, model, word) for model in weighted)
        template = "{word} has weight {first} in the first, and {second} in the second"
        yield note("counterexample", template, word=word, first=first, second=second)


def closest_states(ev: Evaluator, automaton: Automaton, closest: measures.Closest) -> Iterator[Note]:
    if not closest.states:
        yield note("closest", "there are no two states to tell apart")
        return
    ending = "agree on each string" if closest.word is None else "are closest: see {word}"
    one, other = closest.states
    yield note("closest", "states {one} and {other} " + ending, one=one, other=other, word=closest.word)
    yield from bad_sums(ev, [automaton])
