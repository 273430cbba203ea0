"""The form in which a grammar reads back from its text."""

from functools import lru_cache

from lfl.claims.blocks.entries import NOT_IN_NAME
from lfl.kernel.data.grammar import START, Grammar, Rule, distinct_names
from lfl.languages.words import EMPTY_NAMES, Alphabet


@lru_cache(maxsize=32)
def readable(grammar: Grammar, alphabet: Alphabet = ()) -> Grammar:
    """The start's rule comes first, each category has a rule, and no name could be taken for anything else."""
    reserved = list(dict.fromkeys([*alphabet, *grammar.symbols, *EMPTY_NAMES]))
    names = distinct_names([*reserved, *(NOT_IN_NAME.sub("_", name) or "X" for name in grammar.names)])[len(reserved) :]
    rules = list(grammar.rules)
    used = {START, *(category for rule in rules for category in rule.categories)}
    rules += [Rule(category, (category,)) for category in sorted(used - {rule.left for rule in rules})]
    if rules[0].left != START:
        rules.sort(key=lambda rule: rule.left != START)
    return Grammar.build(START, rules, grammar.symbols, names.__getitem__)
