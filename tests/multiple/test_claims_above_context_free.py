"""Claims about multiple context-free, minimalist and rewriting grammars."""

from itertools import product

import pytest

from tests.support import check, verdict

DEFINITIONS = """alphabet a b c
let Three = mcfg { S(x y z) <- A(x, y, z); A(a x, b y, c z) <- A(x, y, z); A(eps, eps, eps) }
let Copy = mcfg { S(x y) <- A(x, y); A(a x, a y) <- A(x, y); A(b x, b y) <- A(x, y); A(eps, eps) }
let Moved = minimalist { start C; a :: D -k; b :: =D V; c :: =V V; eps :: =V +k C }
let Sorted = rewriting { S -> a S B c | a b c; c B -> B c; b B -> b b }
let Erasing = rewriting { S -> a S B | eps; a B -> B a; B -> b; b b -> eps }
"""


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Three == {a^n b^n c^n | n >= 0}", "proved"),
        ("Three == {a^n b^n c^m | n >= 0}", "refuted"),
        ("Three <= /a{0,25}b*c*/", "refuted"),
        ("Three in Regular", "refuted"),
        ("Three - /abc/ == {a^n b^n c^n | n != 1}", "proved"),
        ("reverse(Three) == {c^n b^n a^n | n >= 0}", "proved"),
        ('image(Three, {"b": ""}) == {a^n c^n | n >= 0}', "proved"),
        ('"abcaabbcc" in star(Three) and "ababc" in concat(Copy, "c")', "proved"),
        ("Copy <= /(..)*/ and size(Copy) == inf", "proved"),
        ("Copy inter /a{3}|a{4}/ == {word(a^4)}", "proved"),
        ("Moved == /ac*b/ and translation(Moved) == Moved", "proved"),
        ("Moved in SL[2]", "proved"),
        ("size(mcfg { S(y x) <- A(x, y); A(a, b); A(b, b); A(eps, b b) }) == 2", "proved"),
        ('"aabbcc" in Sorted and "abcabc" not in Sorted', "proved"),
        ("Sorted <= Three - /aabbcc/", "refuted"),
        ('"ccbbaa" in reverse(Sorted) and "abc" not in reverse(Sorted)', "proved"),
        ("Copy not in ContextFree by pumping(n -> word(a^n b^n a^n b^n), /a+b+a+b+|eps/)", "proved"),
        ("noncontracting(Erasing)", "refuted"),
        ('"aa" in Erasing', "proved"),
        ("Erasing <= /a*b*/", "refuted"),
        ('rewriting { S -> A B; A B -> B A; A -> a; B -> b } == {"ab", "ba"}', "proved"),
        ("rewriting { S -> a S b | eps } == {a^n b^n | n >= 0}", "proved"),
    ],
)
def test_verdicts(claim, expected):
    assert verdict(claim, DEFINITIONS) == expected


@pytest.mark.parametrize(
    ("claim", "word"),
    [("Copy <= /a*|b*/", '"abab"'), ("Copy == grammar { S -> a S a | b S b | eps }", '"abab"'), ("Copy == {}", '""')],
)
def test_the_counterexample_is_the_first(claim, word):
    assert check(f"{DEFINITIONS}claim {claim}").text.startswith(word)


def test_a_search_that_finds_nothing_proves_nothing():
    assert check(f'{DEFINITIONS}claim "b" not in Erasing', seconds=0.2).verdict == "unknown"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Doubled not in Regular", "proved"),
        ("forall i, j in Nat: word(x^i y x^j y) in Doubled iff i == j", "proved"),
        ("forall i, j in Nat: word(x^i y^j x^i y) in Doubled", "refuted"),
    ],
)
def test_word_powers_within_a_language_that_no_skeleton_holds(claim, expected):
    rules = "S(u v) <- H(u, v); H(x u, x v) <- H(u, v); H(y u, y v) <- H(u, v); H(eps, eps)"
    assert verdict(claim, f"alphabet x y\nlet Doubled = mcfg {{ {rules} }}") == expected


@pytest.mark.parametrize("word", ["x^i y x^j y", "(xy)^i y^j", "(xx)^i y (yx)^j xy", "y x^i (yy)^j", "x^i (yx)^j"])
def test_exponents_agree_with_parsing(word):
    rules = "S(u v) <- H(u, v); H(x u, x v) <- H(u, v); H(y u, v y) <- H(u, v); H(eps, eps)"
    definitions = f"alphabet x y\nlet Mixed = mcfg {{ {rules} }}"
    for i, j in product(range(3), repeat=2):
        parsed = verdict(f"word({word.replace('i', str(i)).replace('j', str(j))}) in Mixed", definitions)
        assert verdict(f"exists i, j in Nat: i == {i} and j == {j} and word({word}) in Mixed", definitions) == parsed


@pytest.mark.parametrize("grammar", ["Three", "Moved", "Sorted", "grammar { S -> a S b | c }"])
def test_a_string_outside_the_language_has_no_derivation(grammar):
    result = check(f'{DEFINITIONS}show derivation({grammar}, "ba")')
    assert result.verdict == "unknown" and "does not derive" in result.text
