from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lfl.claims.blocks import automaton as block
from lfl.claims.syntax import SourceError
from lfl.kernel.data.automaton import Arc, Automaton
from lfl.languages.regex import literal, parse_regex, regex_source
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import SpellingError, spell, split_symbols
from lfl.printing.blocks import write_block
from tests.support import worded_mistakes

AB = ("a", "b")
AWKWARD = [
    "a",
    "b",
    "ab",
    "e",
    "p",
    "s",
    "eps",
    "ε",
    ".",
    '"',
    "\\",
    "/",
    "tʰ",
    "#",
    ";",
    "-",
    ",",
    "a b",
    "\u0301",
    "[",
]
alphabets = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=5, unique=True).map(tuple)


@given(alphabets, st.data())
def test_words_and_regexes_read_back(alphabet, data):
    word = tuple(data.draw(st.lists(st.sampled_from(alphabet), max_size=5)))
    assert split_symbols(spell(word, alphabet), alphabet) == word
    assert parse_regex(regex_source(literal(word), alphabet), alphabet) == literal(word)


def test_runs():
    assert split_symbols("e\u0301tʰa  a", ("é", "tʰ", "a")) == ("é", "tʰ", "a", "a")
    assert split_symbols("ts t s [ts]", ("t", "s", "ts")) == ("ts", "t", "s", "ts")
    with pytest.raises(SpellingError, match='"ts t" or "t s t"'):
        split_symbols("tst", ("t", "s", "ts"))
    with pytest.raises(SpellingError, match='"c" is not in the alphabet') as caught:
        split_symbols("a bc", AB)
    assert caught.value.offset == 3


@pytest.mark.parametrize(
    ("text", "offset", "message"),
    [
        ("a(b", 1, "never closed"),
        ("ab)", 2, "closes nothing"),
        ("a|*", 2, "nothing before"),
        ("a{3,1}", 1, "wrong way"),
        ("a{x}", 1, "a count"),
        ("a|bc", 3, "not in the alphabet"),
        ("[ab]", 0, "a choice"),
        ("a" + "*" * 400, 0, "nested"),
    ],
)
def test_regex_mistakes(text, offset, message):
    with pytest.raises(SpellingError, match=message) as caught:
        parse_regex(text, AB)
    assert caught.value.offset == offset


def test_textbook_plus_is_union():
    assert parse_regex("(a+λ)b", AB, textbook=True) == parse_regex("(a|eps)b", AB)


@given(alphabets, st.data())
def test_blocks_read_back(alphabet, data):
    state, weight = st.integers(0, 3), st.sampled_from([1, 1, 0, Fraction(2, 7)])
    arcs = data.draw(st.lists(st.builds(Arc, state, st.sampled_from([None, *alphabet]), state, weight), max_size=5))
    starts, finals = data.draw(st.sets(state)), data.draw(st.dictionaries(state, weight))
    automaton = Automaton(alphabet, ["start", "q-1", "eps", "0"], starts, finals, arcs)
    assert block.read(write_block("automaton", automaton, alphabet), 0, alphabet) == automaton


def test_block_as_typed():
    text = "start p  # here; not there\r\n final q, r\n p-a,b->q; q --ε--> r\n r -a-> r : 0.25; p -a-> r : 0"
    automaton = block.read(text, 0, AB)
    assert RegularLanguage.from_automaton(automaton) == RegularLanguage.from_regex(".a*", AB)


@pytest.mark.parametrize(
    ("text", "marked"),
    [("start 0; 0 -c-> 1", "c"), ("start 0; 0 -ab-> 1", "ab"), ("start 0; final 0 : x", "x"), ("final 0", "final 0")],
)
def test_block_mistakes(text, marked):
    with pytest.raises(SourceError) as caught, worded_mistakes():
        block.read(text, 10, AB)
    assert text[caught.value.start - 10 : caught.value.end - 10] == marked
