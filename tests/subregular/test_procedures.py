"""The kernel's factors, pieces and reversibility agree with their definitions, which are tried on short strings."""

import random
from itertools import combinations, product

import pytest

from lfl.kernel.checkers.subregular import parts
from lfl.kernel.checkers.subregular.leaders import Backwards
from lfl.kernel.data.regular.operations import of_words

AB = ("a", "b")
WORDS = [word for length in range(6) for word in product(AB, repeat=length)]


def factors(word, k):
    marked = (">", *word, "<")
    return {marked[place : place + k] for place in range(len(marked) - k + 1)} or {marked}


def pieces(word, k):
    return set(combinations(word, k))


@pytest.mark.parametrize(
    ("of_word", "of_language", "allowing", "widths"),
    [
        (factors, parts.factors_of, parts.allowing_factors, range(1, 5)),
        (pieces, parts.pieces_of, parts.allowing_pieces, range(4)),
    ],
)
def test_the_parts_of_a_sample_and_the_strings_that_they_allow(of_word, of_language, allowing, widths):
    chance = random.Random(0)
    for k, size in product(widths, [0, 1, 1, 2, 3, 5]):
        sample = frozenset(chance.sample(WORDS[: chance.choice([7, 63])], size))
        grammar = set().union(*(of_word(word, k) for word in sample))
        assert set(of_language(of_words(sample).minimal, k).minimal.words) == grammar
        grammar = set(chance.sample(sorted(grammar), len(grammar) * chance.choice([4, 5]) // 5)) | {AB * 3}
        language = allowing(AB, of_words(frozenset(grammar)), k)
        assert all((word in language) == (of_word(word, k) <= grammar) for word in WORDS)


def test_subsequences():
    for word, k in product(WORDS, range(4)):
        assert parts.subsequences(word, k, k) == pieces(word, k)
        assert parts.subsequences(word, 0, k) == set().union(*(pieces(word, each) for each in range(k + 1)))


def test_reversibility_of_an_automaton():
    chance, seen = random.Random(1), set()
    for _ in range(150):
        moves = {(p, each): chance.randrange(4) for p, each in product(range(4), AB) if chance.random() < 0.6}
        finals = chance.sample(range(4), chance.choice([1, 1, 2]))
        pairs = {
            (p, q)
            for p, q in product(range(4), repeat=2)
            if p != q and ({p, q} <= set(finals) or any(moves.get((p, e), -1) == moves.get((q, e)) for e in AB))
        }
        automaton = Backwards(finals, ((p, each, q) for (p, each), q in moves.items()))
        for k in range(4):
            assert automaton.is_reversible(k) == (not pairs)
            seen.add((k, not pairs))
            pairs = {
                (p, q) for p, q, e in product(range(4), range(4), AB) if (moves.get((p, e)), moves.get((q, e))) in pairs
            }
    assert len(seen) == 8
