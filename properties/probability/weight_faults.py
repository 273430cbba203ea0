"""The place to blame when the mass of a weighted automaton or grammar is not 1. No verdict rests on it."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from lfl.evaluator.certificates import Find
from lfl.kernel.checkers.grammars.analysis import shortest_rules
from lfl.kernel.checkers.weights.inside import weight_of
from lfl.kernel.checkers.weights.models import FiniteDistribution, Model
from lfl.kernel.data.grammar import START, Grammar
from lfl.languages.probabilistic.paths import reachable, reversed_arcs
from lfl.properties.probability.evaluation.weighted.branching import branching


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


def remedy(model: Model) -> str:
    """The end of a message about a mass that is not 1. Weights that were rounded are the usual cause."""
    return "; `normalised(...)` scales them to sum to 1" if misweighted(model) else ""


@lru_cache(maxsize=256)
def fault(find: Find, model: Model) -> Fault | None:
    """The first fault among the reachable states or categories. Without one the mass is 1."""
    if found := _local_fault(model):
        return found
    if isinstance(model, Grammar) and (group := branching(find, model).masses.group_below_one()):
        return Fault("grows", f"category {branching(find, model).grammar.names[min(group)]}")
    return None


def cause(find: Find, model: Model, with_remedy: bool = False) -> str:
    return f"{fault(find, model)}{remedy(model) if with_remedy else ''}"
