"""A weighted automaton or grammar rewritten: scaled to sum to 1, or in Chomsky's form with each string's weight."""

import math
from collections import defaultdict
from fractions import Fraction

from lfl.kernel.checkers.certificates import Find
from lfl.kernel.checkers.grammars.grammar import START, Grammar, Item, distinct_names
from lfl.kernel.checkers.grammars.normal_forms import chomsky
from lfl.kernel.checkers.regular.automaton import Arc, Automaton
from lfl.kernel.weighted.branching import branching
from lfl.kernel.weighted.inside import Parser, short_rules
from lfl.kernel.weighted.solutions import Solution
from lfl.languages.probabilistic.machine import InfiniteWeight
from lfl.languages.probabilistic.models import FiniteDistribution, Model, weight_of
from lfl.logic.limits import Unsettled


def normalised(model: Model) -> Model:
    """The weights at each category or state, scaled to sum to 1. Those that are all 0 stay so."""
    if isinstance(model, Grammar):
        sums = [sum(map(weight_of, rules)) or 1 for rules in model.by_left]
        rules = tuple(rule._replace(weight=weight_of(rule) / sums[rule.left]) for rule in model.rules)
        return Grammar(model.symbols, model.names, rules)
    if isinstance(model, FiniteDistribution):
        total = sum(model.weights.values()) or 1
        return FiniteDistribution({word: Fraction(weight, total) for word, weight in model.weights.items()})
    states, starts, arcs = model.states, model.starts, model.arcs
    if len(starts) > 1:  # a start has weight 1, so empty arcs from a new one share that out
        states, arcs = distinct_names([*states, "start"]), (*arcs, *(Arc(model.size, None, each) for each in starts))
        starts = (model.size,)
    finals = dict(zip(model.finals, model.final_weights, strict=True))
    totals = [finals.get(state, 0) for state in range(len(states))]
    for arc in arcs:
        totals[arc.source] += arc.weight
    finals = {state: Fraction(weight, totals[state] or 1) for state, weight in finals.items()}
    arcs = tuple(arc._replace(weight=Fraction(arc.weight, totals[arc.source] or 1)) for arc in arcs)
    return Automaton(model.symbols, states, starts, finals, arcs, weighted=True)


def _all_rational(solution: Solution) -> bool:
    """Whether each unknown is a fraction or `inf`. That the search found none does not show that there is none."""
    if None not in solution.rational:
        return True
    if any(map(solution.surely_not_rational, range(len(solution.system)))):
        return False
    raise Unsettled("it is not known whether the weights of the empty string are rational")


def weighted_chomsky(find: Find, grammar: Grammar) -> Grammar:
    """Chomsky's form, with the weight of each string kept if the rules' weights are then rational; else with none.

    A category of the form derives the non-empty strings of its namesake. So where the grammar is a proper one, the
    category's mass is 1 less the weight of the empty string, and dividing by that keeps each sum of weights at 1.
    """
    short = short_rules(find, grammar)
    if not grammar.weighted or not _all_rational(short.empty):
        return chomsky(grammar)
    try:
        parser = Parser(short, Fraction, short.empty.rational, short.solid)
    except InfiniteWeight:
        return chomsky(grammar)
    weights: dict[tuple[int, tuple[Item, ...]], Fraction] = defaultdict(Fraction)
    for symbol, leaf in short.leaves.items():
        weights.update(((left, (symbol,)), weight) for left, weight in parser.above[leaf].items())
    for rule in short.rules:
        for left, weight in parser.above[rule.left].items() if len(rule.right) == 2 else ():
            weights[left, rule.right] += weight * rule.weight
    masses: dict[Item | None, Fraction] = {}
    if branching(find, grammar).all_masses_one:
        masses.update((category, 1 - weight) for category, weight in parser.empty.items())

    def weigh(left: int | None, right: tuple[Item, ...]) -> Fraction:
        if not right:
            return Fraction(parser.empty[START])
        weight = math.prod((masses.get(each, 1) for each in right), start=weights[left or START, right])
        return Fraction(weight, masses.get(left) or 1)

    return chomsky(grammar, weigh)
