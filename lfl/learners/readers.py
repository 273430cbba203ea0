"""Deterministic machines that read a language from the left, and are built only as far as they are run.

Prefixes that lead to one state have the same continuations, so one run answers for all of them.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Generic, TypeVar

from lfl.kernel.checkers.grammars.binary import binary_form
from lfl.kernel.data.grammar import START, Grammar
from lfl.kernel.limits import TooLarge, check_deadline
from lfl.languages.words import Word

DEAD = 0
MOST_STATES = 700_000

State = TypeVar("State", bound=Hashable)


class Reader(ABC, Generic[State]):
    """States are numbered as they are met. No continuation is accepted from `DEAD`."""

    start: int

    def __init__(self, dead: State) -> None:
        self.states = [dead]
        self._numbers = {dead: DEAD}
        self._arcs: list[dict[str, int]] = [{}]

    @abstractmethod
    def _step(self, state: State, symbol: str) -> State: ...

    @abstractmethod
    def output(self, number: int) -> int:
        """Not 0 if the strings that lead here are accepted."""

    def _number(self, state: State) -> int:
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            if number > MOST_STATES:
                raise TooLarge(f"the membership queries need more than {MOST_STATES:,} states of a parser")
            self.states.append(state)
            self._arcs.append({})
        return number

    def read(self, number: int, word: Iterable[str]) -> int:
        for symbol in word:
            if number == DEAD:
                break
            arcs = self._arcs[number]
            if symbol not in arcs:
                check_deadline()
                arcs[symbol] = self._number(self._step(self.states[number], symbol))
            number = arcs[symbol]
        return number

    def __getitem__(self, word: Word) -> int:
        return self.output(self.read(self.start, word))


class Asking(Reader[Word | None]):
    """For a language of which only membership is known. A state is the string read."""

    def __init__(self, accepts: Callable[[Word], bool]) -> None:
        super().__init__(None)
        self.start, self._accepts = self._number(()), cache(accepts)

    def _step(self, state: Word | None, symbol: str) -> Word:
        return (*(state or ()), symbol)

    def output(self, number: int) -> int:
        return number != DEAD and self._accepts(self.states[number])


# A goal category, a left corner of it that has been found, and the state that follows the goal.
_Frame = tuple[int, int, int]
# Whether the string may end here; and each category that may come next, with where that leaves the parse.
_Expected = tuple[bool, frozenset[tuple[int, _Frame]]]
_DONE = -1  # as a frame's goal and corner: nothing is left of the goal


class Parsing(Reader[_Expected]):
    """A left-corner parser of a grammar that keeps all its stacks at once."""

    def __init__(self, grammar: Grammar) -> None:
        super().__init__((False, frozenset()))
        form = self._form = binary_form(grammar)
        self._corners, self._moves = cache(self._left_corners), cache(self._moves_from)
        self._begun: list[list[tuple[int, int]]] = [[] for _ in range(form.count)]
        for head, pairs in enumerate(form.pairs):
            for first, second in pairs:
                self._begun[first].append((second, head))
        end = self._number((True, frozenset()))
        self.start = self._number((START in form.empty_rules, frozenset([(START, (_DONE, _DONE, end))])))

    def _left_corners(self, goal: int) -> set[int]:
        found, pending = {goal}, [goal]
        while pending:
            category = pending.pop()
            fresh = {*self._form.units[category], *(first for first, _ in self._form.pairs[category])} - found
            found |= fresh
            pending += fresh
        return found

    def _moves_from(self, goal: int, corner: int) -> tuple[bool, list[tuple[int, int]]]:
        """Whether the corner is the whole goal; and each category that may follow, with the corner then made."""
        if goal == _DONE:
            return True, []
        useful, above = self._corners(goal), [corner]
        for category in above:
            above += [each for each in self._form.parents.get(category, ()) if each in useful and each not in above]
        return goal in above, [move for category in above for move in self._begun[category] if move[1] in useful]

    def _expected(self, frames: Iterable[_Frame]) -> _Expected:
        may_end, wanted = False, set[tuple[int, _Frame]]()
        for goal, corner, after in frames:
            whole, moves = self._moves(goal, corner)
            if whole:
                may_end |= self.states[after][0]
                wanted |= self.states[after][1]
            for second, head in moves:
                is_last = self._moves(goal, head) == (True, [])
                wanted.add((second, (_DONE, _DONE, after) if is_last else (goal, head, after)))
        return may_end, frozenset(wanted)

    def _step(self, state: _Expected, symbol: str) -> _Expected:
        leaf = self._form.leaves.get(symbol, _DONE)
        goals: dict[int, list[_Frame]] = {}
        for goal, frame in state[1]:
            if leaf in self._corners(goal):
                goals.setdefault(goal, []).append(frame)
        return self._expected([(goal, leaf, self._number(self._expected(frames))) for goal, frames in goals.items()])

    def output(self, number: int) -> int:
        return self.states[number][0]


class Table(Reader[tuple[tuple[int, int], ...]]):
    """Gives a string a bit for each context that it fits. A state says where the string leads from each left part."""

    def __init__(self, language: Reader[Hashable], frames: Iterable[tuple[Word, Word]]) -> None:
        super().__init__(())
        self._language = language
        self._rights: dict[int, list[tuple[int, Word]]] = {}
        for place, (left, right) in enumerate(frames):
            self._rights.setdefault(language.read(language.start, left), []).append((place, right))
        self.start = self._number(tuple((each, each) for each in self._rights if each != DEAD))
        self._fitting, self._row = cache(self._fitting_contexts), cache(self._row_of)

    def _step(self, state: tuple[tuple[int, int], ...], symbol: str) -> tuple[tuple[int, int], ...]:
        read = self._language.read
        return tuple([(left, after) for left, before in state if (after := read(before, (symbol,))) != DEAD])

    def _fitting_contexts(self, left: int, reached: int) -> int:
        language = self._language
        return sum(1 << place for place, right in self._rights[left] if language.output(language.read(reached, right)))

    def _row_of(self, number: int) -> int:
        return sum(self._fitting(*pair) for pair in self.states[number])

    def output(self, number: int) -> int:
        return self._row(number)
