import itertools
import random

import pytest

from lfl.kernel.data.grammar import Category, Grammar


def _random_grammar(seed, symbols="ab", most_categories=4):
    """Empty rules, unit cycles and useless categories are all common."""
    chance = random.Random(seed)
    categories = [Category(name) for name in "SABCDE"[: chance.randint(1, most_categories)]]
    items = [*categories, *symbols, *symbols]
    rules = [
        (left, chance.choices(items, k=chance.choice([0, 1, 1, 2, 2, 3, 3, 4])))
        for left in categories
        for _ in range(chance.randint(1, 3))
    ]
    return Grammar.build(categories[0], rules, symbols)


def _strings(grammar, length):
    """By the definition: the least sets that the rules allow, cut off at a length."""
    derived = [set() for _ in grammar.names]
    while True:
        before = sum(map(len, derived))
        for rule in grammar.rules:
            found = {()}
            for item in rule.right:
                options = {(item,)} if isinstance(item, str) else derived[item]
                found = {x + y for x, y in itertools.product(found, options) if len(x + y) <= length}
            derived[rule.left] |= found
        if before == sum(map(len, derived)):
            return derived[0]


@pytest.fixture(scope="session")
def random_grammar():
    return _random_grammar


@pytest.fixture(scope="session")
def strings():
    return _strings
