"""How text is split into symbols, in each place where it can be written."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lfl
from lfl.formats import FormatError, loads
from lfl.languages.words import SpellingError, has_words, split_symbols
from tests.support import check, read

WORDS = "alphabet she sat be side beside in to into it any one\n"


@given(st.sets(st.sampled_from(["a", "b", "ab", "ba", "aab", "bbb"]), min_size=1), st.text("ab ", max_size=6))
def test_splitting_agrees_with_trying_every_split(symbols, text):
    alphabet, runs = tuple(sorted(symbols)), text.split()
    whole = len(runs) > 1 and any(len(symbol) == 3 for symbol in alphabet)

    def readings(run):
        if run in alphabet or whole:
            return [(run,)] * (run in alphabet)
        return [each for size in range(7) for each in product(alphabet, repeat=size) if "".join(each) == run]

    expected = [sum(parts, ()) for parts in product(*map(readings, runs))]
    if len(expected) == 1:
        assert split_symbols(text, alphabet) == expected[0]
    else:
        with pytest.raises(SpellingError):
            split_symbols(text, alphabet)


@pytest.mark.parametrize("symbol", ["tʰ", "t͡ʃʰ", "ˈaɪ", "aːː", "ã̰ː", "a˧˥", "kʷʰ", "sh"])
def test_diacritics_make_no_word(symbol):
    assert not has_words((symbol, "p")) and has_words((symbol, "pit"))


@pytest.mark.parametrize(
    "claim",
    [
        'len("she sat beside it") == 4 and len("she sat be side it") == 5 and len("beside") == 1',
        'len("anyone") == 2 and "[into] it" == "into it"',
        '/into+/ == /(into)+/ and "in to" not in /into/',
        'word(into^2 it) == "into into it"',
        '"into into it it" in {into^n it^n | n >= 1}',
        '"into it" in grammar { S -> into it }',
        'factors("into it", 2) == {">into", "into it", "it<"}',
    ],
)
def test_a_run_that_is_a_symbol_is_that_symbol(claim):
    assert check(f"{WORDS}claim {claim}").verdict == "proved"


@pytest.mark.parametrize(
    "value",
    [
        '"beside anyone"',
        '"> anyone"',
        "/beside anyone/",
        "/(anyone | she) sat/",
        '/beside "anyone"/',
        "word(beside anyone)",
        "word(anyone sat^2)",
        "{she^n anyone^n | n >= 1}",
        "grammar { S -> N sat; N -> she | anyone }",
        'grammar { S -> "anyone" "sat" }',
        "rewriting { S -> anyone sat }",
        "mcfg { S(anyone sat) }",
        "minimalist { start c; anyone sat :: c }",
        "tree { (S anyone sat) }",
        "transducer { start 0; final 0; 0 -it:beside anyone-> 0 }",
    ],
)
def test_spaced_words_are_never_split(value):
    report = read(f"{WORDS}let Earlier = /anyone/\nlet X = {value}")
    assert [(each.line, "anyone" in each.message) for each in report.problems] == [(3, True)]
    assert not read(f"{WORDS}let X = {value.replace('anyone', 'one')}").problems


def test_letters_still_run_together():
    assert check('alphabet ʃ tʰ a\nclaim len("ʃa tʰa") == 4 and "ʃatʰa" in /ʃa (tʰa)*/').verdict == "proved"
    assert check("alphabet the a b\nclaim word(a^2 (ab)^2) in grammar { S -> aS | bS | eps }").verdict == "proved"


def test_words_in_python_and_in_files():
    alphabet = ("any", "one", "sat")
    language = lfl.RegularLanguage.from_regex("any one sat", alphabet)
    assert "any one sat" in language
    with pytest.raises(SpellingError, match="anyone"):
        language.__contains__("anyone sat")
    file = "<structure><type>re</type><expression>{} sat</expression></structure>"
    assert loads(file.format("any one"), "jflap", alphabet).symbols == alphabet
    with pytest.raises(FormatError, match="anyone"):
        loads(file.format("anyone"), "jflap", alphabet)
