"""Each condition of the checkers for inclusion has a valid case and a near miss, and no verdict trusts the search."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lfl.kernel.checkers.inclusion import check_closed_pairs, check_difference
from lfl.languages import wide_difference
from lfl.languages.dfa import Dfa
from lfl.languages.difference import MAX_PAIRS, least_difference
from lfl.logic.limits import Unsettled
from tests.support import verdict


def multiples(modulus):
    """The first letter counts, and the second does nothing."""
    return Dfa([[(state + 1) % modulus, state] for state in range(modulus)], [state == 0 for state in range(modulus)])


FOUR, TWO = multiples(4), multiples(2)
REACHED = [0, 3, 4, 7]


def refused(what):
    return pytest.raises(Unsettled, match=f"failed its check: .*{what}")


def test_valid_certificates():
    check_closed_pairs(FOUR, TWO, False, REACHED)
    check_closed_pairs(TWO, TWO, True, [3, 0])
    check_difference(TWO, FOUR, False, [0, 1, 0])
    check_difference(FOUR, TWO, True, [0, 0])


@pytest.mark.parametrize(
    ("both_ways", "pairs", "what"),
    [
        (False, [], "from the starts"),
        (False, REACHED[1:], "from the starts"),
        (False, [-1, *REACHED], "pairs of states"),
        (False, [*REACHED, 8], "pairs of states"),
        (False, range(8), "shows a difference"),
        (True, REACHED, "shows a difference"),
        (False, [0, 3, 4], "closed"),
        (False, [0, 4, 7], "closed"),
    ],
)
def test_near_misses_of_closed_pairs(both_ways, pairs, what):
    with refused(what):
        check_closed_pairs(FOUR, TWO, both_ways, np.array(pairs))


def test_pairs_are_closed_under_the_last_letter_too():
    with refused("closed"):
        check_closed_pairs(Dfa([[0, 1], [1, 1]], [False, True]), Dfa([[0, 0]], [False]), False, [0])


@pytest.mark.parametrize(
    ("both_ways", "letters", "what"),
    [
        (True, [0, -2], "known"),
        (True, [2], "known"),
        (True, [0], "differ"),
        (True, [], "differ"),
        (False, [0, 0], "differ"),
    ],
)
def test_near_misses_of_a_difference(both_ways, letters, what):
    with refused(what):
        check_difference(FOUR, TWO, both_ways, letters)


@given(st.integers(0, 2**32), st.integers(1, 40), st.integers(1, 4), st.booleans())
def test_the_wide_search_agrees_with_the_plain_one(seed, size, letters, both_ways):
    rng = np.random.default_rng(seed)
    first = Dfa(rng.integers(size, size=(size, letters)), rng.random(size) < 0.5)
    copies = np.tile(first.table, (9, 1)) + size * rng.integers(9, size=(9 * size, letters))
    second = Dfa(copies, np.tile(first.accepting, 9) ^ (rng.random(9 * size) < 0.1 / size))
    expected = least_difference(first, second, both_ways, MAX_PAIRS)
    found = wide_difference.string_or_pairs(first, second, both_ways, MAX_PAIRS)
    if expected is None:
        check_closed_pairs(first, second, both_ways, found)
    else:
        assert found == expected
        check_difference(first, second, both_ways, found)


TRUE = ["/(a{600})*/ <= /(a{300})*/", "/(a{300})*/ == /(a{150}a{150})*/"]
FALSE = ["/(a{300})*/ <= /(a{600})*/", "/(a{600})*/ == /(a{300})*/"]


@pytest.mark.parametrize("claim", TRUE + FALSE)
@pytest.mark.parametrize("wrong", [[], [0] * 600, np.array([0]), np.array([]), np.arange(300)])
def test_a_wrong_search_gives_no_wrong_verdict(claim, wrong, monkeypatch):
    right = "proved" if claim in TRUE else "refuted"
    assert verdict(claim, "alphabet a", search=False) == right
    monkeypatch.setattr(wide_difference, "string_or_pairs", lambda *_: wrong)
    assert verdict(claim, "alphabet a", search=False) == "unknown"
    assert verdict(claim, "alphabet a") in (right, "unknown")


def test_both_automata_read_the_same_string(monkeypatch):
    class Growing(list):
        def __iter__(self):
            self.append(0)
            return super().__iter__()

    monkeypatch.setattr(wide_difference, "string_or_pairs", lambda *_: Growing([0] * 298))
    assert verdict(TRUE[1], "alphabet a", search=False) == "unknown"


@pytest.mark.parametrize("wrong", [None, "aa", [0.0], {0}, iter([0]), np.zeros((2, 2), np.int64)])
def test_a_certificate_of_another_shape_gives_no_verdict(wrong, monkeypatch):
    monkeypatch.setattr(wide_difference, "string_or_pairs", lambda *_: wrong)
    assert verdict(FALSE[0], "alphabet a", search=False) == "unknown"
