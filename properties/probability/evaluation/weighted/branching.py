"""A weighted grammar as a branching process: its mass, and how often it uses each rule."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from lfl.evaluator.certificates import Find
from lfl.kernel.checkers.grammars.analysis import is_finite, trim
from lfl.kernel.checkers.grammars.operations import all_strings
from lfl.kernel.checkers.weights import summed
from lfl.kernel.checkers.weights.inside import weight_of
from lfl.kernel.data.grammar import START, Grammar, Rule
from lfl.kernel.limits import TooLarge, Unsettled
from lfl.languages.probabilistic.machine import Machine
from lfl.languages.probabilistic.paths import infinite
from lfl.languages.words import Word
from lfl.properties.probability.evaluation.weighted.inside import string_weight
from lfl.properties.probability.evaluation.weighted.solutions import Solution, solve
from lfl.properties.probability.evaluation.weighted.sums import Chain, Number

MAX_LISTED_STRINGS = 20_000


class Branching:
    def __init__(self, find: Find, grammar: Grammar) -> None:
        self.find = find
        self.grammar = trim(grammar)

    @cached_property
    def masses(self) -> Solution:
        """For each category, the weight of all its derivations. The grammar must derive some string."""
        groups = self.grammar.by_left
        return solve(
            self.find, tuple(tuple((weight_of(rule), tuple(rule.categories)) for rule in rules) for rules in groups)
        )

    @cached_property
    def mass(self) -> Number:
        return self.masses.value(START) if self.grammar.rules else 0

    @cached_property
    def sums(self) -> list[Fraction]:
        return [sum(map(weight_of, rules), Fraction(0)) for rules in self.grammar.by_left]

    @cached_property
    def all_masses_one(self) -> bool:
        """Whether each category's weights sum to 1 and its mass is 1. If no sum is above 1, that is consistency."""
        return all(total == 1 for total in self.sums) and self.masses.group_below_one() is None

    @cached_property
    def normalised(self) -> list[list[tuple[Rule, Fraction]]]:
        """Each category's rules, with the probability of each in a finite derivation (Chi 1999)."""
        masses = self.masses.rational
        if None in masses:
            raise Unsettled("the masses of some categories are irrational")

        def share(rule: Rule) -> Fraction:
            weight = math.prod((masses[child] for child in rule.categories), start=weight_of(rule))
            return Fraction(weight, masses[rule.left])

        return [[(rule, share(rule)) for rule in rules] for rules in self.grammar.by_left]

    @cached_property
    def chain(self) -> Chain:
        """The first-moment matrix: how many of each category a category is expected to rewrite to."""
        rows = [summed((child, p) for rule, p in rules for child in rule.categories) for rules in self.normalised]
        return Chain(self.find, {START: Fraction(1)}, rows)

    @cached_property
    def expected_length(self) -> Number:
        """The mean length of a string drawn in proportion to its weight. The mass must be finite and not 0."""
        lengths = ([p * (len(rule.right) - len(rule.categories)) for rule, p in rules] for rules in self.normalised)
        return self.chain.total([sum(each, Fraction(0)) for each in lengths])

    @cached_property
    def is_critical(self) -> bool:
        """Whether a derivation is expected to take infinitely many steps."""
        return infinite(self.chain.total([Fraction(1)] * len(self.normalised)))

    def surprisal(self, factors: Mapping[Rule, Fraction]) -> Number:
        """The expected -log2 of the product of the factors of the rules used. The grammar must not be critical."""
        gains = [summed((factors[rule], p) for rule, p in rules) for rules in self.normalised]
        return self.chain.total_surprisal(gains)

    @cached_property
    def machine(self) -> Machine | None:
        """The same weights from an automaton, if the grammar is right-linear or left-linear, or has few strings."""
        rules = self.grammar.rules
        if all(isinstance(item, str) for rule in rules for item in rule.right[:-1]):
            return Machine.build({START: 1}, {"end": 1}, self._arcs(-1))
        if all(isinstance(item, str) for rule in rules for item in rule.right[1:]):
            return Machine.build({"end": 1}, {START: 1}, [(q, symbol, p, w) for p, symbol, q, w in self._arcs(0)])
        return self._prefix_tree() if is_finite(self.grammar) else None

    def _arcs(self, side: int) -> list[tuple[Any, str | None, Any, Fraction]]:
        """A path for each rule, from its left side towards the category at that side of it."""
        arcs: list[tuple[Any, str | None, Any, Fraction]] = []
        for number, rule in enumerate(self.grammar.rules):
            symbols: list[str | None] = [item for item in rule.right if isinstance(item, str)] or [None]
            states = [
                rule.left,
                *((number, place) for place in range(1, len(symbols))),
                rule.categories[0] if rule.categories else "end",
            ]
            for place, symbol in enumerate(symbols if side else symbols[::-1]):
                arcs.append((states[place], symbol, states[place + 1], Fraction(1) if place else weight_of(rule)))
        return arcs

    def _prefix_tree(self) -> Machine | None:
        try:
            words = all_strings(self.grammar, MAX_LISTED_STRINGS)
        except TooLarge:
            return None
        weights: dict[Word, Any] = {word: string_weight(self.find, self.grammar, word) for word in words}
        if not all(isinstance(weight, int | Fraction) for weight in weights.values()):
            return None
        prefixes = dict.fromkeys(word[:end] for word in weights for end in range(1, len(word) + 1))
        return Machine.build({(): 1}, weights, [(prefix[:-1], prefix[-1], prefix, 1) for prefix in prefixes]).pushed


branching = lru_cache(maxsize=32)(Branching)
