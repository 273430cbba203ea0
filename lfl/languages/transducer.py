"""Finite transducers, which read one string and write another, and the languages that they map."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import repeat
from typing import NamedTuple, TypeVar

import numpy as np

from lfl.kernel.checkers.grammars import transduction
from lfl.kernel.checkers.grammars.grammar import Grammar
from lfl.languages.contextfree import operations
from lfl.languages.dfa import Flags, Numbers
from lfl.languages.regular import RegularLanguage
from lfl.languages.words import Alphabet, Word, merge_alphabets
from lfl.logic.limits import TooLarge, check_deadline

MOST_MOVES = 1_000_000

State = TypeVar("State", bound=Hashable)
_Arc = tuple[int, Word, Word, int]


class Move(NamedTuple):
    source: int
    reads: Word
    writes: Word
    target: int


class Arcs(NamedTuple):
    """Moves as columns. A string is its place in a list that starts with the empty one."""

    sources: Numbers
    reads: Numbers
    writes: Numbers
    targets: Numbers

    def at(self, places: Numbers | Flags) -> "Arcs":
        return Arcs(*(column[places] for column in self))


class Table(NamedTuple):
    """A transducer as arrays. A stop is an arc from a final state that reads nothing and has the target 0."""

    size: int
    inputs: list[Word]
    outputs: list[Word]
    arcs: Arcs
    stops: Arcs

    @property
    def read_lengths(self) -> Numbers:
        return np.array([len(word) for word in self.inputs]).take(self.arcs.reads)

    @property
    def is_stepwise(self) -> bool:
        write_lengths = np.array([len(word) for word in self.outputs]).take(self.arcs.writes)
        return max(self.read_lengths.max(initial=0), write_lengths.max(initial=0)) <= 1 and not self.stops.writes.any()


class Transducer:
    """States are numbered as in `states`. Each of `finals` is a state, and what is written on stopping there."""

    def __init__(
        self,
        symbols: Alphabet,
        states: tuple[str, ...],
        starts: tuple[int, ...],
        finals: tuple[tuple[int, Word], ...],
        moves: tuple[Move, ...],
    ) -> None:
        self.symbols, self.states, self.starts, self.finals, self.moves = symbols, states, starts, finals, moves
        self.size = len(states)

    def _structure(self) -> tuple[Hashable, ...]:
        return self.symbols, self.states, self.starts, self.finals, self.moves

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Transducer) and self._structure() == other._structure())

    def __hash__(self) -> int:
        return hash((self.symbols, self.size, self.starts))

    @cached_property
    def table(self) -> Table:
        inputs: dict[Word, int] = {(): 0}
        outputs: dict[Word, int] = {(): 0}

        def columns(moves: Iterable[_Arc]) -> Arcs:
            rows = [
                (p, inputs.setdefault(reads, len(inputs)), outputs.setdefault(writes, len(outputs)), q)
                for p, reads, writes, q in moves
            ]
            return Arcs(*np.array(rows, np.int64).reshape(-1, 4).T.copy())

        arcs = columns(dict.fromkeys(self.moves))  # An arc that is written twice is no fork.
        stops = columns((state, (), word, 0) for state, word in self.finals)
        return Table(self.size, list(inputs), list(outputs), arcs, stops)

    @cached_property
    def leaving(self) -> list[list[Move]]:
        found: list[list[Move]] = [[] for _ in self.states]
        for move in self.moves:
            found[move.source].append(move)
        return found

    @cached_property
    def endings(self) -> dict[int, list[Word]]:
        found: dict[int, list[Word]] = {}
        for state, word in self.finals:
            found.setdefault(state, []).append(word)
        return found

    @cached_property
    def stepwise(self) -> "Transducer":
        """The same relation, with at most one symbol read and one written on a move, and none on stopping."""
        if self.table.is_stepwise:
            return self
        size = self.size
        stops = [Move(state, (), word, size) for state, word in self.finals if word]
        finals = [(state, word) for state, word in self.finals if not word] + [(size, ())] * bool(stops)
        size += bool(stops)
        moves = []
        for source, reads, writes, target in (*self.moves, *stops):
            last = max(len(reads), len(writes), 1) - 1
            for place in range(last):
                moves.append(Move(source, reads[place : place + 1], writes[place : place + 1], size))
                source, size = size, size + 1
            moves.append(Move(source, reads[last:], writes[last:], target))
        return Transducer(self.symbols, tuple(map(str, range(size))), self.starts, tuple(finals), tuple(moves))


class Computed(Transducer):
    """Lists its states and moves only when asked, as another composition needs just the table."""

    def __init__(self, symbols: Alphabet, starts: Iterable[int], table: Table) -> None:
        self.symbols, self.starts, self.size, self.table = symbols, tuple(starts), table.size, table

    @cached_property
    def states(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(map(str, range(self.size)))

    @cached_property
    def finals(self) -> tuple[tuple[int, Word], ...]:  # type: ignore[override]
        return tuple((state, word) for state, _, word, _ in self._listed(self.table.stops))

    @cached_property
    def moves(self) -> tuple[Move, ...]:  # type: ignore[override]
        return _named(self._listed(self.table.arcs))

    def _listed(self, arcs: Arcs) -> Iterator[_Arc]:
        sources, reads, writes, targets = (column.tolist() for column in arcs)
        read, written = map(self.table.inputs.__getitem__, reads), map(self.table.outputs.__getitem__, writes)
        return zip(sources, read, written, targets, strict=True)


def _named(moves: Iterable[_Arc]) -> tuple[Move, ...]:
    # `tuple.__new__` is what `Move(...)` calls, through a Python function that costs more than finding the arc.
    return tuple(map(tuple.__new__, repeat(Move), moves))


def too_many_moves() -> TooLarge:
    return TooLarge(f"the transducer needs more than {MOST_MOVES:,} arcs")


def built(
    symbols: Alphabet,
    starts: Iterable[State],
    steps: Callable[[State], Iterable[tuple[Word, Word, State]]],
    endings: Callable[[State], Iterable[Word]],
) -> Transducer:
    """From states of any kind. Only those on a path from a start to a stop are kept."""
    states = list(dict.fromkeys(starts))
    first = list(range(len(states)))
    numbers = {state: place for place, state in enumerate(states)}
    moves: list[_Arc] = []
    for source, state in enumerate(states):
        check_deadline()
        for reads, writes, following in steps(state):
            if (target := numbers.get(following)) is None:
                target = numbers[following] = len(states)
                states.append(following)
            moves.append((source, reads, writes, target))
        if len(moves) > MOST_MOVES:
            raise too_many_moves()
    finals = [(place, word) for place, state in enumerate(states) for word in endings(state)]
    useful = _reaching({place for place, _ in finals}, moves)
    if len(useful) < len(states):
        kept = {old: new for new, old in enumerate(sorted(useful))}
        first = [kept[state] for state in first if state in kept]
        finals = [(kept[state], word) for state, word in finals]
        moves = [(kept[p], reads, writes, kept[q]) for p, reads, writes, q in moves if q in kept]
    named = _named(dict.fromkeys(moves))
    return Transducer(symbols, tuple(map(str, range(len(useful)))), tuple(first), tuple(finals), named)


def _reaching(stops: set[int], moves: Iterable[_Arc]) -> set[int]:
    sources = defaultdict(list)
    for source, _, _, target in moves:
        if source not in stops:
            sources[target].append(source)
    found, pending = set(stops), list(stops.intersection(sources))
    for state in pending:
        for source in sources.get(state, ()):
            if source not in found:
                found.add(source)
                pending.append(source)
    return found


def inverse(transducer: Transducer) -> Transducer:
    if any(word for _, word in transducer.finals):
        transducer = transducer.stepwise
    moves = tuple(Move(source, writes, reads, target) for source, reads, writes, target in transducer.moves)
    return Transducer(transducer.symbols, transducer.states, transducer.starts, transducer.finals, moves)


def side_by_side(first: Transducer, second: Transducer) -> Transducer:
    """The union of the two relations."""
    shift = len(first.states)
    return Transducer(
        merge_alphabets(first.symbols, second.symbols),
        tuple(map(str, range(shift + len(second.states)))),
        (*first.starts, *(state + shift for state in second.starts)),
        (*first.finals, *((state + shift, word) for state, word in second.finals)),
        (*first.moves, *(Move(p + shift, reads, writes, q + shift) for p, reads, writes, q in second.moves)),
    )


def restrict(transducer: Transducer, language: RegularLanguage) -> Transducer:
    """The pairs whose input is in the language. A deterministic transducer stays so."""

    def steps(pair: tuple[int, int]) -> Iterator[tuple[Word, Word, tuple[int, int]]]:
        for _, reads, writes, target in transducer.leaving[pair[0]]:
            state = language.state_after(reads, pair[1])
            if state is not None and state != language.dead:
                yield reads, writes, (target, state)

    return built(
        transducer.symbols,
        [(start, 0) for start in transducer.starts],
        steps,
        lambda pair: transducer.endings.get(pair[0], ()) if language.dfa.finals[pair[1]] else (),
    )


def outputs(transducer: Transducer) -> RegularLanguage:
    steps = transducer.stepwise
    moves = [(source, writes[0] if writes else None, target) for source, _, writes, target in steps.moves]
    if not steps.states:
        return RegularLanguage.nothing(steps.symbols)
    return RegularLanguage.from_moves(steps.symbols, len(steps.states), steps.starts, steps.endings, moves)


def inputs(transducer: Transducer) -> RegularLanguage:
    return outputs(inverse(transducer))


def image(transducer: Transducer, language: RegularLanguage) -> RegularLanguage:
    return outputs(restrict(transducer, language))


def outputs_on(transducer: Transducer, word: Word) -> RegularLanguage:
    def steps(place: tuple[int, int]) -> Iterator[tuple[Word, Word, tuple[int, int]]]:
        state, done = place
        for _, reads, writes, target in transducer.leaving[state]:
            if word[done : done + len(reads)] == reads:
                yield reads, writes, (target, done + len(reads))

    def endings(place: tuple[int, int]) -> Iterable[Word]:
        return transducer.endings.get(place[0], ()) if place[1] == len(word) else ()

    return outputs(built(transducer.symbols, [(start, 0) for start in transducer.starts], steps, endings))


def moves_of_both(steps: Transducer, pair: tuple[int, int]) -> Iterator[tuple[Word, Word, Word, tuple[int, int]]]:
    """How two runs of a stepwise transducer on one input go on: what is read, what each writes, and the next states."""
    left, right = steps.leaving[pair[0]], steps.leaving[pair[1]]
    for one in left:
        if not one.reads:
            yield (), one.writes, (), (one.target, pair[1])
    for other in right:
        if not other.reads:
            yield (), (), other.writes, (pair[0], other.target)
    for _, reads, writes, target in left:
        for other in right:
            if reads and reads == other.reads:
                yield reads, writes, other.writes, (target, other.target)


def paths(transducer: Transducer, name: Callable[[Move], str], names: Alphabet) -> RegularLanguage:
    """The accepting paths of a stepwise transducer, as strings of the names of their moves."""
    if not transducer.states:
        return RegularLanguage.nothing(names)
    moves = [(move.source, name(move), move.target) for move in transducer.moves]
    return RegularLanguage.from_moves(names, len(transducer.states), transducer.starts, transducer.endings, moves)


def label(move: Move) -> str:
    return repr((move.reads, move.writes))


def same_paths(first: Transducer, second: Transducer) -> bool:
    """Whether the accepting paths have the same labels, which is enough for the relations to be equal."""
    names = tuple(dict.fromkeys(map(label, (*first.stepwise.moves, *second.stepwise.moves))))
    return paths(first.stepwise, label, names) == paths(second.stepwise, label, names)


def grammar_image(transducer: Transducer, grammar: Grammar) -> Grammar:
    """By Nivat's theorem: the paths whose input the grammar derives, and then what they write."""
    steps = transducer.stepwise
    labelled = {label(move): move for move in steps.moves}
    names = tuple(labelled)
    spelled = transduction.preimage(grammar, {name: move.reads for name, move in labelled.items()}, names)
    runs = operations.intersect(spelled, paths(steps, label, names))
    written = operations.image(runs, {name: move.writes for name, move in labelled.items()})
    return Grammar(transducer.symbols, written.names, written.rules)
