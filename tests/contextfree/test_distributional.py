"""Substitution graphs, feature grammars, lattices and their learners, against their definitions."""

from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lfl.claims.blocks import features as features_block
from lfl.claims.blocks import grammar as grammar_block
from lfl.claims.syntax import SourceError
from lfl.classes.families import Family
from lfl.kernel.checkers.grammars.chart import accepts
from lfl.kernel.checkers.learners.features import FeatureGrammar
from lfl.kernel.data.grammar import Grammar
from lfl.languages.contextfree.enumeration import words_up_to
from lfl.languages.lattices import SyntacticLattice
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import all_words
from lfl.learners.features import IIL, feature_grammar
from lfl.learners.lattice import LatticeLearner, lattice_grammar
from lfl.learners.oracle import Oracle, Target, contexts, substrings
from lfl.learners.readers import Parsing
from lfl.learners.standard import standard_learner
from lfl.learners.substitution import Components
from lfl.printing.blocks import write_block
from tests.support import verdict, worded_mistakes

AB = ("a", "b")
SHORT = list(all_words(AB, 5))
words = st.text("ab", max_size=4).map(tuple)
frames = st.tuples(st.integers(0, 1), st.integers(0, 1))


def target(text, alphabet=AB):
    return Target.of(grammar_block.read(text, 0, alphabet))


def spelled(*texts):
    return [tuple(text) for text in texts]


def pairs(*texts):
    return [tuple(map(tuple, text.split("_"))) for text in texts]


def accepted(grammar, length):
    return ["".join(word) for word in all_words(AB, length) if grammar.accepts(word)]


BALANCED = target("S -> a S b | a b")
FIVE_CONTEXTS = pairs("_", "_b", "a_", "_abb", "aab_")


def yoshinaka(sample, before, after):
    """The grammar as published, with its unit rules."""
    places = [(w[:i], w[i:j], w[j:]) for w in sample for j in range(len(w) + 1) for i in range(j)]
    rules = [(None, [word] if word else []) for word in sample]
    for _, y, _ in places:
        rules += [(y, y)] if len(y) == 1 else [(y, [y[:cut], y[cut:]]) for cut in range(1, len(y))]
    for (x, y, z), (other_x, other, other_z) in product(places, repeat=2):
        framed = y[:before] == other[:before] and y[len(y) - after :] == other[len(other) - after :]
        if (x, z) == (other_x, other_z) and framed and min(len(y), len(other)) >= before + after:
            rules.append((y, [other]))
    return Grammar.build(None, rules, AB)


@given(st.lists(words, max_size=5), frames)
def test_the_learner_follows_the_published_construction(text, frame):
    guess = yoshinaka([], *frame)
    for end, word in enumerate(text, 1):
        if not accepts(guess, word):
            guess = yoshinaka(text[:end], *frame)
    assert words_up_to(standard_learner(Family("Substitutable", frame, AB))(text), 6) == words_up_to(guess, 6)
    components, whole = Components(*frame, text), yoshinaka(text, *frame)
    assert [word for word in SHORT if components.generates(word)] == words_up_to(whole, 5)


def test_a_graph_with_two_components():
    graph = Components(0, 0, spelled("ab", "bb", "bc")).graph()
    assert graph.components == (tuple(spelled("a", "b", "c")), tuple(spelled("ab", "bb", "bc")))
    for first, second, left, right in graph.edges:
        assert {left + first + right, left + second + right} <= set(spelled("ab", "bb", "bc"))


masks = st.integers(0, 7)


@given(
    st.lists(st.tuples(masks, st.sampled_from(AB)), max_size=3), st.lists(st.tuples(masks, masks, masks), max_size=5)
)
def test_feature_grammars_follow_the_definition(lexical, branching):
    grammar = FeatureGrammar(AB, ("S", "A", "B"), tuple(lexical), tuple(branching))

    @cache
    def features(word):
        found = 0
        for head, symbol in lexical:
            found |= head if word == (symbol,) else 0
        for (head, first, second), cut in product(branching, range(1, len(word))):
            if features(word[:cut]) & first == first and features(word[cut:]) & second == second:
                found |= head
        return found

    expected = {word for word in SHORT if features(word) & 1}
    assert {word for word in SHORT if grammar.accepts(word)} == expected
    assert set(words_up_to(grammar.lower, 5)) <= expected <= set(words_up_to(grammar.upper, 5))
    assert not grammar.is_context_free or grammar.lower == grammar.upper


EXACT = """{(eps, b), (eps, abb)} -> a;  {(a, eps), (aab, eps)} -> b
    (eps, eps) -> (eps, b) (aab, eps) | (eps, abb) (a, eps)
    (eps, b) -> (eps, abb) (eps, eps);  (a, eps) -> (eps, eps) (aab, eps)"""


def test_an_exact_contextual_grammar():
    grammar = features_block.read(EXACT, 0, AB)
    assert grammar.contextual and features_block.read(write_block("features", grammar, AB), 0, AB) == grammar
    for word in all_words(AB, 8):
        fitted = {(left, right) for left, right in FIVE_CONTEXTS if BALANCED.accepts(left + word + right)}
        assert not word or set(grammar.members(grammar.mask_of(word))) == fitted


def test_features_go_beyond_context_free():
    text = """start S; S -> {ABc, aBC} D; {A, As} -> a; B -> b; {C, Cs} -> c; D -> d
        ABc -> AB Cs; AB -> A B | AAB B; AAB -> A AB; Cs -> Cs C
        aBC -> As BC; BC -> B C | BBC C; BBC -> B BC; As -> As A"""
    grammar = features_block.read(text, 0, tuple("abcd"))
    for i, j, k in product(range(5), repeat=3):
        assert grammar.accepts("a" * i + "b" * j + "c" * k + "d") == (i == j == k > 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S -> A B; A -> a", 'gives the feature "B"'),
        ("S -> ab", "one symbol"),
        ("(a) -> a", "a feature is"),
        ("", "needs"),
    ],
)
def test_mistakes_in_a_feature_block(text, message):
    with pytest.raises(SourceError, match=message), worded_mistakes():
        features_block.read(text, 0, AB)


def test_iil_on_balanced_strings():
    first, second, third = (step.guess for step in IIL(BALANCED).trace(spelled("ab", "aabb", "aaabbb")).steps)
    assert accepted(first, 8) == ["ab"]
    assert accepted(second, 8) == ["ab", "aabb", "aaabbb", "aaaabbbb"]
    assert second == third == feature_grammar(Oracle(BALANCED), substrings(spelled("aabb")), contexts(spelled("aabb")))
    assert (len(substrings(spelled("aabb"))), len(second.features)) == (8, 10)


@settings(max_examples=30)
@given(st.integers(0, 10**9), st.randoms(use_true_random=False))
def test_iil_does_not_depend_on_its_short_cuts(random_grammar, seed, chance):
    grammar = random_grammar(seed, most_categories=2)
    members = words_up_to(grammar, 3)
    text = chance.choices(members, k=4) if members else []
    informed = Target.of(grammar)
    assert IIL(informed).trace(text) == IIL(Target(None, AB, informed.accepts)).trace(text)


@given(st.integers(0, 10**9))
def test_the_lazy_parser_agrees_with_the_chart(random_grammar, seed):
    grammar = random_grammar(seed)
    parser = Parsing(grammar)
    assert [word for word in SHORT if parser[word]] == words_up_to(grammar, 5)
    rows = Oracle(Target.of(grammar)).rows(SHORT[:7], FIVE_CONTEXTS)
    for word, row in zip(SHORT, rows, strict=False):
        assert row == sum(accepts(grammar, x + word + z) << place for place, (x, z) in enumerate(FIVE_CONTEXTS))


ENGLISH = """S -> DP TP; TP -> will VP; VP -> VP PP | put DP PP
    DP -> she | it | Bill | tomorrow | D NP; D -> this | the | a | your
    NP -> one | N | N PP | red NP; N -> girl | picture | coat | desk
    PP -> there | then | P DP; P -> in | of | on | before"""


def test_iil_on_a_fragment_of_english():
    alphabet = tuple(
        dict.fromkeys(word for word in ENGLISH.replace(";", "").split() if word[1:].islower() or word == "a")
    )
    english = target(ENGLISH, alphabet)
    lines = [
        "she will put it there then",
        "she will put this one there then",
        "the red girl in your coat will put a picture of Bill on this desk before tomorrow",
    ]
    text = [tuple(line.split()) for line in lines]
    guess = IIL(english)(text)
    assert all(map(english.accepts, text)) and all(map(guess.accepts, text))
    assert guess.accepts(("this", "one", "will", "put", "she", "then"))
    assert not guess.accepts(("she", "put", "will", "it", "there"))


def test_more_contexts_shrink_a_feature_grammar_and_more_strings_grow_it():
    oracle, kernel, three = Oracle(BALANCED), spelled("a", "b", "ab"), pairs("_b", "a_")
    assert len(accepted(feature_grammar(oracle, kernel, []), 4)) == 4 + 8 + 16
    assert accepted(feature_grammar(oracle, kernel, three), 5) == ["ab"]
    assert accepted(feature_grammar(oracle, kernel[:2], three), 5) == []


some_strings = st.lists(st.text("ab", max_size=3).map(tuple), max_size=4)
some_contexts = st.lists(st.sampled_from(contexts(spelled("aabb", "abab"))), max_size=3)


@given(some_strings, some_strings, some_contexts, some_contexts)
def test_more_contexts_grow_a_lattice_grammar_and_more_strings_shrink_it(kernel, more, features, extra):
    oracle = Oracle(BALANCED)
    language = set(accepted(lattice_grammar(oracle, kernel, features), 4))
    assert set(accepted(lattice_grammar(oracle, kernel + more, features), 4)) <= language
    assert language <= set(accepted(lattice_grammar(oracle, kernel, features + extra), 4))


def test_partial_lattices():
    oracle = Oracle(target("S -> a S b | eps"))
    few = spelled("", "a", "b", "ab", "aab", "abb")
    assert len(lattice_grammar(oracle, few, FIVE_CONTEXTS).lattice.intents) == 7
    assert len(lattice_grammar(oracle, SHORT[:31], FIVE_CONTEXTS + pairs("_ab")).lattice.intents) == 8


@pytest.mark.parametrize("regex", ["(ab)*", "a*b*", ".*", "a|bb", "(aa)*b?"])
def test_the_concepts_of_a_regular_language(regex):
    language, short = RegularLanguage.from_regex(regex, AB), SHORT[:31]
    extents = {frozenset(w for w in short if left + w + right in language) for left, right in product(short, repeat=2)}
    extents.add(frozenset(short))
    while more := {x & y for x, y in combinations(extents, 2)} - extents:
        extents |= more
    whole = SyntacticLattice(language, AB)
    found = [frozenset(each.words(max_length=4)) for each in whole.languages()]
    assert len(found) == len(extents) and set(found) == extents
    covers = {(x, y) for x, y in product(extents, repeat=2) if x < y and not any(x < z < y for z in extents)}
    assert {(found[lower], found[upper]) for lower, upper in whole.lattice.covers()} == covers


@pytest.mark.parametrize("text", ["S -> a S b | a b", "S -> a S b S | eps", "S -> a S a | b"])
def test_the_lattice_learner_converges(text):
    language = target(text)
    guess = LatticeLearner(language, 2)(words_up_to(language.grammar, 6)[:13])
    assert words_up_to(guess, 8) == words_up_to(language.grammar, 8)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("size(concepts({a^n b^(2*n) | n >= 0})) == inf", "proved"),
        ("size(concepts({a^n b^m | n >= 0 and m >= 0})) == inf", "refuted"),
        ("exact(features { S -> a })", "unknown"),
        ('contexts(features { S -> a }, "a") == {}', "unknown"),
        ('size(substitution_classes({"ab"}, -1, 0)) == 3', "unknown"),
    ],
)
def test_claims(claim, expected):
    assert verdict(claim, "alphabet a b") == expected
