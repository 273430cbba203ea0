"""Finding how one grammar imitates each rule of another."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from lfl.kernel.checkers.grammars.analysis import trim
from lfl.kernel.checkers.grammars.binary import BinaryForm, binary_form
from lfl.kernel.checkers.grammars.imitation import (
    Imitation,
    Joins,
    deriving,
    joining,
    with_joins,
    without_empty_rules,
    written_out,
)
from lfl.kernel.data.grammar import START, Grammar, reverse
from lfl.kernel.limits import check_deadline

_MOST_CATEGORIES = 12
_MOST_RULES = 150
_MOST_PLACES = 6
_LONGEST_RULE = 16


def imitation(larger: Grammar, smaller: Grammar) -> Imitation | None:
    smaller, larger = trim(smaller), trim(larger)
    if covers := _covers(binary_form(with_joins(larger, {}, {})), smaller):
        return Imitation(False, [], ({}, {}), covers)
    joins = _joins(larger), _joins(reverse(larger))
    form = binary_form(with_joins(larger, *joins))
    if any(joins) and (covers := _covers(form, smaller)):
        return Imitation(False, [], joins, covers)
    for drops_empty_rules, categories, rewritten in _rewritings(smaller):
        if covers := _covers(form, rewritten):
            return Imitation(drops_empty_rules, categories, joins, covers)
    return None


def _rewritings(grammar: Grammar) -> Iterator[tuple[bool, list[int], Grammar]]:
    """The same language with fewer categories, and with no empty rule, so that less has to find its like."""
    if len(grammar.rules) <= _MOST_RULES and all(len(rule.categories) <= _MOST_PLACES for rule in grammar.rules):
        yield False, *_inlined(grammar)
        solid = without_empty_rules(grammar)
        yield True, [], solid
        yield True, *_inlined(solid)


def _inlined(grammar: Grammar) -> tuple[list[int], Grammar]:
    """Write out the categories that do not use themselves, those with the fewest rules first."""
    chosen: list[int] = []
    rest = grammar
    for category in sorted(range(1, len(grammar.names)), key=lambda each: (len(grammar.by_left[each]), -each)):
        own = rest.by_left[category]
        size = sum(len(own) ** rule.right.count(category) for rule in rest.rules)
        if size <= _MOST_RULES and not any(category in rule.right for rule in own):
            rules = tuple(rule for rule in written_out(rest, category).rules if rule.left != category)
            if all(len(rule.right) <= _LONGEST_RULE for rule in rules):
                chosen.append(category)
                rest = replace(rest, rules=rules)
    return chosen, trim(rest)


def _joins(grammar: Grammar) -> Joins:
    """For a trimmed grammar, rules Z -> X Y that add no string, as `S -> S S` adds none to `S -> a S b S | eps`."""
    count = len(grammar.names)
    if count > _MOST_CATEGORIES:
        return {}
    form = binary_form(grammar)
    joins = {(first, second): set(range(count)) for first, second in product(range(count), repeat=2)}
    changed = True
    while changed:
        changed = False
        for pair, heads in joins.items():
            if heads and not heads <= (kept := joining(form, joins, *pair)):
                heads &= kept
                changed = True
    return {pair: heads for pair, heads in joins.items() if heads}


def _covers(form: BinaryForm, smaller: Grammar) -> list[set[int]] | None:
    """The greatest map of categories that passes the check, if it takes the start to the start."""
    covers = [set(range(form.count)) for _ in smaller.names]
    users: list[set[int]] = [set() for _ in smaller.names]
    for index, rule in enumerate(smaller.rules):
        for category in rule.categories:
            users[category].add(index)
    # Rules with few categories go first: they shrink the sets that make the others costly.
    pending = dict.fromkeys(sorted(range(len(smaller.rules)), key=lambda i: -len(smaller.rules[i].categories)))
    while pending and START in covers[START]:
        check_deadline()
        left, right, _ = smaller.rules[pending.popitem()[0]]
        kept = covers[left] & deriving(form, right, covers)
        if kept != covers[left]:
            covers[left] = kept
            pending.update(dict.fromkeys(users[left]))
    return covers if START in covers[START] else None
