"""An SLR(1) parser (DeRemer 1971), as the evidence that a grammar is unambiguous."""

from collections import defaultdict

from lfl.kernel.checkers.grammars.analysis import nullable
from lfl.kernel.data.grammar import START, Grammar, Item, Rule
from lfl.kernel.limits import check_deadline

MAX_ITEM_SETS = 20_000


Symbols = set[str | None]
State = tuple[dict[tuple[int, int], Symbols], dict[Item, int]]


def parser(grammar: Grammar) -> tuple[frozenset[int], list[Symbols], list[State]] | None:
    """The categories that derive the empty string, the first symbols of each, and the states. None if in conflict."""
    rules = [*grammar.rules, Rule(len(grammar.names), (START,))]
    by_left = defaultdict(list)
    for number, rule in enumerate(rules):
        by_left[rule.left].append(number)
    empty = nullable(grammar)
    firsts, follows = _firsts_and_follows(rules, empty)
    kernels = [frozenset({(len(rules) - 1, 0)})]
    numbers = {kernels[0]: 0}
    states: list[State] = []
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
        if _in_conflict([*lookaheads, *moves]) or len(kernels) > MAX_ITEM_SETS:
            return None
        for following in map(frozenset, moves.values()):
            if numbers.setdefault(following, len(kernels)) == len(kernels):
                kernels.append(following)
        targets = {item: numbers[frozenset(following)] for item, following in moves.items()}
        states.append(({(number, dot): follows[rules[number].left] for number, dot in items}, targets))
    return empty, [firsts[category] for category in range(len(grammar.names))], states


def _in_conflict(actions: list[Item | None]) -> bool:
    return len(set(actions)) < len(actions)


def _firsts_and_follows(rules: list[Rule], empty: frozenset[int]) -> tuple[dict[int, Symbols], dict[int, Symbols]]:
    """The symbols that can begin and come after each category, with None for the end."""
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
    return firsts, follows
