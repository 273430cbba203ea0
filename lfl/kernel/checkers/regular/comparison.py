"""Inclusion and equality of regular languages."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from lfl.kernel.checkers import need
from lfl.kernel.data.regular.languages import Minimal, Regular
from lfl.kernel.data.regular.operations import Certificate, ordered, over
from lfl.kernel.data.regular.tables import MAX_STATES, Numbers, too_many_states

_FEW_PAIRS = 300


def differ(certificate: Certificate, first: Regular, second: Regular, both_ways: bool) -> bool:
    """Whether the first has a string that the second lacks; or, with `both_ways`, whether they are not equal."""
    if (found := _differ_on_pairs(first, second, both_ways, _FEW_PAIRS)) is not None:
        return found
    first, second = first.reduced, second.reduced
    if not (first.has_quick_table and second.has_quick_table):
        if (found := _differ_on_pairs(first, second, both_ways, MAX_STATES)) is None:
            raise too_many_states(MAX_STATES)
        return found
    one, other = (over(each, ordered(first.symbols, second.symbols)).minimal for each in (first, second))
    if both_ways:
        return not (np.array_equal(one.table, other.table) and np.array_equal(one.accepting, other.accepting))
    evidence = certificate("inclusion", list[int] | Numbers, one, other)
    (check_outside if isinstance(evidence, list) else check_closed_pairs)(one, other, evidence)
    return isinstance(evidence, list)


def _differ_on_pairs(first: Regular, second: Regular, both_ways: bool, most: int) -> bool | None:
    """A search of the pairs of states that strings lead to. None if there are over `most`."""
    pairs = [(first.start, second.start)]
    seen = set(pairs)
    for p, q in pairs:
        if (is_inside := first.is_final(p)) != second.is_final(q) and (is_inside or both_ways):
            return True
        if len(pairs) > most:
            return None
        left, right = first.moves(p), second.moves(q)
        for symbol in {**left, **right} if both_ways else left:
            if (pair := (left.get(symbol), right.get(symbol))) not in seen:
                seen.add(pair)
                pairs.append(pair)
    return False


def check_outside(first: Minimal, second: Minimal, letters: Sequence[int]) -> None:
    """The first accepts the string and the second does not. The two have the same symbols."""
    need(all(letter in range(len(first.symbols)) for letter in letters), "the string has only known letters")
    one, other = (dfa.accepting[reduce(dfa.table.item, letters, 0)] for dfa in (first, second))
    need(one and not other, "the automata differ on the string")


def check_closed_pairs(first: Minimal, second: Minimal, pairs: Numbers) -> None:
    """If a set of pairs of states holds the starts and is closed under each letter, it holds the pair of each string.

    So if no pair shows a string of the first outside the second, there is none. The two have the same symbols, and the
    pair (p, q) is the number p * second.size + q.
    """
    pairs = np.sort(pairs, axis=None)
    need(len(pairs) > 0 and pairs[0] == 0 and pairs[-1] < first.size * second.size, "pairs of states, from the starts")
    lefts, rights = np.divmod(pairs, second.size)
    need((first.accepting[lefts] <= second.accepting[rights]).all(), "no pair shows a difference")
    for left, right in zip(first.table.T, second.table.T, strict=True):
        targets = np.sort(left[lefts].astype(np.int64) * second.size + right[rights])
        need((pairs.take(pairs.searchsorted(targets), mode="clip") == targets).all(), "the pairs are closed")
