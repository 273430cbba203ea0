"""The part of a weighted automaton or grammar that lies in a regular language, with its weights kept."""

from collections.abc import Hashable
from fractions import Fraction
from typing import Any

from lfl.languages.automaton import Automaton
from lfl.languages.contextfree.analysis import trim
from lfl.languages.contextfree.grammar import START, Grammar, Item
from lfl.languages.contextfree.transduction import MOST_RULES
from lfl.languages.probabilistic.branching import weight_of
from lfl.languages.probabilistic.machine import MAX_PRODUCT_STATES
from lfl.languages.regular import RegularLanguage
from lfl.logic.limits import TooLarge, check_deadline


def _step(event: RegularLanguage, state: int, symbol: str | None) -> int | None:
    following = event.state_after(() if symbol is None else (symbol,), state)
    return None if following == event.dead else following


def automaton_within(automaton: Automaton, event: RegularLanguage) -> Automaton:
    """As the event's automaton is deterministic, each path of a string in it is kept exactly once."""
    leaving: list[list[tuple[str | None, int, Any]]] = [[] for _ in automaton.states]
    for source, symbol, target, weight in automaton.arcs:
        leaving[source].append((symbol, target, weight))
    starts = [(start, 0) for start in automaton.starts]
    pairs, seen, arcs = list(starts), set(starts), []
    for pair in pairs:
        check_deadline()
        if len(pairs) > MAX_PRODUCT_STATES:
            raise TooLarge(f"the product with the event has more than {MAX_PRODUCT_STATES:,} states")
        for symbol, target, weight in leaving[pair[0]]:
            if (state := _step(event, pair[1], symbol)) is not None:
                arcs.append((pair, symbol, (target, state), weight))
                if (target, state) not in seen:
                    seen.add((target, state))
                    pairs.append((target, state))
    stops = dict(zip(automaton.finals, automaton.final_weights, strict=True))
    finals = {pair: stops[pair[0]] for pair in pairs if pair[0] in stops and event.dfa.finals[pair[1]]}
    return Automaton.build(starts, finals, arcs, automaton.symbols)


def grammar_within(grammar: Grammar, event: RegularLanguage) -> Grammar:
    """A category (p, items, q) derives what the items do, on the way from state p of the event to state q."""
    states = [state for state in range(event.dfa.size) if state != event.dead]
    rules: list[tuple[Hashable, list[Any], Fraction]] = []
    pending: list[tuple[int, tuple[Item, ...], int]] = []
    seen = set()

    def spans(source: int, items: tuple[Item, ...], target: int) -> list[Any] | None:
        """The right side for these items, or None if they plainly cannot lead from one state to the other."""
        state: int | None = source
        done = 0
        while state is not None and done < len(items) and isinstance(symbol := items[done], str):
            state, done = _step(event, state, symbol), done + 1
        if state is None or (done == len(items) and state != target):
            return None
        if done == len(items):
            return list(items)
        triple = (state, items[done:], target)
        if triple not in seen:
            seen.add(triple)
            pending.append(triple)
        return [*items[:done], triple]

    def add(left: Hashable, weight: Fraction, *parts: list[Any] | None) -> None:
        if None not in parts:
            rules.append((left, [item for part in parts for item in part or ()], weight))

    for final in event.final_states():
        add(None, Fraction(1), spans(0, (START,), final))
    while pending:
        check_deadline()
        if len(rules) > MOST_RULES:
            raise TooLarge(f"the product with the event has more than {MOST_RULES:,} rules")
        source, (first, *rest), target = triple = pending.pop()
        if rest:
            for middle in states:
                add(triple, Fraction(1), spans(source, (first,), middle), spans(middle, tuple(rest), target))
        else:
            for rule in grammar.by_left[int(first)]:
                add(triple, weight_of(rule), spans(source, rule.right, target))
    return trim(Grammar.build(None, rules, grammar.symbols, lambda _: "X"))
