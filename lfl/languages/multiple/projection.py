"""Where each string of each category can stand, as far as a grammar's context-free projection shows.

Without this, a tuple is found at every combination of places where its strings occur.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator

from lfl.kernel.checkers.grammars.multiple import Chart, Moves, MultipleGrammar, Span
from lfl.kernel.limits import check_deadline

_Ends = list[int]
"""For each state, the states to which some strings lead from it, as the bits of one integer."""


def _states(bits: int) -> Iterator[int]:
    while bits:
        state = bits.bit_length() - 1
        bits ^= 1 << state
        yield state


def _reached(starts: int, ends: _Ends) -> int:
    found = 0
    for state in _states(starts):
        found |= ends[state]
    return found


class Projection:
    """The chart of a grammar whose categories derive single strings."""

    def __init__(self, grammar: MultipleGrammar, moves: Moves) -> None:
        self._start = grammar.start
        self._ends: dict[str, _Ends] = defaultdict(lambda: [0] * len(moves))
        arcs: dict[str, _Ends] = defaultdict(lambda: [0] * len(moves))
        for source, row in enumerate(moves):
            for symbol, target in row.items():
                arcs[symbol][source] = 1 << target
        # For each category its right sides, in which a place is a category (None for a symbol) and its ends.
        self._rights: dict[str, list[list[tuple[str | None, _Ends]]]] = defaultdict(list)
        self._users: dict[str | None, dict[str, None]] = defaultdict(dict)
        for left, (part,), children in grammar.rules:
            self._rights[left].append(
                [
                    (None, arcs[piece]) if isinstance(piece, str) else (name := children[piece[0]], self._ends[name])
                    for piece in part
                ]
            )
            for child in children:
                self._users[child][left] = None
        # Later states go first, so one pass is enough unless some move leads back.
        leads_back = any(target < source for source, row in enumerate(moves) for target in row.values())
        while sum(map(self._fill, reversed(range(len(moves))))) and leads_back:
            pass

    def _fill(self, state: int) -> bool:
        """Find the spans that start at the state, and say whether any was new."""
        pending, has_grown = dict.fromkeys(self._rights), False
        while pending:
            check_deadline()
            category = pending.popitem()[0]
            found = known = self._ends[category][state]
            for right in self._rights[category]:
                reached = 1 << state
                for _, ends in right:
                    reached = reached and _reached(reached, ends)
                found |= reached
            if found != known:
                self._ends[category][state], has_grown = found, True
                pending.update(self._users[category])
        return has_grown

    def chart(self) -> Chart:
        return {
            category: [((start, end),) for start, bits in enumerate(ends) for end in _states(bits)]
            for category, ends in self._ends.items()
        }

    def used_spans(self, finals: Collection[int]) -> set[tuple[str, Span]]:
        """The categories, with their spans, in the derivations of strings that the automaton accepts."""
        used: dict[tuple[str, int], int] = defaultdict(int)
        pending = {(self._start, 0): sum(1 << final for final in finals)}
        while pending:
            check_deadline()
            (category, start), wanted = pending.popitem()
            wanted &= ~used[category, start]
            used[category, start] |= wanted
            for right in self._rights[category] if wanted else ():
                before = [1 << start]
                for _, ends in right:
                    before.append(_reached(before[-1], ends))
                after = before.pop() & wanted
                for child, ends in reversed(right) if after else ():
                    starts = [state for state in _states(before.pop()) if ends[state] & after]
                    for state in starts:
                        if child is not None:
                            pending[child, state] = pending.get((child, state), 0) | ends[state] & after
                    after = sum(1 << state for state in starts)
        return {(category, (start, end)) for (category, start), bits in used.items() for end in _states(bits)}
