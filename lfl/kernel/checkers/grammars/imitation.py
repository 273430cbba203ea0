"""One context-free grammar within another, by a map from the categories of the first to those of the second."""

from collections.abc import Mapping, Sequence, Set
from itertools import product
from typing import NamedTuple

from lfl.languages.contextfree.analysis import nullable, trim
from lfl.languages.contextfree.binary import BinaryForm, binary_form
from lfl.languages.contextfree.chart import fill_chart
from lfl.languages.contextfree.grammar import START, Grammar, Item, Rule
from lfl.languages.contextfree.operations import reverse
from lfl.logic.limits import Unsettled

Joins = Mapping[tuple[int, int], Set[int]]
"""For categories X and Y, some that derive each string of X followed by each string of Y."""


class Imitation(NamedTuple):
    drops_empty_rules: bool  # of the smaller grammar
    written_out: Sequence[int]  # categories of the smaller grammar, in turn
    joins: tuple[Joins, Joins]  # in the larger grammar, and in its reversal
    covers: Sequence[Set[int]]  # for each category that the smaller then has, some of the larger's binary form


def check_imitation(larger: Grammar, smaller: Grammar, given: Imitation) -> None:
    """Every string of `smaller` is in `larger`.

    Each category X that covers A derives the right side of every rule of A, once its categories are replaced by ones
    that cover them. By induction on derivations, X derives all that A does. And the start covers the start.
    """
    smaller = without_empty_rules(trim(smaller)) if given.drops_empty_rules else trim(smaller)
    for category in given.written_out:
        smaller = written_out(smaller, category)
    larger, covers = trim(larger), given.covers
    are_sound = all(
        heads <= joining(binary_form(grammar), joins, *pair)
        for grammar, joins in zip((larger, reverse(larger)), given.joins, strict=True)
        for pair, heads in joins.items()
    )
    form = binary_form(with_joins(larger, *given.joins))
    is_imitated = all(covers[left] <= deriving(form, right, covers) for left, right, _ in trim(smaller).rules)
    if not (are_sound and is_imitated and START in covers[START]):
        raise Unsettled("the map of categories failed its check")


def deriving(form: BinaryForm, right: tuple[Item, ...], covers: Sequence[Set[int]]) -> set[int]:
    """The categories that derive the right side, in which each category stands for any one that covers it."""
    if not right:
        return set(form.empty_rules)
    if any(isinstance(item, str) and item not in form.leaves for item in right):
        return set()
    tokens = [{form.leaves[item]} if isinstance(item, str) else covers[item] for item in right]
    return {category for category, starts in fill_chart(tokens, form.heads, form.parents)[-1].items() if starts & 1}


def joining(form: BinaryForm, joins: Joins, first: int, second: int) -> set[int]:
    """The categories that derive each right side of `first` followed by `second`.

    By induction on the derivation from `first`, the last category of a right side may be joined to `second` already.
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
