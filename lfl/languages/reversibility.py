"""k-reversibility, after Angluin, "Inference of reversible languages" (1982).

A regular language is k-reversible exactly when its minimal automaton has no two live states that have a common
leader of length k and are both final, or move on one symbol to one live state.
"""

from itertools import islice
from typing import NamedTuple

from lfl.languages.automaton import Automaton
from lfl.languages.pairs import Leaders, Pair, Pairs
from lfl.languages.regular import RegularLanguage
from lfl.languages.walks import Pumped
from lfl.languages.words import Word, shortlex_key

_CANDIDATES = 20_000  # Divided by the number of states: how many violations are compared for the shortest.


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


def least_reversible(language: RegularLanguage) -> int | float:
    """The least k for which the language is k-reversible, or inf."""
    leaders = Leaders(language.dfa.size, language.final_states(), language.live_moves())
    least: int | float = 0 if next(leaders.meetings(), None) is None else 1
    for pair, _ in leaders.meetings(led=True):
        least = max(least, leaders.longest_leader(pair) + 1)
        if isinstance(least, float):
            break
    return least


def is_reversible(language: RegularLanguage, k: int | float) -> bool:
    """As `tail_violation(language, k) is None`, without the cost of a short witness."""
    leaders = Leaders(language.dfa.size, language.final_states(), language.live_moves())
    return not any(leaders.has_leader(pair, k) for pair, _ in leaders.meetings(k > 0))


def tail_violation(language: RegularLanguage, k: int | float) -> TailViolation | None:
    """Short strings that break the definition, or None. With k = inf, strings that break it for every k."""
    pairs = Pairs(language)
    limit = 1 + _CANDIDATES // (language.dfa.size + 50)
    broken = list(islice((pair for pair, _ in pairs.meetings(k > 0) if pairs.has_leader(pair, k)), limit))
    seen = set(broken)
    for pair in broken:
        for _, earlier in islice(pairs.predecessors(pair), max(limit - len(broken), 0)):
            if earlier not in seen and pairs.has_leader(earlier, k):
                seen.add(earlier)
                broken.append(earlier)
    violations = []
    for pair in broken:
        v, origin = pairs.leader(pair, k)
        shared = pairs.tail(pair, shared=True)
        for side in (0, 1):
            tail = pairs.tail((pair[side], pair[1 - side]), shared=False)
            if shared is not None and tail is not None:
                violations.append(
                    TailViolation(pairs.access(origin[side]), pairs.access(origin[1 - side]), v, shared, tail)
                )
    assert bool(violations) == bool(broken)
    key = shortlex_key(language.symbols)
    return min(violations, key=lambda found: (key(found.missing.outline), len(found.u + found.shared)), default=None)


def backward_ambiguity(automaton: Automaton, k: int) -> Meeting | None:
    """For a deterministic automaton as written: None if its reverse is deterministic with lookahead k."""
    moves = [(source, symbol or "", target) for source, symbol, target in automaton.moves]
    leaders = Leaders(automaton.size, automaton.accepting, moves)
    for pair, arc in leaders.meetings(k > 0):
        if leaders.has_leader(pair, k):
            return Meeting(pair, leaders.leader(pair, k)[0], arc)
    return None
