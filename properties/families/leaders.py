"""Certificates of reversibility and substitutability: the lengths of the walks that the search measured, or a walk."""

import math
from contextlib import suppress

from lfl.kernel.checkers.subregular.leaders import Quadruple, ShortEndings, ShortLeaders
from lfl.kernel.checkers.subregular.refutations import Pump, UnsharedContext, UnsharedTail
from lfl.kernel.limits import TooLarge
from lfl.languages.pairs import GroupLeaders, Leaders, Pair, Pairs
from lfl.languages.regular import RegularLanguage
from lfl.languages.reversibility import first_meeting, leaders_of, suits_groups
from lfl.languages.substitutability import Search
from lfl.languages.walks import Pumped


def _pump(pumped: Pumped) -> Pump:
    """From a walk that has at most one endless loop, and no other exponent."""
    loop = next((place for place, (_, times) in enumerate(pumped.pieces) if times == math.inf), None)
    if loop is None:
        return Pump(pumped.word())
    return Pump(Pumped(pumped.pieces[:loop]).word(), pumped.pieces[loop][0], Pumped(pumped.pieces[loop + 1 :]).word())


def _enough(longest: float, k: float) -> float:
    """An endless walk stands for one of any length."""
    return longest if k and longest == math.inf else k


def _bounds_on_pairs(leaders: Leaders) -> ShortLeaders:
    """For leaders that have been measured at each two states that meet and are entered by one symbol."""
    pairs = leaders.walks.finite_lengths()
    groups = (states for states, _ in leaders.groups() if len(states) > 1)
    longest = max(pairs.values(), default=0)
    return ShortLeaders(pairs, {frozenset(frozenset([state]) for state in states): longest for states in groups})


def of_reversibility(language: RegularLanguage, k: float) -> ShortLeaders | UnsharedTail:
    leaders = leaders_of(language)
    if k and suits_groups(leaders):
        with suppress(TooLarge):
            groups = GroupLeaders(leaders)
            start = next((each for each in groups.starts if groups.walks.has_walk(each, k)), None)
            if start is None:
                return ShortLeaders({}, groups.walks.finite_lengths())
            if groups.walks.longest(start) < math.inf:
                backwards, blocks = groups.walks.walk(start, k)
                first, second, *_ = sorted(map(min, blocks))
                return _unshared_tail(language, backwards.reverse(), (first, second))
    pair = first_meeting(leaders, k)
    if pair is None:
        return _bounds_on_pairs(leaders)
    return _unshared_tail(language, *leaders.leader(pair, k and _enough(leaders.longest_leader(pair), k)))


def _unshared_tail(language: RegularLanguage, leader: Pumped, origin: Pair) -> UnsharedTail:
    pairs, v = Pairs(language), _pump(leader)
    letters = [language.letter_of[symbol] for symbol in v.before + v.after]
    ends = language.dfa.run(letters, origin[0]), language.dfa.run(letters, origin[1])
    if not pairs.has_tail(ends, shared=False):
        origin, ends = (origin[1], origin[0]), (ends[1], ends[0])
    shared, own = (pairs.tail(ends, shared) or () for shared in (True, False))
    return UnsharedTail(pairs.access(origin[0]), pairs.access(origin[1]), v, shared, own)


def of_substitutability(language: RegularLanguage, left: float, right: float) -> ShortEndings | UnsharedContext:
    search = Search(language, left, right)
    pairs, root = search.pairs, search.first_broken_root()
    if root is None:
        endings: dict[Quadruple, int] = {}
        for ends, length in search.endings.finite_lengths().items():
            key = min(ends), max(ends)
            endings[key] = max(length, endings.get(key, 0))
        return ShortEndings(ShortLeaders(pairs.walks.finite_lengths(), {}), endings)
    fillers = search.fillers(root)
    ends = next(search.broken(fillers))
    v, origin = pairs.leader(root, left and _enough(pairs.longest_leader(root), left))
    u, (one, other) = search.endings.walk(ends, right and _enough(search.endings.longest(ends), right))
    z, z2 = pairs.tail((one[0], other[0]), shared=True), pairs.tail((one[1], other[1]), shared=False)
    y, y2 = map(fillers.to, ends)
    return UnsharedContext(
        pairs.access(origin[0]), pairs.access(origin[1]), _pump(v), y, y2, _pump(u), z or (), z2 or ()
    )
