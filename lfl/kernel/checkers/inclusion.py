"""Inclusion and equality of the languages of two complete deterministic automata over the same letters."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from lfl.kernel.checkers import need
from lfl.languages.dfa import Dfa, Numbers


def check_difference(first: Dfa, second: Dfa, both_ways: bool, letters: Sequence[int]) -> None:
    """The first accepts the string and the second does not; or, with `both_ways`, just one of them does."""
    need(all(letter in range(first.letters) for letter in letters), "the string has only known letters")
    one, other = (dfa.accepting[reduce(dfa.table.item, letters, 0)] for dfa in (first, second))
    need(one != other and (both_ways or one), "the automata differ on the string")


def check_closed_pairs(first: Dfa, second: Dfa, both_ways: bool, pairs: Numbers) -> None:
    """If a set of pairs of states holds the starts and is closed under each letter, it holds the pair of each string.
    So if no pair shows a difference, no string does. The pair (p, q) is the number p * second.size + q.
    """
    pairs = np.sort(np.asarray(pairs, np.int64), axis=None)
    need(len(pairs) > 0 and pairs[0] == 0 and pairs[-1] < first.size * second.size, "pairs of states, from the starts")
    lefts, rights = np.divmod(pairs, second.size)
    one, other = first.accepting[lefts], second.accepting[rights]
    need((one == other if both_ways else one <= other).all(), "no pair shows a difference")
    for left, right in zip(first.table.T, second.table.T, strict=True):
        targets = np.sort(left[lefts].astype(np.int64) * second.size + right[rights])
        need((pairs.take(pairs.searchsorted(targets), mode="clip") == targets).all(), "the pairs are closed")
