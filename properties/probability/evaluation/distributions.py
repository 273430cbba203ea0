"""Distributions on finitely many strings, and the domain of them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Finding, finding
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import Pairs, literal, write
from lfl.evaluator.weights import with_weights
from lfl.kernel.checkers.grammars.analysis import is_finite
from lfl.kernel.checkers.weights.models import FiniteDistribution
from lfl.kernel.data.automaton import Automaton
from lfl.kernel.data.grammar import Grammar
from lfl.kernel.limits import NoValue
from lfl.kernel.typed.terms import Term, make
from lfl.kernel.typed.types import AUTOMATON, DISTRIBUTIONS
from lfl.languages.regular import RegularLanguage
from lfl.languages.structure import language_of
from lfl.languages.words import Alphabet
from lfl.properties.probability.evaluation.weighted import models

HANDLERS = Handlers()


@dataclass(frozen=True)
class Distributions:
    of_weighted_objects = True
    alphabet: Alphabet | None


def rational(value: Any, role: str) -> Fraction:
    if not isinstance(value, int | Fraction):
        raise NoValue(f"{role} must be a rational number")
    return Fraction(value)


@HANDLERS.operation("Distribution")
def _domain(ev: Evaluator, alphabet: Alphabet | None = None) -> Distributions:
    return Distributions(alphabet)


@HANDLERS.operation("distribution")
def _distribution(ev: Evaluator, pairs: Pairs) -> FiniteDistribution:
    weights = {word: rational(weight, "a weight") for word, weight in pairs}
    if len(weights) < len(pairs) or any(weight < 0 for weight in weights.values()):
        raise NoValue("a distribution gives each string one weight, which is not negative")
    return FiniteDistribution(weights)


@HANDLERS.operation("in", Automaton | Grammar, Distributions, basis="path sums")
def _is_distribution(ev: Evaluator, model: Automaton | Grammar, domain: Distributions) -> Any:
    if not models.consistent(ev.find, with_weights(model)):
        return finding(False, "mass", "the mass is not 1: {cause}", cause=ev.find("fault", ev.find, model))
    if domain.alphabet is not None and not set(model.symbols) <= set(domain.alphabet):
        inside = ev.subset(model, RegularLanguage.everything(domain.alphabet))
        if not inside:
            return inside
    if isinstance(model, FiniteDistribution):
        return Finding(True)
    if not (is_finite(model) if isinstance(model, Grammar) else language_of(model).is_finite()):
        return finding(False, "support", "infinitely many strings have weight")
    if models.machine_of(ev.find, model) is None:
        return NotImplemented
    return finding(True, "support", "finitely many strings have weight, and the mass is 1")


@write.register
def _write_domain(domain: Distributions) -> Term:
    return make("Distribution", type=DISTRIBUTIONS, alphabet=domain.alphabet)


@write.register
def _write_distribution(distribution: FiniteDistribution) -> Term:
    return make("distribution", literal(Pairs(distribution.weights.items())), type=AUTOMATON)
