"""Certificates for whether a transducer is a function (Béal, Carton, Prieur and Sakarovitch, 2003), and whether two
are the same.
"""

from collections import defaultdict, deque
from itertools import islice, product, takewhile
from typing import NamedTuple

from lfl.kernel.checkers.regular.functionality import moves_of_both
from lfl.kernel.data.regular.relations import MOST_MOVES, paths, side_by_side, too_many_moves
from lfl.kernel.data.transducer import Transducer
from lfl.kernel.limits import Unsettled, check_deadline
from lfl.languages.regular import RegularLanguage
from lfl.languages.transducer import inputs, outputs_on
from lfl.languages.words import Alphabet, Word, all_words, merge_alphabets

Pair = tuple[int, int]
Delays = dict[Pair, tuple[Word, Word] | None]

INPUTS_TRIED = 500
LONGEST_TRIED = 20
_TRIED_FIRST = 16


def input_or_delays(transducer: Transducer, order: Alphabet = ()) -> Word | Delays:
    """An input with two outputs; or, if there is none, the delay at each pair of states of `transducer.stepwise`."""

    def is_ambiguous(word: Word) -> bool:
        return outputs_on(transducer, word).size() > 1

    strings = islice(all_words(merge_alphabets(order, transducer.symbols), LONGEST_TRIED), INPUTS_TRIED)
    # A few short strings most often show a fault, and cost far less than all pairs of states.
    if (word := next(filter(is_ambiguous, islice(strings, _TRIED_FIRST)), None)) is not None:
        return word
    suspects = _suspects_or_delays(transducer.stepwise)
    if isinstance(suspects, dict):
        return suspects
    found = min(filter(is_ambiguous, suspects), key=len)
    return next(filter(is_ambiguous, takewhile(lambda word: len(word) <= len(found), strings)), found)


class _Square(NamedTuple):
    """Two runs on one input. From a pair that can stop, `onward` leads there: by what is read, and the next pair."""

    starts: list[Pair]
    moves: dict[Pair, list[tuple[Word, Word, Word, Pair]]]
    onward: dict[Pair, tuple[Word, Pair] | None]


def _square(steps: Transducer) -> _Square:
    starts = list(dict.fromkeys(product(steps.starts, steps.starts)))
    square = _Square(starts, {pair: [] for pair in starts}, {})
    queue, entering, count = list(starts), defaultdict(list), 0
    for pair in queue:
        check_deadline()
        square.moves[pair] = moves = list(moves_of_both(steps, pair))
        for reads, _, _, target in moves:
            entering[target].append((reads, pair))
            if target not in square.moves:
                square.moves[target] = []
                queue.append(target)
        if (count := count + len(moves)) > MOST_MOVES:
            raise too_many_moves()
    waiting: deque[tuple[Pair, tuple[Word, Pair] | None]] = deque()
    waiting += ((pair, None) for pair in queue if pair[0] in steps.endings and pair[1] in steps.endings)
    while waiting:
        pair, link = waiting.popleft()
        if pair not in square.onward:
            square.onward[pair] = link
            for reads, source in entering[pair]:
                # A move that reads nothing jumps the queue, so each way to a stop reads as little as it can.
                (waiting.append if reads else waiting.appendleft)((source, (reads, pair)))
    return square


def _suspects_or_delays(steps: Transducer) -> list[Word] | Delays:
    """Inputs of which one has two outputs, or else the delays.

    In a function, the delay of one run behind the other depends only on their two states, and is nothing at a stop.
    """
    starts, moves, onward = _square(steps)
    queue = [pair for pair in starts if pair in onward]
    delays: dict[Pair, tuple[Word, Word]] = dict.fromkeys(queue, ((), ()))
    came_by: dict[Pair, tuple[Word, Pair]] = {}

    def read_along(links: dict[Pair, tuple[Word, Pair]] | dict[Pair, tuple[Word, Pair] | None], pair: Pair) -> Word:
        symbols: list[str] = []
        while link := links.get(pair):
            reads, pair = link
            symbols += reads
        return tuple(symbols)

    for pair in queue:
        check_deadline()
        first, second = delays[pair]
        if (first or second) and pair[0] in steps.endings and pair[1] in steps.endings:
            return [read_along(came_by, pair)[::-1]]
        for reads, one, other, target in moves[pair]:
            if target not in onward:
                continue
            one, other = first + one, second + other
            if one and one[:1] == other[:1]:
                one, other = one[1:], other[1:]
            if (one and other) or delays.get(target, (one, other)) != (one, other):
                rest = read_along(onward, target)
                rival = [read_along(came_by, target)[::-1] + rest] if target in delays else []
                return [read_along(came_by, pair)[::-1] + reads + rest, *rival]
            if target not in delays:
                delays[target], came_by[target] = (one, other), (reads, pair)
                queue.append(target)
    return {pair: delays.get(pair) for pair in moves}


def ambiguous_input(transducer: Transducer, order: Alphabet = ()) -> Word | None:
    """An input with two outputs, or None if there is none."""
    return found if transducer.flaw and isinstance(found := input_or_delays(transducer, order), tuple) else None


def differing_input(first: Transducer, second: Transducer, order: Alphabet = ()) -> Word | None:
    """An input on which the two have different sets of outputs, or None if there is none."""
    if (word := inputs(first).shortest_difference(inputs(second), order)) is not None:
        return word
    return found if isinstance(found := comparison(first, second, order), tuple) else None


def _is_function(transducer: Transducer) -> bool:
    return ambiguous_input(transducer) is None


def comparison(first: Transducer, second: Transducer, order: Alphabet = ()) -> Word | Delays | None:
    """For two transducers with one domain: an input on which they differ, or the delays of their union.

    None if neither is a function, and yet they have the same paths or agree on all of a finite domain.
    """
    if _is_function(first) or _is_function(second):
        return input_or_delays(side_by_side(first, second), order)
    if RegularLanguage.from_kernel(paths(first).minimal) == RegularLanguage.from_kernel(paths(second).minimal):
        return None
    domain = inputs(first)
    tried = list(islice(domain.words(order, LONGEST_TRIED), INPUTS_TRIED))
    for word in tried:
        if outputs_on(first, word) != outputs_on(second, word):
            return word
    if len(tried) < domain.size():
        raise Unsettled(f"neither transducer is a function, and they agree on their first {len(tried)} inputs")
    return None
