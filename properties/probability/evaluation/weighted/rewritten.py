"""A weighted automaton or grammar rewritten: scaled to sum to 1, or in Chomsky's form with each string's weight."""

import math
from collections import defaultdict
from fractions import Fraction

from lfl.evaluator.certificates import Find
from lfl.kernel.checkers.grammars.normal_forms import chomsky
from lfl.kernel.data.grammar import START, Grammar, Item
from lfl.kernel.limits import Unsettled
from lfl.languages.probabilistic.machine import InfiniteWeight
from lfl.properties.probability.evaluation.weighted.branching import branching
from lfl.properties.probability.evaluation.weighted.inside import Parser, short_rules
from lfl.properties.probability.evaluation.weighted.solutions import Solution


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
