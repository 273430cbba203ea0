"""Each condition of the checkers for large automata has a valid case and a near miss."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lfl.kernel.checkers.regular.comparison import check_closed_pairs, check_outside
from lfl.kernel.data.regular.languages import Minimal
from lfl.kernel.data.regular.positions import check_subsets, packed
from lfl.kernel.limits import Unsettled
from lfl.languages import wide_difference
from lfl.languages.dfa import Dfa
from lfl.languages.difference import MAX_PAIRS, least_difference
from tests.support import confirms


def automaton(rows, finals):
    return Minimal(("a", "b"), np.array(rows, np.int32), np.array(finals))


def multiples(modulus):
    """The first letter counts, and the second does nothing."""
    return automaton([[(state + 1) % modulus, state] for state in range(modulus)], np.arange(modulus) == 0)


FOUR, TWO = multiples(4), multiples(2)
REACHED = [0, 3, 4, 7]


def refused(what):
    return pytest.raises(Unsettled, match=f"failed its check: .*{what}")


def test_valid_certificates():
    check_closed_pairs(FOUR, TWO, np.array(REACHED))
    check_outside(TWO, FOUR, [0, 1, 0])


@pytest.mark.parametrize(
    ("pairs", "what"),
    [
        ([], "from the starts"),
        (REACHED[1:], "from the starts"),
        ([-1, *REACHED], "pairs of states"),
        ([*REACHED, 8], "pairs of states"),
        (range(8), "shows a difference"),
        ([0, 3, 4], "closed"),
        ([0, 4, 7], "closed"),
    ],
)
def test_near_misses_of_closed_pairs(pairs, what):
    with refused(what):
        check_closed_pairs(FOUR, TWO, np.array(pairs))


def test_pairs_are_closed_under_the_last_letter_too():
    with refused("closed"):
        check_closed_pairs(automaton([[0, 1], [1, 1]], [False, True]), automaton([[0, 0]], [False]), np.array([0]))


@pytest.mark.parametrize(
    ("letters", "what"), [([0, -2], "known"), ([2], "known"), ([0], "differ"), ([], "differ"), ([0, 0], "differ")]
)
def test_near_misses_of_a_string(letters, what):
    with refused(what):
        check_outside(FOUR, TWO, letters)


def subsets_of_ab(subsets, rows):
    """Position 1 reads a, and position 2 then reads b."""
    return check_subsets(2, (0, 4, 1), (2, 4), packed(subsets, 3), np.array(rows, np.int32)).tolist()


def test_a_valid_subset_construction():
    assert subsets_of_ab([2, 4, 0, 1], [[1, 2], [2, 3], [2, 2], [2, 2]]) == [False, False, False, True]


@pytest.mark.parametrize(
    ("subsets", "rows", "what"),
    [
        ([2, 4, 0], [[1, 2], [2, 3], [2, 2], [2, 2]], "sizes"),
        ([2, 4, 0, 1], [[1], [2], [2], [2]], "sizes"),
        ([2, 4, 0, 1], [[1, 2], [2, 3], [2, -2], [2, 2]], "order"),
        ([2, 0, 4, 1], [[2, 1], [1, 1], [1, 3], [1, 1]], "order"),
        ([2, 4, 0, 1, 6], [[1, 2], [2, 3], [2, 2], [2, 2], [1, 3]], "order"),
        ([2, 4, 0, 1, 0], [[1, 2], [2, 3], [2, 2], [2, 2], [4, 4]], "reached"),
        ([3, 4, 0, 1], [[1, 2], [2, 3], [2, 2], [2, 2]], "start"),
        ([2, 4, 0, 1], [[1, 2], [2, 3], [2, 2], [2, 3]], "follow"),
        ([2, 5, 0, 1], [[1, 2], [2, 3], [2, 2], [2, 2]], "follow"),
    ],
)
def test_near_misses_of_a_subset_construction(subsets, rows, what):
    with refused(what):
        subsets_of_ab(subsets, rows)


@given(st.integers(0, 2**32), st.integers(1, 40), st.integers(1, 4), st.booleans())
def test_the_wide_search_agrees_with_the_plain_one(seed, size, letters, both_ways):
    rng = np.random.default_rng(seed)
    first = Dfa(rng.integers(size, size=(size, letters)), rng.random(size) < 0.5)
    copies = np.tile(first.table, (9, 1)) + size * rng.integers(9, size=(9 * size, letters))
    second = Dfa(copies, np.tile(first.accepting, 9) ^ (rng.random(9 * size) < 0.1 / size))
    expected = least_difference(first, second, both_ways, MAX_PAIRS)
    assert wide_difference.wide_difference(first, second, both_ways, MAX_PAIRS) == expected


@pytest.mark.parametrize("claim", ["/(a{800})*/ <= /(a{400})*/", "/(a{400})*/ <= /(a{800})*/"])
@pytest.mark.parametrize("wrong", [[], [0] * 800, np.array([0]), np.arange(400), None, "aa", [0.0], iter([0])])
def test_a_wrong_search_is_not_confirmed(claim, wrong, monkeypatch):
    assert confirms(claim, "alphabet a")
    monkeypatch.setattr(wide_difference, "inclusion", lambda *_: wrong)
    assert not confirms(claim, "alphabet a")
