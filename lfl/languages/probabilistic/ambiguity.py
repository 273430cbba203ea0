"""Sufficient tests that no string has two derivations."""

from collections import defaultdict
from contextlib import suppress

from lfl.languages.contextfree.analysis import nullable, trim
from lfl.languages.contextfree.approximation import regular_superset
from lfl.languages.contextfree.grammar import START, Grammar, Item, Rule
from lfl.languages.regular import RegularLanguage
from lfl.logic.limits import TooLarge, check_deadline

MAX_ITEM_SETS = 20_000


def surely_unambiguous(grammar: Grammar) -> bool:
    """False says nothing: the question is undecidable."""
    grammar = trim(grammar)
    mirrored = tuple(Rule(left, right[::-1]) for left, right, _ in grammar.rules)
    if _no_conflict(grammar) or _no_conflict(Grammar(grammar.symbols, grammar.names, mirrored)):
        return True
    with suppress(TooLarge):
        return all(len(rule.categories) <= 1 for rule in grammar.rules) and _rules_are_disjoint(grammar)
    return False


def _rules_are_disjoint(grammar: Grammar) -> bool:
    """No string comes from two rules of one category. In a linear grammar the rule fixes how the string is cut."""
    for rules in grammar.by_left:
        taken = RegularLanguage.from_words([])
        for rule in rules:
            strings = regular_superset(Grammar.build("rule", [("rule", rule.right, None), *grammar.rules]))
            if not taken.inter(strings).is_empty():
                return False
            taken = taken.union(strings)
    return True


def _no_conflict(grammar: Grammar) -> bool:
    """Whether the grammar is SLR(1) (DeRemer 1971)."""
    rules = [*grammar.rules, Rule(len(grammar.names), (START,))]
    by_left = defaultdict(list)
    for number, rule in enumerate(rules):
        by_left[rule.left].append(number)
    follows = _follow_sets(rules, nullable(grammar))
    kernels = [frozenset({(len(rules) - 1, 0)})]
    seen = set(kernels)
    for kernel in kernels:
        check_deadline()
        items, predicted = list(kernel), set()
        moves: dict[Item, set[tuple[int, int]]] = defaultdict(set)
        lookaheads: list[Item | None] = []
        for number, dot in items:
            left, right, _ = rules[number]
            if dot == len(right):
                lookaheads += follows[left]
                continue
            moves[right[dot]].add((number, dot + 1))
            if isinstance(category := right[dot], int) and category not in predicted:
                predicted.add(category)
                items += [(other, 0) for other in by_left[category]]
        if len({*lookaheads, *moves}) < len(lookaheads) + len(moves) or len(kernels) > MAX_ITEM_SETS:
            return False
        fresh = {frozenset(following) for following in moves.values()} - seen
        seen |= fresh
        kernels += fresh
    return True


def _follow_sets(rules: list[Rule], empty: frozenset[int]) -> dict[int, set[str | None]]:
    """The symbols that can come after each category, with None for the end."""
    firsts: dict[int, set[str | None]] = defaultdict(set)
    follows: dict[int, set[str | None]] = defaultdict(set, {rules[-1].left: {None}})
    before = -1
    while before < (size := sum(map(len, [*firsts.values(), *follows.values()]))):
        check_deadline()
        before = size
        for left, right, _ in rules:
            opening: set[str | None] = set()
            after = set(follows[left])
            for item in reversed(right):
                own: set[str | None] = {item} if isinstance(item, str) else firsts[item]
                if isinstance(item, int):
                    follows[item] |= after
                opening, after = (opening | own, after | own) if item in empty else (set(own), set(own))
            firsts[left] |= opening
    return follows
