"""Weighted automata and grammars as they are written."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from lfl.kernel.checkers.grammars.grammar import Grammar, Rule
from lfl.kernel.checkers.regular.automaton import Arc, Automaton
from lfl.languages.probabilistic.machine import Machine
from lfl.languages.words import Word, merge_alphabets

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


def weight_of(rule: Rule) -> Fraction:
    return Fraction(1) if rule.weight is None else rule.weight
