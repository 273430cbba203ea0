"""k-reversibility, after Angluin, "Inference of reversible languages" (1982).

A regular language is k-reversible exactly when its minimal automaton has no two live states that have a common
leader of length k and are both final, or move on one symbol to one live state.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from lfl.kernel.data.automaton import Automaton
from lfl.kernel.limits import TooLarge
from lfl.languages.pairs import GroupLeaders, Leaders, Pair, Pairs
from lfl.languages.regular import RegularLanguage
from lfl.languages.walks import WRITTEN_OUT, Pumped, Walks, cut_at_jumps, least_accepted
from lfl.languages.words import Word, shortlex_key

_PAIRWISE_UP_TO = 100  # states
_PROBED = 30_000  # pairs
_CANDIDATES = 20_000  # Divided by the number of states: how many violations are compared for the shortest.
_MOST_STATES_FOR_LEAST = 2000
_STEPS_FOR_LEAST = 200_000
_BEFORE, _TAIL = -1, -2

_Node = tuple[int, Pair]


class TailViolation(NamedTuple):
    """`u v shared`, `other v shared` and `u v tail` are members, and `other v tail` is not."""

    u: Word
    other: Word
    v: Pumped
    shared: Word
    tail: Word

    @property
    def members(self) -> tuple[Pumped, Pumped, Pumped]:
        u, other, v, shared, tail = self
        return Pumped.of(u, v, shared), Pumped.of(other, v, shared), Pumped.of(u, v, tail)

    @property
    def missing(self) -> Pumped:
        return Pumped.of(self.other, self.v, self.tail)


class Meeting(NamedTuple):
    """Two states with a common leader that are both final, or that both move by `arc`, a symbol and a target."""

    states: Pair
    leader: Pumped
    arc: tuple[str, int] | None


def leaders_of(language: RegularLanguage) -> Leaders:
    return Leaders(language.dfa.size, language.final_states(), language.live_moves())


def leaders_as_written(automaton: Automaton) -> Leaders:
    moves = [(source, symbol or "", target) for source, symbol, target in automaton.moves]
    return Leaders(automaton.size, automaton.accepting, moves)


def suits_groups(leaders: Leaders) -> bool:
    """Pairs give the shortest witnesses on a small automaton, and are the quicker way to an endless leader."""
    if len(leaders.sources) <= _PAIRWISE_UP_TO:
        return False
    with suppress(TooLarge):
        probe = Walks(leaders.predecessors, _PROBED)
        return all(probe.longest(pair) < math.inf for pair, _ in islice(leaders.meetings(led=True), 200))
    return True


def _least(leaders: Leaders, enough: int | float) -> int | float:
    """The least k, or else some number above `enough`."""
    if suits_groups(leaders):
        with suppress(TooLarge):
            groups = GroupLeaders(leaders)
            return _beyond(map(groups.walks.longest, groups.starts), enough)
    if next(leaders.meetings(), None) is None:
        return 0
    return max(1, _beyond((leaders.longest_leader(pair) for pair, _ in leaders.meetings(led=True)), enough))


def _beyond(lengths: Iterable[int | float], enough: int | float) -> int | float:
    least: int | float = 0
    for length in lengths:
        least = max(least, length + 1)
        if least > enough or least == math.inf:
            break
    return least


def _is_within(leaders: Leaders, k: int | float) -> bool:
    if k == 0:
        return next(leaders.meetings(), None) is None
    least = _least(leaders, k)
    return least <= k and least < math.inf


def least_reversible(language: RegularLanguage) -> int | float:
    """The least k for which the language is k-reversible, or inf."""
    return _least(leaders_of(language), math.inf)


def is_reversible(language: RegularLanguage, k: int | float) -> bool:
    """As `tail_violation(language, k) is None`, without the cost of a witness."""
    return _is_within(leaders_of(language), k)


def _by_groups(language: RegularLanguage, pairs: Pairs, k: int | float) -> list[tuple[Pair, Pumped, Pair]] | None:
    """As `_by_pairs`, if groups settle it with a leader that has no loop."""
    with suppress(TooLarge):
        groups = GroupLeaders(pairs)
        start = next((each for each in groups.starts if groups.walks.has_walk(each, k)), None)
        if start is None:
            return []
        if groups.walks.longest(start) < math.inf:
            backwards, blocks = groups.walks.walk(start, k)
            first, second, *_ = sorted(map(min, blocks))
            letters = [language.letter_of[symbol] for symbol in backwards.reverse().word()]
            pair = language.dfa.run(letters, first), language.dfa.run(letters, second)
            return [((first, second), backwards.reverse(), pair)]
    return None


def _by_pairs(pairs: Pairs, k: int | float) -> Iterator[tuple[Pair, Pumped, Pair]]:
    """Two states, a leader of length k from them, and the distinct states with a shared tail that it leads to."""
    limit = 1 + _CANDIDATES // (len(pairs.rows) + 50)
    broken = list(islice((pair for pair, _ in pairs.meetings(k > 0) if pairs.has_leader(pair, k)), limit))
    seen = set(broken)
    for pair in broken:
        v, origin = pairs.leader(pair, k)
        yield origin, v, pair
        for _, earlier in islice(pairs.predecessors(pair), max(limit - len(broken), 0)):
            if earlier not in seen and pairs.has_leader(earlier, k):
                seen.add(earlier)
                broken.append(earlier)


def _least_violation(language: RegularLanguage, pairs: Pairs, k: int) -> TailViolation:
    """The missing string is `other v tail`. While it is read, a second run joins in at the start of v."""
    dead, is_final = pairs.dead, pairs.is_final
    live = [state for state in pairs.by_access if state != dead]

    # A node has its stage, which inside v is the number of symbols read, and the states of the two runs.
    def edges(node: _Node) -> Iterator[tuple[str, _Node]]:
        stage, pair = node
        if stage != k:
            for symbol, target in pairs.successors(pair):
                if stage == _BEFORE or (target[0] != target[1] and (stage == _TAIL or target[1] != dead)):
                    yield symbol, (stage + (stage >= 0), target)

    def jumps(node: _Node) -> list[_Node]:
        stage, pair = node
        if stage == _BEFORE:
            return [(0, (state, pair[1])) for state in live if state != pair[1]]
        return [(_TAIL, pair)] if stage == k and pairs.has_tail(pair, shared=True) else []

    def goal(node: _Node) -> bool:
        return node[0] == _TAIL and is_final[node[1][0]] and not is_final[node[1][1]]

    def violation(path: list[tuple[str, _Node]]) -> TailViolation:
        (other, v, tail), (joined, ended) = cut_at_jumps(path)
        return TailViolation(pairs.access(joined[1][0]), other, Pumped.of(v), pairs.tail(ended[1], True) or (), tail)

    paths = least_accepted((_BEFORE, (0, 0)), edges, jumps, goal, language.symbols, _STEPS_FOR_LEAST)
    return min(map(violation, paths), key=lambda found: sum(len(each.outline) for each in found.members))


def tail_violation(language: RegularLanguage, k: int | float) -> TailViolation | None:
    """Strings that break the definition, or None. With k = inf, strings that break it for every k.

    The missing string is the least, unless k or the automaton is too large for that search. Then it is short.
    """
    pairs = Pairs(language)
    grouped = _by_groups(language, pairs, k) if k and suits_groups(pairs) else None
    broken = list(_by_pairs(pairs, k)) if grouped is None else grouped
    if broken and k <= WRITTEN_OUT and language.dfa.size <= _MOST_STATES_FOR_LEAST:
        with suppress(TooLarge):
            return _least_violation(language, pairs, int(k))
    violations = []
    for origin, v, pair in broken:
        shared = pairs.tail(pair, shared=True)
        tails = [pairs.tail(each, shared=False) for each in (pair, (pair[1], pair[0]))]
        assert shared is not None and tails != [None, None]
        violations += [
            TailViolation(pairs.access(origin[side]), pairs.access(origin[1 - side]), v, shared, tail)
            for side, tail in enumerate(tails)
            if tail is not None
        ]
    key = shortlex_key(language.symbols)
    return min(violations, key=lambda found: (key(found.missing.outline), len(found.u + found.shared)), default=None)


def backward_ambiguity(automaton: Automaton, k: int) -> Meeting | None:
    """For a deterministic automaton as written: None if its reverse is deterministic with lookahead k."""
    leaders = leaders_as_written(automaton)
    for pair, arc in leaders.meetings(k > 0):
        if leaders.has_leader(pair, k):
            return Meeting(pair, leaders.leader(pair, k)[0], arc)
    return None


def first_meeting(leaders: Leaders, k: float) -> Pair | None:
    """Two states that meet and have a common leader of length k."""
    return next((pair for pair, _ in leaders.meetings(k > 0) if leaders.has_leader(pair, k)), None)
