"""What one weighted automaton or grammar says: the weight of a string, the mass, and the expected length."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from lfl.languages.automaton import Arc, Automaton
from lfl.languages.contextfree.analysis import shortest_rules
from lfl.languages.contextfree.grammar import START, Grammar
from lfl.languages.probabilistic.branching import branching, weight_of
from lfl.languages.probabilistic.inside import string_weight
from lfl.languages.probabilistic.machine import InfiniteWeight, Machine
from lfl.languages.probabilistic.paths import reachable, reversed_arcs
from lfl.languages.probabilistic.semirings import INF, infinite
from lfl.languages.probabilistic.sums import Number
from lfl.languages.words import Word, merge_alphabets
from lfl.logic import reals
from lfl.logic.limits import NoValue

Model = Automaton | Grammar

automaton_machine = lru_cache(maxsize=256)(Machine.of)


class FiniteDistribution(Automaton):
    """The prefix tree of some strings, each of which stops with its weight."""

    def __init__(self, weights: Mapping[Word, Fraction]) -> None:
        self.weights = dict(weights)
        numbers: dict[tuple[int, str], int] = {}
        finals = {}
        for word, weight in weights.items():
            state = 0
            for symbol in word:
                state = numbers.setdefault((state, symbol), len(numbers) + 1)
            finals[state] = weight
        arcs = [Arc(source, symbol, target) for (source, symbol), target in numbers.items()]
        super().__init__(merge_alphabets(*weights), map(str, range(len(numbers) + 1)), [0], finals, arcs, weighted=True)


def machine_of(model: Model) -> Machine | None:
    return automaton_machine(model) if isinstance(model, Automaton) else branching(model).machine


def prob(model: Model, word: Word) -> Number:
    if isinstance(model, Grammar):
        return string_weight(model, word)
    return reals.checked(automaton_machine(model).weight(word))


def mass(model: Model) -> Number:
    try:
        total = branching(model).mass if isinstance(model, Grammar) else automaton_machine(model).mass
    except InfiniteWeight:
        return INF
    return reals.checked(total) if isinstance(total, Fraction) else total


class Fault(NamedTuple):
    """Why the mass may not be 1.

    `kind` is "sum" (the weights at `place` sum to `total`), "stuck" (nothing finishes from `place`), "grows"
    (derivations from `place` may go on for ever) or "starts" (there are `total` start states).
    """

    kind: str
    place: str
    total: Fraction | None = None

    def __str__(self) -> str:
        return {
            "sum": f"the weights of {self.place} sum to {number_text(self.total or Fraction(0))}, not 1",
            "stuck": f"{self.place} is reached and can never finish",
            "grows": f"{self.place} branches so fast that a derivation may never end",
            "starts": f"{self.total} states start, each with weight 1",
        }[self.kind]


def number_text(value: Fraction) -> str:
    """A fraction as a decimal, if that is exact and short."""
    digits = next((digits for digits in range(1, 25) if 10**digits % value.denominator == 0), None)
    if value.denominator == 1 or digits is None:
        return str(value)
    whole, rest = divmod(int(value * 10**digits), 10**digits)
    return f"{whole}.{rest:0{digits}}"


@lru_cache(maxsize=256)
def _local_fault(model: Model) -> Fault | None:
    if isinstance(model, FiniteDistribution):
        total = sum(model.weights.values(), Fraction(0))
        return None if total == 1 else Fault("sum", "the strings", total)
    if isinstance(model, Grammar):
        places = [f"category {name}" for name in model.names]
        links = [{child: None for rule in rules for child in rule.categories} for rules in model.by_left]
        totals = [sum(map(weight_of, rules), Fraction(0)) for rules in model.by_left]
        starts, finishing = [START], set(shortest_rules(model))
    else:
        places = [f"state {name}" for name in model.states]
        links, totals = [{} for _ in places], [Fraction(0)] * model.size
        for state, weight in zip(model.finals, model.final_weights, strict=True):
            totals[state] += weight
        for source, _, target, weight in model.arcs:
            if weight:
                totals[source] += weight
                links[source][target] = None
        starts, finishing = list(model.starts), reachable(reversed_arcs(links), model.accepting)
    reached = sorted(reachable(links, starts))
    faults = [Fault("sum", places[place], totals[place]) for place in reached if totals[place] != 1]
    faults += [Fault("stuck", places[place]) for place in reversed(reached) if place not in finishing]
    if faults:
        return faults[0]
    return None if len(starts) == 1 else Fault("starts", "", Fraction(len(starts)))


def misweighted(model: Model) -> Fault | None:
    """A reachable state or category whose weights do not sum to 1."""
    found = _local_fault(model)
    return found if found and found.kind == "sum" else None


@lru_cache(maxsize=256)
def fault(model: Model) -> Fault | None:
    """The first fault among the reachable states or categories. Without one the mass is 1."""
    if found := _local_fault(model):
        return found
    if isinstance(model, Grammar) and (group := branching(model).masses.all_ones()):
        return Fault("grows", f"category {branching(model).grammar.names[min(group)]}")
    return None


def consistent(model: Model) -> bool:
    """Whether the mass is 1. Where the weights sum to 1 at each place, this takes no root-finding."""
    found = fault(model)
    if found is None:
        return True
    if found.kind in ("stuck", "grows") and (isinstance(model, Grammar) or len(model.starts) == 1):
        return False
    total = mass(model)
    return not infinite(total) and reals.compare(total, 1) == 0


def remedy(model: Model) -> str:
    """The end of a message about a mass that is not 1. Weights that were rounded are the usual cause."""
    return "; `normalised(...)` scales them to sum to 1" if misweighted(model) else ""


def require_distribution(model: Model, purpose: str) -> None:
    if not consistent(model):
        raise NoValue(f"{purpose} needs a distribution, and the mass is not 1: {fault(model)}{remedy(model)}")


def expected_length(model: Model) -> Number:
    require_distribution(model, "expected_length")
    if isinstance(model, Grammar):
        return branching(model).expected_length
    chain = automaton_machine(model).pushed.chain
    return chain.total([sum(row.values(), Fraction(0)) for row in chain.rows])
