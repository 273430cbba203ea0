"""The kernel's constructions of regular languages, against Python's `re` and sets of short strings."""

import math
import random
import re
from itertools import product

import pytest

from lfl.kernel.checkers.regular.comparison import differ
from lfl.kernel.data.regular import operations, positions
from lfl.languages.regex import parse_regex
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import all_words
from tests.support import confirms

AB = ("a", "b")
SHORT = list(all_words(AB, 5))


def random_text(chance, depth=3):
    if not depth:
        return chance.choice("ab.")
    left, right = random_text(chance, depth - 1), random_text(chance, chance.randrange(depth))
    return chance.choice(
        [left + right, f"({left}|{right})", f"({left}){chance.choice(['*', '?', '{2}', '{1,3}', '{2,}'])}"]
    )


def drawn(chance):
    text = random_text(chance)
    return (
        operations.of_regex(None, parse_regex(text, AB), AB),
        {w for w in SHORT if re.fullmatch(text, "".join(w))},
        text,
    )


def members(language):
    found = {word for word in SHORT if word in language}
    assert found == {word for word in SHORT if word in language.minimal}
    return found


@pytest.mark.parametrize("most_positions", [1024, 2])
@pytest.mark.parametrize("seed", range(25))
def test_each_construction(seed, most_positions, monkeypatch):
    monkeypatch.setattr(positions, "MAX_POSITIONS", most_positions)
    chance = random.Random(seed)
    (first, left, text), (second, right, other) = drawn(chance), drawn(chance)
    assert members(first) == left
    assert members(operations.union(first, second)) == left | right
    assert members(operations.inter(first, second)) == left & right
    assert members(operations.minus(first, second)) == left - right
    assert members(operations.concat(first, second)) == {u + v for u, v in product(left, right)} & set(SHORT)
    assert members(operations.reverse(first)) == {word[::-1] for word in left}
    assert members(operations.over(first, ("a",))) == {word for word in left if "b" not in word}
    assert members(operations.tails(first, ("a",))) == {word for word in SHORT if ("a", *word) in first}
    assert members(operations.prefixes(first)) == {w for w in SHORT if operations.tails(first, w).minimal.count}
    mapping = {"a": ("b", "a")}
    replaced = {word: tuple("".join(word).replace("a", "ba")) for word in SHORT}
    assert members(operations.image(first, mapping)) == {replaced[word] for word in left} & set(SHORT)
    assert members(operations.preimage(first, mapping, AB)) == {word for word in SHORT if replaced[word] in first}
    fast, another = (RegularLanguage.from_regex(each, AB) for each in (text, other))
    assert first.minimal.table.tolist() == fast.table.tolist()
    assert first.minimal.count == fast.size()
    assert first.minimal.words == (None if fast.size() == math.inf else list(fast.words()))
    assert differ(None, first, second, both_ways=False) != (fast <= another)
    assert differ(None, first, second, both_ways=True) != (fast == another)


@pytest.mark.parametrize(
    "claim",
    [
        "states(canonical(/(a|b)*a(a|b){11}/)) == 4096",
        "states(canonical(/(a|b)*a(a|b){9}(ab){30}/)) > 0",
        "/(a|b)*a(a|b){10}/ == /(a|b)*a(a|b){5}(a|b){5}/",
        "/(a|b)*aa(a|b){9}/ <= /(a|b)*a(a|b){10}/",
        "size(/(a|b){2000}/) == 2^2000",
        '"ab" not in /(a|b)*a(a|b){40}/',
        'size({ w in /a*b?/ | w not in /aa.*/ and w != "b" }) == 3',
        "/(a|b)*/ == String",
    ],
)
def test_the_kernel_confirms(claim):
    assert confirms(claim, "alphabet b a")
