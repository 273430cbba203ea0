"""What one weighted automaton or grammar says: the weight of a string, the mass, and the expected length."""

from fractions import Fraction

from lfl.evaluator.certificates import Find
from lfl.kernel import reals
from lfl.kernel.checkers.weights.estimates import Text, tally
from lfl.kernel.checkers.weights.models import FiniteDistribution, Model
from lfl.kernel.data.automaton import Automaton
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.limits import NoValue
from lfl.languages.probabilistic.machine import InfiniteWeight, Machine
from lfl.languages.probabilistic.models import automaton_machine
from lfl.languages.probabilistic.paths import INF, infinite
from lfl.languages.words import Word
from lfl.properties.probability.evaluation.weighted.branching import branching
from lfl.properties.probability.evaluation.weighted.inside import string_weight
from lfl.properties.probability.evaluation.weighted.sums import Chain, Number, total_weight


def machine_of(find: Find, model: Model) -> Machine | None:
    return automaton_machine(model) if isinstance(model, Automaton) else branching(find, model).machine


def prob(find: Find, model: Model, word: Word) -> Number:
    if isinstance(model, Grammar):
        return string_weight(find, model, word)
    return reals.checked(automaton_machine(model).weight(word))


def mass(find: Find, model: Model) -> Number:
    if isinstance(model, FiniteDistribution):
        return reals.add(*model.weights.values())
    if isinstance(model, Grammar):
        total = branching(find, model).mass
    else:
        try:
            machine = automaton_machine(model)
        except InfiniteWeight:
            return INF
        total = total_weight(find, machine)
    return reals.checked(total) if isinstance(total, Fraction) else total


def likelihood(find: Find, model: Model, text: Text) -> Number:
    return reals.multiply(*(reals.power(prob(find, model, word), times) for word, times in tally(text).items()))


def consistent(find: Find, model: Model) -> bool:
    """Whether the mass is 1. Where no category's weights sum to more than 1, this takes no root-finding."""
    if isinstance(model, Grammar) and max((process := branching(find, model)).sums) <= 1:
        return process.all_masses_one
    total = mass(find, model)
    return not infinite(total) and reals.compare(total, 1) == 0


def require_distribution(find: Find, model: Model, purpose: str) -> None:
    if not consistent(find, model):
        raise NoValue(f"{purpose} needs a distribution, and the mass is not 1: {find('fault', find, model, True)}")


def expected_length(find: Find, model: Model) -> Number:
    require_distribution(find, model, "expected_length")
    if isinstance(model, Grammar):
        return branching(find, model).expected_length
    machine = automaton_machine(model).pushed
    return Chain(find, machine.starts, machine.rows).total([sum(row.values(), Fraction(0)) for row in machine.rows])
