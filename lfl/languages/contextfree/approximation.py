"""A regular superset of a context-free language (Mohri and Nederhof, 2001), and when it is no larger."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from lfl.kernel.checkers.grammars.analysis import recursive_groups, trim
from lfl.kernel.checkers.grammars.grammar import START, Grammar, Item
from lfl.languages.regular import RegularLanguage
from lfl.logic.limits import TooLarge, check_deadline

MOST_ARCS = 300_000


@lru_cache(maxsize=32)
def regular_superset(grammar: Grammar) -> RegularLanguage:
    """Within a group of mutually recursive categories, forget which rule a finished category returns to."""
    grammar = trim(grammar)
    groups = recursive_groups(grammar)
    group_of = {category: index for index, group in enumerate(groups) for category in group}
    entries = {START} | {c for rule in grammar.rules for c in rule.categories if group_of[c] != group_of[rule.left]}
    languages: dict[int, RegularLanguage] = {}
    room = MOST_ARCS
    for group in groups:
        enter: dict[Item, int] = {category: 2 * index for index, category in enumerate(group)}
        size = 2 * len(group)
        moves: list[tuple[int, str | None, int]] = []
        for left, right, _ in (rule for category in group for rule in grammar.by_left[category]):
            check_deadline()
            state = enter[left]
            for item in right:
                if item in enter:
                    moves.append((state, None, enter[item]))
                    state = enter[item] + 1
                    continue
                if isinstance(item, str):
                    moves.append((state, item, size))
                else:
                    inner = languages[item]
                    moves += [(state, None, size), *inner.live_moves(size)]
                    moves += [(final, None, size + inner.dfa.size) for final in inner.final_states(size)]
                    size += inner.dfa.size
                state, size = size, size + 1
                if len(moves) > room:
                    raise TooLarge(f"an automaton around the grammar needs more than {MOST_ARCS:,} arcs")
            moves.append((state, None, enter[left] + 1))
        room -= len(moves)
        for category in entries.intersection(group):
            start = enter[category]
            languages[category] = RegularLanguage.from_moves(grammar.symbols, size, [start], [start + 1], moves)
    return languages[START]


def is_one_sided(grammar: Grammar) -> bool:
    """Whether each group of mutually recursive categories recurs only at the left end, or only at the right."""
    grammar = trim(grammar)
    for group in recursive_groups(grammar):
        members = set(group)
        rights = [rule.right for category in group for rule in grammar.by_left[category]]
        if not any(all(members.isdisjoint(right[rest]) for right in rights) for rest in (slice(1, None), slice(-1))):
            return False
    return True


def from_both_ends(language: RegularLanguage) -> Grammar:
    """The category (p, q) derives the strings that lead from state p to state q, from the outside in."""
    arcs, states = language.live_moves(), range(language.dfa.size)
    rules: list[tuple[Any, Sequence[Any]]] = [(None, [(0, final)]) for final in language.final_states()]
    rules += [((p, p), []) for p in states] + [((p, q), [symbol]) for p, symbol, q in arcs]
    rules += [((p, q), [first, (after, before), last]) for p, first, after in arcs for before, last, q in arcs]
    return trim(Grammar.build(None, rules, language.symbols, lambda _: "X"))
