"""Merging states, a grammar's parts, and probabilities of events, against their definitions."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lfl.claims.blocks import grammar as grammar_block
from lfl.kernel.data.automaton import Arc, Automaton
from lfl.kernel.data.regular import quotients
from lfl.kernel.data.regular.structure import prefix_tree
from lfl.languages.regular import RegularLanguage
from lfl.languages.structure import language_of
from lfl.languages.words import all_words
from lfl.properties.probability.evaluation.weighted import models, products
from tests.support import check, find, verdict

AB = ("a", "b")
SHORT = list(all_words(AB, 3))
STATES = st.integers(0, 4)
SOME = st.sets(STATES, min_size=1, max_size=2)
AUTOMATA = st.builds(
    lambda starts, finals, arcs: Automaton(AB, "01234", starts, finals, arcs),
    SOME,
    SOME,
    st.lists(st.builds(Arc, STATES, st.sampled_from([*AB, *AB, None]), STATES, st.just(Fraction(1, 9))), max_size=8),
)
EVENTS = st.sampled_from(["(ab)*", "a.*", "eps", ".*b.*", "(..)*", "a*"]).map(
    lambda x: RegularLanguage.from_regex(x, AB)
)


def shape(automaton, name=None):
    name = name or [int(each) for each in automaton.states]
    arcs = {(name[p], symbol, name[q]) for p, symbol, q in automaton.moves}
    return set(name), {name[p] for p in automaton.starts}, {name[p] for p in automaton.finals}, arcs


def joined(name, one, other):
    return [min(name[one], name[other]) if each in (name[one], name[other]) else each for each in name]


@given(AUTOMATA, st.lists(st.tuples(STATES, STATES), max_size=3))
def test_merging_renames_states(automaton, groups):
    name = list(range(5))
    for group in groups:
        name = joined(name, *group)
    assert shape(quotients.merge(automaton, groups)) == shape(automaton, name)


@given(AUTOMATA, st.booleans())
def test_folding_makes_just_the_forced_merges(automaton, backward):
    arcs = [(q, x, p) if backward else (p, x, q) for p, x, q in automaton.moves if x]
    name = list(range(5))
    for pair in product(automaton.finals if backward else automaton.starts, repeat=2):
        name = joined(name, *pair)
    for _, (p, x, q), (r, y, s) in product(range(5), arcs, arcs):
        if name[p] == name[r] and x == y:
            name = joined(name, q, s)
    assert shape(quotients.fold(automaton, backward)) == shape(automaton, name)


@given(AUTOMATA, EVENTS)
def test_the_states_that_a_language_leads_to(automaton, language):
    ending = [language_of(Automaton(AB, "01234", automaton.starts, [q], automaton.arcs)) for q in range(5)]
    assert quotients.reached_by(automaton, language.for_kernel()) == {
        q for q in range(5) if not (ending[q] & language).is_empty()
    }


@given(st.lists(st.sampled_from(SHORT), max_size=5))
def test_grafting_grows_the_prefix_tree(words):
    grown = prefix_tree([], AB)
    for word in words:
        grown = quotients.graft(grown, word)
    assert set(language_of(grown).words()) == set(words) and grown.size == prefix_tree(words).size


@given(AUTOMATA, EVENTS)
def test_an_event_keeps_the_weights_of_its_strings(automaton, event):
    inside, outside = (products.within(automaton, each) for each in (event, event.complement(AB)))
    assert all(models.prob(find, inside, w) == (w in event) * models.prob(find, automaton, w) for w in SHORT)
    assert models.mass(find, inside) + models.mass(find, outside) == models.mass(find, automaton)


RIGHTS = st.sampled_from(["a", "b", "a S", "S b", "a S b", "A", "A b A", "S S", "a A S", "A a b"])


@given(
    st.lists(RIGHTS, min_size=1, max_size=3), st.lists(st.sampled_from(["a", "eps", "b A", "a b"]), min_size=1), EVENTS
)
def test_an_event_keeps_the_weights_of_a_grammar(first, second, event):
    text = "; ".join(f"{left} -> {right} : 1/8" for left, rights in (("S", first), ("A", second)) for right in rights)
    grammar = grammar_block.read(text.replace("S S", "S b S"), 0, AB)
    inside = products.within(grammar, event)
    for w in SHORT:
        assert (models.prob(find, inside, w) if inside.rules else 0) == (w in event) * models.prob(find, grammar, w)


DEFINITIONS = """
alphabet a b
let A = automaton { start 5; final 7; 5 -a-> 6; 6 -b-> 7 }
let G = grammar { S -> a B : 1/2 | b : 1/2; B -> b S : 1; C -> a : 1 }
"""


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ('merge(A, {5, 7}) == merge(A, {"", "ab"}) == /(ab)*/ and merge(A, 5..7) == String', "proved"),
        ("merge(A, { q in 5..7 | q > 5 }) == /ab*/ and merge(A, {}) == A and merge(A, /a+b?/) == /ab*/", "proved"),
        ("merge(A, {0, 1}) == A", "unknown"),
        ('graft(automaton { start 0 1 }, "a") == {"a"}', "unknown"),
        ("categories(G) == 3 and rules(G) == 4 and derived(G, 2) == /b(ab)*b/", "proved"),
        ("without_category(G, 1) == {} and without_category(G, 3) == G and mass(without_rule(G, 1)) == 1/2", "proved"),
        ("rules(without_category(G, 2)) == 2 and without_rule(G, 2) == {}", "proved"),
        ("derived(G, 4) == {}", "unknown"),
        ("without_rule(G, 0) == G", "unknown"),
        ('substitution_grammar({"ab", "aabb", "aaabbb"}, 1, 1) == {a^n b^n | n >= 1}', "proved"),
        ('prob(G, /(abab)*b/) == 2/3 and prob(G, {"b", "a"}) == prob(G, "b") and prob(G, {}) == 0', "proved"),
        ("prob(A, String) == 1 and prob(A, /b.*/) == 0 and prob(A, A) == 1", "proved"),
        ("prob(G, {a^n b^n | n >= 1}) == 0", "unknown"),
    ],
)
def test_claims(claim, expected):
    assert verdict(claim, DEFINITIONS) == expected


def test_an_explanation_names_the_category():
    assert "category 2 is B" in check(DEFINITIONS + "claim without_category(G, 2) == G").text
