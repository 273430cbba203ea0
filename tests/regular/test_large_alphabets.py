"""Over many symbols, membership runs the string. It must agree with the table, and must not build one."""

import pickle
import random

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from lfl.cli.main import lfl
from lfl.kernel.data.automaton import Arc, Automaton
from lfl.languages import factors, regular
from lfl.languages.dfa import Dfa
from lfl.languages.matching import matches
from lfl.languages.regex import ANY, Regex, literal, repeat
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import all_words, spell, split_symbols
from tests.support import check_all

AB = ("a", "b")
WIDE = (*AB, *(f"word{number}" for number in range(regular.MAX_TABULATED_SYMBOLS)))
PROBES = [*all_words(AB, 4), ("word1",), ("a", "word1"), ("foreign",)]

words = st.lists(st.sampled_from(AB), max_size=3).map(tuple)
grammars = st.sets(words, max_size=12)
state = st.integers(0, 3)
arcs = st.lists(st.builds(Arc, state, st.sampled_from([None, *AB]), state, st.sampled_from([1, 1, 1, 0])), max_size=9)
counts = st.tuples(st.integers(0, 7), st.none() | st.integers(0, 2))
regexes = st.recursive(
    words.map(literal) | st.just(ANY),
    lambda parts: (
        st.builds(Regex, st.sampled_from(["union", "concat"]), st.lists(parts, max_size=3).map(tuple))
        | st.builds(lambda part, n: repeat(part, n[0], None if n[1] is None else sum(n)), parts, counts)
    ),
    max_leaves=4,
)


def local(sample, k):
    return factors.allowing_factors({each for word in sample for each in factors.factors(word, k)}, k, WIDE)


languages = st.recursive(
    st.one_of(
        st.builds(RegularLanguage.from_words, grammars, st.just(WIDE)),
        st.builds(RegularLanguage.from_words, grammars),
        st.builds(local, grammars, st.integers(1, 4)),
        st.builds(
            factors.allowing_factors,
            st.sets(st.lists(st.sampled_from("ab><"), max_size=2).map(tuple)),
            st.integers(1, 3),
            st.just(WIDE),
        ),
        st.builds(factors.allowing_pieces, grammars, st.integers(0, 2), st.just(WIDE[:9])),
        st.builds(factors.allowing_pieces_up_to, grammars, st.integers(0, 2), st.just(WIDE[:9])),
        st.builds(Automaton, st.just(WIDE), st.just("0123"), st.sets(state), st.sets(state), arcs).map(
            RegularLanguage.from_automaton
        ),
    ),
    lambda parts: st.one_of(
        *(
            st.builds(method, parts, parts)
            for method in (RegularLanguage.union, RegularLanguage.inter, RegularLanguage.minus)
        ),
        *(
            st.builds(method, parts, st.sampled_from([("a",), WIDE]))
            for method in (RegularLanguage.complement, RegularLanguage.over)
        ),
    ),
    max_leaves=3,
)


@given(languages)
def test_running_a_string_agrees_with_the_table(language):
    language = pickle.loads(pickle.dumps(language))
    run = [word in language for word in PROBES]
    states = [language.state_after(word) for word in PROBES]
    assert run == [each is not None and language.dfa.finals[each] for each in states]


@given(regexes)
def test_matching_agrees_with_the_automaton(regex):
    language = RegularLanguage.from_regex(regex, AB)
    assert all(matches(regex, word) == (word in language) for word in all_words(AB, 5))


def test_a_long_chain_of_operations_does_not_overflow_the_stack():
    language = RegularLanguage.from_words([("a",)], WIDE)
    for _ in range(1001):
        language = language.complement(WIDE)
    assert ("a",) not in language and ("b",) in language


@pytest.fixture
def no_tables(monkeypatch):
    make = Dfa.__init__

    def refusing_wide_tables(dfa, table, *rest, **options):
        assert len(table) == 1 or len(table[0]) <= regular.MAX_TABULATED_SYMBOLS, "a table was built"
        make(dfa, table, *rest, **options)

    monkeypatch.setattr(Dfa, "__init__", refusing_wide_tables)


def sentences(count):
    rng = random.Random(count)
    return [" ".join(f"w{rng.randrange(5000)}" for _ in range(rng.randint(2, 6))) for _ in range(count)]


@pytest.mark.parametrize(
    "name", ["SL[2]", "SL[3]", "SP[2]", "Precedence", "Reversible[0]", "Reversible[1]", "Finite", "Co[1]"]
)
def test_learning_and_membership_build_no_table(no_tables, name):
    corpus = sentences(800)
    learned = CliRunner().invoke(lfl, ["learn", name, "-"], "\n".join(corpus), catch_exceptions=False).stdout
    unseen = "" if name == "Co[1]" else " ".join([corpus[0].split()[0]] * 9)
    claims = [
        f'"{corpus[7]}" in Learned',
        f'"{unseen}" in Learned',
        f'"{unseen}" in complement(Learned) union /.{{50}}/',
    ]
    results = check_all(learned + "".join(f"claim {claim}\n" for claim in claims))
    assert [each.verdict for each in results] == ["proved", "refuted", "proved"]


def test_learners_and_long_regexes_in_claims_build_no_table(no_tables):
    vocabulary = [f"w{number}" for number in range(1500)]
    claims = [
        f'"w1 w2 w2 w2 w3" in learner({name})(["w1 w2 w2 w3", "w1 w2 w3"])'
        for name in ("SL[2]", "SP[2]", "Reversible[1]")
    ]
    claims += [f'"w{n} w7 w0" {sign} /({"|".join(vocabulary[1:])})* w0/' for n, sign in ((1, "in"), (0, "not in"))]
    results = check_all(f"alphabet {' '.join(vocabulary)}\n" + "".join(f"claim {claim}\n" for claim in claims))
    assert [each.verdict for each in results] == ["proved"] * 5


def test_a_string_costs_no_pass_over_the_alphabet():
    class Counted(tuple):
        hashed = 0

        def __hash__(self):
            Counted.hashed += 1
            return super().__hash__()

    alphabet = Counted(WIDE)
    for symbol in WIDE:
        assert split_symbols(spell((symbol, "a"), alphabet), alphabet) == (symbol, "a")
    assert Counted.hashed <= 2
