import math
import pickle
import random
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lfl.kernel.data.regular import tables
from lfl.kernel.limits import TooLarge
from lfl.languages import minimise as minimising
from lfl.languages.dfa import Dfa
from lfl.languages.regex import parse_regex, regex_source
from lfl.languages.regular import RegularLanguage, _from_long_regex
from lfl.languages.words import all_words

AB = ("a", "b")
SHORT = list(all_words(AB, 6))

regexes = st.recursive(
    st.sampled_from(["a", "b", "ab", ".", "()"]),
    lambda inner: st.one_of(
        st.builds("({}|{})".format, inner, inner),
        st.builds("{}{}".format, inner, inner),
        st.builds("({}){}".format, inner, st.sampled_from(["*", "+", "?", "{2}", "{0}", "{1,3}", "{0,2}", "{2,}"])),
    ),
    max_leaves=5,
)


def language(text, alphabet=AB):
    return RegularLanguage.from_regex(text, alphabet)


def matching(text):
    return [word for word in SHORT if re.fullmatch(text, "".join(word))]


def short(found):
    return list(found.words(AB, 6))


@given(regexes)
def test_members_agree_with_re(text):
    assert [word for word in SHORT if word in language(text)] == matching(text) == short(language(text))


@given(regexes)
def test_printing_parses_back(text):
    regex = parse_regex(text, AB)
    assert parse_regex(regex_source(regex, AB), AB) == regex


@pytest.mark.parametrize("count", ["{1,2}", "{0}", "{0,3}", "{2}", "{2,}", "*"])
@given(regexes)
def test_halving_agrees_with_positions(count, text):
    regex = parse_regex(f"({text}){count}b|{text}", AB)
    for node in (regex, regex.parts[0], regex.parts[0].parts[0]):
        assert _from_long_regex(node, AB) == language(node)


@given(regexes, regexes)
def test_operations_agree_with_sets(one, other):
    first, second = language(one), language(other, ("b", "a"))
    left, right = set(matching(one)), set(matching(other))
    assert set(short(first | second)) == left | right
    assert set(short(first & second)) == left & right
    assert set(short(first - second)) == left - right
    assert set(short(first.complement(AB))) == set(SHORT) - left
    assert set(short(first.reverse())) == {word[::-1] for word in left}
    assert first.concat(second) == language(f"({one})({other})")
    assert first.star() == language(f"({one})*")
    assert short(first.tails(("a",))) == [word for word in SHORT if ("a", *word) in first]
    assert short(first.prefixes()) == [word for word in SHORT if not first.tails(word).is_empty()]


@given(regexes)
def test_homomorphisms(text):
    mapping = {"a": ("b", "a"), "b": ()}
    replaced = text.replace(".", "(a|b)").translate({ord("a"): "(ba)", ord("b"): "()"})
    assert language(text).image(mapping) == language(replaced)
    expected = [word for word in SHORT if sum((mapping[symbol] for symbol in word), ()) in language(text)]
    assert short(language(text).preimage(mapping, AB)) == expected


@given(regexes, regexes, st.booleans())
def test_least_counterexamples(one, other, as_tables):
    first, second = language(one), language(other)
    if as_tables:
        first, second = first.union(first), second.union(second)
    order = ("b", "a")
    assert first.shortest_outside(second, order) == next((first - second).words(order), None)
    assert first.shortest_difference(second, order) == next(((first - second) | (second - first)).words(order), None)


def random_dfa(rng, size, letters):
    jump = rng.choice([0.02, 1])
    rows = [
        [rng.randrange(size) if rng.random() < jump else (q + 1) % size for _ in range(letters)] for q in range(size)
    ]
    return Dfa(rows, [rng.random() < rng.choice([0.02, 0.2]) for _ in range(size)])


@pytest.mark.parametrize("seed", range(30))
def test_large_minimisers_agree_with_moore(seed, monkeypatch):
    rng = random.Random(seed)
    core = random_dfa(rng, 60, rng.choice([1, 2, 5]))
    dfa = Dfa([[q + 60 * rng.randrange(3) for q in row] for row in core.rows * 3], core.finals * 3)
    expected = minimising._moore(dfa)[0].tolist()
    assert minimising.nerode_blocks(dfa)[0].tolist() == expected
    monkeypatch.setattr(tables, "_MIXER", np.uint64(0))
    assert minimising.nerode_blocks(dfa)[0].tolist() == expected


@pytest.mark.parametrize("size", [200, 5000])
def test_wide_searches_find_the_least_string(size):
    rng = np.random.default_rng(size)
    table, accepting = rng.integers(size, size=(size, 2)), rng.random(size) < 0.5
    first = RegularLanguage.from_table(table, accepting, AB)
    flipped = first.accepting.copy()
    flipped[-7] ^= True
    second = RegularLanguage.from_table(first.table, flipped, AB)
    assert first.shortest_difference(second) == next(((first - second) | (second - first)).words())


def test_equality_and_hash_ignore_the_alphabet():
    first, second = language("a*b"), language("b|a+b", ("c", "b", "a"))
    assert first == second == pickle.loads(pickle.dumps(first))
    assert hash(first) == hash(second)
    assert language(".*") != language(".*", ("a", "b", "c"))
    assert len({RegularLanguage.nothing(), language("∅"), RegularLanguage.from_words([], AB)}) == 1
    assert RegularLanguage.everything(()) == language("eps")


@pytest.mark.parametrize(
    ("text", "size"), [(".{9}", 512), ("∅", 0), ("eps", 1), ("ba*", math.inf), ("a{1500}b?", 2), (".*", math.inf)]
)
def test_size(text, size):
    assert language(text).size() == size


@pytest.mark.parametrize("text", [".*a.{9}", "(a|b)*a(a|b){9}|b{70}a.{9}"])
def test_wide_subset_construction(text):
    assert language(text).dfa.size == 1024


def test_a_blow_up_is_refused_but_membership_is_not():
    huge = language(".*b.{50}")
    assert ("b",) * 51 in huge
    with pytest.raises(TooLarge):
        huge._machine.determinise(max_states=5000)


def test_copies_of_states_do_not_multiply_in_a_comparison():
    rng, copies = np.random.default_rng(0), 30_000

    def counting(accepted):
        table = np.tile([[1, 0], [2, 1], [0, 2]], (copies, 1)) + 3 * rng.integers(copies, size=(3 * copies, 2))
        return RegularLanguage.from_table(table, np.tile(accepted, copies), ("a", "b"))

    assert counting([True, False, False]) <= counting([True, True, False])
