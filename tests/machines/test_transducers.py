"""Transducers, against a search of their paths."""

import random
from functools import reduce
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lfl.claims.blocks import grammar as grammar_block
from lfl.claims.blocks.transducer import read
from lfl.kernel.data.regular import relations as plain
from lfl.kernel.data.regular.relations import grammar_image, inverse
from lfl.kernel.data.transducer import Move, Transducer
from lfl.kernel.limits import Unsettled
from lfl.languages import composition, functionality
from lfl.languages import transducer as relations
from lfl.languages.composition import compose
from lfl.languages.contextfree.trees import derivation
from lfl.languages.frontiers import Index
from lfl.languages.functionality import ambiguous_input, differing_input
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import all_words
from lfl.printing.blocks import write_block
from tests import support

AB = ("a", "b")
SHORT = list(all_words(AB, 3))
WORDS = st.sampled_from([(), ("a",), ("a",), ("b",), ("b",), ("a", "b")])
STATES = st.integers(0, 2)
TRANSDUCERS = st.builds(
    lambda starts, finals, moves: Transducer(AB, ("0", "1", "2"), tuple(starts), tuple(finals), tuple(moves)),
    st.lists(STATES, min_size=1, max_size=2, unique=True),
    st.lists(st.tuples(STATES, st.just(()) | WORDS), min_size=1, max_size=2, unique=True),
    st.lists(st.builds(Move, STATES, WORDS, WORDS, STATES), min_size=2, max_size=5),
)


def pairs(transducer, most_read, most_written):
    seen = {(start, (), ()) for start in transducer.starts}
    pending = list(seen)
    for state, read_so_far, written in pending:
        for source, reads, writes, target in transducer.moves:
            after = (target, read_so_far + reads, written + writes)
            if source == state and len(after[1]) <= most_read and len(after[2]) <= most_written and after not in seen:
                seen.add(after)
                pending.append(after)
    found = {(u, v + end) for state, u, v in seen for final, end in transducer.finals if final == state}
    return {(u, v) for u, v in found if len(v) <= most_written}


@given(TRANSDUCERS)
def test_outputs_inverse_and_spelling(transducer):
    expected = pairs(transducer, 3, 3)
    outputs = {u: relations.outputs_on(transducer, u) for u in SHORT}
    assert {(u, v) for u, v in product(SHORT, SHORT) if v in outputs[u]} == expected
    assert pairs(inverse(transducer), 3, 3) == {(v, u) for u, v in expected}
    assert {u for u in SHORT if u in relations.inputs(transducer)} == {u for u in SHORT if not outputs[u].is_empty()}
    assert read(write_block("transducer", transducer, AB), 0, AB) == transducer


@given(TRANSDUCERS, TRANSDUCERS)
def test_composition_meets_in_the_middle(first, second):
    assert plain.compose(first, second) == compose(first, second)
    composed, back = pairs(compose(first, second), 2, 2), inverse(second)
    for u, w in product(SHORT[:7], repeat=2):
        middle = relations.outputs_on(first, u) & relations.outputs_on(back, w)
        assert ((u, w) in composed) == (not middle.is_empty())


def drawn(size, chance):
    """Deterministic, with gaps, long outputs and outputs on stopping."""
    cells = [cell for cell in product(range(size), AB) if chance.random() < 0.95]
    moves = tuple(Move(state, (symbol,), chance.choice(SHORT), chance.randrange(size)) for state, symbol in cells)
    finals = tuple((state, chance.choice(SHORT)) for state in range(size) if chance.random() < 0.7)
    return Transducer(AB, tuple(map(str, range(size))), (0,), finals, moves)


@pytest.mark.parametrize(("size", "unreached"), [(2, 0), (5, 0), (40, 0), (40, 5000)])
@pytest.mark.parametrize("seed", range(3))
def test_deterministic_transducers_compose_to_a_deterministic_one(size, unreached, seed):
    chance = random.Random(seed)
    parts = [drawn(size, chance) for _ in range(2)] + [drawn(3, chance)]
    padded = [Transducer(AB, tuple(map(str, range(size + unreached))), (0,), t.finals, t.moves) for t in parts[:2]]
    composed = compose(compose(*padded), parts[2])
    assert composed.flaw is None
    for word in all_words(AB, 7):
        expected = word
        for part in parts:
            expected = None if expected is None else part.only_output(expected)
        assert composed.only_output(word) == expected


def test_an_arc_written_twice_does_not_make_a_composition_fork():
    definitions = """alphabet x y
let T = transducer { start 0; final 0; 0 -x:yy-> 0 }
let U = transducer { start 0; final 0; 0 -y:x-> 0; 0 -y:x-> 0 }"""
    assert support.verdict("deterministic(U) and deterministic(compose(T, U))", definitions) == "proved"


def test_repeated_arcs_do_not_pile_up():
    anything = Transducer(AB, ("0",), (0,), ((0, ()),), tuple(Move(0, (x,), (y,), 0) for x in AB for y in AB))
    assert sorted(reduce(compose, [anything] * 30).moves) == sorted(anything.moves)


@given(st.lists(st.integers(0, 9)), st.lists(st.integers(0, 9)), st.sampled_from([1, 10**8]))
def test_an_index_finds_each_match(keys, wanted, scale):
    index = Index(np.array(keys, np.int64) * scale, 10 * scale)
    expected = [(i, j) for i, j in product(range(len(wanted)), range(len(keys))) if wanted[i] == keys[j]]
    assert list(zip(*index.of_many(np.array(wanted, np.int64) * scale), strict=True)) == expected
    searching = composition.Index(np.array(keys, np.int64) * scale, 10 * scale)
    assert list(zip(*searching.matches(np.array(wanted, np.int64) * scale), strict=True)) == expected
    assert [(i, j) for i, key in enumerate(wanted) for j in index.of_one(key * scale)] == expected


@given(TRANSDUCERS, st.sampled_from(["(ab)*", "a*b", "eps", ".*aa.*"]))
def test_restriction_and_images(transducer, regex):
    language = RegularLanguage.from_regex(regex, AB)
    kept = {(u, v) for u, v in pairs(transducer, 3, 3) if u in language}
    assert pairs(relations.restrict(transducer, language), 3, 3) == kept
    image, back = relations.image(transducer, language), inverse(transducer)
    assert all((v in image) != (relations.outputs_on(back, v) & language).is_empty() for v in SHORT)


@given(TRANSDUCERS)
def test_the_image_of_a_grammar(transducer):
    grammar = grammar_block.read("S -> A A; A -> a B b | eps; B -> a | b B", 0, AB)
    expected = relations.image(transducer, RegularLanguage.from_regex("(ab*ab){0,2}", AB))
    image = grammar_image(transducer, grammar)
    assert all((derivation(image, v) is not None) == (v in expected) for v in SHORT)


@given(
    st.dictionaries(st.tuples(STATES, st.sampled_from(AB)), st.tuples(WORDS, STATES)), st.dictionaries(STATES, WORDS)
)
def test_a_deterministic_run(table, endings):
    moves = tuple(Move(source, (symbol,), *rest) for (source, symbol), rest in table.items())
    transducer = Transducer(AB, ("0", "1", "2"), (0,), tuple(endings.items()), moves)
    expected = dict(pairs(transducer, 3, 8))
    assert all(transducer.only_output(u) == expected.get(u) for u in SHORT)


@settings(max_examples=200)
@given(TRANSDUCERS)
def test_functionality(transducer):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(functionality, "_TRIED_FIRST", 0)
        word = ambiguous_input(transducer, AB)
    ambiguous = [u for u in all_words(AB, 4) if relations.outputs_on(transducer, u).size() > 1]
    assert word == ambiguous[0] if ambiguous else word is None or relations.outputs_on(transducer, word).size() > 1
    assert word is None or transducer.flaw


@given(TRANSDUCERS, st.builds(Move, STATES, WORDS, WORDS, STATES))
def test_equivalence_after_one_more_arc(first, move):
    second = Transducer(AB, first.states, first.starts, first.finals, (*first.moves, move))

    def differs(u):
        return relations.outputs_on(first, u) != relations.outputs_on(second, u)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(functionality, "INPUTS_TRIED", len(SHORT))
        try:
            word = differing_input(first, second, AB)
        except Unsettled:
            assert ambiguous_input(first) is not None
            word = None
    assert not any(map(differs, SHORT)) if word is None else differs(word)


DEFINITIONS = """
alphabet a b ":"
let Early = transducer { start 0; final 0; 0 -a:b-> 1; 1 -a:eps-> 0 }
let Late = transducer { start 0; final 0; 0 -aa:b-> 0 }
let Lagging = transducer { start 0; final 0; final 1 : b; 0 -aa:eps-> 1; 1 -aa:b-> 1 }
let Guessing = transducer { start 0 2; final 1 3; 0 -a-> 0; 0 -b-> 1; 2 -a:b-> 2; 2 -":"-> 3 }
let Any = transducer { start 0; final 0; 0 -a:eps, eps:b-> 0 }
let Sorted = transducer { start 0; final 1; 0 -a:eps-> 0; 0 -eps-> 1; 1 -eps:b-> 1 }
"""


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("equivalent(Early, Late) and equivalent(Late, Lagging) and equivalent(Any, Any)", "proved"),
        ("equivalent(Early, restrict(Any, /(aa)*/))", "refuted"),
        ("equivalent(Any, Sorted)", "unknown"),
        ('equivalent(restrict(Any, {"a"}), restrict(Sorted, {"a"}))', "proved"),
        ('functional(Guessing) and not deterministic(Guessing) and Guessing("aa:") == "bb:"', "proved"),
        ("deterministic(Early) and not deterministic(Late) and states(Early) == 2", "proved"),
        ("deterministic(transducer { start 0; final 0; final 0 : a })", "refuted"),
        ("deterministic(transducer { start 0; 0 -a:a, a:b-> 0 })", "refuted"),
        ('Early("a") == "b"', "unknown"),
        ('Any("a") == "b"', "unknown"),
        ('image({"aaaa"}, Early) == {"bb"} and image({}, Early) == {} and inputs(transducer { }) == {}', "proved"),
        ("preimage(grammar { S -> b S b | b }, Early) == /aa(aaaa)*/", "proved"),
        ("image({a^n b^n | n >= 0}, Early) == {eps}", "proved"),
        ("image({a^n b^n a^n | n >= 0}, Early) == {}", "unknown"),
        ("forall n in 0..5: Late(word(a^(2*n))) == word(b^n)", "proved"),
    ],
)
def test_claims(claim, expected):
    assert support.verdict(claim, DEFINITIONS) == expected


def test_a_difference_is_explained_by_its_least_input():
    found = support.check(DEFINITIONS + "claim equivalent(Late, transducer { start 0; final 0; 0 -aa:a-> 0 })")
    assert found.text == 'on "aa" the second writes "a", and the first does not'


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("0 -a:b-> 1", "no start"),
        ("start 0; 0 -a:-> 1", "write eps"),
        ("start 0; 0 -a:b:a-> 1", "already an output"),
        ("start 0; 0 -a-> 1 : b", "no weights"),
        ("start 0 : a", "only arcs and final states"),
        ("start 0; 0 -a:c-> 1", "c"),
        ("start 0; nonsense", "expected `start 0`"),
    ],
)
def test_mistakes_are_named(body, message):
    (problem,) = support.read(f"alphabet a b\nshow transducer {{ {body} }}").problems
    assert message in problem.message
