"""Finite transducers, which read one string and write another, and the languages that they map."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import NamedTuple, TypeVar

from lfl.languages.contextfree import operations
from lfl.languages.contextfree.grammar import Grammar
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


@dataclass(frozen=True)
class Transducer:
    """States are numbered as in `states`. Each of `finals` is a state, and what is written on stopping there."""

    symbols: Alphabet
    states: tuple[str, ...]
    starts: tuple[int, ...]
    finals: tuple[tuple[int, Word], ...]
    moves: tuple[Move, ...]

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
        size = len(self.states)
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
            raise TooLarge(f"the transducer needs more than {MOST_MOVES:,} arcs")
    finals = [(place, word) for place, state in enumerate(states) for word in endings(state)]
    useful = _reaching({place for place, _ in finals}, moves)
    if len(useful) < len(states):
        kept = {old: new for new, old in enumerate(sorted(useful))}
        first = [kept[state] for state in first if state in kept]
        finals = [(kept[state], word) for state, word in finals]
        moves = [(kept[p], reads, writes, kept[q]) for p, reads, writes, q in moves if q in kept]
    # `tuple.__new__` is what `Move(...)` calls, through a Python function that costs more than finding the arc.
    named = tuple(map(tuple.__new__, repeat(Move), dict.fromkeys(moves)))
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


def compose(first: Transducer, second: Transducer) -> Transducer:
    """The second reads what the first writes."""
    first, second = first.stepwise, second.stepwise
    # The pair of states (p, q) is the number p * width + q, which is quicker to look up.
    width = len(second.states)
    writing = [[(reads, middle, p * width) for _, reads, middle, p in moves] for moves in first.leaving]
    reading: list[dict[Word, list[tuple[Word, int]]]] = [{} for _ in second.states]
    for source, middle, writes, q in second.moves:
        reading[source].setdefault(middle, []).append((writes, q))

    def steps(pair: int) -> Iterator[tuple[Word, Word, int]]:
        other = pair % width
        answers = reading[other]
        for reads, middle, base in writing[pair // width]:
            if not middle:
                yield reads, (), base + other
            elif middle in answers:
                for writes, q in answers[middle]:
                    yield reads, writes, base + q
        for writes, q in answers.get((), ()):
            yield (), writes, pair - other + q

    ours, theirs = first.endings, second.endings
    return built(
        merge_alphabets(first.symbols, second.symbols),
        [one * width + other for one in first.starts for other in second.starts],
        steps,
        lambda pair: ((),) if pair // width in ours and pair % width in theirs else (),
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


def paths(transducer: Transducer, name: Callable[[Move], str], names: Alphabet) -> RegularLanguage:
    """The accepting paths of a stepwise transducer, as strings of the names of their moves."""
    if not transducer.states:
        return RegularLanguage.nothing(names)
    moves = [(move.source, name(move), move.target) for move in transducer.moves]
    return RegularLanguage.from_moves(names, len(transducer.states), transducer.starts, transducer.endings, moves)


def label(move: Move) -> str:
    return repr((move.reads, move.writes))


def grammar_image(transducer: Transducer, grammar: Grammar) -> Grammar:
    """By Nivat's theorem: the paths whose input the grammar derives, and then what they write."""
    steps = transducer.stepwise
    labelled = {label(move): move for move in steps.moves}
    names = tuple(labelled)
    spelled = operations.preimage(grammar, {name: move.reads for name, move in labelled.items()}, names)
    runs = operations.intersect(spelled, paths(steps, label, names))
    written = operations.image(runs, {name: move.writes for name, move in labelled.items()})
    return Grammar(transducer.symbols, written.names, written.rules)
