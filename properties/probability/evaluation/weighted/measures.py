"""Entropies and distances of weighted automata and grammars, each by the most exact method that applies."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from lfl.evaluator.certificates import Find
from lfl.kernel import reals
from lfl.kernel.checkers.grammars.analysis import trim
from lfl.kernel.checkers.grammars.normal_forms import in_chomsky_form
from lfl.kernel.checkers.weights.inside import weight_of
from lfl.kernel.checkers.weights.models import Model
from lfl.kernel.data.automaton import Automaton
from lfl.kernel.data.grammar import START, Category, Grammar, Rule
from lfl.kernel.enclosures import Enclosure
from lfl.kernel.limits import NoValue, OutOfTime, Unsettled
from lfl.languages.contextfree.operations import minus, right_linear
from lfl.languages.probabilistic.machine import Machine, Pairs
from lfl.languages.probabilistic.paths import INF, infinite
from lfl.languages.structure import language_of
from lfl.languages.words import Word
from lfl.properties.contextfree.evaluation.inclusion import evidently_within, example
from lfl.properties.probability.evaluation.weighted import distances, entropies, listing
from lfl.properties.probability.evaluation.weighted.ambiguity import surely_unambiguous
from lfl.properties.probability.evaluation.weighted.branching import branching
from lfl.properties.probability.evaluation.weighted.distances import Gap
from lfl.properties.probability.evaluation.weighted.models import (
    consistent,
    expected_length,
    machine_of,
    mass,
    require_distribution,
)
from lfl.properties.probability.evaluation.weighted.products import grammar_product
from lfl.properties.probability.evaluation.weighted.rewritten import weighted_chomsky
from lfl.properties.probability.evaluation.weighted.sums import Number, enclosed, total_weight

MAX_PRODUCT_RULES = 2_000


def _alike(first: Model, second: Model) -> bool:
    """Whether they are the same, but for the names of categories and the order of rules."""
    if isinstance(first, Grammar) and isinstance(second, Grammar):
        return Counter(first.rules) == Counter(second.rules) or _by_names(first) == _by_names(second)
    return first == second


def _by_names(grammar: Grammar) -> tuple[str, Counter[Any]]:
    named = [Category(name) for name in grammar.names]
    return grammar.names[START], Counter(
        (named[left], weight, *(item if isinstance(item, str) else named[item] for item in right))
        for left, right, weight in grammar.rules
    )


def differing_word(find: Find, first: Model, second: Model) -> Word | None:
    """A string whose weights differ, or None if there is none. For some grammars that stays unsettled."""
    if _alike(first, second):
        return None
    own, other = machine_of(find, first), machine_of(find, second)
    if own is not None and other is not None:
        return distances.differing_word(find, own, other)
    if isinstance(first, Grammar) and isinstance(second, Grammar):
        for one, another in ((first, second), (second, first)):
            form = weighted_chomsky(find, one) if in_chomsky_form(another) else trim(one)
            if form.weighted and _alike(form, trim(another)):
                return None
    return listing.differing_word(find, first, second)


def entropy(find: Find, model: Model) -> Number:
    require_distribution(find, model, "entropy")
    return _cross_entropy(find, model, model)


def cross_entropy(find: Find, first: Model, second: Model) -> Number:
    """The second may have mass below 1."""
    require_distribution(find, first, "cross-entropy")
    if not consistent(find, second) and (infinite(total := mass(find, second)) or reals.compare(total, 1) > 0):
        cause = find("fault", find, second, True)
        raise NoValue(f"cross-entropy needs a distribution, and the mass is above 1: {cause}")
    return _cross_entropy(find, first, second)


def kl(find: Find, first: Model, second: Model) -> Number:
    require_distribution(find, first, "kl")
    if _alike(first, second):
        return 0
    cross = cross_entropy(find, first, second)
    if infinite(cross):
        return INF
    machines = _machines(find, first, second)
    if machines and not machines[1].unambiguous and distances.same_weights(find, *machines):
        return 0
    return reals.subtract(cross, entropy(find, first))


@lru_cache(maxsize=64)
def uncovered_word(find: Find, first: Model, second: Model) -> Word | None:
    """A string with weight in the first and none in the second. None means none unless the second is a grammar."""
    own, other = machine_of(find, first), machine_of(find, second)
    if other is None:
        return listing.first_without_weight(find, first, second)
    if own is not None and other.deterministic and own.arcs and other.arcs and _covers(own, other):
        return None
    covered = language_of(other.automaton())
    if isinstance(first, Grammar):
        return example(find, minus(first, covered))
    return language_of(first).shortest_outside(covered, first.symbols)


def _covers(first: Machine, second: Machine) -> bool:
    pairs = Pairs(first, second)
    return all(
        first.arcs[p].keys() <= second.arcs[q].keys() and (p not in first.finals or q in second.finals)
        for p, q in pairs.states
    )


@lru_cache(maxsize=64)
def _cross_entropy(find: Find, first: Model, second: Model) -> Number:
    machines = _machines(find, first, second)
    if not machines and isinstance(first, Grammar) and isinstance(second, Grammar):
        by_rules = _cross_entropy_of_rules(find, first, second)
        if by_rules is not None:
            return by_rules
    if first != second and uncovered_word(find, first, second) is not None:
        return INF
    if machines:
        closed = entropies.closed_cross_entropy(find, *machines)
        return enclosed(_enclose_cross_entropy, find, first, second) if closed is None else closed
    other = machine_of(find, second)
    if first != second and other is None:
        assert isinstance(second, Grammar)
        return _cross_entropy_against_grammar(find, first, second)
    if infinite(expected_length(find, first)):
        if other is None:
            raise Unsettled("the expected length is infinite, so the long strings cannot be bounded")
        return INF  # An automaton's weights fall exponentially with the length.
    assert isinstance(first, Grammar)
    by_arcs = None if other is None else _cross_entropy_of_arcs(find, first, other.lumped)
    return enclosed(listing.enclose_cross_entropy, find, first, second) if by_arcs is None else by_arcs


def _cross_entropy_of_rules(find: Find, first: Grammar, second: Grammar) -> Number | None:
    """If an unambiguous second grammar has each rule of the first, log q(w) is a sum over the rules used."""
    process, other = branching(find, first), branching(find, second).grammar
    costs = _weights_of_same_rules(process.grammar, other)
    if costs is None or not surely_unambiguous(find, other):
        return None
    if process.is_critical:
        # Infinitely many steps are expected, and a group that branches has a rule of weight below 1.
        if first == second:
            return INF
        raise Unsettled("the expected length is infinite")
    return process.surprisal(costs)


def _weights_of_same_rules(first: Grammar, second: Grammar) -> dict[Rule, Fraction] | None:
    """The second's weight for each rule of the first. Categories are matched by name, or else in order."""
    weights = {(rule.left, rule.right): weight_of(rule) for rule in second.rules}
    numbers = {name: number for number, name in enumerate(second.names)}
    by_name = [START, *(numbers.get(name, -1) for name in first.names[1:])]
    for match in (by_name, range(len(first.names))):
        with suppress(KeyError):
            return {
                rule: weights[match[rule.left], tuple(x if isinstance(x, str) else match[x] for x in rule.right)]
                for rule in first.rules
            }
    return None


def _cross_entropy_of_arcs(find: Find, first: Grammar, second: Machine) -> Number | None:
    """Against a deterministic automaton, log q(w) is a sum over the arcs used (Nederhof and Satta 2004)."""
    if not second.deterministic:
        return None
    try:
        # Two products with the same rules. Their weights differ by those of the arcs that each rule takes.
        square = Pairs(second, second)
        runs, weighted = (
            grammar_product(first, square.machine(weigh), MAX_PRODUCT_RULES)
            for weigh in (lambda *_: Fraction(1), lambda weight, _: weight)
        )
        costs = {rule: weight_of(same) / weight_of(rule) for rule, same in zip(runs.rules, weighted.rules, strict=True)}
        process = branching(find, runs)
        return None if process.is_critical else process.surprisal(costs)
    except OutOfTime:
        raise
    except Unsettled:
        return None


def _cross_entropy_against_grammar(find: Find, first: Model, second: Grammar) -> Number:
    """For a grammar that is no automaton. A sum over infinitely many strings needs each to have weight in it."""
    weights = listing.all_weights(find, first, second)
    if weights is not None:
        covered = all(q != 0 for _, q in weights)
        return reals.add(*(reals.multiply(-1, p, reals.log2(q)) for p, q in weights)) if covered else INF
    if not evidently_within(find, first if isinstance(first, Grammar) else right_linear(language_of(first)), second):
        raise Unsettled("it is not evident that the second grammar derives each string of the first")
    if infinite(expected_length(find, first)):
        raise Unsettled("the expected length is infinite, so the long strings cannot be bounded")
    return enclosed(listing.enclose_cross_entropy, find, first, second)


def _machines(find: Find, first: Model, second: Model) -> tuple[Machine, Machine] | None:
    own, other = machine_of(find, first), machine_of(find, second)
    if own is None or other is None:
        return None
    return own if own.deterministic else own.lumped, other if other.deterministic else other.lumped


def _enclose_cross_entropy(find: Find, first: Model, second: Model, bits: int) -> Enclosure:
    machines = _machines(find, first, second)
    assert machines
    return entropies.enclose_cross_entropy(find, *machines, bits)


def _require_finite(find: Find, purpose: str, *models: Model) -> None:
    for model in models:
        if infinite(mass(find, model)):
            raise NoValue(f"{purpose} needs a finite mass: {find('fault', find, model)}")


def _enclose_overlap(find: Find, pair: frozenset[Model], bits: int) -> Enclosure:
    first, second = pair
    if machines := _machines(find, first, second):
        return distances.enclose_overlap(find, *machines, bits)
    return listing.enclose_overlap(find, first, second, bits)


def l1(find: Find, first: Model, second: Model) -> reals.Real:
    _require_finite(find, "l1", first, second)
    if _alike(first, second):
        return 0
    machines = _machines(find, first, second)
    overlap = distances.closed_overlap(find, *machines) if machines else None
    if overlap is None:
        # One number for both orders, so that l1(P, Q) == l1(Q, P) is seen.
        overlap = enclosed(_enclose_overlap, find, frozenset({first, second}))
    return reals.add(mass(find, first), mass(find, second), reals.multiply(-2, overlap))


def l2(find: Find, first: Model, second: Model) -> reals.Real:
    _require_finite(find, "l2", first, second)
    if _alike(first, second):
        return 0
    machines = _machines(find, first, second)
    if machines is None:
        return enclosed(listing.enclose_l2, find, first, second)
    return 0 if distances.same_weights(find, *machines) else reals.sqrt(distances.squared_l2(find, *machines))


def linf(find: Find, first: Model, second: Model) -> Gap:
    _require_finite(find, "linf", first, second)
    if _alike(first, second):
        return Gap(Fraction(0), None)
    machines = _machines(find, first, second)
    return distances.largest_gap(find, *machines) if machines else listing.largest_gap(find, first, second)


class Closest(NamedTuple):
    """The two states whose strings are hardest to tell apart. With one state the size is `inf`."""

    size: Number
    states: tuple[str, ...] = ()
    word: Word | None = None


def distinguishability(find: Find, automaton: Automaton) -> Closest:
    machines = [Machine.of(automaton, [state]) for state in range(automaton.size)]
    for name, machine in zip(automaton.states, machines, strict=True):
        if infinite(total_weight(find, machine)):
            raise NoValue(f"the strings from state {name} have infinite mass: {find('fault', find, automaton)}")
    best = Closest(INF)
    for (name, machine), (other_name, other) in combinations(zip(automaton.states, machines, strict=True), 2):
        gap = distances.largest_gap(find, machine, other, enough=best.size)
        if gap.size < best.size:
            best = Closest(gap.size, (name, other_name), gap.word)
    return best
