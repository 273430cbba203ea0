"""The steps of state-merging learners on an automaton as written. Weights are dropped."""

from collections import defaultdict
from collections.abc import Iterable

from lfl.kernel.data.automaton import Automaton
from lfl.kernel.data.graphs import closure
from lfl.kernel.data.regular.languages import Minimal
from lfl.kernel.hol.values import Word
from lfl.kernel.limits import check_deadline


class Blocks:
    """A partition of the states. The first state of a block stands for it."""

    def __init__(self, size: int) -> None:
        self._parent = list(range(size))

    def find(self, state: int) -> int:
        while self._parent[state] != state:
            self._parent[state] = self._parent[self._parent[state]]
            state = self._parent[state]
        return state

    def join(self, one: int, other: int) -> tuple[int, int]:
        kept, lost = sorted((self.find(one), self.find(other)))
        self._parent[lost] = kept
        return kept, lost

    def quotient(self, automaton: Automaton) -> Automaton:
        name = [automaton.states[self.find(state)] for state in range(automaton.size)]
        arcs = dict.fromkeys((name[source], symbol, name[target]) for source, symbol, target in automaton.moves)
        starts, finals = ([name[state] for state in group] for group in (automaton.starts, automaton.accepting))
        return Automaton.build(starts, finals, arcs, automaton.symbols, name)


def merge(automaton: Automaton, groups: Iterable[Iterable[int]]) -> Automaton:
    blocks = Blocks(automaton.size)
    for group in map(list, groups):
        for state in group[1:]:
            blocks.join(group[0], state)
    return blocks.quotient(automaton)


def fold(automaton: Automaton, backward: bool) -> Automaton:
    """The fewest merges that leave one start and no fork on a symbol; or the same, against the arcs."""
    blocks = Blocks(automaton.size)
    ends = sorted(automaton.accepting) if backward else automaton.starts
    pending = [(ends[0], state) for state in ends[1:]]
    rows: list[dict[str, int]] = [{} for _ in range(automaton.size)]
    for source, symbol, target in automaton.moves:
        if symbol is not None:
            near, far = (target, source) if backward else (source, target)
            pending.append((rows[near].setdefault(symbol, far), far))
    while pending:
        check_deadline()
        kept, lost = blocks.join(*pending.pop())
        if kept != lost:
            pending += [(rows[kept].setdefault(symbol, far), far) for symbol, far in rows[lost].items()]
    return blocks.quotient(automaton)


def reached_by(automaton: Automaton, language: Minimal) -> set[int]:
    """The states that some member leads to from a start."""
    leaving = defaultdict(list)
    for source, symbol, target in automaton.moves:
        leaving[source].append((() if symbol is None else (symbol,), target))

    def following(pair: tuple[int, int]) -> Iterable[tuple[int, int]]:
        return ((target, language.after(pair[1], read)) for read, target in leaving[pair[0]])

    seen = closure([(start, 0) for start in automaton.starts], following)
    return {state for state, place in seen if language.is_final(place)}


def graft(automaton: Automaton, word: Word) -> Automaton:
    """Follow the word through a deterministic automaton as far as it goes, and add new states for the rest."""
    taken = set(automaton.states)
    fresh = (str(number) for number in range(automaton.size + len(word) + 1) if str(number) not in taken)
    names = automaton.states
    arcs = {(names[source], symbol): names[target] for source, symbol, target in automaton.moves}
    start = state = names[automaton.starts[0]] if automaton.starts else next(fresh)
    for symbol in word:
        if (state, symbol) not in arcs:
            arcs[state, symbol] = next(fresh)
        state = arcs[state, symbol]
    finals = [*(names[each] for each in automaton.accepting), state]
    return Automaton.build([start], finals, [(*key, end) for key, end in arcs.items()], automaton.symbols, names)
