"""One context-free grammar within another, by a map from the categories of the first to those of the second."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from lfl.kernel.checkers import need
from lfl.kernel.checkers.grammars.analysis import nullable, trim
from lfl.kernel.checkers.grammars.binary import BinaryForm, binary_form
from lfl.kernel.checkers.grammars.chart import fill_chart
from lfl.kernel.data.grammar import START, Grammar, Item, Rule, reverse
from lfl.kernel.limits import Unsettled

Joins = Mapping[tuple[int, int], set[int]]
"""For a pair of categories X and Y, categories Z that derive each string of X followed by any string of Y."""


class Imitation(NamedTuple):
    """How to rewrite both grammars without changing their languages, and then the map between their categories."""

    drops_empty_rules: bool  # whether the smaller grammar first loses its empty rules
    written_out: Sequence[int]  # categories of the smaller grammar to replace by their right sides, in this order
    joins: tuple[Joins, Joins]  # rules Z -> X Y to add, as shown for the larger grammar and for its reversal
    covers: Sequence[set[int]]  # for each category of the smaller, those in the larger's binary form that cover it


def check_imitation(larger: Grammar, smaller: Grammar, given: Imitation) -> None:
    """Every string of `smaller` is in `larger`.

    Suppose that whenever X covers A, X derives the right side of each rule of A, with each category in that right side
    replaced by one that covers it. By induction on derivations, X then derives every string that A does. So it is
    enough that the start of `larger` covers the start of `smaller`.
    """
    smaller = without_empty_rules(trim(smaller)) if given.drops_empty_rules else trim(smaller)
    for category in given.written_out:
        need(0 <= category < len(smaller.names), "a category to write out")
        smaller = written_out(smaller, category)
    smaller, larger, covers = trim(smaller), trim(larger), given.covers
    joined = {category for joins in given.joins for pair in joins for category in pair}
    need(joined <= set(range(len(larger.names))), "the categories to join")
    need(len(covers) >= len(smaller.names), "covers for each category")
    are_sound = all(
        heads <= joining(binary_form(grammar), joins, *pair)
        for grammar, joins in zip((larger, reverse(larger)), given.joins, strict=True)
        for pair, heads in joins.items()
    )
    form = binary_form(with_joins(larger, *given.joins))
    is_imitated = all(covers[left] <= deriving(form, right, covers) for left, right, _ in smaller.rules)
    if not (are_sound and is_imitated and START in covers[START]):
        raise Unsettled("the map of categories failed its check")


def deriving(form: BinaryForm, right: tuple[Item, ...], covers: Sequence[set[int]]) -> set[int]:
    """The categories that derive the right side, in which each category stands for any one that covers it."""
    if not right:
        return set(form.empty_rules)
    if any(isinstance(item, str) and item not in form.leaves for item in right):
        return set()
    tokens = [{form.leaves[item]} if isinstance(item, str) else covers[item] for item in right]
    return {category for category, starts in fill_chart(tokens, form.heads, form.parents)[-1].items() if starts & 1}


def joining(form: BinaryForm, joins: Joins, first: int, second: int) -> set[int]:
    """The categories that derive each right side of `first` followed by `second`.

    Where a right side ends in a category B, the pair B `second` may be replaced by a category that `joins` gives for
    it. That is the hypothesis of an induction on derivations from `first`, so every entry of `joins` must be checked.
    """
    count = len(form.source.names)
    heads, itself = set(range(count)), [{category} for category in range(count)]
    for _, right, _ in form.source.by_left[first]:
        joined = joins.get((right[-1], second), set()) if right and isinstance(right[-1], int) else set()
        heads &= deriving(form, (*right, second), itself) | deriving(form, (*right[:-1], count), [*itself, joined])
    return heads


def with_joins(grammar: Grammar, joins: Joins, reversed_joins: Joins) -> Grammar:
    rules = [Rule(left, right) for left, right, _ in grammar.rules]
    rules += [Rule(head, pair) for pair, heads in joins.items() for head in sorted(heads)]
    rules += [Rule(head, pair[::-1]) for pair, heads in reversed_joins.items() for head in sorted(heads)]
    return Grammar(grammar.symbols, grammar.names, tuple(rules))


def without_empty_rules(grammar: Grammar) -> Grammar:
    """The same language, where only a new start derives the empty string."""
    empty = nullable(grammar)
    rules: list[tuple[int | None, tuple[Item, ...]]] = [(None, (START,))] + [(None, ())] * (START in empty)
    for left, right, _ in grammar.rules:
        choices = product(*([(item,), ()] if item in empty else [(item,)] for item in right))
        rules += [(left, kept) for choice in choices if (kept := sum(choice, ())) and kept != (left,)]
    return trim(Grammar.build(None, dict.fromkeys(rules), grammar.symbols))


def written_out(grammar: Grammar, category: int) -> Grammar:
    """The same language, with the category's right sides in its place. Its own rules stay, as it may still be used."""
    own = [rule.right for rule in grammar.by_left[category]]
    rules = (
        Rule(left, sum(choice, ()))
        for left, right, _ in grammar.rules
        for choice in product(*(own if item == category else [(item,)] for item in right))
    )
    return Grammar(grammar.symbols, grammar.names, tuple(dict.fromkeys(rules)))
