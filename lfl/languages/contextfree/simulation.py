"""A sufficient test for the inclusion of one grammar in another: the second can imitate each rule of the first."""

from itertools import product

from lfl.languages.contextfree.analysis import nullable, trim
from lfl.languages.contextfree.binary import BinaryForm, binary_form
from lfl.languages.contextfree.chart import fill_chart
from lfl.languages.contextfree.grammar import START, Grammar, Item, Rule
from lfl.languages.contextfree.operations import reverse
from lfl.logic.limits import check_deadline

_MOST_CATEGORIES = 12
_MOST_RULES = 150
_MOST_PLACES = 6
_LONGEST_RULE = 16


def simulates(larger: Grammar, smaller: Grammar) -> bool:
    """True only if every string of `smaller` is in `larger`.

    Each category A of `smaller` keeps the categories X of `larger` that derive the right side of every rule of A,
    once its categories are replaced by ones that they keep. By induction on derivations, X derives all that A does.
    """
    smaller, source = trim(smaller), trim(larger)
    form = binary_form(source)
    if _imitates(form, smaller):
        return True
    extra = _concatenations(source) + [Rule(left, right[::-1]) for left, right, _ in _concatenations(reverse(source))]
    if extra:
        plain = [Rule(left, right) for left, right, _ in source.rules]
        form = binary_form(Grammar(source.symbols, source.names, (*plain, *extra)))
    return any(_imitates(form, each) for each in [smaller] * bool(extra) + _rewritings(smaller))


def _rewritings(grammar: Grammar) -> list[Grammar]:
    """The same language with fewer categories, and with no empty rule, so that less has to find its like."""
    if len(grammar.rules) > _MOST_RULES or any(len(rule.categories) > _MOST_PLACES for rule in grammar.rules):
        return []
    empty = nullable(grammar)
    rules: list[tuple[int | None, tuple[Item, ...]]] = [(None, (START,))] + [(None, ())] * (START in empty)
    for left, right, _ in grammar.rules:
        choices = product(*([(item,), ()] if item in empty else [(item,)] for item in right))
        rules += [(left, kept) for choice in choices if (kept := sum(choice, ())) and kept != (left,)]
    solid = trim(Grammar.build(None, dict.fromkeys(rules), grammar.symbols))
    return [_inlined(grammar), solid, _inlined(solid)]


def _inlined(grammar: Grammar) -> Grammar:
    """Write out the categories that do not use themselves, those with the fewest rules first."""
    rules = [(left, right) for left, right, _ in grammar.rules]
    for category in sorted(range(1, len(grammar.names)), key=lambda each: (len(grammar.by_left[each]), -each)):
        own = [right for left, right in rules if left == category]
        size = sum(len(own) ** right.count(category) for _, right in rules)
        if size <= _MOST_RULES and not any(category in right for right in own):
            expanded = [
                (left, sum(choice, ()))
                for left, right in rules
                if left != category
                for choice in product(*(own if item == category else [(item,)] for item in right))
            ]
            if all(len(right) <= _LONGEST_RULE for _, right in expanded):
                rules = list(dict.fromkeys(expanded))
    return trim(Grammar.build(START, rules, grammar.symbols))


def _concatenations(grammar: Grammar) -> list[Rule]:
    """For a trimmed grammar, rules Z -> X Y that add no string, as `S -> S S` adds none to `S -> a S b S | eps`.

    By induction on the derivation from X: for each rule of X, Z derives its right side followed by Y, where the
    hypothesis may join the last category of that right side to Y.
    """
    form = binary_form(grammar)
    count = len(form.source.names)
    if count > _MOST_CATEGORIES:
        return []
    itself = [{category} for category in range(count)]
    heads = {pair: set(range(count)) for pair in product(range(count), repeat=2)}
    changed = True
    while changed:
        changed = False
        for (first, second), kept in heads.items():
            for _, right, _ in form.source.by_left[first] if kept else ():
                deriving = _deriving(form, (*right, second), itself)
                if right and isinstance(right[-1], int):
                    deriving |= _deriving(form, (*right[:-1], count), [*itself, heads[right[-1], second]])
                changed |= not kept <= deriving
                kept &= deriving
    return [Rule(head, pair) for pair, kept in heads.items() for head in sorted(kept)]


def _imitates(form: BinaryForm, smaller: Grammar) -> bool:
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
        kept = covers[left] & _deriving(form, right, covers)
        if kept != covers[left]:
            covers[left] = kept
            pending.update(dict.fromkeys(users[left]))
    return START in covers[START]


def _deriving(form: BinaryForm, right: tuple[Item, ...], covers: list[set[int]]) -> set[int]:
    if not right:
        return set(form.empty_rules)
    if any(isinstance(item, str) and item not in form.leaves for item in right):
        return set()
    tokens = [{form.leaves[item]} if isinstance(item, str) else covers[item] for item in right]
    return {category for category, starts in fill_chart(tokens, form.heads, form.parents)[-1].items() if starts & 1}
