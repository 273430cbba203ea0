"""Products of weighted automata and grammars with automata, such as the part within an event."""

import operator
from collections.abc import Hashable
from fractions import Fraction
from itertools import product
from typing import Any

from lfl.evaluator.certificates import Find
from lfl.kernel.checkers.grammars.analysis import trim
from lfl.kernel.checkers.grammars.transduction import MOST_RULES
from lfl.kernel.checkers.weights.inside import weight_of
from lfl.kernel.checkers.weights.models import Model
from lfl.kernel.data.grammar import START, Grammar, Item, Rule
from lfl.kernel.limits import TooLarge, Unsettled, check_deadline
from lfl.languages.probabilistic.machine import Machine, Pairs
from lfl.languages.probabilistic.models import automaton_machine
from lfl.languages.regular import RegularLanguage
from lfl.properties.probability.evaluation.weighted.ambiguity import surely_unambiguous
from lfl.properties.probability.evaluation.weighted.models import machine_of

_ONE = Fraction(1)


def within(model: Model, event: RegularLanguage) -> Model:
    """As the event's automaton is deterministic, each path or derivation of a string in it is kept exactly once."""
    arcs = [(*move, 1) for move in event.live_moves()]
    indicator = Machine.build({0: 1}, dict.fromkeys(event.final_states(), 1), arcs)
    if isinstance(model, Grammar):
        return grammar_product(model, indicator)
    return Pairs(automaton_machine(model), indicator).machine(operator.mul).automaton()


def derived_by(find: Find, model: Model, event: Grammar) -> Grammar:
    """Without its weights, an unambiguous grammar gives each of its strings the weight 1."""
    rules = dict.fromkeys(Rule(rule.left, rule.right) for rules in event.by_left for rule in rules)
    plain = Grammar(event.symbols, event.names, tuple(rules))
    machine = machine_of(find, model)
    if machine is None or not surely_unambiguous(find, plain):
        raise Unsettled("an event that is not regular needs an evidently unambiguous grammar, and a weighted automaton")
    return grammar_product(plain, machine)


def grammar_product(grammar: Grammar, machine: Machine, most_rules: int = MOST_RULES) -> Grammar:
    """The grammar that multiplies the two weights of each string.

    A category (p, items, q) derives what the items do, on the way from state p of the machine to state q.
    """
    rules: list[tuple[Hashable, list[Any], Fraction]] = []
    pending: list[tuple[int, tuple[Item, ...], int]] = []
    seen: set[tuple[int, tuple[Item, ...], int]] = set()

    def spans(source: int, items: tuple[Item, ...], target: int) -> list[tuple[list[Any], Fraction]]:
        """The right sides for these items, each with the machine's weight for the symbols that they start with."""
        reached, done = {source: _ONE}, 0
        while done < len(items) and isinstance(symbol := items[done], str):
            reached, done = machine.step(reached, symbol), done + 1
        if done == len(items):
            return [(list(items), reached[target])] if target in reached else []
        triples = {(state, items[done:], target): weight for state, weight in reached.items()}
        pending.extend(triple for triple in triples if triple not in seen)
        seen.update(triples)
        return [([*items[:done], triple], weight) for triple, weight in triples.items()]

    def add(left: Hashable, weight: Fraction, rights: list[tuple[list[Any], Fraction]]) -> None:
        rules.extend((left, right, weight * read) for right, read in rights)

    for start, final in product(machine.starts, machine.finals):
        add(None, machine.starts[start] * machine.finals[final], spans(start, (START,), final))
    while pending:
        check_deadline()
        if len(rules) > most_rules:
            raise TooLarge(f"the product with the event has more than {most_rules:,} rules")
        source, (first, *rest), target = triple = pending.pop()
        if rest:
            for middle in range(len(machine.arcs)):
                for right, read in spans(middle, tuple(rest), target):
                    add(triple, read, [([*head, *right], _ONE) for head, _ in spans(source, (first,), middle)])
        else:
            for rule in grammar.by_left[int(first)]:
                add(triple, weight_of(rule), spans(source, rule.right, target))
    return trim(Grammar.build(None, rules, grammar.symbols, lambda _: "X"))
